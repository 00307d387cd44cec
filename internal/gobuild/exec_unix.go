//go:build unix

package gobuild

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// Exec replaces this process with a command, which so gets its signals, its files and
// its exit status. It returns only with an error.
func Exec(args []string) (int, error) {
	path, err := exec.LookPath(args[0])
	if err != nil {
		return 0, err
	}
	return 0, fmt.Errorf("running %s: %w", path, syscall.Exec(path, args, os.Environ()))
}
