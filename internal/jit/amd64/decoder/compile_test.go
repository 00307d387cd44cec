package decoder

import (
	"encoding/json"
	"net/netip"
	"reflect"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"
	"unsafe"

	"github.com/saker-go/json/internal/arena"
	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/jit/abi"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
)

// An outcome is how far native code gets by itself.
type outcome struct {
	finished bool
	exit     abi.DecodeExit   // if not
	unread   string           // of the input
	records  []abi.RecordKind // in the log
}

// run compiles the code for v's type and runs it on input, with a name
// stack, but no stages or free lists, up to its first exit.
func run(t *testing.T, options plan.Options, v any, input string) outcome {
	t.Helper()
	root := plan.NewDecodePlanner(&options).Pointer(reflect.PointerTo(reflect.TypeOf(v))).Elem
	var published atomic.Pointer[abi.DecodeCode]
	owner := jit.NewOwner(true)
	defer runtime.KeepAlive(owner)
	if err := Compile(owner, &published, root, &options); err != nil {
		t.Fatal(err)
	}
	code, target := published.Load(), reflect.New(root.Type)
	defer runtime.KeepAlive(target)
	allocators := make([]*arena.TypeAllocator, code.Plans)
	for i := range allocators {
		allocators[i] = new(arena.TypeAllocator)
	}

	s := &abi.DecodeState{
		Depth: 100, Saving: new(bool), Mode: abi.BoxesFloats | abi.BoxesStrings, MaxShared: 8, Allocators: unsafe.Pointer(&allocators),
		Names: &abi.NameStack{Hashes: make([]uint32, abi.NameMargin+100), Offsets: make([]int, 100)},
	}
	escaped = s // a stack could move
	copy(s.Window[abi.WindowPadding:], input)
	first := uintptr(unsafe.Pointer(&s.Window[abi.WindowPadding]))
	s.Frames[0].Return = code.Finished
	s.Resume, s.In, s.Base, s.Frame = root.Code.Load(), first, uintptr(target.UnsafePointer()), uintptr(unsafe.Pointer(&s.Frames[1]))

	number := jit.Enter(code.Enter, unsafe.Pointer(s))
	o := outcome{finished: number == abi.Decoded, unread: input[s.In-first:]}
	if !o.finished {
		o.exit = code.Sites[number].Exit
	}
	for _, r := range s.Log[:(s.Logged-uintptr(unsafe.Pointer(&s.Log)))/unsafe.Sizeof(abi.Record{})] {
		o.records = append(o.records, r.Kind)
	}
	return o
}

var escaped *abi.DecodeState

type one[T any] struct{ V T }

func TestExitsAndRecords(t *testing.T) {
	defer jit.SetMode(jit.SetMode(jit.Always))
	if !jit.Enabled() {
		t.Skip("no native code here")
	}
	var (
		plain  = plan.Options{Rules: rules.Go126}
		strict = plan.Options{Rules: rules.Go126, Flags: plan.RejectDuplicates | plan.RejectInvalidUTF8 | plan.EnforceRequired}
		v2     = plan.Options{Rules: rules.V2, Flags: strict.Flags | plan.CaseSensitive}
	)
	done := func(records ...abi.RecordKind) outcome { return outcome{finished: true, records: records} }
	exit := func(e abi.DecodeExit, unread string) outcome { return outcome{exit: e, unread: unread} }
	type sparse struct {
		A, B, C int `json:",omitempty"`
		D       int `json:",required"`
	}
	for _, tt := range []struct {
		name    string
		options plan.Options
		value   any
		input   string
		want    outcome
	}{
		{"a number needs no record", plain, one[int]{}, `{"V":1}`, done()},
		{"a string's pointer does", plain, one[string]{}, `{"V": "a\n"}`, done(abi.StoreSharedText)},
		{"a long string shares nothing", plain, one[string]{}, `{"V":"123456789"}`, done(abi.StoreOwnText)},
		{"an empty one needs no record", plain, one[string]{}, `{"V":""}`, done()},
		{"a value that does not fit", plain, one[int8]{}, `{"V":128}`, exit(abi.ExitLeaf, `128}`)},
		{"a method", plain, struct {
			N int
			V netip.Addr
		}{}, `{"V":"::1"}`, exit(abi.ExitValue, `"::1"}`)},
		{"a time", plain, one[time.Time]{}, `{"V":"2024-12-31T23:59:59.123-08:00"}`, done(abi.StoreTime)},
		{"a day that its month may lack", plain, one[time.Time]{}, `{"V":"2024-02-29T00:00:00Z"}`, exit(abi.ExitLeaf, `"2024-02-29T00:00:00Z"}`)},
		{"a raw message", plain, one[json.RawMessage]{}, `{"V": {"a":[1]}}`, done(abi.StoreRaw)},
		{"scalars in interfaces", plain, [4]any{}, `["a",1.5,true,null]`, done(abi.BoxString, abi.BoxFloat, abi.BoxBool)},
		{"an object in an interface", plain, one[any]{}, `{"V":{}}`, exit(abi.ExitValue, `{}}`)},
		{"a pointer to a scalar", plain, one[*int]{}, `{"V":1}`, done(abi.NewScalar)},
		{"any other needs a free list", plain, one[*string]{}, `{"V":"a"}`, exit(abi.ExitPointer, `"a"}`)},
		{"an empty slice needs nothing", plain, one[[]int]{}, `{"V":[ ]}`, done()},
		{"any other needs a stage", plain, one[[]int]{}, `{"V":[ 1]}`, exit(abi.ExitStage, `[ 1]}`)},
		{"and so does a map", plain, one[map[string]int]{}, `{"V":{}}`, exit(abi.ExitStage, `{}}`)},
		{"a long array", plain, [1]int{}, `[1,2]`, exit(abi.ExitExcess, `2]`)},
		{"a short array", plain, [2]int{}, `[1]`, exit(abi.ExitShort, ``)},
		{"absent, folded and unknown members", plain, sparse{}, `{"C":1,"x":{"y":["\ud800"]},"a":2}`, done()},
		{"an escaped key", plain, sparse{}, `{"\u0041":1}`, exit(abi.ExitFirstMember, `"\u0041":1}`)},
		{"a repeated member", strict, sparse{}, `{"A":1,"a":2}`, exit(abi.ExitRepeated, `2}`)},
		{"a missing member", strict, sparse{}, `{"A":1}`, exit(abi.ExitMissing, ``)},
		{"null for a required member", strict, sparse{}, `{"D":null}`, exit(abi.ExitValue, `null}`)},
		{"good text is skipped strictly", v2, one[int]{}, `{"x":{"x":"é\ud83d\ude00","y":{"x":1}},"y":{"x":2}}`, done()},
		{"a repeated unknown key", v2, one[int]{}, `{"x":1,"x":2}`, exit(abi.ExitMember, `,"x":2}`)},
		{"a repeated key in a skipped value", v2, one[int]{}, `{"x":[{"a":{},"a":1}]}`, exit(abi.ExitFirstMember, `"x":[{"a":{},"a":1}]}`)},
		{"a lone surrogate in one", v2, one[int]{}, `{"x":"\udc00"}`, exit(abi.ExitFirstMember, `"x":"\udc00"}`)},
		{"invalid UTF-8 in one", v2, one[int]{}, "{\"x\":\"é\xc3\"}", exit(abi.ExitFirstMember, "\"x\":\"é\xc3\"}")},
		{"json/v2 zeroes a struct for null", v2, one[one[int]]{}, `{"V":null}`, exit(abi.ExitValue, `null}`)},
	} {
		if got := run(t, tt.options, tt.value, tt.input); !reflect.DeepEqual(got, tt.want) {
			t.Errorf("%s: got %+v, want %+v", tt.name, got, tt.want)
		}
	}
}

// Go and native code share the name stack, so they must hash alike.
func TestNativeHashesEqualGos(t *testing.T) {
	defer jit.SetMode(jit.SetMode(jit.Always))
	if !jit.Enabled() {
		t.Skip("no native code here")
	}
	for length := range maxKey + 1 {
		key := strings.Repeat("Some_key-0123456", 4)[:length]
		run(t, plan.Options{Flags: plan.RejectDuplicates | plan.CaseSensitive}, one[int]{}, `{"`+key+`":1}`)
		if got, want := escaped.Names.Hashes[abi.NameMargin], abi.NameHash(key); got != want {
			t.Errorf("%q: got %#x, want %#x", key, got, want)
		}
	}
}
