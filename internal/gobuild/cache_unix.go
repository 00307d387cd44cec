//go:build unix

package gobuild

import (
	"io/fs"
	"os"
	"syscall"
)

// isPrivate reports whether a file is a folder that no other user can use.
func isPrivate(info fs.FileInfo) bool {
	return info.IsDir() && info.Mode().Perm()&0o077 == 0 && int(info.Sys().(*syscall.Stat_t).Uid) == os.Geteuid()
}
