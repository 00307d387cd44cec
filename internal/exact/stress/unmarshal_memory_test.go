//go:build !race

package suite

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	subject "github.com/saker-go/json"
	"github.com/saker-go/json/internal/jit"
)

// widened returns a struct whose field V has the type t, and whose other field takes up to 4 KB.
func widened(r *rand.Rand, t reflect.Type) reflect.Type {
	return reflect.StructOf([]reflect.StructField{
		{Name: "V", Type: t},
		{Name: "Wide", Type: reflect.ArrayOf(pick(r, 0, 10, 120, 500), reflect.TypeFor[int64]()), Tag: `json:"-"`},
	})
}

// bulkyInput returns a container type and a document for it, in which one short item repeats many times.
func bulkyInput(r *rand.Rand) (reflect.Type, []byte) {
	inner := randomType(r, 2)
	elem, item := widened(r, inner), "{}"
	if text, err := json.Marshal(randomValue(inner, r.Uint64()).Interface()); err == nil && len(text) < 200 && oneIn(r, 2) {
		item = `{"V":` + string(text) + `}`
	}
	switch r.IntN(4) {
	case 0:
		elem = reflect.PointerTo(elem)
	case 1:
		elem, item = reflect.SliceOf(elem), "["+item+"]"
	}
	count := min(pick(r, 50, 3000, 30_000), 60<<20/int(widened(r, inner).Size()+4096))
	typ, brackets, key := reflect.SliceOf(elem), "[]", func(int) string { return "" }
	if !oneIn(r, 3) {
		distinct := pick(r, 1, 1, 9, count)
		typ, brackets = reflect.MapOf(pick(r, typesOf("", 0, plainString(""))...), elem), "{}"
		key = func(i int) string { return fmt.Sprintf(`"%d":`, i%distinct) }
	}
	if oneIn(r, 5) {
		typ = anyType
	}
	items := make([]string, count)
	for i := range items {
		items[i] = key(i) + item
	}
	return typ, []byte(brackets[:1] + strings.Join(items, ",") + pick(r, "", "", ",", "x") + brackets[1:])
}

// TestUnmarshalAllocatesLikeTheOracle decodes wide structs, repeated keys and
// malformed tails, first with cold pools and then with warm ones.
func TestUnmarshalAllocatesLikeTheOracle(t *testing.T) {
	const factor, constant = 3, 14 << 20 // the constant is what a call may spend before it validates
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // each processor has pools of its own
	ta := newTally(t)
	for i := range scaled(40) {
		r, config := newRand(uint64(i)), freshConfig()
		typ, data := bulkyInput(r)
		mode := pick(r, jit.Off, jit.Always)
		wanted := reflect.New(typ).Interface()
		var wantErr error
		want := allocated(func() { wantErr = json.Unmarshal(data, wanted) })
		for range 2 {
			ta.check("allocation", label("case %d, mode %v: %s from %s", i, mode, typ, data), func() *fault {
				var err error
				v := reflect.New(typ).Interface()
				got := allocated(func() { err = underMode(mode, func() error { return config.Unmarshal(data, v) }) })
				if got > factor*want+constant {
					return faultf("allocated", "%d bytes, and encoding/json %d", got, want)
				}
				if !reflect.DeepEqual(v, wanted) || (err == nil) != (wantErr == nil) {
					return faultf("value", "differs, with the errors %v and %v", err, wantErr)
				}
				return nil
			})
		}
		runtime.GC()
	}
}

// peakHeap returns the highest goal that the collector had while f ran. That follows the live heap.
func peakHeap(f func()) uint64 {
	defer debug.SetGCPercent(debug.SetGCPercent(20))
	runtime.GC()
	done, result := make(chan struct{}), make(chan uint64)
	go func() {
		var peak uint64
		for m := new(runtime.MemStats); ; runtime.Gosched() {
			runtime.ReadMemStats(m)
			peak = max(peak, m.NextGC)
			select {
			case <-done:
				result <- peak
				return
			default:
			}
		}
	}()
	f()
	close(done)
	return <-result
}

// maxHeapGrowth is well below what holding every repeated value would take.
const maxHeapGrowth = 40 << 20

// heapGrowth returns how far f raises the peak of the heap. Whatever f allocates during a
// collection counts as live, so a slow collection inflates the figure. A high one is thus
// measured again, and the least is returned.
func heapGrowth(f func()) int64 {
	least := int64(math.MaxInt64)
	for tries := 5; tries > 0 && least > maxHeapGrowth; tries-- {
		idle := peakHeap(func() {})
		least = min(least, int64(peakHeap(f))-int64(idle))
	}
	return least
}

func TestRepeatedKeyHoldsOneValueAtATime(t *testing.T) {
	type wide struct {
		Counts [120]int64
		Name   string
	}
	repeated := func(value string, count int) []byte {
		return []byte("{" + strings.Repeat(`"1":`+value+",", count) + `"1":` + value + "}")
	}
	for _, c := range []struct {
		target any
		data   []byte
	}{
		{new(map[string]wide), repeated("{}", 80_000)},
		{new(map[int]*wide), repeated("{}", 80_000)},
		{new(map[string][]wide), repeated("["+strings.Repeat("{},", 1000)+"{}]", 80)},
		{new(any), repeated(`{"":0}`, 250_000)},
	} {
		for _, mode := range []jit.Mode{jit.Off, jit.Always} {
			growth := heapGrowth(func() {
				target := reflect.New(reflect.TypeOf(c.target).Elem()).Interface()
				if err := underMode(mode, func() error { return freshConfig().Unmarshal(c.data, target) }); err != nil {
					t.Error(err)
				}
			})
			if growth > maxHeapGrowth {
				t.Errorf("%T, mode %v: the heap grew by %d MB", c.target, mode, growth>>20)
			}
		}
	}
}

// smallParts appends what a user might keep of v: its strings, slices without pointers, keys and boxed scalars.
func smallParts(parts []any, v reflect.Value) []any {
	switch v.Kind() {
	case reflect.String:
		return append(parts, v.String())
	case reflect.Interface:
		if kind := v.Elem().Kind(); kind == reflect.Float64 || kind == reflect.String {
			return append(parts, v.Interface())
		}
		return smallParts(parts, v.Elem())
	case reflect.Pointer:
		if v.Elem().CanInt() || v.Elem().CanFloat() {
			return append(parts, v.Interface())
		}
		return smallParts(parts, v.Elem())
	case reflect.Slice, reflect.Array:
		if kind := v.Type().Elem().Kind(); v.Kind() == reflect.Slice && kind >= reflect.Bool && kind <= reflect.Float64 {
			return append(parts, v.Interface())
		}
		for i := range v.Len() {
			parts = smallParts(parts, v.Index(i))
		}
	case reflect.Map:
		keys := v.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
		for _, key := range keys {
			parts = smallParts(smallParts(parts, key), v.MapIndex(key))
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() {
				parts = smallParts(parts, value)
			}
		}
	}
	return parts
}

// TestKeptPartHoldsLikeTheOracle keeps the same part of many results, as a cache does.
func TestKeptPartHoldsLikeTheOracle(t *testing.T) {
	const results, noise = 400, 24
	filler := `"Before":[` + strings.Repeat(`"a neighbour",`, 40) + `""]`
	ta := newTally(t)
	for i, tried := 0, 0; tried < scaled(32); i++ {
		r := newRand(uint64(i))
		inner := randomType(r, 2)
		text, err := json.Marshal(randomValue(inner, r.Uint64()).Interface())
		strs := reflect.TypeFor[[]string]()
		typ := reflect.StructOf([]reflect.StructField{{Name: "Before", Type: strs}, {Name: "V", Type: inner}, {Name: "After", Type: strs}})
		data := []byte(`{` + filler + `,"V":` + string(text) + `,` + strings.Replace(filler, "Before", "After", 1) + `}`)
		partsOf := func(unmarshal func([]byte, any) error) []any {
			v := reflect.New(typ)
			_ = unmarshal(data, v.Interface())
			return smallParts(nil, v.Elem().Field(1))
		}
		count := len(partsOf(json.Unmarshal))
		if err != nil || count == 0 || len(text) > 2000 {
			continue
		}
		tried++
		index, mode := r.IntN(count), pick(r, jit.Off, jit.Always)
		held := func(unmarshal func([]byte, any) error) int64 {
			kept := make([]any, results)
			partsOf(unmarshal)
			before := liveHeap()
			for k := range kept {
				kept[k] = partsOf(unmarshal)[index]
			}
			defer runtime.KeepAlive(kept)
			return (liveHeap() - before) / results
		}
		config, block := freshConfig(), int64(64)
		if oneIn(r, 3) {
			config, block = freshConfig(subject.ShareMemory(false)), 0
		}
		ta.check("held", label("case %d, mode %v, part %d of %s from %s", i, mode, index, inner, text), func() *fault {
			want, got := held(json.Unmarshal), underMode(mode, func() int64 { return held(config.Unmarshal) })
			if got > want*5/4+block+noise {
				return faultf("held", "%d bytes, and encoding/json's %d", got, want)
			}
			return nil
		})
	}
}
