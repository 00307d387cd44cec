package stream

import (
	"bufio"
	"bytes"
	"io"
)

// A loneCRReader turns each carriage return that no line feed follows into a line
// feed, so that errors have the line numbers that an editor shows. The meaning of
// a document stays the same, since neither byte can stand in a string.
type loneCRReader struct{ src *bufio.Reader }

func newLoneCRReader(src io.Reader) io.Reader {
	const lookAhead = 16 // any longer read bypasses the buffer
	return loneCRReader{bufio.NewReaderSize(src, lookAhead)}
}

func (r loneCRReader) Read(p []byte) (int, error) {
	n, err := r.src.Read(p)
	for rest := p[:n]; ; {
		i := bytes.IndexByte(rest, '\r')
		if i < 0 {
			return n, err
		}
		next := rest[i+1:]
		if len(next) == 0 && err == nil {
			next, err = r.src.Peek(1)
		}
		if len(next) == 0 || next[0] != '\n' {
			rest[i] = '\n'
		}
		rest = rest[i+1:]
	}
}
