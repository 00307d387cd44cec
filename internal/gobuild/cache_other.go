//go:build !unix

package gobuild

import "io/fs"

// isPrivate reports whether a temporary file is a folder. Here each user has a temporary folder of their own.
func isPrivate(info fs.FileInfo) bool { return info.IsDir() }
