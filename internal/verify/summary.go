package verify

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"sync/atomic"
)

// A Reason says why a call is not compared.
type Reason uint8

// The reasons.
const (
	noReason Reason = iota // it is compared
	HasMethod
	HasFunctions
	TooDeep
	NotCopyable
	Incomplete
	Streams
)

var reasonTexts = [...]string{
	HasMethod:    "a method would run twice",
	HasFunctions: "an option's functions would run twice",
	TooDeep:      "the value may be a cycle",
	NotCopyable:  "the target cannot be copied",
	Incomplete:   "the stream is malformed or cut off",
	Streams:      "json/v2 reads or writes a stream",
}

// calls counts the calls by their Reason.
var calls [len(reasonTexts)]atomic.Int64

// Skip counts a call that is not compared.
func Skip(why Reason) { calls[why].Add(1) }

// summary returns a line such as
//
//	saker: verify: 40 calls compared; 3 not compared (2: a method would run twice; 1: the value may be a cycle)
func summary() string {
	var skipped int64
	var reasons []string
	for why := noReason + 1; int(why) < len(calls); why++ {
		if n := calls[why].Load(); n > 0 {
			skipped += n
			reasons = append(reasons, fmt.Sprintf("%d: %s", n, reasonTexts[why]))
		}
	}
	line := fmt.Sprintf("saker: verify: %d calls compared", calls[noReason].Load())
	if skipped > 0 {
		line += fmt.Sprintf("; %d not compared (%s)", skipped, strings.Join(reasons, "; "))
	}
	return line
}

var printSummary = sync.OnceFunc(func() { fmt.Fprintln(os.Stderr, summary()) })

// runningTest names the variable by which a test binary tells its children its path.
const runningTest = "SAKER_VERIFY_TEST"

// ExitHook returns the function that a test binary runs as it exits, to print the
// summary. saker go adds a file to the binary's main package that installs it.
//
// Many tests start their own binary as a helper, and check its output. So nothing is
// printed in a child of the same binary, or if a test calls os.Exit, as such helpers do.
func ExitHook() func() {
	self, _ := os.Executable()
	isChild := os.Getenv(runningTest) == self
	_ = os.Setenv(runningTest, self) // both texts are valid
	return func() {
		for frame := range callers {
			if frame.Function == "main.main" && !isChild {
				printSummary()
			}
		}
	}
}
