package token_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/saker-go/json/token"
)

// readers returns Readers that meet the same text in different pieces.
func readers(text string) map[string]*token.Reader {
	inPlace := new(token.Reader)
	inPlace.ResetBytes([]byte(text))
	cramped := token.NewReader(strings.NewReader(text))
	cramped.SetBuffer(make([]byte, 3))
	return map[string]*token.Reader{
		"bytes":         inPlace,
		"tiny buffer":   cramped,
		"whole":         token.NewReader(strings.NewReader(text)),
		"one byte":      token.NewReader(iotest.OneByteReader(strings.NewReader(text))),
		"data with EOF": token.NewReader(iotest.DataErrReader(strings.NewReader(text))),
	}
}

func eachReader(t *testing.T, text string, test func(*testing.T, *token.Reader)) {
	t.Helper()
	for name, r := range readers(text) {
		t.Run(name, func(t *testing.T) { test(t, r) })
	}
}

func drain(r *token.Reader) error {
	for {
		if _, err := r.Next(); err != nil {
			return err
		}
	}
}

func first(t *testing.T, text string) token.Token {
	t.Helper()
	var r token.Reader
	r.ResetBytes([]byte(text))
	tok, err := r.Next()
	if err != nil {
		t.Fatal(err)
	}
	return tok
}

func TestNext(t *testing.T) {
	const text = ` {"a/\u007e" : [1.5e3 , true,{ }], "b":{"c":null} , "d":[ ]}"x" -0`
	want := []struct {
		kind         token.Kind
		raw, pointer string
		depth        int
	}{
		{token.BeginObject, `{`, "", 1}, {token.Key, `"a/\u007e"`, "/a~1~0", 1}, {token.BeginArray, `[`, "/a~1~0", 2},
		{token.Number, `1.5e3`, "/a~1~0/0", 2}, {token.Bool, `true`, "/a~1~0/1", 2},
		{token.BeginObject, `{`, "/a~1~0/2", 3}, {token.EndObject, `}`, "/a~1~0/2", 2}, {token.EndArray, `]`, "/a~1~0", 1},
		{token.Key, `"b"`, "/b", 1}, {token.BeginObject, `{`, "/b", 2}, {token.Key, `"c"`, "/b/c", 2},
		{token.Null, `null`, "/b/c", 2}, {token.EndObject, `}`, "/b", 1},
		{token.Key, `"d"`, "/d", 1}, {token.BeginArray, `[`, "/d", 2}, {token.EndArray, `]`, "/d", 1},
		{token.EndObject, `}`, "", 0}, {token.String, `"x"`, "", 0}, {token.Number, `-0`, "", 0},
	}
	for _, peek := range []bool{false, true} {
		eachReader(t, text, func(t *testing.T, r *token.Reader) {
			for _, w := range want {
				if peek {
					if kind, err := r.Peek(); kind != w.kind || !strings.HasPrefix(text[r.Offset():], w.raw) {
						t.Fatalf("Peek = %v, %v at %d; want %v", kind, err, r.Offset(), w)
					}
				}
				tok, err := r.Next()
				if tok.Kind() != w.kind || tok.String() != w.raw || r.Pointer() != w.pointer || r.Depth() != w.depth ||
					!strings.HasSuffix(text[:r.Offset()], w.raw) {
					t.Fatalf("got %v %v, %v at %q, offset %d; want %v", tok.Kind(), tok, err, r.Pointer(), r.Offset(), w)
				}
			}
			for range 2 {
				if _, err := r.Next(); err != io.EOF || r.Offset() != int64(len(text)) {
					t.Fatalf("ended with %v at %d", err, r.Offset())
				}
			}
		})
	}
}

func TestCutShortIsNeverEOF(t *testing.T) {
	const text = `{"a": [-1.5e+3, "\u00e9\n", true, false], "b": null }`
	for n := 1; n < len(text); n++ {
		for name, r := range readers(text[:n]) {
			if err := drain(r); err != io.ErrUnexpectedEOF {
				t.Errorf("%s: %#q ended with %v", name, text[:n], err)
			}
		}
		for name, r := range readers(text[:n]) {
			if err := r.Skip(); err != io.ErrUnexpectedEOF {
				t.Errorf("%s: skipping %#q gave %v", name, text[:n], err)
			}
		}
	}
}

var malformed = []string{
	`[1,]`, `[,1]`, `[1 2]`, `{"a"}`, `{"a":}`, `{"a":1,}`, `{1:2}`, `{"a":1]`, `[1}`, `]`, `,`, `[01]`, `[1.x]`, `[-]`,
	`[trux]`, `[nul]`, "[\"\n\"]", `["\x"]`, `{"a"::1}`, `{"a":1 "b":2}`, "\x00", strings.Repeat("[", 10001),
}

func TestSyntaxErrorsAreEncodingJSONs(t *testing.T) {
	for _, text := range malformed {
		want := json.Unmarshal([]byte(text), new(any)).(*json.SyntaxError)
		for name, r := range readers(text) {
			for range 2 {
				if got, ok := drain(r).(*json.SyntaxError); !ok || *got != *want {
					t.Errorf("%s: %.20q gave %#v, want %#v", name, text, drain(r), want)
				}
			}
		}
	}
}

type silentReader struct{}

func (silentReader) Read([]byte) (int, error) { return 0, nil }

func TestSourceErrors(t *testing.T) {
	for _, text := range []string{``, `[1`, `12`, `["a`} {
		r := token.NewReader(io.MultiReader(strings.NewReader(text), iotest.ErrReader(io.ErrClosedPipe)))
		if err := drain(r); err != io.ErrClosedPipe {
			t.Errorf("%#q ended with %v", text, err)
		}
	}
	if err := drain(token.NewReader(silentReader{})); err != io.ErrNoProgress {
		t.Errorf("a silent source gave %v", err)
	}
}

func TestLimit(t *testing.T) {
	for text, want := range map[string]error{
		`["123",12345,{"abc":0}]`: io.EOF, `["1234"]`: token.ErrTooLong, `123456`: token.ErrTooLong, `{"abcd":0}`: token.ErrTooLong,
	} {
		for name, r := range readers(text) {
			r.SetLimit(5)
			if err := drain(r); !errors.Is(err, want) {
				t.Errorf("%s: %s ended with %v", name, text, err)
			}
		}
	}
}

func TestSkipAndRawValue(t *testing.T) {
	eachReader(t, `{"a":[1,{"b":2}],"c": [ 3 ] ,"d":45}`, func(t *testing.T, r *token.Reader) {
		_, _ = r.Next()
		if _, err := r.RawValue(); err == nil {
			t.Error("RawValue took a key")
		}
		if err := r.Skip(); err != nil {
			t.Fatal(err)
		}
		for _, want := range []string{`[ 3 ]`, `45`} {
			_, _ = r.Next()
			if raw, err := r.RawValue(); string(raw) != want {
				t.Fatalf("got %s, %v; want %s", raw, err, want)
			}
		}
		if err := r.Skip(); err == nil {
			t.Error("Skip took the end of an object")
		}
		if err := drain(r); err != io.EOF {
			t.Error(err)
		}
	})
}

func TestSkipHoldsNothing(t *testing.T) {
	r := token.NewReader(strings.NewReader(`["` + strings.Repeat("x", 8<<20) + `"] 1`))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	err := r.Skip()
	runtime.ReadMemStats(&after)
	if tok, _ := r.Next(); err != nil || tok.String() != "1" || after.TotalAlloc-before.TotalAlloc > 1<<20 {
		t.Errorf("got %v, then %v, and allocated %d bytes", err, tok, after.TotalAlloc-before.TotalAlloc)
	}
}

func TestBuffersAreSmallBesideTheStream(t *testing.T) {
	for _, size := range []int{20 << 10, 100 << 10, 1 << 20} {
		text := strings.Repeat("true ", size/len("true "))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		err := drain(token.NewReader(strings.NewReader(text)))
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; err != io.EOF || allocated > uint64(size/2) {
			t.Errorf("a stream of %d bytes: got %v, and allocated %d bytes", size, err, allocated)
		}
	}
}

func TestLoopsSkipWhatIsLeft(t *testing.T) {
	eachReader(t, `{"unread":[1],"part":[[2,3],4],"list":[5,[6],7],"last":8} 9`, func(t *testing.T, r *token.Reader) {
		var seen []string
		for key, err := range r.Members() {
			if err != nil {
				t.Fatal(err)
			}
			seen = append(seen, r.Pointer())
			if key.Is("part") {
				_, _ = r.Next()
				_, _ = r.Next()
			} else if key.Is("list") {
				for i, err := range r.Elements() {
					seen = append(seen, fmt.Sprint(i, " ", r.Pointer(), " ", err))
					if i == 1 {
						_ = r.Skip()
					}
				}
			}
		}
		tok, _ := r.Next()
		const want = "/unread,/part,/list,0 /list/0 <nil>,1 /list/1 <nil>,2 /list/2 <nil>,/last"
		if got := strings.Join(seen, ","); got != want || tok.String() != "9" {
			t.Errorf("saw %s, then %v", got, tok)
		}
	})
}

func TestLoopErrors(t *testing.T) {
	for _, c := range []struct {
		text  string
		reads int
		want  string
	}{
		{`{}`, 0, "expected an array, found start of object"}, {`[1,`, 0, "unexpected EOF"}, {`[[1`, 1, "unexpected EOF"},
		{`[1,2,3]`, 2, "more than one value"}, {`[1]`, 2, "more than one value"},
	} {
		r := token.NewReader(strings.NewReader(c.text))
		var last error
		for _, last = range r.Elements() {
			for range c.reads {
				_, _ = r.Next()
			}
		}
		if last == nil || !strings.Contains(last.Error(), c.want) {
			t.Errorf("%s ended with %v, want %s", c.text, last, c.want)
		}
	}
}

func TestConversions(t *testing.T) {
	show := func(v any, err error) string {
		for _, cause := range []error{strconv.ErrRange, strconv.ErrSyntax} {
			if errors.Is(err, cause) {
				return cause.Error()
			}
		}
		if err != nil {
			return err.Error()
		}
		return fmt.Sprint(v)
	}
	for _, c := range [][2]string{
		{show(first(t, `-9223372036854775808`).Int64()), "-9223372036854775808"},
		{show(first(t, `9223372036854775808`).Int64()), "value out of range"},
		{show(first(t, `1.0`).Int64()), "invalid syntax"},
		{show(first(t, `18446744073709551615`).Uint64()), "18446744073709551615"},
		{show(first(t, `-1`).Uint64()), "value out of range"},
		{show(first(t, `25e-2`).Float64()), "0.25"},
		{show(first(t, `1e999`).Float64()), "value out of range"},
		{show(first(t, `"1"`).Float64()), "json: expected a number, found string"},
		{show(first(t, `true`).Bool()), "true"},
		{show(first(t, `false`).Bool()), "false"},
		{show(first(t, `null`).Bool()), "json: expected a boolean, found null"},
		{show(first(t, "\"é\\u0041\xff\"").Text()), "éA\uFFFD"},
		{show(first(t, `[`).Text()), "json: expected a string, found start of array"},
		{show(token.Token{}.Text()), "json: expected a string, found invalid token"},
		{show(first(t, `"\u0061"`).Is("a"), nil), "true"},
		{show(first(t, `1`).Is("1"), nil), "false"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}

func TestWarmReaderDoesNotAllocate(t *testing.T) {
	data := sample(300)
	src := bytes.NewReader(nil)
	r := token.NewReader(src)
	r.SetBuffer(make([]byte, 4096))
	allocs := testing.AllocsPerRun(5, func() {
		src.Reset(data)
		r.Reset(src)
		for _, err := range r.Elements() {
			if err != nil {
				t.Fatal(err)
			}
			for key, err := range r.Members() {
				if err == nil && key.Is("id") {
					tok, _ := r.Next()
					_, _ = tok.Int64()
				}
			}
		}
	})
	if allocs != 0 || r.Offset() != int64(len(data)) {
		t.Errorf("%v allocations for %d bytes", allocs, r.Offset())
	}
}

func TestDecodeAndEncodeNeedACodec(t *testing.T) {
	for _, err := range []error{token.NewReader(strings.NewReader("1")).Decode(new(int)), token.NewWriter(io.Discard).Encode(1)} {
		if err == nil || !strings.Contains(err.Error(), "only inside a codec") {
			t.Errorf("got %v", err)
		}
	}
}

// Next measures tokens by words where the window has room, and leaves them to
// the scanner where it has none, as when bytes come one at a time.
func TestTokensOfEveryLength(t *testing.T) {
	spell := func(r *token.Reader) (out string) {
		for {
			tok, err := r.Next()
			if err != nil {
				return fmt.Sprint(out, err == io.EOF)
			}
			out += tok.String() + "|"
		}
	}
	for n := range 42 {
		digits, letters := strings.Repeat("7", n), strings.Repeat("é", n/2)+strings.Repeat("a", n%2)
		for _, item := range []string{
			digits, "-" + digits, "0" + digits, digits + ".5", "-0." + digits, digits + "E+2", "1." + digits + "e1", digits + ":", digits + ".",
			`"` + letters + `"`, `"` + letters + `\""`, `"` + letters + "\x1f\"", `"` + letters + `!#]"`,
			"\n" + strings.Repeat(" ", n) + "1", "\r\n" + strings.Repeat("\t", n) + "1", " " + strings.Repeat("\x00", n) + "1",
		} {
			text := "[" + item + "," + item + "]" + strings.Repeat(" ", 64)
			all := readers(text)
			got, want := spell(all["bytes"]), spell(all["one byte"])
			if got != want || strings.HasSuffix(got, "true") != json.Valid([]byte(text)) {
				t.Fatalf("%q: got %s, want %s", text, got, want)
			}
		}
	}
}

// FuzzReader checks the Reader against encoding/json, and the Writer against both.
func FuzzReader(f *testing.F) {
	for _, text := range append(malformed[:len(malformed)-1:len(malformed)-1], string(sample(2)), `1 "a"{}[]truenull-0.5`) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var want bytes.Buffer
		var wantErr error
		for dec := json.NewDecoder(strings.NewReader(text)); wantErr == nil; {
			var raw json.RawMessage
			wantErr = dec.Decode(&raw)
			if wantErr == nil {
				_ = json.Indent(&want, raw, "", " ")
				want.WriteByte('\n')
			}
		}
		agrees := func(err error) bool {
			_, gotSyntax := err.(*json.SyntaxError)
			_, wantSyntax := wantErr.(*json.SyntaxError)
			return err == wantErr || gotSyntax && wantSyntax
		}
		for name, r := range readers(text) {
			var got bytes.Buffer
			w := token.NewWriter(&got)
			w.SetEscapeHTML(false)
			w.SetIndent(" ")
			tok, err := r.Next()
			for ; err == nil; tok, err = r.Next() {
				w.Token(tok)
			}
			_ = r.Pointer()
			if w.Flush() != nil || !agrees(err) || !bytes.HasPrefix(got.Bytes(), want.Bytes()) || err == io.EOF && got.Len() != want.Len() {
				t.Fatalf("%s: got %q, %v, %v; want %q, %v", name, &got, err, w.Err(), &want, wantErr)
			}
		}
		for name, r := range readers(text) {
			var err error
			for err == nil {
				err = r.Skip()
			}
			if !agrees(err) {
				t.Fatalf("%s: Skip gave %v, want %v", name, err, wantErr)
			}
		}
	})
}
