package race

import (
	"bytes"
	"io"

	jsoniter "github.com/json-iterator/go"

	"github.com/saker-go/json/token"
)

func readTokens(d document) *Heat {
	text := d.text()
	h := &Heat{Size: len(text)}
	for _, l := range libraries {
		if l.tokens != nil {
			h.add(l.name, func() (any, error) { return l.tokens(plainReader(text)) })
		}
	}
	return h
}

// A call is one call of a token writer.
type call struct {
	kind    byte // a bracket, or the first letter of key, string, integer, double, true, false or null
	comma   bool // one comes first, for writers that do not know
	text    string
	integer int64
	double  float64
}

// callsFor returns the calls that write text.
func callsFor(text []byte) []call {
	var calls []call
	r, end := token.NewReader(bytes.NewReader(text)), 0
	for {
		t, err := r.Next()
		if err == io.EOF {
			return calls
		}
		raw := must(t, err).Raw()
		c := call{kind: raw[0], comma: text[end] == ','}
		if c.comma || text[end] == ':' {
			end++
		}
		end += len(raw)
		switch {
		case c.kind == '"':
			c.kind, c.text = 's', must(t.Text())
			if text[end] == ':' {
				c.kind = 'k'
			}
		case c.kind == '-' || '0' <= c.kind && c.kind <= '9':
			c.kind = 'i'
			c.integer, err = t.Int64()
			if err != nil {
				c.kind, c.double = 'd', must(t.Float64())
			}
		}
		calls = append(calls, c)
	}
}

// writeTokens writes the document token by token, without escaping HTML.
func writeTokens(d document) *Heat {
	text := compact(d.text())
	calls := callsFor(text)
	h := &Heat{Size: len(text), want: must(meaning(text)), byMeaning: true}
	var out bytes.Buffer
	w, s := token.NewWriter(&out), jsoniter.NewStream(jsoniter.ConfigDefault, &out, 4096)
	h.add(Subject, producing(func() ([]byte, error) {
		out.Reset()
		w.Reset(&out)
		w.SetEscapeHTML(false)
		err := replay(w, calls)
		return out.Bytes(), err
	}))
	h.add("jsoniter", producing(func() ([]byte, error) {
		out.Reset()
		s.Reset(&out)
		err := replayJsoniter(s, calls)
		return out.Bytes(), err
	}))
	return h
}

//nolint:errcheck // errors are sticky, and Close returns them
func replay(w *token.Writer, calls []call) error {
	for i := range calls {
		switch c := &calls[i]; c.kind {
		case '{':
			w.BeginObject()
		case '}':
			w.EndObject()
		case '[':
			w.BeginArray()
		case ']':
			w.EndArray()
		case 'k':
			w.Key(c.text)
		case 's':
			w.Text(c.text)
		case 'i':
			w.Int64(c.integer)
		case 'd':
			w.Float64(c.double)
		case 't', 'f':
			w.Bool(c.kind == 't')
		case 'n':
			w.Null()
		}
	}
	return w.Close()
}

func replayJsoniter(s *jsoniter.Stream, calls []call) error {
	for i := range calls {
		c := &calls[i]
		if c.comma {
			s.WriteMore()
		}
		switch c.kind {
		case '{':
			s.WriteObjectStart()
		case '}':
			s.WriteObjectEnd()
		case '[':
			s.WriteArrayStart()
		case ']':
			s.WriteArrayEnd()
		case 'k':
			s.WriteObjectField(c.text)
		case 's':
			s.WriteString(c.text)
		case 'i':
			s.WriteInt64(c.integer)
		case 'd':
			s.WriteFloat64(c.double)
		case 't', 'f':
			s.WriteBool(c.kind == 't')
		case 'n':
			s.WriteNil()
		}
	}
	return s.Flush()
}
