//go:build !race

package suite

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"

	subject "github.com/saker-go/json"
	"github.com/saker-go/json/internal/jit"
)

// repeatedList returns a pointer to a slice that holds one random value of type t, count times.
func repeatedList(r *rand.Rand, t reflect.Type, count int) any {
	item, list := randomValue(t, r.Uint64()).Elem(), reflect.New(reflect.SliceOf(t))
	list.Elem().Set(reflect.MakeSlice(list.Type().Elem(), count, count))
	for i := range count {
		list.Elem().Index(i).Set(item)
	}
	return list.Interface()
}

// TestMarshalAllocatesLikeTheOracle writes lists of random types whose lengths
// repeat and then jump, so that each call finds the pools as other sizes left them.
func TestMarshalAllocatesLikeTheOracle(t *testing.T) {
	const factor, constant = 6, 256 << 10 // a buffer that grows by doubling takes up to 4 times its content
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // each processor has pools of its own
	ta := newTally(t)
	for i := range scaled(24) {
		r, config := newRand(uint64(i)), freshConfig()
		typ, mode := randomType(r, 3), pick(r, jit.Off, jit.Always)
		for step := range 4 {
			v := repeatedList(r, typ, pick(r, 1, 1, 30, 3000))
			if step == 0 {
				_ = underMode(mode, func() error { return config.Precompile(v) })
			}
			for range 3 {
				ta.check("allocation", label("case %d, step %d: %s", i, step, typ), func() *fault {
					want := allocated(func() { _, _ = json.Marshal(v) })
					got := allocated(func() {
						_ = underMode(mode, func() error { _, err := config.Marshal(v); return err })
					})
					if got > factor*want+constant {
						return faultf("allocated", "%d bytes, and encoding/json %d", got, want)
					}
					return nil
				})
			}
		}
		runtime.GC()
	}
}

// TestMarshalResultHoldsLikeTheOracle keeps one result that follows others of a steady size.
func TestMarshalResultHoldsLikeTheOracle(t *testing.T) {
	type reply struct {
		Body string
		Raw  json.RawMessage // white space, for which the buffer grows in vain
	}
	ta, r := newTally(t), newRand(0)
	for range scaled(16) {
		steady := &reply{Body: strings.Repeat("x", pick(r, 30<<10, 100<<10, 1<<20))}
		last := &reply{steady.Body[:len(steady.Body)>>pick(r, 0, 1, 2, 20)], []byte(strings.Repeat(" ", pick(r, 0, 2<<20)) + "1")}
		held := func(marshal func(any) ([]byte, error)) int64 {
			before := liveHeap()
			for range 3 {
				_, _ = marshal(steady)
			}
			out, _ := marshal(last)
			defer runtime.KeepAlive([]any{out, steady, last})
			return liveHeap() - before
		}
		ta.check("held", label("%d bytes and %d of space after %d", len(last.Body), len(last.Raw), len(steady.Body)), func() *fault {
			if got, want := held(subject.Marshal), held(json.Marshal); got > max(want, 0)*3/2+16<<10 {
				return faultf("held", "%d bytes, and encoding/json's result %d", got, want)
			}
			return nil
		})
	}
}

// A threadLocker's method locks its goroutine to the thread, as some libraries' set-up does.
type threadLocker struct{}

func (*threadLocker) MarshalJSON() ([]byte, error) { runtime.LockOSThread(); return []byte("1"), nil }

func TestDeepMethodRunsOnTheCallersGoroutine(t *testing.T) {
	type link struct {
		Next *link         `json:",omitempty"`
		Leaf *threadLocker `json:",omitempty"`
	}
	list := &link{Leaf: new(threadLocker)}
	for range 9000 {
		list = &link{Next: list}
	}
	defer runtime.UnlockOSThread()
	defer runtime.UnlockOSThread()
	newTally(t).check("locking", label("9000 links"), func() *fault { return diffMarshal(list) })
}
