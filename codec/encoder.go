package codec

import (
	"unsafe"

	"github.com/saker-go/json/internal/encode"
)

// An Encoder is the state of one encoding call.
//
// Its methods take the end of the output and return the new end, with room for
// 256 bytes after it. An error unwinds through generated code as a panic.
type Encoder struct{ e encode.GenEncoder }

// An Encoding is the library's plan for encoding one struct type.
type Encoding struct{ s encode.GenPlan }

// Open comes before the opening brace is written.
func (e *Encoder) Open(c Cursor) Cursor { return Cursor(e.e.Open(encode.Cursor(c))) }

// Close comes after the closing brace is written.
func (e *Encoder) Close(c Cursor) Cursor { return Cursor(e.e.Close(encode.Cursor(c))) }

// Reserve only makes room.
func (e *Encoder) Reserve(c Cursor) Cursor { return Cursor(e.e.Reserve(encode.Cursor(c))) }

// Member writes member k of the struct at p, with its comma and key, unless it is omitted.
func (e *Encoder) Member(t *Encoding, k int, p unsafe.Pointer, c Cursor) Cursor {
	return Cursor(e.e.Member(&t.s, k, p, encode.Cursor(c)))
}

// Value writes the value of member k, whose field is at p.
func (e *Encoder) Value(t *Encoding, k int, p unsafe.Pointer, c Cursor) Cursor {
	return Cursor(e.e.Value(&t.s, k, p, encode.Cursor(c)))
}

// String writes a string.
func (e *Encoder) String(s string, c Cursor) Cursor { return Cursor(e.e.String(s, encode.Cursor(c))) }

// A Cursor is the end of the output. Its methods do not check for room.
type Cursor encode.Cursor

// Put writes text, of at most 16 bytes.
func (c Cursor) Put(text string) Cursor { return Cursor(encode.Cursor(c).Put(text)) }

// Int writes an integer, and needs room for 32 bytes.
func (c Cursor) Int(v int64) Cursor { return Cursor(encode.Cursor(c).Int(v)) }

// Comma writes a comma, unless the object has no member yet.
func (c Cursor) Comma() Cursor { return Cursor(encode.Cursor(c).Comma()) }
