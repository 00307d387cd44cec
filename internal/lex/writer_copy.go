package lex

import (
	"errors"
	"io"
	"math"
	"unicode/utf8"

	"github.com/saker-go/json/internal/format"
	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/stdjson"
)

// pieceEnd returns the length of the next piece of text, which does not end
// inside a character.
func pieceEnd[T string | []byte](text T) int {
	if len(text) <= pieceSize {
		return len(text)
	}
	for end := pieceSize; end > pieceSize-utf8.UTFMax; end-- {
		if utf8.RuneStart(text[end]) {
			return end
		}
	}
	return pieceSize
}

// longText quotes s piece by piece, so that the buffer stays bounded.
func (w *Writer) longText(s string) {
	end := pieceEnd(s)
	w.buf = quote.Append(w.buf, s[:end], w.style())
	for s = s[end:]; s != ""; s = s[end:] {
		w.buf = w.buf[:len(w.buf)-1] // the closing quote
		if w.makeRoom() != nil {
			return
		}
		end = pieceEnd(s)
		opening := len(w.buf)
		w.buf = quote.Append(w.buf, s[:end], w.style())
		w.buf = append(w.buf[:opening], w.buf[opening+1:]...)
	}
}

// verbatim copies a well-formed token piece by piece.
func (w *Writer) verbatim(raw []byte) {
	for len(raw) > 0 && w.makeRoom() == nil {
		end := pieceEnd(raw)
		if w.escapeHTML {
			w.buf = format.AppendHTMLEscape(w.buf, raw[:end])
		} else {
			w.buf = append(w.buf, raw[:end]...)
		}
		raw = raw[end:]
	}
}

// Token writes a token that a Reader returned.
func (w *Writer) Token(t Token) error {
	switch t.kind {
	case Invalid:
		return w.fail(errors.New("json: cannot write an invalid token"))
	case BeginObject:
		return w.BeginObject()
	case EndObject:
		return w.EndObject()
	case BeginArray:
		return w.BeginArray()
	case EndArray:
		return w.EndArray()
	case Key:
		if !w.beginKey() {
			return w.misuse("a key")
		}
		w.indentKey()
		w.verbatim(t.Raw())
		return w.endKey()
	}
	if !w.beginValue() {
		return w.err
	}
	w.verbatim(t.Raw())
	return w.endValue()
}

// Raw checks one encoded value and writes it in the Writer's layout.
func (w *Writer) Raw(value []byte) error {
	if !scan.Valid(value) {
		return w.fail(stdjson.SyntaxError(value))
	}
	// A value cannot be nested deeper than half its length.
	if w.indented || len(value) > pieceSize || len(w.outer)+len(value)/2 > scan.MaxDepth {
		return w.copyTokens(value)
	}
	if !w.beginValue() {
		return w.err
	}
	w.buf = format.AppendCompact(w.buf, value, w.escapeHTML)
	return w.endValue()
}

func (w *Writer) copyTokens(value []byte) error {
	if w.copier == nil {
		w.copier = &Reader{limit: math.MaxInt}
	}
	w.copier.ResetBytes(value)
	defer w.copier.ResetBytes(nil)
	for {
		t, err := w.copier.Next()
		if err == io.EOF {
			return nil
		} else if err != nil {
			return w.fail(err)
		}
		if err := w.Token(t); err != nil {
			return err
		}
	}
}
