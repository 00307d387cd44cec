package encode

import (
	"slices"
	"strings"
	"unsafe"

	"github.com/saker-go/json/internal/jit/abi"
	"github.com/saker-go/json/internal/stdjson"
)

// Marshal writes into the pooled buffer, and returns a copy. Copying a long result
// takes up to a third of a call, mostly in waiting for memory that is not in the
// cache. So when two results in a row have about the same size, the second call
// allocates the memory for a third:
//
//   - From minHandedOver bytes on, that memory becomes the pooled buffer. If the
//     next result fills it, Marshal returns the buffer itself and copies nothing.
//   - For a shorter result, the slack that a buffer needs would waste too much.
//     That memory is set aside as State.nextResult, and native code prefetches it.
//
// A result is put in such memory only if it fills three quarters of it. So a short
// result after long ones neither allocates nor keeps more than its own size.
const (
	minPredicted  = 1 << 10
	minHandedOver = 32 << 10
	largePage     = 8 << 10 // the runtime rounds an allocation over 32 KB up to a multiple of this

	// bufferSlack is the most that is reserved beyond what then gets written.
	bufferSlack = abi.MinOutputSpace + 1<<10
)

// marshal returns the encoding of v. isCall and what follows it are for the json/v2 API.
func (e *Engine) marshal(v any, layout *Layout, isCall bool, options []stdjson.Option, into *stdjson.TextEncoder) (out []byte, err error) {
	n := e.planner.Boxed(v)
	if isLoneScalar(n) {
		if text := e.marshalScalar(n, v); text != nil {
			return text, nil
		}
	}
	s := e.acquire(layout)
	if isCall {
		s.beginCall(options, into)
	}
	b, err := s.document(s.buf, n, v)
	switch {
	case err != nil:
		out = s.partial
	case len(b) < minPredicted:
		out = make([]byte, len(b)) // followed by the copy, this is not zeroed
		copy(out, b)
	default:
		out, b = s.longResult(b)
	}
	s.release(b)
	return out, err
}

// longResult returns the result for the output b, and the buffer to keep for the next call.
func (s *State) longResult(b []byte) (out, buffer []byte) {
	size := len(b)
	steady := max(size-s.lastSize, s.lastSize-size) <= size/32
	s.lastSize = size
	switch {
	case steady && size >= minHandedOver && fills(size, b):
		out = b
	case fills(size, s.nextResult):
		out = append(s.nextResult, b...)
	default:
		out = appendGently(uninitialized(size), b)
	}

	s.nextResult = nil
	expected := size + size/32
	capacity := (expected + bufferSlack + largePage - 1) &^ (largePage - 1)
	switch wouldFill := size >= minHandedOver && size >= capacity/4*3; {
	case steady && wouldFill && cap(b) <= 4*size: // a much larger buffer is kept for the calls that need it
		s.buf, s.flushed = uninitialized(capacity), int64(size)
		b = s.buf
	case steady && !wouldFill && s.native.state != nil:
		s.nextResult = uninitialized(expected)
	}
	if s.native.state != nil {
		s.native.state.SetPrefetch(s.nextResult, b)
	}
	return slices.Clip(out), b
}

// fills reports whether size bytes fit in the capacity of memory, and take three quarters of it.
func fills(size int, memory []byte) bool { return size <= cap(memory) && size >= cap(memory)/4*3 }

// uninitialized returns an empty buffer for at least size bytes, without the cost
// of zeroing. Its spare capacity holds old data, and so must never reach a user.
func uninitialized(size int) []byte {
	var b strings.Builder // the only source of such memory; its string is never used as one
	b.Grow(size)
	b.WriteByte(0)
	return unsafe.Slice(unsafe.StringData(b.String()), b.Cap())[:0]
}
