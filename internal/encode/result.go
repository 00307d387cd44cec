package encode

import (
	"slices"
	"strings"
	"unsafe"

	"github.com/saker-go/json/internal/typemap"
)

// Copying a long result out of the pooled buffer takes a third of a call, mostly
// in waiting for memory. So once a type's results have a steady size, Marshal
// writes the next one straight into memory of that size. Only its tail, for which
// the engines would want more space than is left, goes through the pooled buffer.
//
// A shorter result would be mostly tail. It is still allocated beforehand, so that
// native code can fetch its memory into the cache while it works.

// The sizes of result from which those two pay.
const (
	minDirectSize = 16 << 10
	minHintedSize = 1 << 10
)

// A sizeHint is what is known of the size of a type's results.
type sizeHint struct {
	typ    typemap.Key
	size   int // of the last
	steady bool
}

func (s *State) sizeHintFor(typ typemap.Key) *sizeHint {
	return &s.sizeHints[uintptr(typ)/32%uintptr(len(s.sizeHints))]
}

// note records the size of a result.
func (f *sizeHint) note(typ typemap.Key, size int) {
	change := max(size-f.size, f.size-size)
	f.typ, f.size, f.steady = typ, size, f.typ == typ && size >= minHintedSize && change <= size/32
}

// marshal returns the encoding of v, and releases s.
func (s *State) marshal(v any) (out []byte, err error) {
	typ := typemap.Split(v).Type
	if f := s.sizeHintFor(typ); f.typ == typ && f.size >= minHintedSize {
		return s.marshalByHint(v, f)
	}
	b, err := s.document(s.buf, v)
	if err != nil || len(b) >= minHintedSize {
		return s.keep(nil, b, typ, err), err
	}
	out = make([]byte, len(b))
	copy(out, b)
	s.release(b)
	return out, nil
}

// marshalByHint is marshal for a type whose last result was not short.
func (s *State) marshalByHint(v any, f *sizeHint) (out []byte, err error) {
	if f.steady && f.size >= minDirectSize {
		return s.marshalInResult(v, f)
	} else if f.steady && s.native.state != nil {
		out = uninitialized(f.size + f.size/32)
		s.native.state.SetPrefetch(out, s.buf)
	}
	b, err := s.document(s.buf, v)
	if out != nil {
		s.native.state.SetPrefetch(nil, nil)
	}
	return s.keep(out, b, typemap.Split(v).Type, err), err
}

// keep returns a copy of the output b, in out if that suits it, and releases s.
func (s *State) keep(out, b []byte, typ typemap.Key, err error) []byte {
	if len(b) <= cap(out) && len(b) > cap(out)/4*3 {
		out = slices.Clip(append(out, b...))
	} else if len(b) > longCopy {
		out = slices.Clip(appendGently(uninitialized(len(b)), b))
	} else if err == nil {
		exact := make([]byte, len(b)) // with the copy, the compiler skips zeroing
		copy(exact, b)
		out = exact
	} else {
		out = s.partial
	}
	if f := s.sizeHintFor(typ); len(b) >= minHintedSize || f.typ == typ {
		f.note(typ, len(b))
	}
	s.release(b)
	return out
}

func (s *State) marshalInResult(v any, f *sizeHint) (out []byte, err error) {
	s.inResult = true
	b, err := s.document(uninitialized(f.size+f.size/32), v)
	head, pooled := s.head, s.buf
	switch size := len(head) + len(b); {
	case err != nil:
		out = s.partial
	case head != nil && size <= cap(head):
		out, pooled = append(head, b...), b
	case head != nil:
		out, pooled = slices.Concat(head, b), b
	case size < cap(b)/4*3: // would pin too much
		out = slices.Clone(b)
	default:
		out = b
	}
	f.note(f.typ, len(out))
	s.inResult, s.head, s.flushed = false, nil, int64(len(out))
	s.release(pooled)
	return slices.Clip(out), err
}

// leaveResult goes on in the pooled buffer, with all but the first n bytes of b.
func (s *State) leaveResult(b []byte, n int) []byte {
	s.inResult, s.head, s.flushed = false, b[:n], int64(n)
	return append(s.buf, b[n:]...)
}

// uninitialized returns an empty buffer for at least size bytes, without the cost
// of zeroing. Whoever gets it in the end must not see its spare capacity.
func uninitialized(size int) []byte {
	var b strings.Builder // the one way to such memory; its string is never used as one
	b.Grow(size)
	b.WriteByte(0)
	return unsafe.Slice(unsafe.StringData(b.String()), b.Cap())[:0]
}
