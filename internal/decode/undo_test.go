package decode

import (
	"encoding/json"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"time"
	"unsafe"

	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/plan"
)

type used struct {
	Flag   bool
	Text   string
	When   time.Time
	Pair   [2]struct{ Name *string }
	Floats []float64
	Any    any
	Next   *used
	List   []used
	Quoted *int `json:",string"`
}

const (
	firstUse = `{"Flag":true,"Text":"old","When":"2020-01-02T03:04:05+01:00","Pair":[{"Name":"a"},{"Name":"b"}],"Floats":[1,2,3],` +
		`"Any":{"k":"v"},"Next":{"Text":"next","Floats":[4]},"List":[{"Text":"one"},{"Next":{"Text":"two"}}],"Quoted":"7"}`
	secondUse = `{"Flag":false,"Text":"new","When":"2021-01-02T03:04:05Z","Pair":[{"Name":"c"}],"Floats":[9,8,7,6,5],"Quoted":"8",` +
		`"Any":{"k":1},"Next":{"Text":"","Floats":[],"Next":{}},"List":[{"Text":"1"},{"Next":{"Text":"2"}},{}],"Next":null}`
)

func usedTarget() *used {
	v := new(used)
	_ = json.Unmarshal([]byte(firstUse), v)
	v.List = v.List[:1] // decoding also writes past the length
	return v
}

func TestSyntaxErrorAtEveryByteIsUndone(t *testing.T) {
	defer jit.SetMode(jit.CurrentMode())
	for _, mode := range []jit.Mode{jit.Off, jit.Always} {
		jit.SetMode(mode)
		e := NewEngine(plan.NewOptions(plan.DefaultFlags))
		roomy := secondUse + strings.Repeat(" ", 1<<10) // pays for the snapshot
		expectSame(t, e, roomy, usedTarget)
		for i := range len(secondUse) {
			broken := roomy[:i] + "\x00" + roomy[i:]
			expectSame(t, e, broken, zeroed[used])
			expectSame(t, e, broken, func() *used { return &used{Flag: true, Text: "old", When: time.Unix(1, 0), Any: 1.5} })

			got, want := usedTarget(), usedTarget()
			list, next := got.List[:2], got.Next
			if err := e.Unmarshal([]byte(broken), got); err == nil {
				t.Fatalf("byte %d: no error", i)
			}
			if !reflect.DeepEqual(got, want) || !reflect.DeepEqual(list, want.List[:2]) || got.Next != next {
				t.Fatalf("byte %d: got %+v, want %+v", i, got, want)
			}
		}
	}
}

func TestProtection(t *testing.T) {
	if raceDetector {
		t.Skip("the input is always validated first")
	}
	for _, c := range []struct {
		name   string
		target any
		want   protection
	}{
		{"zero", new(used), wasZero},
		{"only its own memory", &used{Text: "a", Any: "b", Floats: []float64{}}, copied},
		{"pointer", &used{Next: new(used)}, unprotected},
		{"slice with capacity", &used{Floats: make([]float64, 0, 1)}, unprotected},
		{"pointer in an interface", &used{Any: new(int)}, unprotected},
		{"map", &map[string]int{}, unprotected},
		{"raw bytes", &json.RawMessage{'1'}, unprotected},
		{"far larger than the input", &[1 << 16]byte{1}, unprotected},
		{"vast", new([1 << 16]*int), unprotected},
	} {
		d := newDecoder(NewEngine(plan.NewOptions(plan.DefaultFlags)))
		d.setRoot(c.target)
		d.data = make([]byte, 8<<10)
		if got := d.protect(d.root.Elem, reflect.ValueOf(c.target).UnsafePointer()); got != c.want {
			t.Errorf("%s: got protection %d, want %d", c.name, got, c.want)
		}
	}
}

// A method runs only on valid input, so the test stands in for another goroutine
// by writing between the decoding and the undoing.
func TestUndoLeavesUnnamedFieldsAlone(t *testing.T) {
	type inner struct{ Named, Other string }
	type target struct {
		Named, Other int
		Inner        inner
		Pair         [2]inner
	}
	for _, how := range []protection{wasZero, copied} {
		v, want := target{}, target{Other: 7, Inner: inner{Other: "x"}, Pair: [2]inner{{Other: "y"}}}
		d := newDecoder(NewEngine(plan.NewOptions(plan.DefaultFlags)))
		d.data = []byte(`{"Named":1,"Inner":{"Named":"a"},"Pair":[{"Named":"b"}!,{}],"Other":2}`)
		d.setRoot(&v)
		root, p := d.root.Elem, unsafe.Pointer(&v)
		if how == copied {
			v.Named, v.Inner.Named, want.Named, want.Inner.Named = 5, "old", 5, "old"
			d.snapshot.take(root.Footprint(), p, root.Size)
		}
		if d.value(root, p, 0) != stop {
			t.Fatal("no syntax error")
		}
		v.Other, v.Inner.Other, v.Pair[0].Other = 7, "x", "y"
		if d.undo(root, p, how); v != want {
			t.Errorf("protection %d: got %+v, want %+v", how, v, want)
		}
	}
}

// Another goroutine may use what JSON does not see: undoing must not touch it.
func TestHiddenFieldsAreLeftAlone(t *testing.T) {
	var v struct {
		Text  string
		count atomic.Int64
	}
	const additions = 200_000
	done := make(chan struct{})
	go func() {
		defer close(done)
		for range additions {
			v.count.Add(1)
		}
	}()
	e := NewEngine(plan.NewOptions(plan.DefaultFlags))
	for i := range 2000 {
		v.Text = "old"[:i%2]
		if err := e.Unmarshal([]byte(`{"Text":"new",}`), &v); err == nil || v.Text != "old"[:i%2] {
			t.Fatalf("got %q, %v", v.Text, err)
		}
	}
	if <-done; v.count.Load() != additions {
		t.Errorf("%d of %d additions are left", v.count.Load(), additions)
	}
}
