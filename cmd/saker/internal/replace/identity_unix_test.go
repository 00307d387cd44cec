//go:build linux || darwin

package replace

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

func TestOwnerAndModeStay(t *testing.T) {
	path := oldFile(t)
	if err := os.Chown(path, 1234, 5678); err != nil {
		t.Skip(err)
	}
	check(t, File(path, writing("new")))
	wantAlone(t, path, "new")
	info, _ := os.Stat(path)
	if stat := info.Sys().(*syscall.Stat_t); stat.Uid != 1234 || stat.Gid != 5678 || info.Mode() != 0o640 {
		t.Errorf("got %d:%d, %v", stat.Uid, stat.Gid, info.Mode())
	}
}

func TestExtendedAttributesStay(t *testing.T) {
	path := oldFile(t)
	if err := unix.Setxattr(path, "user.origin", []byte("x"), 0); err != nil {
		t.Skip(err)
	}
	check(t, File(path, writing("new")))
	wantAlone(t, path, "new")
	_, err := unix.Getxattr(path, "user.origin", make([]byte, 8))
	check(t, err)
}

func TestSetIDBitsStay(t *testing.T) {
	const mode = 0o750 | os.ModeSetuid
	path := oldFile(t)
	check(t, os.Chmod(path, mode))
	check(t, File(path, writing("new")))
	check(t, os.Link(path, filepath.Join(t.TempDir(), "link")))
	if err := File(path, writing("newer")); err == nil {
		t.Error("a write in place was not refused")
	}
	wantAlone(t, path, "new")
	if info, _ := os.Stat(path); info.Mode() != mode {
		t.Errorf("got %v", info.Mode())
	}
}
