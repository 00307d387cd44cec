package json

import "io"

// Write writes the encoding of v and a newline to w, through a buffer of 64 KB.
// An [iter.Seq] anywhere in v is written as an array, so the value need not fit
// in memory. So is an [iter.Seq2] of values and errors, such as [Elements] and
// [Lines] return: its first error ends the call, and is returned as it is.
//
// After an error, w may hold the first part of the value; [Encoder.Encode] writes
// all or nothing. The result of one MarshalJSON method or codec is gathered
// whole, and so are the keys and values of a map whose keys are sorted.
func Write(w io.Writer, v any, opts ...Option) error {
	c := std.with(opts)
	return c.encoder().Write(w, v, c.layout())
}
