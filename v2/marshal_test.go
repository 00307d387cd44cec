//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package json

import (
	"bytes"
	v1 "encoding/json"
	"encoding/json/jsontext"
	std "encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/saker-go/json/internal/jit"
)

type (
	rawText   string // returns itself from MarshalJSON
	plainText string // and from MarshalText
	byAddress struct{ N int }
	sameName  int
	octet     byte

	// A tokens value writes a token for each character, and acts on some.
	tokens string

	quotedField[T any] struct {
		V T `json:",string"` //nolint:staticcheck // the cases include types that it does not suit
	}
	omittedFields[T any] struct {
		A T `json:",omitempty"`
		B T `json:",omitzero"`
		C struct {
			D T `json:",omitempty"`
		} `json:",omitempty"`
	}
	collecting[T any] struct {
		Name string `json:"name,omitempty"`
		Rest T      `json:",embed"`
	}
)

var errMethod = errors.New("method failed")

func (r rawText) MarshalJSON() ([]byte, error) {
	switch r {
	case "!":
		return nil, errMethod
	case "c":
		return std.Marshal([]any{1, 1i})
	}
	return []byte(r), nil
}

func (p plainText) MarshalText() ([]byte, error) {
	if p == "!" {
		return nil, errMethod
	}
	return []byte(p), nil
}
func (b *byAddress) MarshalJSON() ([]byte, error)    { return fmt.Appendf(nil, `"%d"`, b.N), nil }
func (sameName) AppendText(b []byte) ([]byte, error) { return append(b, "same"...), nil }

func (s tokens) MarshalJSONTo(enc *jsontext.Encoder) (err error) {
	for _, c := range s {
		switch c {
		case '!':
			return errMethod
		case '?':
			return errors.ErrUnsupported
		case 'c':
			err = std.MarshalEncode(enc, map[string]any{"k": 1i})
		case 'u': // an error that has nothing to do with enc
			err = std.Unmarshal([]byte(`{"elsewhere":[1,2,x]}`), new(any))
		case 'v':
			err = enc.WriteValue([]byte(`{"elsewhere":[1,2,x]}`))
		case 'w':
			err = enc.WriteValue([]byte(`"a" 1`))
		case 'i':
			err = std.MarshalEncode(enc, 7)
		default:
			err = enc.WriteToken(map[rune]jsontext.Token{'{': jsontext.BeginObject, '}': jsontext.EndObject,
				'[': jsontext.BeginArray, ']': jsontext.EndArray, 's': jsontext.String("<s"), 'n': jsontext.Null}[c])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// inEachPosition returns v wherever its position can change how it is written, or where a fault is.
func inEachPosition[T any](values ...T) (all []any) {
	for _, v := range values {
		all = append(all, v, &v, []T{v}, []any{1, [1]T{v}}, map[string]T{"a/": v}, quotedField[T]{v}, []quotedField[*T]{{&v}},
			&omittedFields[T]{A: v, B: v}, []omittedFields[*T]{{A: &v}}, collecting[map[string]T]{"", map[string]T{"k": v}})
	}
	return all
}

func asKeys[K comparable](keys ...K) []any {
	m := map[K]int{}
	for _, k := range keys {
		m[k] = 1
	}
	return []any{m, []any{0, m}}
}

func unusualValues() []any {
	loop := make([]any, 1)
	loop[0] = loop
	values := slices.Concat(
		inEachPosition[any](nil, 1.5, "", []any(nil), map[string]any(nil), 2), inEachPosition(true), inEachPosition(0, -1),
		inEachPosition(math.NaN()), inEachPosition(1i), inEachPosition(time.Second), inEachPosition(struct{ n int }{}),
		inEachPosition("", `"`, "<\u2028é", "\xff", strings.Repeat("long\xff", 9)), inEachPosition[[]int](nil, []int{}),
		inEachPosition[[]byte](nil, []byte{1}), inEachPosition([2]byte{1}), inEachPosition([]octet{1}), inEachPosition[map[int]bool](nil),
		inEachPosition(time.Time{}, time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC)), inEachPosition[v1.Number]("", "1e2", "x"),
		inEachPosition(byAddress{1}), inEachPosition[plainText]("", "<", "!", "\xff"), inEachPosition(new(new(1))),
		inEachPosition[rawText]("!", "c", "", "null", ` [ ] `, `"\u0041<"`, "\"\u2028\xff\"", `"\ud800"`, `{"a":1,"\u0061":2}`, `[1,{"a":[x`, "1 2", `{"a":[1,{}],"b":"\ud83d\ude00"}`),
		inEachPosition[tokens]("n", "i", "{s[ni]}", "{}", "?", "!", "n!", "{s!", "[n!", "[", "", "{n", "c", "[c", "{s?",
			"{s}", "{s]", "[n}", "{sns", "v", "[nv", "{sv", "{snv", "[w", "[nw", "{sw", "{snw", "[u", "[nu", "{su", "{s[u"),
		asKeys(1, 10), asKeys(1.5), asKeys(true), asKeys([1]byte{}), asKeys("\xff"), asKeys[plainText]("a", "b"), asKeys[plainText]("!"),
		asKeys[sameName](1, 2), asKeys[rawText](`"a"`), asKeys[rawText]("1"), asKeys[tokens]("s"), asKeys[tokens]("?"), asKeys[tokens]("!"),
		asKeys[any](nil), asKeys[any](1, "1"), asKeys[*plainText](nil), asKeys(time.Time{}), asKeys[v1.Number]("1"), asKeys(1i),
		[]any{loop, collecting[map[string]int]{"n", map[string]int{"name": 1}}, []collecting[map[string]int]{{"", map[string]int{"name": 1, "NAME": 2, "\xff": 3}}}},
	)
	for _, text := range []string{"", "{}", `{"a": [1, "\u0041"], "name": 2}`, `{"a":1,"a":2}`, `{"a":{"b":1,"b":2}}`, "[]", `{"a"}`, `{"a":1,}`, "{} 1", "{"} {
		values = append(values, collecting[jsontext.Value]{"", jsontext.Value(text)}, []collecting[jsontext.Value]{{"n", jsontext.Value(text)}})
	}
	return values
}

var marshalOptions = []Options{
	FormatNilMapAsNull(true), FormatNilSliceAsNull(true), MatchCaseInsensitiveNames(true), OmitZeroStructFields(true), StringifyNumbers(true),
	jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true), jsontext.EscapeForHTML(true), jsontext.EscapeForJS(true),
	jsontext.PreserveRawStrings(true), jsontext.Multiline(true), jsontext.SpaceAfterColon(true), jsontext.SpaceAfterColon(false),
	jsontext.SpaceAfterComma(true), jsontext.WithIndent("  "), jsontext.WithIndentPrefix(" "),
	v1.CallMethodsWithLegacySemantics(true), v1.FormatByteArrayAsArray(true), v1.FormatBytesWithLegacySemantics(true), v1.FormatDurationAsNano(true),
	v1.OmitEmptyWithLegacySemantics(true), v1.ReportErrorsWithLegacySemantics(true), v1.StringifyWithLegacySemantics(true), v1.DefaultOptionsV1(),
}

// chosenOptions returns those of marshalOptions whose bits are set.
func chosenOptions(bits uint32) []Options {
	opts := []Options{Deterministic(true)}
	for i, opt := range marshalOptions {
		if bits>>i&1 != 0 {
			opts = append(opts, opt)
		}
	}
	return opts
}

// spellError spells out all that a caller can see of an error.
func spellError(err error) string {
	switch e := err.(type) {
	case nil:
		return ""
	case *SemanticError:
		return fmt.Sprintf("%.40q at %d %.80q of %v (%s)", e, e.ByteOffset, e.JSONPointer, e.GoType, spellError(e.Err))
	case *jsontext.SyntacticError:
		return fmt.Sprintf("syntactic at %d %.80q (%s)", e.ByteOffset, e.JSONPointer, spellError(e.Err))
	case *v1.SyntaxError:
		return fmt.Sprintf("%q at %d", e, e.Offset)
	}
	return fmt.Sprintf("%T %q (%s)", err, err, spellError(errors.Unwrap(err)))
}

func checkMarshal(t *testing.T, v any, bits uint32) {
	t.Helper()
	opts := chosenOptions(bits)
	differ := func(call string, got []byte, gotErr error, want []byte, wantErr error) bool {
		g, w := spellError(gotErr), spellError(wantErr)
		if !bytes.Equal(got, want) || g != w {
			t.Errorf("%s of %T, options %#x:\ngot  %.200q %s\nwant %.200q %s", call, v, bits, got, g, want, w)
		}
		return !bytes.Equal(got, want) || g != w
	}
	want, wantErr := std.Marshal(v, opts...)
	if got, err := Marshal(v, opts...); differ("Marshal", got, err, want, wantErr) {
		return
	}
	var written bytes.Buffer
	if err := MarshalWrite(&written, v, opts...); wantErr == nil {
		differ("MarshalWrite", written.Bytes(), err, want, nil)
	} else {
		differ("MarshalWrite", nil, err, nil, wantErr)
	}

	inArray := func(encode func(*jsontext.Encoder, any, ...Options) error) ([]byte, error) {
		var out bytes.Buffer
		enc := jsontext.NewEncoder(&out, opts...)
		if err := errors.Join(enc.WriteToken(jsontext.BeginArray), enc.WriteToken(jsontext.Null)); err != nil {
			return nil, err
		}
		if err := encode(enc, v); err != nil {
			return []byte(stateAfterFailure(enc)), err
		}
		err := enc.WriteToken(jsontext.EndArray)
		return out.Bytes(), err
	}
	got, err := inArray(MarshalEncode)
	want, wantErr = inArray(std.MarshalEncode)
	differ("MarshalEncode", got, err, want, wantErr)
}

// stateAfterFailure tells where enc stands, and how far its objects and arrays can still be closed.
func stateAfterFailure(enc *jsontext.Encoder) string {
	state := fmt.Sprintf("at %d %.80q, depth %d", enc.OutputOffset(), enc.StackPointer(), enc.StackDepth())
	for enc.WriteToken(jsontext.EndArray) == nil || enc.WriteToken(jsontext.EndObject) == nil ||
		enc.StackDepth() > 0 && enc.WriteToken(jsontext.Null) == nil {
		continue
	}
	return fmt.Sprintf("%s, closed down to %d", state, enc.StackDepth())
}

func inBothEncoders(t *testing.T, test func(*testing.T)) {
	for name, mode := range map[string]jit.Mode{"portable": jit.Off, "native": jit.Always} {
		previous := jit.SetMode(mode)
		t.Run(name, test)
		jit.SetMode(previous)
	}
	if count, last := jit.Failures(); count > 0 {
		t.Errorf("%d programs were faulty, the last: %v", count, last)
	}
}

func TestMarshalOfUnusualValues(t *testing.T) {
	values := unusualValues()
	inBothEncoders(t, func(t *testing.T) {
		r := rand.New(rand.NewPCG(1, uint64(jit.CurrentMode())))
		sets := []uint32{0, r.Uint32() & r.Uint32(), r.Uint32() & r.Uint32(), r.Uint32()}
		for i := range marshalOptions {
			if i%2 == int(jit.CurrentMode())/2 {
				sets = append(sets, 1<<i)
			}
		}
		for _, bits := range sets {
			for _, v := range values {
				checkMarshal(t, v, bits)
			}
		}
	})
}

// Long output leaves the buffer in pieces, which neither omitempty nor a fault's pointer may notice.
func TestMarshalOfLongValues(t *testing.T) {
	rows := make([]omittedFields[*omittedFields[*string]], 6000)
	for i := range rows {
		rows[i].A = &omittedFields[*string]{A: new(strings.Repeat(`"`, i%3))}
		rows[i].C.D = &omittedFields[*string]{A: new("")}
	}
	inBothEncoders(t, func(t *testing.T) {
		for _, last := range []any{nil, nil, nil, "\xff", map[string]any{`a"[`: []any{rows, 1i}}} {
			checkMarshal(t, []any{rows, last}, 0)
			checkMarshal(t, []any{rows, last}, 1<<slices.Index(marshalOptions, jsontext.Multiline(true)))
		}
	})
}

type brokenWriter struct{}

func (brokenWriter) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }

func TestMarshalToABrokenWriter(t *testing.T) {
	for _, opt := range []Options{nil, v1.DefaultOptionsV1()} {
		got := []error{MarshalWrite(brokenWriter{}, 1, opt), MarshalEncode(jsontext.NewEncoder(brokenWriter{}, opt), 1)}
		for _, err := range got {
			if want := std.MarshalWrite(brokenWriter{}, 1, opt); spellError(err) != spellError(want) {
				t.Errorf("got %v, want %v", err, want)
			}
		}
	}
}

// A chain writes its successor through this package.
type chain struct{ next *chain }

func (c *chain) MarshalJSONTo(enc *jsontext.Encoder) error {
	return MarshalEncode(enc, []*chain{c.next})
}

func TestMarshalEncodeInsideMethods(t *testing.T) {
	var c *chain
	for range 50 {
		c = &chain{c}
	}
	if got, err := Marshal(c); err != nil || string(got) != strings.Repeat("[", 50)+"null"+strings.Repeat("]", 50) {
		t.Errorf("got %s, %v", got, err)
	}
	c.next = c
	if _, err := Marshal(c); err == nil {
		t.Error("a cycle gave no error")
	}
}

func FuzzMarshal(f *testing.F) {
	for i, text := range []string{`{"a":[1,"\ud800"],"a":{}}`, "\"<\u2028\xff\"", `{"name": null} `, "{s[ni]}"} {
		f.Add(text, uint32(1)<<(5*i))
	}
	f.Fuzz(func(t *testing.T, text string, bits uint32) {
		var parsed any
		_ = std.Unmarshal([]byte(text), &parsed)
		for _, v := range []any{
			parsed, []omittedFields[rawText]{{A: rawText(text)}}, map[string]plainText{text: plainText(text)}, quotedField[string]{text},
			collecting[jsontext.Value]{"n", jsontext.Value(text)}, []v1.Number{v1.Number(text)},
		} {
			checkMarshal(t, v, bits)
		}
	})
}
