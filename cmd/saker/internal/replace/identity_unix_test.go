//go:build linux || darwin

package replace

import (
	"os"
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
