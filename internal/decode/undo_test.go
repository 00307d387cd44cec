package decode

import (
	"encoding/json"
	"errors"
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

// usedTargets reach older memory in each way that a decoder must tell apart.
var usedTargets = map[string]func() *used{
	"zero":                     zeroed[used],
	"only its own memory":      func() *used { return &used{Flag: true, Text: "old", When: time.Unix(1, 0), Any: 1.5} },
	"a link that is not saved": usedTarget,
	"pointers and slices": func() *used {
		v := usedTarget()
		v.Quoted = nil
		return v
	},
	"a link that is not saved, further in": func() *used {
		v := usedTarget()
		v.List[0].Quoted, v.Quoted = v.Quoted, nil
		return v
	},
	"links to the same memory": func() *used {
		v := usedTarget()
		v.Quoted, v.Next, v.Pair[0].Name = nil, &v.List[0], &v.Text
		v.Next.Floats = v.Floats[1:]
		return v
	},
}

func TestSyntaxErrorAtEveryByteIsUndone(t *testing.T) {
	defer jit.SetMode(jit.CurrentMode())
	roomy := secondUse + strings.Repeat(" ", 8<<10) // pays for the snapshots
	for _, mode := range []jit.Mode{jit.Off, jit.Always} {
		jit.SetMode(mode)
		for name, target := range usedTargets {
			e := NewEngine(optionsWith(plan.DefaultFlags))
			decode := func(doc string, v *used) error {
				_, err := newDecoder(e).run([]byte(doc), v) // a pooled one might be pausing
				return err
			}
			got, want := target(), target()
			if err := errors.Join(decode(roomy, got), json.Unmarshal([]byte(roomy), want)); err != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("%s: got %+v, want %+v, %v", name, got, want, err)
			}
			for i := range len(secondUse) + 1 {
				got, want := target(), target()
				before := *got
				err := decode(roomy[:i]+"\x00"+roomy[i:], got)
				if err == nil || !reflect.DeepEqual(got, want) || got.Next != before.Next ||
					!reflect.DeepEqual(before.List[:cap(before.List)], want.List[:cap(want.List)]) {
					t.Fatalf("%s, byte %d: got %+v, want %+v, %v", name, i, got, want, err)
				}
			}
		}
	}
}

func TestReuseTakesOnePass(t *testing.T) {
	if raceDetector {
		t.Skip("the input is always validated first")
	}
	defer jit.SetMode(jit.CurrentMode())
	chain := func(length int) (v *used) {
		for range length {
			v = &used{Next: v}
		}
		return v
	}
	for _, c := range []struct {
		name      string
		target    func() *used
		doc       string
		validates bool
	}{
		{"pointers and slices", usedTargets["pointers and slices"], secondUse, false},
		{"a link that is not saved", usedTargets["a link that is not saved, further in"], secondUse, true},
		{"such a link, not named", usedTargets["a link that is not saved, further in"], `{"Next":{}}`, false},
		{"too much to copy", func() *used { return &used{Floats: make([]float64, 0, 1<<16)} }, `{"Floats":[1]}`, true},
		{"too deep", func() *used { return chain(20) }, strings.Repeat(`{"Next":`, 19) + "{}" + strings.Repeat("}", 19), true},
	} {
		for _, mode := range []jit.Mode{jit.Off, jit.Always} {
			jit.SetMode(mode)
			d, v := newDecoder(NewEngine(optionsWith(plan.DefaultFlags))), c.target()
			d.setRoot(v)
			d.data = []byte(c.doc + strings.Repeat(" ", 16<<10))
			if end := d.document(unsafe.Pointer(v)); end < 0 || (d.known == ValidValue) != c.validates {
				t.Errorf("%s, mode %v: ended at %d, knowing %d", c.name, mode, end, d.known)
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
		{"zero but for a hidden field", &struct {
			Texts  [32]string
			hidden int
		}{hidden: 1}, wasZero},
		{"only its own memory", &used{Text: "a", Any: "b", Floats: []float64{}}, saved},
		{"pointer", &used{Next: new(used)}, saved},
		{"slice with capacity", &used{Floats: make([]float64, 0, 1)}, saved},
		{"pointer in an interface", &used{Any: new(int)}, unprotected},
		{"map", &map[string]int{}, unprotected},
		{"raw bytes", &json.RawMessage{'1'}, unprotected},
		{"far larger than the input", &[1 << 16]byte{1}, unprotected},
		{"vast", new([1 << 16]*int), unprotected},
	} {
		d := newDecoder(NewEngine(optionsWith(plan.DefaultFlags)))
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
	if raceDetector {
		t.Skip("the input is always validated first")
	}
	type inner struct{ Named, Other string }
	type target struct {
		Named, Other int
		Inner        inner
		Pointer      *inner
		List         []inner
		Pair         [2]inner
	}
	for _, fresh := range []func() *target{
		zeroed[target],
		func() *target {
			return &target{Named: 5, Inner: inner{Named: "old"}, Pointer: &inner{Named: "p"}, List: []inner{{Named: "l"}, {Named: "m"}}}
		},
	} {
		v, want := fresh(), fresh()
		d := newDecoder(NewEngine(optionsWith(plan.DefaultFlags)))
		d.data = []byte(`{"Named":1,"Inner":{"Named":"a"},"Pointer":{"Named":"c"},"List":[{"Named":"d"}],"Pair":[{"Named":"b"}!,{}],"Other":2}` +
			strings.Repeat(" ", 2<<10))
		d.setRoot(v)
		root, p := d.root.Elem, unsafe.Pointer(v)
		how := d.protect(root, p)
		if d.value(root, p, 0) != stop || d.known != Document {
			t.Fatal("no syntax error in the one pass")
		}
		for _, v := range []*target{v, want} {
			v.Other, v.Inner.Other, v.Pair[0].Other = 7, "x", "y"
			if want.Pointer != nil {
				v.Pointer.Other, v.List[0].Other, v.List[:2][1].Named = "z", "w", "v"
			}
		}
		d.undo(root, p, how)
		if !reflect.DeepEqual(v, want) {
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
	e := NewEngine(optionsWith(plan.DefaultFlags))
	for i := range 2000 {
		v.Text = "old"[:i%2]
		if err := e.Unmarshal([]byte(`{"Text":"new",}`), &v); err == nil || v.Text != "old"[:i%2] {
			t.Fatalf("got %q, %v", v.Text, err)
		}
	}
	<-done
	if v.count.Load() != additions {
		t.Errorf("%d of %d additions are left", v.count.Load(), additions)
	}
}
