package suite

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	subject "github.com/saker-go/json"
)

// scriptedReader cuts its data at places that do not depend on the size of the
// caller's buffer, so that both decoders meet the same stream.
type scriptedReader struct {
	data    []byte
	r       *rand.Rand
	style   string
	end     error // returned once data runs out
	pending int   // what is left of the current chunk
}

var readerStyles = []string{"whole", "one byte", "chunks", "empty reads", "data with end"}

func (s *scriptedReader) Read(p []byte) (int, error) {
	if len(s.data) == 0 {
		return 0, s.end
	}
	if s.pending == 0 {
		switch s.style {
		case "whole":
			s.pending = len(s.data)
		case "one byte":
			s.pending = 1
		default:
			if s.style == "empty reads" && oneIn(s.r, 2) {
				return 0, nil
			}
			s.pending = 1 + s.r.IntN(pick(s.r, 4, 40, 700))
		}
	}
	n := copy(p, s.data[:min(s.pending, len(s.data))])
	s.data, s.pending = s.data[n:], s.pending-n
	if len(s.data) == 0 && s.style == "data with end" {
		return n, s.end
	}
	return n, nil
}

// randomDocument returns a valid, compact document.
func randomDocument(r *rand.Rand) []byte {
	for {
		v := randomValue(pick(r, typesOf([]any{}, map[string]any{}, Left{}, tree{}, "", 0.0, false)...), r.Uint64())
		if doc, err := json.Marshal(v.Interface()); err == nil {
			return doc
		}
	}
}

func randomStream(r *rand.Rand) (data []byte) {
	for range r.IntN(5) {
		doc := randomDocument(r)
		switch {
		case oneIn(r, 40): // outgrows the first buffers
			doc = mustMarshal([]string{strings.Repeat("é\n"+randomString(r), r.IntN(400))})
		case oneIn(r, 12):
			doc = mutate(r, doc, pick(r, mutations...))
		case oneIn(r, 2):
			doc = mutate(r, doc, pick(r, validMutations...))
		}
		data = append(append(data, doc...), pick(r, "\n", "\n", " ", "\r\n\t ", "")...)
	}
	return data
}

func TestStreams(t *testing.T) {
	ta := newTally(t)
	// Each group draws its calls from a list, so that a fault in one method
	// does not hide the others.
	groups := []struct{ name, calls string }{
		{"Decode", "Decode"},
		{"More", "More Decode"},
		{"InputOffset", "InputOffset Decode"},
		{"Buffered", "Buffered Decode"},
		{"Token", "Token"},
		{"Token mixed", "Token Token Token More InputOffset Buffered Decode"},
	}
	t.Run("Decoder", func(*testing.T) {
		for i := range uint64(1500) {
			r := newRand(2<<32 + i)
			data, style, end := randomStream(r), pick(r, readerStyles...), io.EOF
			if oneIn(r, 6) {
				data, end = data[:r.IntN(len(data)+1)], pick(r, errBoom, io.EOF)
			}
			open := func() *scriptedReader {
				return &scriptedReader{data: data, r: newRand(i), style: style, end: end}
			}
			for _, g := range groups {
				script := newRand(r.Uint64())
				ta.check(g.name, label("%#q read as %q, then %v", data, style, end), func() *fault {
					return diffDecoders(script, open, strings.Fields(g.calls))
				})
			}
		}
	})
	t.Run("Pipe", func(*testing.T) { checkPipe(ta) })
	t.Run("Encoder", func(*testing.T) { checkEncoders(ta) })
}

// diffDecoders makes the same calls on both decoders until the stream fails or ends.
func diffDecoders(r *rand.Rand, open func() *scriptedReader, calls []string) *fault {
	gotSrc, wantSrc := open(), open()
	got, want := subject.NewDecoder(gotSrc), json.NewDecoder(wantSrc)
	var history []string
	if oneIn(r, 3) {
		got.UseNumber()
		want.UseNumber()
		history = append(history, "UseNumber")
	}
	if oneIn(r, 4) {
		got.DisallowUnknownFields()
		want.DisallowUnknownFields()
		history = append(history, "DisallowUnknownFields")
	}
	for range 500 {
		var f *fault
		var err error
		call := pick(r, calls...)
		switch call {
		case "Decode":
			target := pick(r, fresh[any], fresh[any], fresh[any], fresh[json.RawMessage], fresh[Left])
			g, w := target(), target()
			call = fmt.Sprintf("Decode(%T)", w)
			err = want.Decode(w)
			f = diffDecoded(g, w, got.Decode(g), err)
		case "Token":
			g, gotErr := got.Token()
			var w any
			w, err = want.Token()
			f = diffDecoded(g, w, gotErr, err)
		case "More":
			f = diffValues(got.More(), want.More())
		case "InputOffset":
			f = diffValues(got.InputOffset(), want.InputOffset())
		case "Buffered":
			f = diffBytes(unconsumed(got.Buffered(), gotSrc), unconsumed(want.Buffered(), wantSrc))
		}
		history = append(history, call)
		if f != nil {
			f.detail += "\nat the last of " + clip(strings.Join(history, " "))
			return f
		}
		// The stream stays usable after a type error.
		if _, mismatch := err.(*json.UnmarshalTypeError); err != nil && !mismatch {
			break
		}
	}
	return nil
}

// unconsumed is the rest of the stream. How much of it a decoder has read ahead
// is its own business, and so is whether it has skipped whitespace yet.
func unconsumed(buffered io.Reader, src *scriptedReader) []byte {
	rest, _ := io.ReadAll(buffered)
	return bytes.TrimLeft(append(rest, src.data...), " \t\r\n")
}

// checkPipe sends each message only after the one before was decoded.
func checkPipe(ta *tally) {
	messages := []string{`{"a":1}`, `[1,2]`, `{}`, ` [[]]`, `{"s":"}\"\\"}`, "\"text\"\n", "12\n", "true\n",
		"null ", "{\"a\":null}\n"}
	for _, size := range []int{64, 512, 4096, 65536} { // exactly fills a likely buffer
		messages = append(messages, `["`+strings.Repeat("x", size-4)+`"]`)
	}
	patience := 5 * time.Second
	for _, message := range messages {
		for _, chunk := range []int{3, len(message)} {
			ta.check("pipe", label("%#q in writes of %d", message, chunk), func() *fault {
				f := decodeFromPipe([]byte(message), chunk, patience)
				if f != nil {
					patience = 200 * time.Millisecond // the test has failed already
				}
				return f
			})
		}
	}
}

func decodeFromPipe(message []byte, chunk int, patience time.Duration) *fault {
	pr, pw := io.Pipe()
	defer pr.Close()
	send, done := make(chan struct{}, 1), make(chan *fault, 1)
	go func() {
		for range send {
			for rest := message; len(rest) > 0; rest = rest[min(chunk, len(rest)):] {
				if _, err := pw.Write(rest[:min(chunk, len(rest))]); err != nil {
					return
				}
			}
		}
	}()
	go func() {
		defer close(send)
		done <- guarded(func() (f *fault) {
			dec := subject.NewDecoder(pr)
			for i := 0; i < 3 && f == nil; i++ {
				send <- struct{}{}
				var got, want any
				f = diffDecoded(&got, &want, dec.Decode(&got), json.Unmarshal(message, &want))
			}
			return f
		})
	}()
	select {
	case f := <-done:
		return f
	case <-time.After(patience):
		return faultf("blocked", "Decode waits for input after a complete value")
	}
}
