package lex

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"unicode/utf8"

	"github.com/saker-go/json/internal/simd"
)

// A Position is a place in a text. All its fields count from zero.
type Position struct {
	Offset int64 // in bytes
	Line   int64
	Column int64 // in characters; a carriage return is none
}

// Advance moves p over text, which may end in the middle of a character.
func (p *Position) Advance(text []byte) {
	p.Offset += int64(len(text))
	lines, unseen := tally(text)
	if lines > 0 {
		p.Line, p.Column = p.Line+int64(lines), 0
		text = text[bytes.LastIndexByte(text, '\n')+1:]
		_, unseen = tally(text)
	}
	p.Column += int64(len(text) - unseen)
}

// tallyWords counts the newlines in text, and the bytes that take up no column:
// carriage returns and the continuation bytes of characters.
func tallyWords(text []byte) (lines, unseen int) {
	lines, unseen = bytes.Count(text, []byte{'\n'}), bytes.Count(text, []byte{'\r'})
	for ; len(text) >= 8; text = text[8:] {
		if w := binary.LittleEndian.Uint64(text); w&simd.Marks != 0 {
			unseen += bits.OnesCount64(w &^ (w << 1) & simd.Marks)
		}
	}
	for _, c := range text {
		if !utf8.RuneStart(c) {
			unseen++
		}
	}
	return lines, unseen
}
