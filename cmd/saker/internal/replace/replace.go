// Package replace changes the contents of a file, and nothing else about it.
package replace

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
)

// File gives the named file the contents that write produces, unless write fails
// or produces what the file holds already. It follows symbolic links.
//
// The new contents go to a temporary file, which is renamed over the old one.
// Where that would lose the owner, a hard link or an extended attribute, or the
// folder does not allow it, they are copied into the old file instead, and a
// backup exists until the copy is complete.
//
// A signal that ends the process leaves the old contents or the new, and no
// temporary file.
func File(name string, write func(io.Writer) error) error {
	path, err := filepath.EvalSymlinks(name)
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return errors.New("only a regular file can be rewritten")
	}
	old, err := os.OpenFile(name, os.O_RDWR, 0) // a rename would override a read-only mode
	if err != nil {
		return err
	}
	defer old.Close()
	fresh, err := createNear(path, ".saker-*")
	if err != nil {
		return err
	}
	discard := func() { _, _ = fresh.Close(), os.Remove(fresh.Name()) }
	var replacing sync.Mutex // held while the file changes, so that a signal waits
	defer beforeTermination(func() {
		replacing.Lock()
		discard()
	})()
	defer discard()
	buffered := bufio.NewWriterSize(fresh, chunkSize)
	if err := write(buffered); err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil {
		return err
	}
	if same, err := sameContents(old, fresh); same || err != nil {
		return err
	}
	replacing.Lock()
	defer replacing.Unlock()
	if filepath.Dir(fresh.Name()) == filepath.Dir(path) && takeIdentity(fresh, old, info) {
		if err := fresh.Sync(); err != nil {
			return err
		}
		if os.Rename(fresh.Name(), path) == nil { // it fails for a file that is a mount point
			return nil
		}
	}
	if info.Mode()&(os.ModeSetuid|os.ModeSetgid) != 0 {
		return errors.New("the file can only be written in place, which would clear its set-user-ID or set-group-ID bit")
	}
	return overwrite(old, fresh, path)
}

const chunkSize = 64 << 10

// createNear makes a private file beside path, or else in the system's temporary folder.
func createNear(path, pattern string) (*os.File, error) {
	if file, err := os.CreateTemp(filepath.Dir(path), pattern); err == nil {
		return file, nil
	}
	return os.CreateTemp("", pattern)
}

func sameContents(a, b *os.File) (bool, error) {
	x, y := make([]byte, chunkSize), make([]byte, chunkSize)
	for offset := int64(0); ; offset += chunkSize {
		n, errA := a.ReadAt(x, offset)
		m, errB := b.ReadAt(y, offset)
		for _, err := range []error{errA, errB} {
			if err != nil && err != io.EOF {
				return false, err
			}
		}
		if same := bytes.Equal(x[:n], y[:m]); !same || n < chunkSize {
			return same, nil
		}
	}
}

// A file is an *os.File, or in tests one that fails.
type file interface {
	io.ReadWriteSeeker
	Truncate(size int64) error
	Sync() error
}

// overwrite copies fresh into old. After a failure it puts the old contents back,
// or says where they are.
func overwrite(old, fresh file, path string) error {
	backup, err := createNear(path, fmt.Sprintf("%.50s.*.bak", filepath.Base(path)))
	if err != nil {
		return err
	}
	err = copyContents(backup, old)
	if err == nil {
		err = copyContents(old, fresh)
		if err != nil && copyContents(old, backup) != nil {
			return errors.Join(fmt.Errorf("%v; the old contents are in %s", err, backup.Name()), backup.Close())
		}
	}
	return errors.Join(err, backup.Close(), os.Remove(backup.Name()))
}

// copyContents truncates last, so that putting contents back needs no new space.
func copyContents(dst, src file) error {
	for _, f := range []file{dst, src} {
		if _, err := f.Seek(0, io.SeekStart); err != nil {
			return err
		}
	}
	size, err := io.Copy(dst, src)
	if err != nil {
		return err
	}
	return errors.Join(dst.Truncate(size), dst.Sync())
}
