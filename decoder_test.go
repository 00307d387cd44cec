package json_test

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/saker-go/json"
)

// A choppedReader delivers its text in pieces that do not depend on the caller's buffer.
type choppedReader struct {
	text         string
	piece, given int
	end          error
	endWithData  bool
}

func (c *choppedReader) Read(p []byte) (int, error) {
	n := copy(p, c.text[:min(c.piece-c.given, len(c.text))])
	c.text, c.given = c.text[n:], (c.given+n)%c.piece
	if c.text == "" && (n == 0 || c.endWithData) {
		return n, c.end
	}
	return n, nil
}

type streamDecoder interface {
	Decode(any) error
	Token() (json.Token, error)
	More() bool
	InputOffset() int64
	Buffered() io.Reader
	UseNumber()
	DisallowUnknownFields()
}

// callDecoder makes the call that op selects, and describes all that it shows.
func callDecoder(d streamDecoder, src *choppedReader, op byte) string {
	var v any
	var err error
	switch op % 16 {
	case 0, 1:
		err = d.Decode(&v)
	case 2:
		var target struct{ A []int }
		err = d.Decode(&target)
		v = target
	case 3:
		err = d.Decode(0)
	case 4, 5:
		v = d.More()
	case 6:
		buffered, _ := io.ReadAll(d.Buffered())
		v = string(buffered) + src.text
	case 7:
		d.UseNumber()
		d.DisallowUnknownFields()
	default:
		v, err = d.Token()
	}
	offset := int64(-1)
	switch err := err.(type) {
	case *json.SyntaxError:
		offset = err.Offset
	case *json.UnmarshalTypeError:
		offset = err.Offset
	}
	return fmt.Sprintf("%T %#[1]v, error %T %[2]v at %d, input at %d", v, err, offset, d.InputOffset())
}

// compareDecoders goes on after errors, since which of them are sticky is behaviour too.
func compareDecoders(t *testing.T, text string, ops []byte, style byte) {
	t.Helper()
	gotSrc := choppedReader{text: text, piece: []int{1, 2, 7, 1 << 20}[style%4], end: io.EOF, endWithData: style&4 != 0}
	if style&24 == 24 {
		gotSrc.end = io.ErrClosedPipe
	}
	wantSrc := gotSrc
	got, want := json.NewDecoder(&gotSrc), stdjson.NewDecoder(&wantSrc)
	for i, op := range ops {
		if g, w := callDecoder(got, &gotSrc, op), callDecoder(want, &wantSrc, op); g != w {
			t.Fatalf("%#.200q in style %d, calls %v:\n got %.300s\nwant %.300s", text, style, ops[:i+1], g, w)
		}
	}
}

func TestDecoderMatchesEncodingJSON(t *testing.T) {
	documents := []string{
		`{"a":[1,2.5],"b":{"c":null}}`, `[true,"x\n",{"a":"s"},[],1e999]`, `[{"a":[1]},{"A":[2]}]`, `"é"`, `-12`, `false`,
		` { "a" : [ 1 , 2 ] , "b" : { } } `,
	}
	noise := []string{"", "", ",", ":", "[", "]", "{", "}", `"`, " ", "1", "x", "null", `\`, `"k"`}
	r := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		text := documents[r.IntN(len(documents))] + []string{"", "\n"}[r.IntN(2)] + documents[r.IntN(len(documents))]
		for range r.IntN(3) {
			at := r.IntN(len(text))
			text = text[:at] + noise[r.IntN(len(noise))] + text[at+r.IntN(2):]
		}
		if r.IntN(3) == 0 {
			text = text[:r.IntN(len(text)+1)]
		}
		ops := make([]byte, 20)
		for i := range ops {
			ops[i] = byte(r.IntN(16))
		}
		compareDecoders(t, text[:min(len(text), 60)], ops, byte(r.IntN(32)))
	}
}

func TestDecoderDepthAfterTokens(t *testing.T) {
	const tokenOp, decodeOp = 8, 2
	for _, depth := range []int{9999, 10000, 10001, 10002} {
		text := strings.Repeat("[", depth) + strings.Repeat("]", depth)
		compareDecoders(t, text, []byte{tokenOp, decodeOp, tokenOp}, 3)
		compareDecoders(t, text, bytes.Repeat([]byte{tokenOp}, depth+1), 3)
	}
}

func TestDecoderTokenWithManyKeys(t *testing.T) {
	var text strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&text, `{"k%d":0,"\\n":1,"\n":2,"":3}`, i%700)
	}
	compareDecoders(t, text.String(), bytes.Repeat([]byte{8}, 20_001), 3)
}

func FuzzDecoder(f *testing.F) {
	f.Add(`{"a":[1,"x"]} 2`, []byte{8, 8, 4, 0, 8, 0, 6}, byte(3))
	f.Fuzz(func(t *testing.T, text string, ops []byte, style byte) {
		// Go 1.27 quotes as much of a bad character as its first, 64-byte buffer holds.
		compareDecoders(t, text[:min(len(text), 60)], ops, style)
	})
}

func TestDecoderValuesOfAllSizes(t *testing.T) {
	var text bytes.Buffer
	sizes := []int{0, 5000, 10, 70_000, 65_530, 300_000, 1, 600_000, 3}
	for _, size := range sizes {
		fmt.Fprintf(&text, "[%q]\n", strings.Repeat("x", size))
	}
	for _, piece := range []int{100, 5000, 1 << 30} {
		dec := json.New(json.Fastest()).NewDecoder(&choppedReader{text: text.String(), piece: piece, end: io.EOF})
		got := make([][]string, len(sizes))
		for i := range got {
			if err := dec.Decode(&got[i]); err != nil {
				t.Fatal(err)
			}
		}
		for i, size := range sizes {
			if len(got[i]) != 1 || got[i][0] != strings.Repeat("x", size) {
				t.Errorf("pieces of %d: value %d is wrong", piece, i)
			}
		}
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func TestDecoderDoesNotReadPastAWholeValue(t *testing.T) {
	tooFar := readerFunc(func([]byte) (int, error) { panic("read again") })
	for _, text := range []string{`{"a":1}`, ` [[]]`, "\"x\"\n", "1 "} {
		for _, src := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			if err := json.NewDecoder(io.MultiReader(src, tooFar)).Decode(new(any)); err != nil {
				t.Errorf("%q: %v", text, err)
			}
		}
	}
}

type panicsOnDecode struct{}

func (*panicsOnDecode) UnmarshalJSON([]byte) error { panic("user's panic") }

func TestDecoderGoesOnAfterAPanic(t *testing.T) {
	dec := json.NewDecoder(strings.NewReader(`{"a":1} [2]`))
	func() {
		defer func() { _ = recover() }()
		_ = dec.Decode(new(panicsOnDecode))
	}()
	var got []int
	if err := dec.Decode(&got); err != nil || !reflect.DeepEqual(got, []int{2}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestDecoderOptions(t *testing.T) {
	const decode, token = false, true
	for _, c := range []struct {
		option  json.Option
		byToken bool
		text    string
		want    string
	}{
		{json.MaxDepth(2), decode, `[[1]] [[[1]]]`, "[[1]] exceeded max depth"},
		{json.MaxDepth(2), token, `[[[`, "[ [ exceeded max depth"},
		{json.MaxValueBytes(5), decode, `[1,2]          [1,23]`, "[1 2] the limit is 5 bytes"},
		{json.MaxValueBytes(5), token, `["abc","abcd"]`, "[ abc the limit is 5 bytes"},
		{json.AllowComments(true), decode, "// a\n[1,/*b*/] 2 // c", "[1] 2 EOF"},
		{json.AllowComments(true), token, `[1,] /* open`, "[ 1 ] invalid character '/'"},
		{json.UseInt64(true), token, `9007199254740993 1.5`, "9007199254740993 1.5 EOF"},
		{json.RejectInvalidUTF8(true), token, "\"\xff\"", "invalid UTF-8"},
		{json.DetailedErrors(true), decode, "1\n{\"é\": [1,]}", "1 json: 2:10: /é: a trailing comma"},
		{json.DetailedErrors(true), decode, "1\n [1e999]", "1 json: 2:3: /0: number 1e999 is out of range"},
		{json.DetailedErrors(true), decode, "1\n[", "1 json: 2:2: unexpected end of input"},
		{json.DetailedErrors(true), token, "[1,\n]", "[ 1 json: 2:1: a trailing comma"},
	} {
		for _, piece := range []int{1, 100} {
			dec := json.New(c.option).NewDecoder(&choppedReader{text: c.text, piece: piece, end: io.EOF})
			var values string
			var err error
			for err == nil {
				var v any
				if c.byToken {
					v, err = dec.Token()
				} else {
					err = dec.Decode(&v)
				}
				if err == nil {
					values += fmt.Sprint(v, " ")
				}
			}
			if message, ok := strings.CutPrefix(c.want, values); !ok || !strings.Contains(err.Error(), message) {
				t.Errorf("%q in pieces of %d: got %s%v, want %s", c.text, piece, values, err, c.want)
			}
		}
	}
	if err := json.New(json.DetailedErrors(true)).NewDecoder(strings.NewReader(" ")).Decode(new(any)); err != io.EOF {
		t.Errorf("the end of the stream is %v", err)
	}
	err := json.New(json.DetailedErrors(true)).NewDecoder(iotest.ErrReader(io.ErrClosedPipe)).Decode(new(any))
	if !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("the reader's error became %v", err)
	}
}
