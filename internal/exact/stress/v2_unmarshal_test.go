//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package suite

import (
	"bytes"
	"cmp"
	v1 "encoding/json"
	"encoding/json/jsontext"
	std "encoding/json/v2"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	subject "github.com/saker-go/json/v2"
)

var decodingOptions = []struct {
	name   string
	option func(bool) std.Options
}{
	{"AllowDuplicateNames", jsontext.AllowDuplicateNames}, {"AllowInvalidUTF8", jsontext.AllowInvalidUTF8},
	{"MatchCaseInsensitiveNames", std.MatchCaseInsensitiveNames}, {"RejectUnknownMembers", std.RejectUnknownMembers},
	{"StringifyNumbers", std.StringifyNumbers}, {"CallMethods", v1.CallMethodsWithLegacySemantics},
	{"FormatByteArrayAsArray", v1.FormatByteArrayAsArray}, {"FormatBytes", v1.FormatBytesWithLegacySemantics},
	{"FormatDurationAsNano", v1.FormatDurationAsNano}, {"MatchCaseSensitiveDelimiter", v1.MatchCaseSensitiveDelimiter},
	{"Merge", v1.MergeWithLegacySemantics}, {"LooseRFC4648", v1.ParseBytesWithLooseRFC4648},
	{"LooseRFC3339", v1.ParseTimeWithLooseRFC3339}, {"ReportErrors", v1.ReportErrorsWithLegacySemantics},
	{"Stringify", v1.StringifyWithLegacySemantics}, {"ArrayFromAnyLength", v1.UnmarshalArrayFromAnyLength},
}

// optionsOf turns on the options whose bits are set.
func optionsOf(bits uint16) (opts []std.Options, names []string) {
	for i, o := range decodingOptions {
		if bits>>i&1 != 0 {
			opts, names = append(opts, o.option(true)), append(names, o.name)
		}
	}
	return opts, names
}

func randomOptionBits(r *rand.Rand) uint16 {
	one := func() uint16 { return 1 << r.IntN(len(decodingOptions)) }
	first := one()
	return pick(r, 0, 0, first, first|one(), uint16(r.Uint32()), ^first)
}

// describeV2 spells out all that a caller can observe of one of json/v2's errors.
func describeV2(err error) string {
	switch e := err.(type) {
	case nil:
		return "nil"
	case *std.SemanticError:
		return fmt.Sprintf("%q at %d %q, %q %q %v (%s)", e, e.ByteOffset, e.JSONPointer, e.JSONKind, e.JSONValue, e.GoType, describeV2(e.Err))
	case *jsontext.SyntacticError:
		return fmt.Sprintf("%q at %d %q", e, e.ByteOffset, e.JSONPointer)
	}
	return errorSummary(err)
}

func diffDecodedV2(got, want any, gotErr, wantErr error) *fault {
	if f := diffDecoded(got, want, gotErr, wantErr); f != nil || describeV2(gotErr) == describeV2(wantErr) {
		return f
	}
	return faultf(kindErrorDetail, "got  %s\nwant %s", describeV2(gotErr), describeV2(wantErr))
}

func diffUnmarshalV2(in []byte, target func() any, opts []std.Options) *fault {
	got, want := target(), target()
	return diffDecodedV2(got, want, subject.Unmarshal(in, got, opts...), std.Unmarshal(in, want, opts...))
}

// diffUnmarshalDecode decodes the second element of an array, and compares where that leaves the decoders.
func diffUnmarshalDecode(in []byte, target func() any, opts []std.Options) *fault {
	run := func(decode func(*jsontext.Decoder, any, ...std.Options) error) (v any, after string, err error) {
		d := jsontext.NewDecoder(bytes.NewBufferString(`[0, `+string(in)+`,1]`), opts...)
		_, _ = d.ReadToken()
		_, _ = d.ReadToken()
		v = target()
		err = decode(d, v)
		after = fmt.Sprint(d.InputOffset(), d.StackPointer())
		for range 8 { // a failure leaves some objects unfit to go on in
			_, next := d.ReadToken()
			after += fmt.Sprint(" ", next == nil)
		}
		return v, after, err
	}
	got, gotAfter, gotErr := run(subject.UnmarshalDecode)
	want, wantAfter, wantErr := run(std.UnmarshalDecode)
	return cmp.Or(diffDecodedV2(got, want, gotErr, wantErr), diffBytes([]byte(gotAfter), []byte(wantAfter)))
}

func TestV2UnmarshalRandomTypes(t *testing.T) {
	ta := newTally(t)
	for i := range uint64(scaled(900)) {
		r := newRand(11<<32 + i)
		typ := pick(r, randomStruct, randomStruct, randomType)(r, 1+r.IntN(4))
		opts, names := optionsOf(randomOptionBits(r))
		for range 2 {
			v := randomValue(typ, r.Uint64()).Interface()
			doc, err := std.Marshal(v, append(opts, std.Deterministic(true))...)
			if err != nil {
				doc, err = v1.Marshal(v)
				if err != nil {
					continue
				}
			}
			for range 6 {
				in, stream := mutate(r, doc, pick(r, mutations...)), r.Uint64()
				target := pick(r, func() any { return reflect.New(typ).Interface() }, func() any { return randomValue(typ, stream).Interface() })
				describe := label("case %d: %v %s\ninput %#q", i, names, typ, in)
				ta.check("Unmarshal", describe, func() *fault { return diffUnmarshalV2(in, target, opts) })
				ta.check("UnmarshalDecode", describe, func() *fault { return diffUnmarshalDecode(in, target, opts) })
				ta.check("UnmarshalRead", describe, func() *fault {
					got, streamed, whole := target(), target(), target()
					open := func() io.Reader { return iotest.HalfReader(bytes.NewReader(in)) }
					gotErr := subject.UnmarshalRead(open(), got, opts...)
					// The standard UnmarshalRead garbles the pointer of some truncated values, where its Unmarshal is right.
					if diffDecodedV2(got, whole, gotErr, std.Unmarshal(in, whole, opts...)) == nil {
						return nil
					}
					return diffDecodedV2(got, streamed, gotErr, std.UnmarshalRead(open(), streamed, opts...))
				})
			}
		}
	}
}

// v2Sink is kitchenSink without the tags that json/v2 refuses.
type v2Sink struct {
	*Left
	B  bool
	I  int8
	U  uint64
	F  float64
	S  string
	N  v1.Number
	R  jsontext.Value
	T  time.Time
	Y  []byte
	Z  [2]byte
	X  any
	P  *int
	Q  *int32 `json:",string"`
	V  []string
	W  [2]float64
	M  map[string]v2Sink
	MI map[int8]*string
	MT map[valText]any
	K  []*v2Sink
	O  struct {
		C    []int
		Rest map[string]any `json:",embed"`
	}
	J recorder
	E []ptrText
	H []readsTokens
}

// readsTokens keeps what its method can see of the decoder.
type readsTokens struct {
	Place string
	Value any
}

func (r *readsTokens) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	reject, _ := std.GetOption(d.Options(), std.RejectUnknownMembers)
	r.Place = fmt.Sprint(d.InputOffset(), d.StackPointer(), reject)
	return std.UnmarshalDecode(d, &r.Value)
}

var v2Seeds = append([]string{
	`{"B":true,"I":-1,"S":"a\u00e9é","Z":"AQI=","Q":"1","P":7,"X":{"a":[1,{"b":"c"}]},"H":[1,{"a":2}],"zz":{"a":[1,"é"],"b":{}},"y":1}`,
	`{"M":{"k":{"V":["a","b"],"W":[1,2]},"l":null},"MI":{"1":"a","2":null},"K":[{"R":[1,{"a":1}]},null],"O":{"C":[1,2],"x":[1]},"J":[{"a":1}]}`,
}, fuzzSeeds...)

func TestV2UnmarshalWithEveryByteChanged(t *testing.T) {
	ta := newTally(t)
	for _, bits := range []uint16{0, 1} {
		opts, names := optionsOf(bits)
		for _, doc := range v2Seeds[:2] {
			for i := range len(doc) {
				for _, with := range []string{"", "\x00", ",", ":", "]", "}", "[", "{", `"`, "n", "0", "\xff", doc[i:] + " x"} {
					for _, in := range []string{doc[:i] + with + doc[i+1:], doc[:i] + with} {
						ta.check("changed", label("%v %#q", names, in), func() *fault {
							return cmp.Or(diffUnmarshalV2([]byte(in), fresh[v2Sink], opts), diffUnmarshalV2([]byte(in), fresh[any], opts))
						})
					}
				}
			}
		}
	}
}

func TestV2EveryValueIntoEveryField(t *testing.T) {
	ta := newTally(t)
	for _, bits := range []uint16{0, 1 << 4, 1 << 13, 1 << 14} {
		opts, names := optionsOf(bits)
		crossValuesAndFields(func(target reflect.Type, doc string) {
			ta.check("cross", label("%v %s into %s", names, doc, target), func() *fault {
				return diffUnmarshalV2([]byte(doc), func() any { return reflect.New(target).Interface() }, opts)
			})
		})
	}
}

func TestV2UnmarshalReadStreams(t *testing.T) {
	endless := func(head, unit string) *countingReader {
		return &countingReader{Reader: io.MultiReader(strings.NewReader(head), io.LimitReader(repeatReader(unit), 24<<20), strings.NewReader("]}"))}
	}
	r := endless(`{"Name":"a","x":[!`, " ")
	if err := subject.UnmarshalRead(r, new(Left)); err == nil || r.count > 1<<20 {
		t.Errorf("read %d bytes past a mistake: %v", r.count, err)
	}
	var v Left
	var err error
	if got := allocated(func() { err = subject.UnmarshalRead(endless(`{"Name":"a","x":[0`, ",12345.6"), &v) }); err != nil || v.Name != "a" || got > 20<<20 {
		t.Errorf("got %+v, %v, with %d bytes allocated", v, err, got)
	}
	broken := func() io.Reader { return io.MultiReader(strings.NewReader(`{"Name":"a",`), iotest.ErrReader(errBoom)) }
	var got, want Left
	expectSame(t, func() *fault {
		return diffDecodedV2(&got, &want, subject.UnmarshalRead(broken(), &got), std.UnmarshalRead(broken(), &want))
	})
}

type countingReader struct {
	io.Reader
	count int
}

func (r *countingReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	r.count += n
	return n, err
}

// A repeatReader gives whole copies of its text without end.
type repeatReader string

func (r repeatReader) Read(p []byte) (n int, _ error) {
	for ; n+len(r) <= len(p); n += len(r) {
		copy(p[n:], r)
	}
	if n == 0 {
		n = copy(p, strings.Repeat(" ", len(p)))
	}
	return n, nil
}

func TestV2OptionsDoNotAllocate(t *testing.T) {
	if raceDetector {
		t.Skip("pools drop entries at random")
	}
	in, v, joined := []byte(`{"B":true}`), new(struct{ B bool }), std.JoinOptions(std.RejectUnknownMembers(true), jsontext.AllowInvalidUTF8(true))
	for name, call := range map[string]func(){
		"single": func() {
			_ = subject.Unmarshal(in, v, subject.RejectUnknownMembers(true), subject.StringifyNumbers(true))
		},
		"joined": func() { _ = subject.Unmarshal(in, v, joined) },
	} {
		if got := testing.AllocsPerRun(100, call); got != 0 {
			t.Errorf("%s: %v allocations", name, got)
		}
	}
}

func FuzzV2Unmarshal(f *testing.F) {
	for _, doc := range v2Seeds {
		f.Add([]byte(doc), []byte(v2Seeds[1]), uint16(0))
	}
	f.Fuzz(func(t *testing.T, in, before []byte, bits uint16) {
		opts, _ := optionsOf(bits)
		expectSame(t, func() *fault {
			return cmp.Or(diffUnmarshalV2(in, fresh[any], opts), diffUnmarshalV2(in, fresh[v2Sink], opts), diffUnmarshalV2(in, func() any {
				v := new(v2Sink)
				_ = std.Unmarshal(before, v) // whatever it leaves will do
				return v
			}, opts))
		})
	})
}
