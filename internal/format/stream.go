package format

import "io"

// A Formatter reformats valid text that comes in pieces, cut anywhere. It keeps
// no input, and drops all space outside strings, also that around top-level
// values. The zero Formatter compacts.
type Formatter struct {
	in        indenter
	indenting bool
}

// Indenting returns a Formatter that lays text out as [AppendIndent] does.
func Indenting(prefix, indent string) Formatter {
	f := Formatter{indenting: true}
	f.in.init(prefix, indent)
	return f
}

// Append appends the reformatted piece. Once a value is complete, all of it
// has been appended, and f is ready for another.
func (f *Formatter) Append(dst, piece []byte) []byte {
	if f.indenting {
		return f.in.append(dst, piece)
	}
	return f.in.compact(dst, piece, false)
}

// A Writer reformats what is written to it. However much indentation inflates
// the text, it holds only flushSize bytes and the output of one step.
type Writer struct {
	w   io.Writer
	f   Formatter
	buf []byte
}

const (
	flushSize = 32 << 10
	stepSize  = 2*windowSize + stride
)

// NewWriter returns a Writer that passes text through f to w.
func NewWriter(w io.Writer, f Formatter) *Writer { return &Writer{w: w, f: f} }

// Write passes all of p on before it returns, so there is nothing to flush.
func (w *Writer) Write(p []byte) (n int, err error) {
	for n < len(p) {
		end := n
		for w.buf = w.buf[:0]; end < len(p) && len(w.buf) < flushSize; {
			step := p[end:min(end+stepSize, len(p))]
			w.buf = w.f.Append(w.buf, step)
			end += len(step)
		}
		if len(w.buf) > 0 {
			if written, err := w.w.Write(w.buf); err != nil {
				return n, err
			} else if written < len(w.buf) {
				return n, io.ErrShortWrite
			}
		}
		n = end
	}
	return n, nil
}
