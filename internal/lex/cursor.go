package lex

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"unicode/utf8"
)

// A Cursor is a position in a text. All its fields count from zero.
type Cursor struct {
	Offset int64 // in bytes
	Line   int64
	Column int64 // in characters; a carriage return is none
}

// Advance moves c over text, which may end in the middle of a character.
func (c *Cursor) Advance(text []byte) {
	c.Offset += int64(len(text))
	if lines := bytes.Count(text, []byte{'\n'}); lines > 0 {
		c.Line += int64(lines)
		c.Column = 0
		text = text[bytes.LastIndexByte(text, '\n')+1:]
	}
	c.Column += int64(len(text) - continuationBytes(text) - bytes.Count(text, []byte{'\r'}))
}

// continuationBytes counts the bytes of the form 10xxxxxx. A minified stream is
// one long line, so all of it passes through here.
func continuationBytes(text []byte) (n int) {
	const high = 0x8080808080808080
	for ; len(text) >= 32; text = text[32:] {
		a, b := binary.LittleEndian.Uint64(text), binary.LittleEndian.Uint64(text[8:])
		c, d := binary.LittleEndian.Uint64(text[16:]), binary.LittleEndian.Uint64(text[24:])
		if (a|b|c|d)&high != 0 {
			n += bits.OnesCount64(a&^(a<<1)&high | b&^(b<<1)&high>>1 | c&^(c<<1)&high>>2 | d&^(d<<1)&high>>3)
		}
	}
	for _, c := range text {
		if !utf8.RuneStart(c) {
			n++
		}
	}
	return n
}
