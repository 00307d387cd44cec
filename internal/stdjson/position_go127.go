//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package stdjson

import (
	"bytes"
	"cmp"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
)

// These functions move a jsontext.Decoder, whose state only its own methods can change.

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

// NextPlace returns the offset and the JSON Pointer of the value that d would read
// next. Like any failure of json/v2, it may leave d unable to read more keys.
func NextPlace(d *jsontext.Decoder) (offset int64, pointer string) {
	err := jsonv2.UnmarshalDecode(d, new(chan int)).(*jsonv2.SemanticError) // refused unread
	return err.ByteOffset, string(err.JSONPointer)
}

// FailAt leaves d as json/v2 would if it failed in its next value, with the tokens
// before offset read. That is inside the objects on the way, whose later keys it
// can no longer check for duplicates, and so refuses. If d meets an error of its
// own first, FailAt returns that.
func FailAt(d *jsontext.Decoder, offset int64) error {
	type member struct{}
	var walk func(*jsontext.Decoder, *member) error
	walk = func(d *jsontext.Decoder, _ *member) (err error) {
		switch kind := d.PeekKind(); {
		case nextOffset(d) >= offset:
			return errStop
		case kind == '{' && nextOffset(d)+1 < offset: // only a map or struct can turn off the decoder's own check
			err = jsonv2.UnmarshalDecode(d, new(map[string]member), jsonv2.WithUnmarshalers(jsonv2.UnmarshalFromFunc(walk)))
			if err == nil && d.InputOffset() >= offset {
				return errStop
			}
			return err
		case kind == '[':
			_, err = d.ReadToken()
			for err == nil && d.PeekKind() != ']' {
				err = walk(d, nil)
			}
			if err != nil || nextOffset(d) >= offset {
				return cmp.Or(err, error(errStop))
			}
		}
		if _, err = d.ReadToken(); err == nil && d.InputOffset() >= offset {
			return errStop
		}
		return err
	}
	if err := walk(d, nil); err != error(errStop) {
		return err
	}
	return nil
}
