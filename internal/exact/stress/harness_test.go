// Package suite is a stress and differential suite for a drop-in replacement
// of encoding/json. The oracle is the encoding/json of the running toolchain.
//
// Environment:
//
//	SEED=n          changes every random choice (default 1)
//	CASES=lo:hi     limits TestRandomTypes to the types lo <= i < hi
//	TRACE=1         prints each type and each fault at once, to find a crash
package suite

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

const maxReported = 5

var (
	trace = os.Getenv("TRACE") == "1"
	seed  = func() uint64 {
		n, err := strconv.ParseUint(cmp.Or(os.Getenv("SEED"), "1"), 10, 64)
		if err != nil {
			panic("bad SEED: " + err.Error())
		}
		return n
	}()
)

// newRand returns the same sequence for the same SEED and stream.
func newRand(stream uint64) *rand.Rand {
	return rand.New(rand.NewPCG(seed, stream*0x9e3779b97f4a7c15))
}

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func oneIn(r *rand.Rand, n int) bool { return r.IntN(n) == 0 }

// clip shortens the middle of a long text.
func clip(s string) string {
	if len(s) <= 400 || trace && len(s) <= 4000 {
		return s
	}
	return fmt.Sprintf("%s…(%d bytes)…%s", s[:250], len(s), s[len(s)-100:])
}

// A fault is one way in which the subject differed; nil means it did not.
type fault struct{ kind, detail string }

func faultf(kind, format string, args ...any) *fault {
	return &fault{kind, fmt.Sprintf(format, args...)}
}

// guarded turns a panic or a memory fault in f into a fault.
func guarded(f func() *fault) (res *fault) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if p := recover(); p != nil {
			res = faultf("panic", "%s\n%s", clip(fmt.Sprint(p)), debug.Stack())
			if a, ok := p.(interface{ Addr() uintptr }); ok && a.Addr() >= 4096 {
				res = faultf("memory fault", "at %#x", a.Addr())
			}
		}
	}()
	return f()
}

// A tally counts the checks of one top-level test. When the test ends it logs
// "N of M differ" for each group, and reports the shortest example of each
// kind of fault, up to maxReported. It is safe for concurrent use.
type tally struct {
	mu       sync.Mutex
	checks   map[string]int            // by group
	faults   map[string]map[string]int // by group, then kind
	examples map[string]string         // by group and kind
}

func newTally(t *testing.T) *tally {
	ta := &tally{
		checks:   map[string]int{},
		faults:   map[string]map[string]int{},
		examples: map[string]string{},
	}
	t.Cleanup(func() { ta.report(t) })
	return ta
}

// check runs f as one check; describe is called only if f finds a fault.
func (ta *tally) check(group string, describe func() string, f func() *fault) {
	ft := guarded(f)
	ta.mu.Lock()
	defer ta.mu.Unlock()
	ta.checks[group]++
	if ft == nil {
		return
	}
	if ta.faults[group] == nil {
		ta.faults[group] = map[string]int{}
	}
	ta.faults[group][ft.kind]++
	key := group + ": " + ft.kind
	text := fmt.Sprintf("[%s] %s\n%s", key, describe(), ft.detail)
	if trace {
		fmt.Fprintf(os.Stderr, "FAULT %q\n", text)
	}
	if old, ok := ta.examples[key]; !ok || len(text) < len(old) {
		ta.examples[key] = text
	}
}

// label describes a check lazily, clipping its text arguments.
func label(format string, args ...any) func() string {
	return func() string {
		shown := slices.Clone(args)
		for i, a := range shown {
			switch a := a.(type) {
			case []byte:
				shown[i] = clip(string(a))
			case string:
				shown[i] = clip(a)
			case fmt.Stringer:
				shown[i] = clip(a.String())
			}
		}
		return fmt.Sprintf(format, shown...)
	}
}

func (ta *tally) report(t *testing.T) {
	ta.mu.Lock()
	defer ta.mu.Unlock()
	var allBad, all int
	for _, group := range slices.Sorted(maps.Keys(ta.checks)) {
		var bad int
		var kinds []string
		for _, kind := range slices.Sorted(maps.Keys(ta.faults[group])) {
			bad += ta.faults[group][kind]
			kinds = append(kinds, fmt.Sprintf("%s=%d", kind, ta.faults[group][kind]))
		}
		t.Logf("%s: %d of %d differ [%s]", group, bad, ta.checks[group], strings.Join(kinds, ", "))
		allBad, all = allBad+bad, all+ta.checks[group]
	}
	t.Logf("total: %d of %d differ (SEED=%d)", allBad, all, seed)

	// Mere wording of errors goes last, so that it does not crowd out the rest.
	keys := slices.Sorted(maps.Keys(ta.examples))
	slices.SortStableFunc(keys, func(a, b string) int { return mildness(a) - mildness(b) })
	for _, key := range keys[:min(len(keys), maxReported)] {
		t.Error(ta.examples[key])
	}
}

func mildness(key string) int {
	switch {
	case strings.HasSuffix(key, "panic"), strings.HasSuffix(key, "memory fault"):
		return 0
	case strings.HasSuffix(key, kindErrorDetail):
		return 3
	case strings.HasSuffix(key, kindValueAfterError):
		return 2
	}
	return 1
}

// scaled returns the number of random cases to run: a quarter of count under -short.
func scaled(count int) int {
	if testing.Short() {
		return count / 4
	}
	return count
}

// allocated returns the bytes that f allocates.
func allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}
