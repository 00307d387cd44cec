// Package jittest makes tests insist that the JIT has done its part. The portable
// engine takes over from a compiler that fails, so no result would show it.
package jittest

import (
	"flag"
	"fmt"
	"os"
	"testing"

	"github.com/saker-go/json/internal/jit"
)

// Main is a TestMain. It fails if any compilation has, and if SAKER_JIT=always
// has compiled nothing although SAKER_EXPECT_JIT says that this machine can.
func Main(m *testing.M) {
	status := m.Run()
	ranAll := flag.Lookup("test.run").Value.String() == ""
	if count, last := jit.Failures(); count > 0 {
		fmt.Printf("FAIL: %d programs did not compile; the last: %v\n", count, last)
		status = 1
	} else if os.Getenv("SAKER_EXPECT_JIT") != "" && (!jit.Compiles() || ranAll && jit.Installed() == 0) {
		fmt.Println("FAIL: the JIT did not run")
		status = 1
	}
	os.Exit(status)
}
