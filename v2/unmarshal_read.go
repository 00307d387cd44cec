//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package json

import (
	"bytes"
	std "encoding/json/v2"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/scan"
)

// maxBuffered is the most that UnmarshalRead holds of input that is not in memory already.
const maxBuffered = 4 << 20

var readBuffers = sync.Pool{New: func() any { return new([]byte) }}

// UnmarshalRead decodes the one document that in holds into the value that out
// points to, as [encoding/json/v2.UnmarshalRead] does. It reads up to the end of
// the input. If there is an error, it reads no further than the end of the value,
// or than a mistake in the grammar.
//
// The engine needs a document in one piece. So that memory stays bounded, one of
// more than 4 MiB is streamed by the standard package, unless in is a [bytes.Reader],
// [bytes.Buffer] or [strings.Reader]. So is one that arrives in parts for a target
// with an UnmarshalJSONFrom method, which must see each part as it comes.
func UnmarshalRead(in io.Reader, out any, opts ...Options) error {
	d := decodingFor(opts)
	if d.needsStandard() || !isTarget(out) {
		return std.UnmarshalRead(in, out, opts...)
	}
	pooled := readBuffers.Get().(*[]byte)
	r := documentReader{in: in, data: (*pooled)[:0]}
	err := d.decodeFrom(&r, out, opts)
	if cap(r.data) <= 1<<20 {
		*pooled = r.data
	}
	readBuffers.Put(pooled)
	return err
}

// decodeFrom leaves whatever is unusual to the standard package. Only that can wrap
// a reader's error, or knows how far past a mistake to read.
func (d *decoding) decodeFrom(r *documentReader, out any, opts []Options) error {
	checksEndFirst := d.rules.Has(rules.ReportErrorsWithLegacySemantics)
	if !r.readValue(d.engine().MayCallFrom(out)) || checksEndFirst && !r.readToEnd() {
		return std.UnmarshalRead(r.fromStart(), out, opts...)
	}
	if err := d.decode(r.data, out, readOnlyCall, opts); err != nil || r.readToEnd() {
		return err
	}
	// The value is stored. An empty array of its length keeps the offsets of what follows.
	copy(r.data, "[]")
	for i := len("[]"); i < r.end; i++ {
		r.data[i] = ' '
	}
	return std.UnmarshalRead(r.fromStart(), new([0]int))
}

// A documentReader gathers a document from a reader that may have to wait for input.
type documentReader struct {
	in   io.Reader
	data []byte // all that has been read
	err  error  // of the last read
	end  int    // data[:end] is a value and white space, once readValue has reported true
}

// readValue reads until the value is complete or the input ends. It reports false if
// it gives up sooner: at a syntax error, a failed read or maxBuffered, and if it is
// impatient, where it might have to wait for more.
func (r *documentReader) readValue(impatient bool) bool {
	switch in := r.in.(type) {
	case *bytes.Reader, *bytes.Buffer, *strings.Reader: // these never wait, so they need no checking
		r.data = slices.Grow(r.data, in.(interface{ Len() int }).Len()+1)
		for r.err == nil {
			r.read()
		}
		return true
	}
	var checker scan.Checker
	for r.err == nil && len(r.data) <= maxBuffered {
		n, status := checker.Feed(r.read())
		r.end += n
		if status != scan.More {
			return status == scan.Done
		}
		if impatient && r.err == nil && len(r.data) < cap(r.data) {
			return false
		}
	}
	return r.err == io.EOF
}

// readToEnd reads on after the value, and reports whether the input ends with
// nothing more than white space.
func (r *documentReader) readToEnd() bool {
	if r.err == io.EOF {
		return true // decoding data finds whatever else it holds
	}
	for {
		r.end = scan.Space(r.data, r.end)
		if r.end < len(r.data) || r.err != nil || len(r.data) > maxBuffered {
			return r.end == len(r.data) && r.err == io.EOF
		}
		r.read()
	}
}

// read reads once, and returns the new bytes.
func (r *documentReader) read() []byte {
	start := len(r.data)
	if start == cap(r.data) {
		r.data = slices.Grow(r.data, max(4096, start))
	}
	n, err := r.in.Read(r.data[start:cap(r.data)])
	r.data, r.err = r.data[:start+n], err
	return r.data[start:]
}

// fromStart returns a reader of data and then the rest of the input.
func (r *documentReader) fromStart() io.Reader {
	if r.err != nil {
		return io.MultiReader(bytes.NewReader(r.data), failingReader{r.err})
	}
	return io.MultiReader(bytes.NewReader(r.data), r.in)
}

type failingReader struct{ err error }

func (r failingReader) Read([]byte) (int, error) { return 0, r.err }
