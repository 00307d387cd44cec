package relax

import (
	"errors"
	"io"
	"slices"
)

const (
	readSize = 4 << 10

	// maxHeld bounds what a Reader holds back while it waits for the end of a
	// block comment, or for the token that follows a comma.
	maxHeld = 16 << 20
)

// ErrTooLong is returned by a Reader that would have to hold back too much.
var ErrTooLong = errors.New("json: a comment, or the space after a comma, is longer than 16 MiB")

// A Reader does for a stream what Bytes does for a slice. It passes on each
// byte as soon as no later one can change it.
type Reader struct {
	src  io.Reader
	f    filter
	sent int   // f.data[:sent] has been passed on
	err  error // from src, not yet passed on
}

// NewReader returns a Reader that filters src.
func NewReader(src io.Reader) *Reader {
	return &Reader{src: src, f: filter{comma: none}}
}

// Read implements io.Reader.
func (r *Reader) Read(p []byte) (int, error) {
	for {
		end := r.f.settled()
		if r.err == io.EOF {
			end = len(r.f.data)
		}
		if r.sent < end {
			n := copy(p, r.f.data[r.sent:end])
			r.sent += n
			return n, nil
		}
		if err := r.err; err != nil {
			if err != io.EOF {
				r.err = nil // the source may recover from a timeout
			}
			return 0, err
		}
		if len(r.f.data)-r.sent > maxHeld {
			return 0, ErrTooLong
		}
		if r.fill() == 0 && r.err == nil {
			return 0, nil
		}
	}
}

// Buffered returns what has been taken from the source but not passed on.
func (r *Reader) Buffered() []byte { return r.f.data[r.sent:] }

func (r *Reader) fill() (n int) {
	f := &r.f
	if r.sent > 0 {
		f.data = f.data[:copy(f.data, f.data[r.sent:])]
		f.pos -= r.sent
		f.slash -= r.sent
		if f.comma != none {
			f.comma -= r.sent
		}
		r.sent = 0
	}
	f.data = slices.Grow(f.data, readSize)
	n, r.err = r.src.Read(f.data[len(f.data):cap(f.data)])
	f.data = f.data[:len(f.data)+n]
	f.run()
	return n
}
