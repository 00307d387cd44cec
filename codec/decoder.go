package codec

import (
	"unsafe"

	"github.com/saker-go/json/internal/decode"
)

// A Decoder is the state of one decoding call.
//
// Its methods pass a position i along. One that is not negative is an offset in
// the input, to which generated code may add the length of a key that it has
// matched. Any other is for [Decoder.Next] to make sense of. A method that reads
// a value returns the position of the next key.
type Decoder struct{ d decode.GenDecoder }

// A Decoding is the library's plan for decoding one struct type.
type Decoding struct{ s decode.GenPlan }

// Open enters the object at i, and returns the position of its first key.
func (d *Decoder) Open(i int) int { return d.d.Open(i) }

// Key4 reports whether text, of 4 to 8 bytes, is known to stand at i.
func (d *Decoder) Key4(i int, text string) bool {
	want := unsafe.Pointer(unsafe.StringData(text))
	return uint(i) < d.d.Limit &&
		*(*[4]byte)(unsafe.Add(d.d.Input, i)) == *(*[4]byte)(want) &&
		*(*[4]byte)(unsafe.Add(d.d.Input, i+len(text)-4)) == *(*[4]byte)(unsafe.Add(want, len(text)-4))
}

// Key8 reports whether text, of 8 to 16 bytes, is known to stand at i.
func (d *Decoder) Key8(i int, text string) bool {
	want := unsafe.Pointer(unsafe.StringData(text))
	return uint(i) < d.d.Limit &&
		*(*[8]byte)(unsafe.Add(d.d.Input, i)) == *(*[8]byte)(want) &&
		*(*[8]byte)(unsafe.Add(d.d.Input, i+len(text)-8)) == *(*[8]byte)(unsafe.Add(want, len(text)-8))
}

// Next takes over where reading member k of the struct at p gave the position i,
// and the expected key is not there. After [Decoder.Open], k is -1. Next returns
// a member and the position of its value, or -1 and the function's result.
func (d *Decoder) Next(t *Decoding, p unsafe.Pointer, k, i int) (member, position int) {
	return d.d.Next(&t.s, p, k, i)
}

// Value reads member k into the field at p. For a [Member] without a Field, p is the struct.
func (d *Decoder) Value(t *Decoding, k int, p unsafe.Pointer, i int) int {
	return d.d.Value(&t.s, k, p, i)
}

// String reads an inline member of kind String.
func (d *Decoder) String(p *string, i int) int { return d.d.String(p, i) }

// Bool reads an inline member of kind Bool.
func (d *Decoder) Bool(p *bool, i int) int { return d.d.Bool(p, i) }

// Int reads an inline member of kind Int.
func (d *Decoder) Int(p *int, i int) int { return d.d.Int(p, i) }

// Int64 reads an inline member of kind Int64.
func (d *Decoder) Int64(p *int64, i int) int { return d.d.Int64(p, i) }

// Float64 reads an inline member of kind Float64.
func (d *Decoder) Float64(p *float64, i int) int { return d.d.Float64(p, i) }
