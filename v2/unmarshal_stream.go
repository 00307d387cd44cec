//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package json

import (
	"bytes"
	"encoding/json/jsontext"
	std "encoding/json/v2"
	"errors"
	"io"
	"math"
	"slices"
	"sync"

	"github.com/saker-go/json/internal/decode"
	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/stdjson"
)

// maxBuffered is the most that UnmarshalRead holds of a reader whose length it does not know.
const maxBuffered = 4 << 20

var readBuffers = sync.Pool{New: func() any { return new([]byte) }}

// UnmarshalRead decodes the one document that in holds into the value that out
// points to, as [encoding/json/v2.UnmarshalRead] does. It reads up to the end of
// the input, or to the first syntax error.
//
// The engine needs a document in one piece. So that memory stays bounded, one of
// more than 4 MiB is streamed by the standard package, unless in has it all in
// memory already, as a [bytes.Reader] does. So is one that arrives in parts for a
// target with an UnmarshalJSONFrom method, which must see each part as it comes.
func UnmarshalRead(in io.Reader, out any, opts ...Options) error {
	d := decodingFor(opts)
	if d.needsStandard() || !isTarget(out) {
		return std.UnmarshalRead(in, out, opts...)
	}
	pooled := readBuffers.Get().(*[]byte)
	data, err := readDocument(in, (*pooled)[:0], d.engine().MayCallFrom(out))
	if err == nil {
		err = d.decode(data, out, readOnlyCall, opts)
	} else {
		// Only the standard package can wrap a reader's error, or knows how far past a mistake to read.
		if err != errGaveUp {
			in = failingReader{err}
		}
		err = std.UnmarshalRead(io.MultiReader(bytes.NewReader(data), in), out, opts...)
	}
	if cap(data) <= 1<<20 {
		*pooled = data
	}
	readBuffers.Put(pooled)
	return err
}

// errGaveUp says that readDocument has left the rest of its input unread.
var errGaveUp = errors.New("gave up")

// readDocument appends all of in to data, unless it is too long or turns out to be malformed.
// If it is impatient, it also gives up where it might have to wait for more of the value.
func readDocument(in io.Reader, data []byte, impatient bool) ([]byte, error) {
	limit, step := maxBuffered, 4096
	if sized, ok := in.(interface{ Len() int }); ok {
		limit, step = max(limit, sized.Len()), sized.Len()+1
	}
	check := syntaxCheck{spared: impatient}
	for len(data) <= limit {
		if len(data) == cap(data) {
			data = slices.Grow(data, max(step, len(data)))
		}
		n, err := in.Read(data[len(data):cap(data)])
		data = data[:len(data)+n]
		switch {
		case err == io.EOF:
			return data, nil
		case err != nil:
			return data, err
		case n > 0 && check.fails(data), impatient && len(data) < cap(data) && check.status == scan.More:
			return data, errGaveUp
		}
	}
	return data, errGaveUp
}

// A syntaxCheck follows input as it arrives, so that a mistake ends the reading.
type syntaxCheck struct {
	checker scan.Checker
	checked int
	status  scan.Status
	spared  bool
}

// fails reports whether data, which has grown since the last call, is malformed.
func (c *syntaxCheck) fails(data []byte) bool {
	// Mostly the first read brings a whole document, and the next only says so.
	if first, last := data[0], bytes.TrimRight(data, " \r\n"); !c.spared && first|0x20 == '{' && last[len(last)-1] == first+2 {
		c.spared = true
		return false
	}
	if c.spared = true; c.status == scan.More {
		var n int
		n, c.status = c.checker.Feed(data[c.checked:])
		c.checked += n
	}
	if c.status == scan.Done {
		c.checked = scan.Space(data, c.checked)
	}
	return c.status == scan.Failed || c.status == scan.Done && c.checked < len(data)
}

type failingReader struct{ err error }

func (r failingReader) Read([]byte) (int, error) { return 0, r.err }

// UnmarshalDecode decodes the next value of in into the value that out points to,
// as [encoding/json/v2.UnmarshalDecode] does.
//
// Only the standard package can change a Decoder's state, so in still scans each
// value, and the gain is smaller than that of [Unmarshal].
func UnmarshalDecode(in *jsontext.Decoder, out any, opts ...Options) error {
	d := decodingFor([]Options{in.Options()})
	own := d.choice
	for _, opt := range opts {
		d.apply(opt)
	}
	value := d.bufferedValue(in, out, own)
	if value == nil {
		return std.UnmarshalDecode(in, out, opts...)
	}
	call := readOnlyCall
	call.Locate = true
	err := d.decode(value, out, call, nil)
	if err == nil {
		_, err = in.ReadValue()
		return err
	}

	start, pointer := stdjson.NextPlace(in)
	failure, ok := err.(*decode.Failure)
	if !ok { // bad text, which the decoder finds too
		return stdjson.FailAt(in, math.MaxInt64)
	}
	source, f := stdjson.Source{Rules: d.rules, Data: value, Offset: start, Pointer: pointer}, &failure.Faults[0]
	if _, own := f.Cause.(*SemanticError); own && f.Kind == fault.JSONMethod {
		// Rendering has moved the method's own error to its place in the value already.
		placed := failure.Errors[0].(*SemanticError)
		placed.ByteOffset, placed.JSONPointer = start+placed.ByteOffset, jsontext.Pointer(pointer)+placed.JSONPointer
		err = placed
	} else {
		err = source.Error(f)
	}
	_ = stdjson.FailAt(in, start+int64(f.End))
	return err
}

// bufferedValue returns the next value of in if the engine can serve the call, and
// otherwise nil. Own holds the options of in itself.
func (d *decoding) bufferedValue(in *jsontext.Decoder, out any, own choice) []byte {
	const text = rules.AllowDuplicateNames | rules.AllowInvalidUTF8
	switch {
	case d.needsStandard(), stdjson.AtName(in), own.rules&text != d.rules&text:
		return nil
	case (own.rules | d.rules).Has(rules.ReportErrorsWithLegacySemantics): // it may be encoding/json's own decoder, with private options
		return nil
	case own.rules.Has(rules.StringifyNumbers) && in.StackDepth() > 0: // it may stand for a field's string option
		return nil
	case d.engine().MayCallFrom(out), in.PeekKind() == 0: // such a method needs in itself
		return nil
	}
	unread := stdjson.Unread(in)
	end := scan.Value(unread, 0, scan.MaxDepth-in.StackDepth())
	if end < 0 || end == len(unread) && in.PeekKind() == '0' { // more digits may follow
		return nil
	}
	return unread[:end]
}
