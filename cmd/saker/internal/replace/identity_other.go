//go:build !linux && !darwin

package replace

import (
	"io/fs"
	"os"
)

// takeIdentity reports false: on these systems only writing in place is sure to
// keep a file's owner, links and access rights.
func takeIdentity(_, _ *os.File, _ fs.FileInfo) bool { return false }
