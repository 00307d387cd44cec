package encode

import (
	"io"
	"slices"

	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/simd"
	"github.com/saker-go/json/internal/stdjson"
)

const (
	streamSize = 64 << 10 // the buffer of Write

	// itemSpace is the spare capacity that code which appends keeps, for punctuation and for
	// stores of whole words.
	itemSpace = 128

	// longCopy is the most that is copied at once, since a copy cannot be preempted.
	longCopy = 1 << 20
)

// stream writes v and then end to w, and releases s.
func (s *State) stream(w io.Writer, v any, end string) error {
	if cap(s.buf) < streamSize {
		s.buf = make([]byte, 0, streamSize)
	}
	s.writer = w
	b, err := s.document(s.streamBuffer(), s.engine.planner.Boxed(v), v)
	if err == nil {
		err = s.send(w, append(b, end...))
	}
	s.release(s.streamBuffer())
	return err
}

func (s *State) streamBuffer() []byte { return s.buf[:0:streamSize] }

func (s *State) send(w io.Writer, b []byte) error {
	n, err := w.Write(b)
	if err == nil && n < len(b) {
		err = io.ErrShortWrite
	}
	if err != nil && !s.has(rules.ReportErrorsWithLegacySemantics) {
		return stdjson.WriteError(err)
	}
	return err
}

// reserve returns b with space for n more bytes. It may first give most of b to the
// writer, so offsets into b do not survive it.
func (s *State) reserve(b []byte, n int) []byte {
	if cap(b)-len(b) < n {
		return s.makeSpace(b, n)
	}
	return b
}

// makeSpace is the slow half of reserve: it flushes if it can, and otherwise grows the
// buffer.
func (s *State) makeSpace(b []byte, n int) []byte {
	if final := s.finalLength(b); final > 0 && s.writer != nil {
		b = s.flush(b, final)
	}
	if cap(b)-len(b) >= n {
		return b
	}
	return appendGently(make([]byte, 0, max(2*cap(b), len(b)+n)), b)
}

// finalLength returns how many bytes at the start of b can no longer change, and so may go
// to the writer. What must stay is:
//
//   - the last byte, which tells whether a comma is due;
//   - what json/v2's omitempty could still take back, which is at most the key
//     and the start of the value of one member in each open object;
//   - all of it, inside a value that must stay in one piece.
func (s *State) finalLength(b []byte) int {
	kept := 1
	if key := s.engine.planner.LongestRetractable(); key > 0 {
		if s.indented {
			key += len(s.margin())
		}
		kept += (s.depth + 1) * (key + len(`,  null`))
	}
	if s.pieces > 0 || kept > len(b)/2 {
		return 0
	}
	return len(b) - kept
}

// appendGently is append in pieces, between which the goroutine can be preempted.
func appendGently(dst, src []byte) []byte {
	for piece := range slices.Chunk(src, longCopy) {
		dst = append(dst, piece...)
		simd.Yield()
	}
	return dst
}

// flush gives the first n bytes of b to the writer.
func (s *State) flush(b []byte, n int) []byte {
	if err := s.send(s.writer, b[:n]); err != nil {
		s.fail(err)
	}
	s.flushed += int64(n)
	if s.isCall {
		s.path.advance(b[:n])
	}
	return append(s.streamBuffer(), b[n:]...)
}

// settle comes after a value that may have made the buffer of a stream grow past
// streamSize. It flushes, and goes back to the usual buffer.
func (s *State) settle(b []byte) []byte {
	if s.writer != nil && cap(b) > streamSize {
		if final := s.finalLength(b); final > 0 {
			return s.flush(b, final)
		}
	}
	return b
}

// inOnePiece calls write, which appends one compact value. Nothing is flushed meanwhile,
// so write may look back at its output. If the call is indented, the value is then
// indented as a whole.
func (s *State) inOnePiece(b []byte, write func([]byte) []byte) []byte {
	start, indented := len(b), s.indented
	s.pieces++
	s.indented = false
	b = write(b)
	s.indented = indented
	s.pieces--
	return s.settle(s.indentFrom(b, start))
}
