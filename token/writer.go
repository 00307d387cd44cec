package token

import (
	"io"

	"github.com/saker-go/json/internal/lex"
)

// A Writer writes a sequence of JSON values token by token, each value followed
// by a newline. It adds the commas and colons, and spells strings and numbers
// as encoding/json does.
//
// A token out of place is an error. The first error is sticky: every later call
// does nothing and returns it, so it is enough to check the last one.
//
// Output goes through a bounded buffer. Call Flush or Close when done. A Writer
// must not be copied or used concurrently.
type Writer lex.Writer

// NewWriter returns a Writer that writes to dst.
func NewWriter(dst io.Writer) *Writer {
	w := new(Writer)
	w.Reset(dst)
	w.SetEscapeHTML(true)
	return w
}

// Reset drops unwritten output and any error, and starts afresh on dst. It
// keeps the Writer's settings and memory.
func (w *Writer) Reset(dst io.Writer) { (*lex.Writer)(w).Reset(dst) }

// SetIndent puts each member and element on a line of its own, with one copy of
// indent, which must be white space, for each level. The default, "", writes
// compact JSON. Inside a codec it has no effect.
func (w *Writer) SetIndent(indent string) { (*lex.Writer)(w).SetIndent(indent) }

// SetEscapeHTML says whether <, > and & are escaped in strings. NewWriter turns
// this on, as in encoding/json; a codec starts with its Config's setting.
func (w *Writer) SetEscapeHTML(on bool) { (*lex.Writer)(w).SetEscapeHTML(on) }

// BeginObject opens an object.
func (w *Writer) BeginObject() error { return (*lex.Writer)(w).BeginObject() }

// EndObject closes the innermost object.
func (w *Writer) EndObject() error { return (*lex.Writer)(w).EndObject() }

// BeginArray opens an array.
func (w *Writer) BeginArray() error { return (*lex.Writer)(w).BeginArray() }

// EndArray closes the innermost array.
func (w *Writer) EndArray() error { return (*lex.Writer)(w).EndArray() }

// Key writes the name of an object's next member.
func (w *Writer) Key(name string) error { return (*lex.Writer)(w).Key(name) }

// Text writes a string. Invalid UTF-8 becomes U+FFFD.
func (w *Writer) Text(s string) error { return (*lex.Writer)(w).Text(s) }

// Int64 writes an integer.
func (w *Writer) Int64(v int64) error { return (*lex.Writer)(w).Int64(v) }

// Uint64 writes an unsigned integer.
func (w *Writer) Uint64(v uint64) error { return (*lex.Writer)(w).Uint64(v) }

// Float64 writes a number. NaN and the infinities are errors.
func (w *Writer) Float64(v float64) error { return (*lex.Writer)(w).Float64(v) }

// Float32 is like [Writer.Float64], with only the digits that a float32 needs.
func (w *Writer) Float32(v float32) error { return (*lex.Writer)(w).Float32(v) }

// Bool writes true or false.
func (w *Writer) Bool(v bool) error { return (*lex.Writer)(w).Bool(v) }

// Null writes null.
func (w *Writer) Null() error { return (*lex.Writer)(w).Null() }

// Raw checks that value is one JSON value, and writes it in the Writer's layout.
func (w *Writer) Raw(value []byte) error { return (*lex.Writer)(w).Raw(value) }

// Token writes a token from a [Reader], keeping its spelling.
func (w *Writer) Token(t Token) error { return (*lex.Writer)(w).Token(lex.Token(t)) }

// Encode writes v by the rules of the Config that is running the current codec.
// Outside a codec it is an error.
func (w *Writer) Encode(v any) error { return (*lex.Writer)(w).Encode(v) }

// Err returns the first error, if there has been one.
func (w *Writer) Err() error { return (*lex.Writer)(w).Err() }

// Flush writes what is buffered, which may be part of a value.
func (w *Writer) Flush() error { return (*lex.Writer)(w).Flush() }

// Close flushes, and returns an error if an object or array is still open. It
// does not close the destination.
func (w *Writer) Close() error { return (*lex.Writer)(w).Close() }
