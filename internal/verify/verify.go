// Package verify is the checking mode of saker go. It repeats a call with the
// standard package where that has no side effects, and reports any difference. The
// program always gets saker's result.
//
// A report names types, fields and the caller. It never holds data, so it has no map
// keys and no texts of errors.
package verify

import (
	"bytes"
	"fmt"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
)

// Marshal returns what ours makes of v, and compares it with what standard does.
func Marshal(name string, v any, ours, standard func(any) ([]byte, error)) ([]byte, error) {
	got, gotErr := ours(v)
	if why := whyNotEncodeTwice(reflect.ValueOf(v), 0); why != noReason {
		Skip(why)
		return got, gotErr
	}
	var want []byte
	difference := compareErrors(gotErr, func() (err error) { want, err = standard(v); return err })
	if difference == "" && gotErr == nil && !bytes.Equal(got, want) {
		difference = "the output differs"
	}
	report(name, v, difference)
	return got, gotErr
}

// A Merge says what decoding does with a value that a map or an interface already holds.
type Merge bool

const (
	Replaces Merge = false // as encoding/json does, except for a pointer in an interface
	Merges   Merge = true  // as encoding/json/v2 does: it decodes into that value
)

// Unmarshal decodes data into v with ours, and compares that with what standard makes of a copy of v.
func Unmarshal(name string, merge Merge, data []byte, v any, ours, standard func([]byte, any) error) error {
	keys := keysOf(data)
	twin, why := keys.copyTarget(v, merge)
	if why != noReason {
		Skip(why)
		return ours(data, v)
	}
	input := bytes.Clone(data) // which may lie in the target, as a RawMessage
	gotErr := ours(data, v)
	difference := compareErrors(gotErr, func() error { return standard(input, twin) })
	if difference == "" {
		if path, differs := keys.firstDifference(reflect.ValueOf(v), reflect.ValueOf(twin)); differs {
			difference = "the value differs at v" + path
		}
	}
	report(name, v, difference)
	return gotErr
}

// compareErrors calls standard, and describes how its error differs from got, or returns "".
func compareErrors(got error, standard func() error) (difference string) {
	defer func() {
		if recover() != nil {
			difference = "the standard package panics, and saker does not"
		}
	}()
	switch want := standard(); {
	case got == nil && want == nil:
	case fmt.Sprintf("%T", got) != fmt.Sprintf("%T", want): // a fork and its stand-in share only their types' names
		return fmt.Sprintf("saker's error is %T, and the standard one is %T", got, want)
	case got.Error() != want.Error() || offsetOf(got) != offsetOf(want):
		return fmt.Sprintf("the %T differs in its text or offset", got)
	}
	return ""
}

// offsetOf returns the field Offset of an error that has one, or 0.
func offsetOf(err error) int64 {
	if v := reflect.Indirect(reflect.ValueOf(err)); v.Kind() == reflect.Struct {
		if offset := v.FieldByName("Offset"); offset.CanInt() {
			return offset.Int()
		}
	}
	return 0
}

var (
	reported sync.Map // each report's text, so that a hot call does not flood the log

	// emit ends a test binary, because go test hides the output of one that passes, and
	// a panic could be recovered. Any other program goes on.
	emit = func(text string) {
		fmt.Fprintln(os.Stderr, text)
		if testing.Testing() {
			printSummary()
			os.Exit(1)
		}
	}
)

// report counts a compared call, and reports its difference unless that is "".
func report(name string, v any, difference string) {
	calls[noReason].Add(1)
	if difference == "" {
		return
	}
	text := fmt.Sprintf("saker: verify: %s: %s of %T: %s", callSite(), name, v, difference)
	if _, again := reported.LoadOrStore(text, true); !again {
		emit(text)
	}
}

// passOn has the prefixes of the functions that only pass a program's call on.
var passOn = []string{"github.com/saker-go/json.", "github.com/saker-go/json/", "sigs.k8s.io/json.", "log/slog."}

// callSite returns the file and line at which the program has asked for the current call.
func callSite() string {
	for frame := range callers {
		if !slices.ContainsFunc(passOn, func(prefix string) bool { return strings.HasPrefix(frame.Function, prefix) }) {
			return fmt.Sprintf("%s:%d", frame.File, frame.Line)
		}
	}
	return "?"
}

// callers yields the innermost frames of the goroutine's stack.
func callers(yield func(runtime.Frame) bool) {
	var counters [64]uintptr
	frames := runtime.CallersFrames(counters[:runtime.Callers(1, counters[:])])
	for {
		if frame, more := frames.Next(); !yield(frame) || !more {
			return
		}
	}
}
