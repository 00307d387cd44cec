package lex

import (
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/saker-go/json/internal/number"
	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/stdjson"
)

const (
	// flushSize is how much a Writer gathers before it writes.
	flushSize = 32 << 10

	// pieceSize is how much of a long string is escaped at a time.
	pieceSize = 4 << 10
)

// A Writer writes tokens and checks their order.
type Writer struct {
	buf []byte

	// spill is the length of buf at which a finished value needs more work. It
	// is zero at the top level, so that one comparison covers both cases.
	spill int

	state state
	after state   // the state that follows a value in the innermost container
	outer []state // the same for the containers around it

	shallow [6]state // the memory for outer in a codec, while that is enough

	escapeHTML bool
	indented   bool
	indent     string

	dst    io.Writer
	encode EncodeHook // set inside a codec, where buf is the engine's and dst is nil
	copier *Reader    // for raw values
	err    error
}

// Reset starts afresh on dst, and keeps the settings and the memory.
func (w *Writer) Reset(dst io.Writer) {
	if w.encode != nil {
		_ = w.fail(errResetInCodec)
		return
	}
	w.buf, w.outer, w.dst, w.err = w.buf[:0], w.outer[:0], dst, nil
	w.state, w.after, w.spill = atTop, atTop, 0
}

// SetEscapeHTML says whether <, > and & are escaped in strings.
func (w *Writer) SetEscapeHTML(on bool) { w.escapeHTML = on }

func (w *Writer) style() quote.Style { return quote.StyleOf(stdjson.Rules, w.escapeHTML) }

// SetIndent sets the white space for each level of nesting. Inside a codec the
// engine lays out the whole document, and this does nothing.
func (w *Writer) SetIndent(indent string) {
	if scan.Space([]byte(indent), 0) != len(indent) {
		_ = w.fail(errors.New("json: an indent must be white space"))
	} else if w.encode == nil {
		w.indent, w.indented = indent, indent != ""
	}
}

// Err returns the first error, if there has been one.
func (w *Writer) Err() error { return w.err }

func (w *Writer) fail(err error) error {
	if w.err == nil {
		w.err = err
	}
	w.state, w.after = failed, failed
	return w.err
}

func (w *Writer) misuse(what string) error {
	switch w.state {
	case failed:
		return w.err
	case finished:
		return w.fail(errWroteMore)
	case beforeValue:
		return w.fail(fmt.Errorf("json: cannot write %s where a key needs its value", what))
	case objectStart, afterMember:
		return w.fail(fmt.Errorf("json: cannot write %s where an object needs a key or its end", what))
	case arrayStart, afterElement:
		return w.fail(fmt.Errorf("json: cannot write %s in an array", what))
	}
	return w.fail(fmt.Errorf("json: cannot write %s at the top level", what))
}

// beginValue writes what must precede a value, and reports whether one may follow.
func (w *Writer) beginValue() bool { return w.state == beforeValue || w.beginElement() }

func (w *Writer) beginElement() bool {
	switch w.state {
	case afterElement:
		w.buf = append(w.buf, ',')
	case arrayStart:
	case atTop:
		return true
	default:
		_ = w.misuse("a value") // it is kept in w.err
		return false
	}
	if w.indented {
		w.newline()
	}
	return w.err == nil
}

func (w *Writer) endValue() error {
	w.state = w.after
	if len(w.buf) < w.spill {
		return nil
	}
	return w.settle()
}

// settle ends a top-level value, and empties a full buffer.
//
//go:noinline
func (w *Writer) settle() error {
	if w.state == atTop {
		w.buf = append(w.buf, '\n')
	}
	return w.makeRoom()
}

func (w *Writer) makeRoom() error {
	if len(w.buf) >= flushSize {
		return w.Flush()
	}
	return w.err
}

func (w *Writer) newline() {
	w.buf = append(w.buf, '\n')
	for range w.outer {
		w.buf = append(w.buf, w.indent...)
	}
	if len(w.buf) >= 2*flushSize { // a run of opening brackets ends no value
		_ = w.Flush() // it is kept in w.err
	}
}

// Flush writes what is buffered.
func (w *Writer) Flush() error {
	if w.err != nil || w.encode != nil || len(w.buf) == 0 {
		return w.err
	}
	if w.dst == nil {
		return w.fail(errors.New("json: the Writer has no destination"))
	}
	n, err := w.dst.Write(w.buf)
	if err == nil && n < len(w.buf) {
		err = io.ErrShortWrite
	}
	w.buf = w.buf[:0]
	if err != nil {
		w.spill = 0
		return w.fail(err)
	}
	return nil
}

// Close flushes, and reports a container that is still open.
func (w *Writer) Close() error {
	if err := w.Flush(); err != nil || len(w.outer) == 0 {
		return err
	}
	return w.fail(errLeftOpen)
}

// BeginObject writes '{'.
func (w *Writer) BeginObject() error { return w.open('{', objectStart, afterMember) }

// BeginArray writes '['.
func (w *Writer) BeginArray() error { return w.open('[', arrayStart, afterElement) }

// EndObject writes '}'.
func (w *Writer) EndObject() error { return w.close('}', objectStart, afterMember) }

// EndArray writes ']'.
func (w *Writer) EndArray() error { return w.close(']', arrayStart, afterElement) }

func (w *Writer) open(bracket byte, start, after state) error {
	if !w.beginValue() {
		return w.err
	}
	if len(w.outer) == scan.MaxDepth {
		return w.fail(errors.New("json: exceeded max depth"))
	}
	w.buf = append(w.buf, bracket)
	w.outer = append(w.outer, w.after)
	w.state, w.after, w.spill = start, after, flushSize
	return nil
}

func (w *Writer) close(bracket byte, start, after state) error {
	if w.state != after && w.state != start {
		return w.misuse("'" + string(rune(bracket)) + "'")
	}
	depth := len(w.outer) - 1
	w.after, w.outer = w.outer[depth], w.outer[:depth]
	if depth == 0 {
		w.spill = 0
	}
	if w.indented && w.state == after {
		w.newline()
	}
	w.buf = append(w.buf, bracket)
	return w.endValue()
}

// beginKey writes what must precede a key, and reports whether one may follow.
func (w *Writer) beginKey() bool {
	if w.state == afterMember {
		w.buf = append(w.buf, ',')
	} else if w.state != objectStart {
		return false
	}
	return true
}

// Key writes the name of a member.
func (w *Writer) Key(name string) error {
	if !w.beginKey() {
		return w.misuse("a key")
	}
	if w.indented || len(name) > pieceSize || len(w.buf) >= flushSize {
		w.indentKey()
		w.longText(name)
		return w.endKey()
	}
	w.buf = append(quote.Append(w.buf, name, w.style()), ':')
	w.state = beforeValue
	return nil
}

func (w *Writer) indentKey() {
	if w.indented {
		w.newline()
	}
}

func (w *Writer) endKey() error {
	w.buf = append(w.buf, ':')
	if w.indented {
		w.buf = append(w.buf, ' ')
	}
	if w.err == nil {
		w.state = beforeValue
	}
	return w.makeRoom()
}

// Text writes a string.
func (w *Writer) Text(s string) error {
	if !w.beginValue() {
		return w.err
	}
	if len(s) > pieceSize {
		w.longText(s)
	} else {
		w.buf = quote.Append(w.buf, s, w.style())
	}
	return w.endValue()
}

// Int64 writes an integer.
func (w *Writer) Int64(v int64) error {
	if !w.beginValue() {
		return w.err
	}
	w.buf = number.AppendInt(w.buf, v)
	return w.endValue()
}

// Uint64 writes an integer.
func (w *Writer) Uint64(v uint64) error {
	if !w.beginValue() {
		return w.err
	}
	w.buf = number.AppendUint(w.buf, v)
	return w.endValue()
}

// Float64 writes a finite number.
func (w *Writer) Float64(v float64) error {
	if !w.beginFloat(v) {
		return w.err
	}
	w.buf = number.AppendFloat64(w.buf, v)
	return w.endValue()
}

// Float32 writes a finite number with the digits that a float32 needs.
func (w *Writer) Float32(v float32) error {
	if !w.beginFloat(float64(v)) {
		return w.err
	}
	w.buf = number.AppendFloat32(w.buf, v)
	return w.endValue()
}

func (w *Writer) beginFloat(v float64) bool {
	if math.Abs(v) <= math.MaxFloat64 {
		return w.beginValue()
	}
	_ = w.fail(fmt.Errorf("json: unsupported value: %v", v)) // it is kept in w.err
	return false
}

// Bool writes true or false.
func (w *Writer) Bool(v bool) error {
	if !w.beginValue() {
		return w.err
	}
	if v {
		w.buf = append(w.buf, "true"...)
	} else {
		w.buf = append(w.buf, "false"...)
	}
	return w.endValue()
}

// Null writes null.
func (w *Writer) Null() error {
	if !w.beginValue() {
		return w.err
	}
	w.buf = append(w.buf, "null"...)
	return w.endValue()
}
