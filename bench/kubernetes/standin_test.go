package kubernetes

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	original "sigs.k8s.io/json"

	standin "github.com/saker-go/json/internal/dropin/kubernetes"
	"github.com/saker-go/json/internal/gobuild"
	"github.com/saker-go/json/internal/jit"
)

// The stand-in is switched in for exactly the source that these tests compare it with.
func TestThisVersionIsSwitched(t *testing.T) {
	c, err := gobuild.Parse([]string{"report", "sigs.k8s.io/json"})
	if err != nil {
		t.Fatal(err)
	}
	var report strings.Builder
	if err := c.Report(&report); err != nil || !strings.HasPrefix(report.String(), "sigs.k8s.io/json ") || strings.Contains(report.String(), "not switched") {
		t.Errorf("got %v\n%s", err, &report)
	}
}

// describe spells out all that a caller can learn from errors.
func describe(errs ...error) (text string) {
	for _, err := range errs {
		text += fmt.Sprintf("%T: %[1]v", err)
		switch err := err.(type) {
		case *json.UnmarshalTypeError:
			text += fmt.Sprintf(" at %d, %q of %q", err.Offset, err.Field, err.Struct)
		case original.FieldError:
			text += fmt.Sprintf(" at %q", err.FieldPath())
		case *standin.SyntaxError:
			text += fmt.Sprint(" at ", err.Offset)
		default:
			if isSyntax, offset := original.SyntaxErrorOffset(err); isSyntax {
				text += fmt.Sprint(" at ", offset)
			}
		}
		text += "\n"
	}
	return text
}

var strictOptions = map[original.StrictOption]standin.UnmarshalOpt{
	original.DisallowDuplicateFields: standin.DisallowDuplicateFields,
	original.DisallowUnknownFields:   standin.DisallowUnknownFields,
}

func compareUnmarshal(t *testing.T, data []byte, target func() any, strict ...original.StrictOption) {
	options := []standin.UnmarshalOpt{standin.CaseSensitive, standin.PreserveInts}
	for _, option := range strict {
		options = append(options, strictOptions[option])
	}
	got, want := target(), target()
	gotErrors := []error{standin.Unmarshal(data, got, options...)}
	if list, ok := gotErrors[0].(*standin.UnmarshalStrictError); ok {
		gotErrors = append(list.Errors, nil)
	}
	var wantErrors []error
	var err error
	if len(strict) == 0 {
		err = original.UnmarshalCaseSensitivePreserveInts(data, want)
	} else {
		wantErrors, err = original.UnmarshalStrict(data, want, strict...)
	}
	if a, b := describe(gotErrors...), describe(append(wantErrors, err)...); a != b || !reflect.DeepEqual(got, want) {
		t.Fatalf("%q into %T with %v:\n got %+v\n%swant %+v\n%s", data, got, strict, got, a, want, b)
	}
}

// compareDecoder takes a step for each two bits of steps.
func compareDecoder(t *testing.T, data []byte, target func() any, steps uint32) {
	ours := standin.NewDecoder(iotest.OneByteReader(bytes.NewReader(data)))
	theirs := original.NewDecoderCaseSensitivePreserveInts(iotest.OneByteReader(bytes.NewReader(data)))
	byteByByte := steps>>31 == 1
	if !byteByByte {
		ours, theirs = standin.NewDecoder(bytes.NewReader(data)), original.NewDecoderCaseSensitivePreserveInts(bytes.NewReader(data))
	}
	ours.CaseSensitive()
	ours.PreserveInts()
	step := func(d original.Decoder, kind uint32) (result any, state string) {
		var err error
		switch kind {
		case 0:
			result = target()
			err = d.Decode(result)
		case 1:
			result = d.More()
		default:
			result, err = d.Token()
		}
		state = fmt.Sprint(describe(err), d.InputOffset())
		if byteByByte { // otherwise the two read ahead by different amounts
			buffered, _ := io.ReadAll(d.Buffered())
			state += fmt.Sprintf(" before %q", buffered)
		}
		return result, state
	}
	for i := range 15 {
		got, gotState := step(ours, steps>>(2*i)&3)
		want, wantState := step(theirs, steps>>(2*i)&3)
		if gotState != wantState || !reflect.DeepEqual(got, want) {
			t.Fatalf("%q, step %d of %#x:\n got %+v, %s\nwant %+v, %s", data, i, steps, got, gotState, want, wantState)
		}
	}
}

// compare decodes data into every target, in every way, with each engine.
func compare(t *testing.T, data []byte, steps uint32) {
	defer jit.SetMode(jit.CurrentMode())
	for mode, list := range map[jit.Mode][]func() any{jit.Off: targets[bool](), jit.Always: targets[int]()} {
		jit.SetMode(mode)
		for _, target := range list {
			compareUnmarshal(t, data, target)
			compareUnmarshal(t, data, target, original.DisallowDuplicateFields)
			compareUnmarshal(t, data, target, original.DisallowUnknownFields)
			compareUnmarshal(t, data, target, original.DisallowDuplicateFields, original.DisallowUnknownFields)
			compareDecoder(t, data, target, steps)
		}
	}
	if count, last := jit.Failures(); count > 0 {
		t.Fatalf("the JIT has failed: %v", last)
	}
}

func randomDocument(r *rand.Rand) []byte {
	return []byte(document(r, reflect.TypeOf(pick(r, targets[bool]())()), 5))
}

func TestRandomDocuments(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		compare(t, randomDocument(r), r.Uint32())
	}
}

func TestEverySyntaxError(t *testing.T) {
	const text = ` {"Any":[true,false,null,-1.5e+2,"\u00e9\n",{}],"kind":"a"} 0`
	r, target := rand.New(rand.NewPCG(3, 4)), targets[bool]()[0]
	check := func(text string) {
		compareUnmarshal(t, []byte(text), target, original.DisallowUnknownFields)
		compareDecoder(t, []byte(text), target, 0)
		compareDecoder(t, []byte(text), target, r.Uint32()|0x2aaaaaaa>>(2*r.IntN(15)))
	}
	for i := range len(text) {
		check(text[:i])
		for _, c := range []byte("\x00\n \"',:[]{}\\x1\x7f\xa0\xe9") {
			check(text[:i] + string([]byte{c}) + text[i+1:])
		}
	}
	check(strings.Repeat("[", 10001))
	check(strings.Repeat(`{"a":`, 10001))
}

func TestManyStrictErrors(t *testing.T) {
	var members []string
	for i := range 400 { // the limit counts different errors
		members = append(members, fmt.Sprintf(`"k%d":{"x":1,"x":2}`, i/3))
	}
	wide := "{" + strings.Join(members, ",") + "}"
	for _, text := range []string{wide, `{"ByName":` + wide + "}", `{"Any":[` + wide + "]}", `{"Raw":` + wide + "}"} {
		compare(t, []byte(text), 0)
	}
}

func FuzzStandIn(f *testing.F) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 50 {
		f.Add(randomDocument(r), r.Uint32())
	}
	f.Fuzz(compare)
}
