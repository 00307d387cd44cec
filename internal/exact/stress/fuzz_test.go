package suite

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"testing"
	"time"

	subject "github.com/saker-go/json"
)

// kitchenSink has a member of each sort, under a key short enough for a fuzzer to find.
type kitchenSink struct {
	*Left
	B  bool
	I  int8
	L  int64
	U  uint64
	F  float64
	G  float32
	S  string
	N  json.Number
	R  json.RawMessage
	T  time.Time
	Y  []byte
	X  any
	P  *int
	Q  int32    `json:",string"`
	QS *string  `json:",string"`
	QF float64  `json:",string"`
	QB bool     `json:",string"`
	V  []string `json:",omitempty"`
	W  [2]float64
	M  map[string]kitchenSink
	MI map[int8]string
	MT map[valText]any
	K  []*kitchenSink
	O  struct{ C, D []int }
	J  recorder
	E  []ptrText
}

var fuzzSeeds = []string{
	`{"Name":"n","B":true,"I":-128,"L":1234567890123456789,"U":18446744073709551615,"F":-1.25e-7,"G":3.4e38,"S":"a\u00e9\n\ud83d\ude00é"}`,
	`{"N":1.0,"R":[1, 2],"T":"2024-02-29T12:00:00Z","Y":"QUJD","X":{"a":[null,1,"s"]},"P":7,"Q":"12","QS":"\"s\"","QF":"1.5","QB":"true"}`,
	"{\n  \"V\": [\n    \"a\",\n    \"\"\n  ],\n  \"W\": [\n    1,\n    2.5\n  ],\n  \"M\": {\"k\": {\"s\": \"v\"}},\n  \"zz\": {\"a\": [1e5, -0.1, false]}\n}",
	`{"MI":{"1":"a"},"MT":{"<2>":0},"K":[{"K":[{},null]},{"O":{"C":[1,2],"D":[]}}],"K":[{"I":1}],"J":[ ],"E":["t"]}`,
	`[1,2] "x" {"a":1}`,
}

func seedWith(f *testing.F, rest ...any) {
	for _, doc := range fuzzSeeds {
		f.Add(append([]any{[]byte(doc)}, rest...)...)
	}
}

func expectSame(t *testing.T, f func() *fault) {
	if found := guarded(f); found != nil {
		t.Fatalf("%s: %s", found.kind, found.detail)
	}
}

func FuzzUnmarshalTyped(f *testing.F) {
	seedWith(f)
	f.Fuzz(func(t *testing.T, in []byte) {
		expectSame(t, func() *fault { return diffUnmarshal(in, fresh[kitchenSink]) })
	})
}

func FuzzUnmarshalUntyped(f *testing.F) {
	seedWith(f)
	f.Fuzz(func(t *testing.T, in []byte) {
		expectSame(t, func() *fault { return diffUnmarshal(in, fresh[any]) })
	})
}

func FuzzUnmarshalFilled(f *testing.F) {
	for _, before := range fuzzSeeds {
		seedWith(f, []byte(before))
	}
	f.Fuzz(func(t *testing.T, in, before []byte) {
		expectSame(t, func() *fault {
			return diffUnmarshal(in, func() any {
				v := new(kitchenSink)
				_ = json.Unmarshal(before, v) // whatever it leaves will do
				return v
			})
		})
	})
}

// FuzzMarshal encodes what the input decodes to, the input itself as text and as
// a raw value, and a value of a random type.
func FuzzMarshal(f *testing.F) {
	seedWith(f, 0.1, uint16(1))
	f.Fuzz(func(t *testing.T, in []byte, number float64, shape uint16) {
		var v kitchenSink
		_ = json.Unmarshal(in, &v)
		v.S, v.F, v.G = string(in), number, float32(number)
		typ := randomType(newRand(uint64(shape%512)), 3)
		expectSame(t, func() *fault {
			return cmp.Or(diffMarshal(&v), diffMarshal(json.RawMessage(in)), diffMarshal(map[string]any{string(in): number}),
				diffMarshal(randomValue(typ, uint64(len(in))).Interface()))
		})
	})
}

func FuzzDecoder(f *testing.F) {
	seedWith(f, uint64(1))
	f.Fuzz(func(t *testing.T, in []byte, script uint64) {
		r := newRand(script)
		style, end := pick(r, readerStyles...), pick(r, io.EOF, io.EOF, errBoom)
		open := func() *scriptedReader { return &scriptedReader{data: in, r: newRand(script), style: style, end: end} }
		calls := pick(r, []string{"Decode"}, []string{"Token"}, []string{"Token", "Token", "More", "InputOffset", "Buffered", "Decode"})
		expectSame(t, func() *fault {
			var got, want kitchenSink
			return cmp.Or(diffDecoders(r, open, calls),
				diffDecoded(&got, &want, subject.NewDecoder(open()).Decode(&got), json.NewDecoder(open()).Decode(&want)))
		})
	})
}

// FuzzText covers Valid, Compact and Indent.
func FuzzText(f *testing.F) {
	seedWith(f)
	f.Fuzz(func(t *testing.T, in []byte) {
		expectSame(t, func() *fault {
			var got, want [2]bytes.Buffer
			compactErr, wantCompactErr := subject.Compact(&got[0], in), json.Compact(&want[0], in)
			indentErr, wantIndentErr := subject.Indent(&got[1], in, " ", "\t"), json.Indent(&want[1], in, " ", "\t")
			return cmp.Or(diffValid(in), diffEncoded(got[0].Bytes(), want[0].Bytes(), compactErr, wantCompactErr),
				diffEncoded(got[1].Bytes(), want[1].Bytes(), indentErr, wantIndentErr))
		})
	})
}
