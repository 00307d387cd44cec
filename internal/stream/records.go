package stream

import (
	"io"

	"github.com/saker-go/json/internal/lex"
)

// A source is a stream of records: the elements of an array, or lines.
type source interface {
	// open starts reading src through r.
	open(r *lex.Reader, src io.Reader) error

	// decodeNext decodes the next record into v. If there is none to come after
	// it, more is false; err is then io.EOF or what stopped the stream.
	decodeNext(v any) (more bool, err error)

	// next is decodeNext without the decoding. The record is empty if there is
	// an error, and otherwise lies in the window and starts at the given offset.
	next() (record []byte, offset int64, more bool, err error)

	// decode decodes a record from next, the index-th one. It may be called
	// from any goroutine.
	decode(record []byte, index int64, v any, position func() lex.Position) error
}

// each yields the records of s.
func each[T any](s source, src io.Reader, workers int, yield func(T, error) bool) {
	if workers > 1 {
		inParallel(s, src, workers, yield)
		return
	}
	var zero T
	r := new(lex.Reader)
	defer r.Window().Close()
	err := s.open(r, src)
	for v, more := new(T), err == nil; more; {
		*v = zero
		more, err = s.decodeNext(v)
		if !more {
			break
		}
		if err != nil {
			*v = zero
		}
		if !yield(*v, err) {
			return
		}
	}
	if err != io.EOF {
		yield(zero, err)
	}
}
