//go:build linux || darwin

package replace

import (
	"io/fs"
	"maps"
	"os"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// takeIdentity gives fresh the owner and mode of old, and reports whether a
// rename would then change nothing but the contents.
func takeIdentity(fresh, old *os.File, info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	if !ok || stat.Nlink > 1 {
		return false
	}
	// The mode comes second, since a change of owner clears its set-ID bits.
	if fresh.Chown(int(stat.Uid), int(stat.Gid)) != nil || fresh.Chmod(info.Mode()) != nil {
		return false
	}
	// Chmod drops the set-group-ID bit without an error for a user outside the group.
	if taken, err := fresh.Stat(); err != nil || taken.Mode() != info.Mode() {
		return false
	}
	want, wantKnown := attributes(old)
	have, haveKnown := attributes(fresh)
	return wantKnown && haveKnown && maps.Equal(have, want)
}

// attributes returns a file's extended attributes, which on Linux include its
// access control list.
func attributes(file *os.File) (values map[string]string, known bool) {
	fd, buf := int(file.Fd()), make([]byte, chunkSize)
	n, err := unix.Flistxattr(fd, buf)
	if err != nil {
		return nil, err == unix.ENOTSUP
	}
	values = map[string]string{}
	for name := range strings.FieldsFuncSeq(string(buf[:n]), func(r rune) bool { return r == 0 }) {
		n, err = unix.Fgetxattr(fd, name, buf)
		if err != nil {
			return nil, false
		}
		values[name] = string(buf[:n])
	}
	return values, true
}
