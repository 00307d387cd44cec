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
func (e *Encoder) Open(c Cursor) Cursor { return Cursor(e.e.Open(encode.OutputPtr(c))) }

// Close comes after the closing brace is written.
func (e *Encoder) Close(c Cursor) Cursor { return Cursor(e.e.Close(encode.OutputPtr(c))) }

// Reserve only makes room.
func (e *Encoder) Reserve(c Cursor) Cursor { return Cursor(e.e.Reserve(encode.OutputPtr(c))) }

// Member writes member k of the struct at p, with its comma and key, unless it is omitted.
func (e *Encoder) Member(t *Encoding, k int, p unsafe.Pointer, c Cursor) Cursor {
	return Cursor(e.e.Member(&t.s, k, p, encode.OutputPtr(c)))
}

// Value writes the value of member k, whose field is at p.
func (e *Encoder) Value(t *Encoding, k int, p unsafe.Pointer, c Cursor) Cursor {
	return Cursor(e.e.Value(&t.s, k, p, encode.OutputPtr(c)))
}

// String writes a string.
func (e *Encoder) String(s string, c Cursor) Cursor {
	return Cursor(e.e.String(s, encode.OutputPtr(c)))
}

// A Cursor is the end of the output. Its methods do not check for room.
type Cursor encode.OutputPtr

// Put writes text, of at most 16 bytes.
func (c Cursor) Put(text string) Cursor { return Cursor(encode.OutputPtr(c).Put(text)) }

// Int writes an integer, and needs room for 32 bytes.
func (c Cursor) Int(v int64) Cursor { return Cursor(encode.OutputPtr(c).Int(v)) }

// Comma writes a comma, unless the object has no member yet.
func (c Cursor) Comma() Cursor { return Cursor(encode.OutputPtr(c).Comma()) }
