package encoder

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"
	"unsafe"

	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/jit/abi"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
)

// trace runs the code for what v points to, serves no exit, and returns the output
// with a note such as «value» at each.
func trace(t *testing.T, set rules.Set, options abi.EncodeOptions, v any) string {
	t.Helper()
	n := (&plan.EncodePlanner{Options: &plan.Options{Rules: set}}).Of(reflect.TypeOf(v)).Elem
	owner := jit.NewOwner(true)
	defer runtime.KeepAlive(owner)
	if err := Compile(owner, n, options); err != nil {
		t.Fatal(err)
	}
	state := abi.NewEncodeState()
	state.SetIndent("", " ")
	state.Begin(reflect.ValueOf(v).UnsafePointer(), 0, 0, 0)
	defer runtime.KeepAlive(v)
	b := make([]byte, 0, 1<<20)
	for code := n.Code(options.Indented).Entry.Load(); ; code = ResumeAddress() {
		start := uintptr(unsafe.Pointer(unsafe.SliceData(b)))
		state.SetOutput(start+uintptr(len(b)), start+uintptr(cap(b)))
		exit := abi.EncodeExit(jit.Enter(code, unsafe.Pointer(state)))
		b = b[:state.Out-start]
		switch exit.Request() {
		case abi.EncodeDone:
			return string(b)
		case abi.EncodeText:
			b = append(b, "«text»"...)
		case abi.EncodeValue:
			b = fmt.Appendf(b, "«%v»", state.Plan().Kind)
		case abi.EncodeParts:
			b = append(b, "«parts»"...)
		case abi.EncodeMembers:
			b = fmt.Appendf(b, "«%d members»", len(state.Members(exit)))
		case abi.EncodeRetract:
			b = append(b, "«retract»"...)
		}
	}
}

func TestWhatExits(t *testing.T) {
	defer jit.SetMode(jit.SetMode(jit.On))
	if !jit.Enabled() {
		t.Skip("no native code here")
	}
	type (
		one[T any]      struct{ V T }
		optional[T any] struct {
			V T `json:",omitempty"`
			W bool
		}
		list   struct{ Next *list }
		goOnly struct {
			N int
			P *time.Time
			M map[string]int
			R json.RawMessage
			S string
		}
	)
	plain := abi.EncodeOptions{PlainAny: true}
	for _, c := range []struct {
		name    string
		rules   rules.Set
		options abi.EncodeOptions
		value   any
		want    string
	}{
		{"numbers", rules.Go126, plain, &[]one[[2]float32]{{[2]float32{0.1, -3e30}}}, `[{"V":[0.1,-3e+30]}]`},
		{"escapes", rules.Go126, plain, &one[string]{"<\"é\n"}, `{"V":"<\"é\n"}`},
		{"HTML", rules.Go126, abi.EncodeOptions{EscapeHTML: true}, &one[string]{"<"}, `{"V":"\u003c"}`},
		{"invalid UTF-8", rules.Go126, plain, &one[string]{"\xff"}, `{"V":"«text»"}`},
		{"a line separator", rules.Go126, plain, &one[string]{"\u2028"}, `{"V":"«text»"}`},
		{"a string that may pass the limit", rules.Go126, plain, &one[string]{strings.Repeat("x", 1<<16)}, `{"V":"«text»"}`},
		{"NaN", rules.Go126, plain, &one[float64]{math.NaN()}, `{"V":«float64»}`},
		{"scalars in any", rules.Go126, plain, &[]any{nil, "a", 1.5, true, -2, int64(3), uint8(4)}, `[null,"a",1.5,true,-2,3,«any»]`},
		{"any under an option", rules.Go126, abi.EncodeOptions{}, &[]any{nil, "a"}, `[null,«any»]`},
		{"nil", rules.Go126, plain, &one[[]int]{}, `{"V":null}`},
		{"nil in v2", rules.V2, plain, &one[map[int]int]{}, `{"V":{}}`},
		{"a type that contains itself", rules.Go126, plain, &list{&list{}}, `{"Next":{"Next":null}}`},
		{"a slice of values for Go", rules.Go126, plain, &one[[]time.Time]{make([]time.Time, 2)}, `{"V":«parts»}`},
		{"null neighbours", rules.Go126, plain, &goOnly{}, `{"N":0,"P":null,"M":null,"R":null,"S":""}`},
		{"neighbours share an exit", rules.Go126, plain, &goOnly{M: map[string]int{}}, `{"N":0,"P":null«2 members»,"S":""}`},
		{"a time has an exit of its own", rules.Go126, plain, &goOnly{P: new(time.Time)}, `{"N":0,"P":«time»,"M":null,"R":null,"S":""}`},
		{"an omitted first member", rules.Go126, plain, &optional[*string]{}, `{"W":false}`},
		{"an empty output", rules.V2, plain, &optional[*string]{V: new("")}, `{"V":""«retract»,"W":false}`},
		{"one that is not", rules.V2, plain, &optional[*string]{V: new("a")}, `{"V":"a","W":false}`},
		{"indentation", rules.Go126, abi.EncodeOptions{Indented: true}, &one[[]int]{[]int{1}}, "{\n \"V\": [\n  1\n ]\n}"},
	} {
		if got := trace(t, c.rules, c.options, c.value); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}
