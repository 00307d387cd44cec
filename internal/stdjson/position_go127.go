//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package stdjson

import (
	"bytes"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
)

// These functions inspect and move a jsontext.Decoder, whose state only its own methods can change.

// AtName reports whether d stands before an object's key or closing brace.
func AtName(d *jsontext.Decoder) bool {
	kind, length := d.StackIndex(d.StackDepth())
	return kind == '{' && length%2 == 0
}

// Unread returns the bytes that d has buffered from its next token on.
func Unread(d *jsontext.Decoder) []byte {
	d.PeekKind()
	return bytes.TrimLeft(d.UnreadBuffer(), " \t\r\n,:")
}

// nextOffset returns the offset of d's next token.
func nextOffset(d *jsontext.Decoder) int64 {
	rest := len(Unread(d))
	return d.InputOffset() + int64(len(d.UnreadBuffer())-rest)
}

// advance reads the tokens that start before offset. It stops before a misplaced comma or colon.
func advance(d *jsontext.Decoder, offset int64) error {
	for d.PeekKind() != 0 && nextOffset(d) < offset {
		if _, err := d.ReadToken(); err != nil {
			return err
		}
	}
	return nil
}

// NextPlace returns the offset and the JSON Pointer of the value that d would read next.
func NextPlace(d *jsontext.Decoder) (offset int64, pointer string) {
	// json/v2 refuses a channel unread. With duplicates allowed, that leaves d as it was.
	err := jsonv2.UnmarshalDecode(d, new(chan int), jsontext.AllowDuplicateNames(true)).(*jsonv2.SemanticError)
	return err.ByteOffset, string(err.JSONPointer)
}
