//go:build !unix

package gobuild

import (
	"os"
	"os/signal"
)

// Exec runs a command in this process's stead, and returns its exit status.
func Exec(args []string) (int, error) {
	// The console interrupts the command too, which decides whether to end.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	return runChild(args)
}
