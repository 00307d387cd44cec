//go:build !race

package encode

import (
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"weak"
)

func TestAllocations(t *testing.T) {
	inBothEngines(t, func(t *testing.T) {
		e, v := engineWith(0, 0), sampleOrder()
		data, err := e.Marshal(v, nil)
		if err != nil {
			t.Fatal(err)
		}
		if n := testing.AllocsPerRun(50, func() { _, _ = e.Marshal(v, nil) }); n != 1 {
			t.Errorf("Marshal allocates %v times", n)
		}
		if n := testing.AllocsPerRun(50, func() { _, _ = e.Marshal(v, &Layout{Indent: "  "}) }); n != 1 {
			t.Errorf("indented Marshal allocates %v times", n)
		}
		if n := testing.AllocsPerRun(50, func() { _, _ = e.Append(data[:0:len(data)], v, nil) }); n != 0 {
			t.Errorf("Append allocates %v times", n)
		}
		var maps any = []any{map[string]any{"a": 1.5, "b": nil}, map[string]string{"a": "", "b": ""}, map[int]Inner{1: {}, 2: {}}, map[string]*Inner{"a": {}, "b": nil}}
		for range 2 << maxShapeBackoff { // learning a shape allocates
			_, _ = e.Append(data[:0], maps, nil)
		}
		if n := testing.AllocsPerRun(50, func() { _, _ = e.Append(data[:0], maps, nil) }); n != 0 {
			t.Errorf("Append of maps allocates %v times", n)
		}
	})
}

// bytesPerCall returns the least that a call of marshal allocates, once the pools have settled.
func bytesPerCall(marshal func()) int {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // a collection would empty the pools
	const settling = 4
	var allocated []int
	for range 2 * settling {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		marshal()
		runtime.ReadMemStats(&after)
		allocated = append(allocated, int(after.TotalAlloc-before.TotalAlloc))
	}
	return slices.Min(allocated[settling:])
}

func TestSteadyResultsAreAllocatedOnce(t *testing.T) {
	inBothEngines(t, func(t *testing.T) {
		e := engineWith(0, 0)
		if err := e.Precompile(reflect.TypeFor[[]int](), false); err != nil {
			t.Fatal(err)
		}
		for count := 100; count < 20_000; count += count / 16 {
			v, size := slices.Repeat([]int{1234567}, count), 0
			allocated := bytesPerCall(func() {
				out, _ := e.Marshal(&v, nil)
				size = len(out)
			})
			if allocated > size*4/3 {
				t.Errorf("a result of %d bytes allocates %d", size, allocated)
			}
		}
	})
}

// nestedCall is written by a call of Marshal of its own.
type nestedCall struct{ engine *Engine }

func (n nestedCall) MarshalJSON() ([]byte, error) {
	return n.engine.Marshal([]int{1234567, 1234567}, nil)
}

func TestNestedCallsLeaveTheOuterCallItsBuffer(t *testing.T) {
	e := engineWith(0, 0)
	v, size := slices.Repeat([]nestedCall{{e}}, 30_000), 0
	allocated := bytesPerCall(func() {
		out, _ := e.Marshal(&v, nil)
		size = len(out)
	})
	const nestedBytes = 64 // the list, its box and its result
	if nested := nestedBytes * len(v); allocated > size*4/3+nested {
		t.Errorf("a result of %d bytes allocates %d", size, allocated)
	}
}

func TestPoolsPinNoValue(t *testing.T) {
	inBothEngines(t, func(t *testing.T) {
		e := engineWith(0, 0)
		for _, last := range []any{1, 1i} { // a call that succeeds, and one that fails
			p := &tree{Name: "held", Any: []any{byValue{}, last}}
			gone := weak.Make(p)
			for range 8 { // without shapes, and then with them
				_, _ = e.Marshal(map[string]*tree{"a": {Name: "first"}, "b": p}, nil)
				_, _ = e.Marshal(map[string]any{"a": nil, "b": map[int]box[*tree]{1: {p}, 2: {p}}, "c": box[*tree]{p}}, nil)
			}
			runtime.GC() // pools survive one collection
			if gone.Value() != nil {
				t.Errorf("a value that ends in %v is still reachable", last)
			}
		}
	})
}

func TestIdleLargeBufferIsDropped(t *testing.T) {
	e := engineWith(0, 0)
	_, _ = e.Marshal(strings.Repeat("x", 4*smallSize), nil)
	for range largeSize / smallSize {
		_, _ = e.Marshal([]int{1}, nil)
	}
	if s := e.acquire(nil); cap(s.buf) > smallSize {
		t.Errorf("the pool still holds %d bytes", cap(s.buf))
	}
}
