package token_test

import (
	"bytes"
	"encoding/json"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/saker-go/json/token"
)

func writeEverything(w *token.Writer) error {
	w.BeginObject()
	w.Key("<a>")
	w.BeginArray()
	w.Int64(-1)
	w.Uint64(math.MaxUint64)
	w.Float64(1e21)
	w.Float32(0.1)
	w.Bool(true)
	w.Bool(false)
	w.Null()
	w.Text("\"\n")
	w.BeginObject()
	w.EndObject()
	w.EndArray()
	w.Key("raw")
	w.Raw([]byte(` { "&" : [ 1.0, [ ] ] } `))
	return w.EndObject()
}

func TestWriterLayouts(t *testing.T) {
	const compact = `{"\u003ca\u003e":[-1,18446744073709551615,1e+21,0.1,true,false,null,"\"\n",{}],"raw":{"\u0026":[1.0,[]]}}`
	var indented bytes.Buffer
	_ = json.Indent(&indented, []byte(compact), "", "\t")
	for indent, want := range map[string]string{"": compact, "\t": indented.String()} {
		var got strings.Builder
		w := token.NewWriter(&got)
		w.SetIndent(indent)
		_ = writeEverything(w)
		w.Int64(2)
		if err := w.Close(); err != nil || got.String() != want+"\n2\n" {
			t.Errorf("got %s, %v\nwant %s", &got, err, want)
		}
	}
}

func TestWriterMisuse(t *testing.T) {
	for name, misuse := range map[string]func(*token.Writer) error{
		"key at the top":    func(w *token.Writer) error { return w.Key("a") },
		"key in an array":   func(w *token.Writer) error { w.BeginArray(); return w.Key("a") },
		"two keys":          func(w *token.Writer) error { w.BeginObject(); w.Key("a"); return w.Key("b") },
		"value without key": func(w *token.Writer) error { w.BeginObject(); return w.Text("a") },
		"key without value": func(w *token.Writer) error { w.BeginObject(); w.Key("a"); return w.EndObject() },
		"wrong end":         func(w *token.Writer) error { w.BeginArray(); return w.EndObject() },
		"end at the top":    func(w *token.Writer) error { return w.EndArray() },
		"left open":         func(w *token.Writer) error { w.BeginArray(); return w.Close() },
		"NaN":               func(w *token.Writer) error { return w.Float64(math.NaN()) },
		"infinity":          func(w *token.Writer) error { return w.Float32(float32(math.Inf(-1))) },
		"bad raw value":     func(w *token.Writer) error { return w.Raw([]byte("1 2")) },
		"empty raw value":   func(w *token.Writer) error { return w.Raw(nil) },
		"zero token":        func(w *token.Writer) error { return w.Token(token.Token{}) },
		"visible indent":    func(w *token.Writer) error { w.SetIndent("--"); return w.Err() },
		"too deep": func(w *token.Writer) error {
			for range 9999 {
				w.BeginArray()
			}
			return w.Raw([]byte("[[]]"))
		},
	} {
		var out strings.Builder
		w := token.NewWriter(&out)
		err := misuse(w)
		if err == nil || writeEverything(w) != err || w.Flush() != err {
			t.Errorf("%s: got %v, then %v", name, err, w.Err())
		}
		out.Reset()
		w.Reset(&out)
		w.Null()
		if err := w.Close(); err != nil || out.String() != "null\n" {
			t.Errorf("%s: after Reset got %q, %v", name, &out, err)
		}
	}
}

// A sink notes the longest write, and fails once it holds more than room bytes.
type sink struct {
	bytes.Buffer
	longest, room int
}

func (s *sink) Write(p []byte) (int, error) {
	if s.Len() > s.room {
		return 0, io.ErrClosedPipe
	}
	s.longest = max(s.longest, len(p))
	return s.Buffer.Write(p)
}

func TestWriterBufferIsBounded(t *testing.T) {
	text := strings.Repeat("a<é\u2028🍵\xf0\x9f", 30_000)
	quoted, _ := json.Marshal(text)
	raw := []byte(`"` + strings.Repeat("<\u2028", 100_000) + `"`)
	want := bytes.NewBufferString("{" + string(quoted) + ":[" + string(quoted) + ",")
	json.HTMLEscape(want, raw)
	want.WriteString(strings.Repeat(",0", 100_000) + "]}\n")

	for _, room := range []int{math.MaxInt, 0, 1 << 20, want.Len() - 100_000} {
		out := sink{room: room}
		w := token.NewWriter(&out)
		w.BeginObject()
		w.Key(text)
		w.BeginArray()
		w.Text(text)
		w.Raw(raw)
		for range 100_000 {
			w.Int64(0)
		}
		w.EndArray()
		w.EndObject()
		err := w.Close()
		if room == math.MaxInt && (err != nil || out.Len() != want.Len()) || room != math.MaxInt && err != io.ErrClosedPipe ||
			!bytes.HasPrefix(want.Bytes(), out.Bytes()) || out.longest > 128<<10 {
			t.Errorf("room %d: %v after %d bytes, the longest write %d", room, err, out.Len(), out.longest)
		}
	}
}

func TestWarmWriterDoesNotAllocate(t *testing.T) {
	w := token.NewWriter(io.Discard)
	if allocs := testing.AllocsPerRun(10, func() { writeRecords(w, 1000) }); allocs != 0 || w.Err() != nil {
		t.Errorf("%v allocations, %v", allocs, w.Err())
	}
}
