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
// the engines would want more room than is left, goes through the pooled buffer.

// minForeseen is the size of result from which that pays.
const minForeseen = 16 << 10

// A forecast is what is known of the size of a type's results.
type forecast struct {
	typ    typemap.Key
	size   int // of the last
	steady bool
}

func (s *State) forecastFor(typ typemap.Key) *forecast {
	return &s.forecasts[uintptr(typ)/32%uintptr(len(s.forecasts))]
}

// note records the size of a result.
func (f *forecast) note(typ typemap.Key, size int) {
	change := max(size-f.size, f.size-size)
	f.typ, f.size, f.steady = typ, size, f.typ == typ && size >= minForeseen && change <= size/32
}

// Marshal returns the encoding of v. A nil layout means compact output.
func (e *Engine) Marshal(v any, layout *Layout) (out []byte, err error) {
	s, typ := e.acquire(layout), typemap.Split(v).Type
	f := s.forecastFor(typ)
	if f.steady && f.typ == typ {
		return s.marshalForeseen(v, f)
	}
	b, err := s.document(s.buf, v)
	if len(b) > longCopy {
		out = slices.Clip(appendGently(uninitialized(len(b)), b))
	} else if err == nil {
		exact := make([]byte, len(b)) // with the copy, the compiler skips zeroing
		copy(exact, b)
		out = exact
	}
	if len(b) >= minForeseen {
		f.note(typ, len(b))
	}
	s.release(b)
	return out, err
}

func (s *State) marshalForeseen(v any, f *forecast) (out []byte, err error) {
	s.foreseen = true
	b, err := s.document(uninitialized(f.size+f.size/32), v)
	head, pooled := s.head, s.buf
	switch size := len(head) + len(b); {
	case err != nil:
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
	s.foreseen, s.head, s.flushed = false, nil, int64(len(out))
	s.release(pooled)
	return slices.Clip(out), err
}

// leaveResult goes on in the pooled buffer, with the last byte of b, which tells whether a comma is due.
func (s *State) leaveResult(b []byte) []byte {
	last := len(b) - 1
	s.foreseen, s.head, s.flushed = false, b[:last], int64(last)
	return append(s.buf, b[last])
}

// uninitialized returns an empty buffer for at least size bytes, without the cost
// of zeroing. Whoever gets it in the end must not see its spare capacity.
func uninitialized(size int) []byte {
	var b strings.Builder // the one way to such memory; its string is never used as one
	b.Grow(size)
	b.WriteByte(0)
	return unsafe.Slice(unsafe.StringData(b.String()), b.Cap())[:0]
}
