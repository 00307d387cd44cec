package lex

import (
	"errors"
	"math"
	"sync"
	"unsafe"

	"github.com/saker-go/json/internal/scan"
)

// These errors describe a codec's mistake. The engine adds the name of its type.
var (
	errReadNothing  = errors.New("read no value")
	errReadLess     = errors.New("read only part of its value")
	ErrReadMore     = errors.New("read past the end of its value")
	errWroteNothing = errors.New("wrote no value")
	errWroteMore    = errors.New("wrote more than one value")
	errWroteLess    = errors.New("left an object or array open")
	errResetInCodec = errors.New("reset the reader or writer that it was given")
)

var (
	errLeftOpen = errors.New("json: an object or array is still open")
	errKept     = errors.New("json: the Writer was used after its codec returned")
)

// A DecodeHook decodes a value that a codec hands back to its Config. The value
// is valid, and starts offset bytes into the codec's own. If offset is -1 it comes
// from elsewhere, and has not been checked.
type DecodeHook func(value []byte, offset int, v any) error

// An EncodeHook appends one compact value that a codec hands back to its Config.
type EncodeHook func(dst []byte, v any) ([]byte, error)

var readerPool = sync.Pool{New: func() any { return new(Reader) }}

// BorrowReader returns a Reader for a codec, over one valid value. Convert it
// to a *token.Reader, run the codec, and call Finish.
func BorrowReader(value []byte, extents Extents, decode DecodeHook) *Reader {
	r := readerPool.Get().(*Reader)
	r.limit = math.MaxInt
	r.ResetBytes(value)
	r.decode, r.extents, r.after = decode, extents, finished
	return r
}

// Finish gives a borrowed Reader back. It returns an error, worded to follow
// the codec's name, unless exactly one value was read.
func (r *Reader) Finish() (err error) {
	switch {
	case r.overran:
		err = ErrReadMore
	case r.state == failed:
		err = r.err
	case r.state != finished && r.in.Pos <= scan.Space(r.in.Buf, 0):
		err = errReadNothing
	case r.state != finished:
		err = errReadLess
	}
	r.decode, r.extents, r.in.store = nil, Extents{}, nil
	r.ResetBytes(nil)
	readerPool.Put(r)
	return err
}

// Decode hands the next value to the Config that runs the current codec.
func (r *Reader) Decode(v any) error {
	if r.decode == nil {
		return errors.New("json: token.Reader.Decode works only inside a codec; pass RawValue's result to json.Unmarshal")
	}
	value, err := r.RawValue()
	if err != nil {
		return err
	}
	return r.decode(value, r.in.Pos-len(value), v)
}

// DecodeRaw hands a value that the codec has read already to its Config.
func (r *Reader) DecodeRaw(raw []byte, v any) error {
	if r.decode == nil {
		return errors.New("json: token.Reader.DecodeRaw works only inside a codec; use json.Unmarshal")
	}
	return r.decode(raw, r.offsetOf(raw), v)
}

// offsetOf returns where raw stands as one valid value in the codec's own, or -1
// if it is no part of that memory.
func (r *Reader) offsetOf(raw []byte) int {
	own := r.in.Buf
	offset := int(uintptr(unsafe.Pointer(unsafe.SliceData(raw))) - uintptr(unsafe.Pointer(unsafe.SliceData(own))))
	if offset < 0 || offset > len(own)-len(raw) {
		return -1
	}
	if len(raw) == 0 || r.extents.Length(offset) != len(raw) && scan.Value(raw, 0, scan.MaxDepth) != len(raw) {
		return -1
	}
	return offset
}

// BorrowWriter returns a Writer for a codec, which appends compact JSON to dst.
// Convert it to a *token.Writer, run the codec, and call Finish.
//
// It comes from no pool, or a codec that kept it could write into another call's output.
func BorrowWriter(dst []byte, escapeHTML bool, encode EncodeHook) *Writer {
	w := &Writer{buf: dst, state: atTop, after: finished, escapeHTML: escapeHTML, encode: encode}
	w.outer = w.shallow[:0]
	return w
}

// Finish ends the use of a borrowed Writer, and returns the extended buffer. Its
// error is the Writer's first, or one worded to follow the codec's name if not
// exactly one value was written.
func (w *Writer) Finish() (buf []byte, err error) {
	buf, err = w.buf, w.err
	switch w.state {
	case failed, finished:
	case atTop:
		err = errWroteNothing
	default:
		err = errWroteLess
	}
	*w = Writer{state: failed, after: failed, err: errKept}
	return buf, err
}

// Encode has the Config that runs the current codec write v.
func (w *Writer) Encode(v any) error {
	if w.encode == nil {
		return w.fail(errors.New("json: token.Writer.Encode works only inside a codec; pass json.Marshal's result to Raw"))
	}
	if !w.beginValue() {
		return w.err
	}
	buf, err := w.encode(w.buf, v)
	if err != nil {
		return w.fail(err)
	}
	w.buf = buf
	return w.endValue()
}
