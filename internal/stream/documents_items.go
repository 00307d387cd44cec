package stream

import (
	"github.com/saker-go/json/internal/explain"
	"github.com/saker-go/json/internal/lex"
	"github.com/saker-go/json/internal/scan"
)

// Items checks the document, and calls use for each element or member's value of the
// container at path, if there is one. A step of path is a string for the first member
// with that key, or an int for an element. The index of a member is -1.
//
// One item is in memory at a time, and its text is only valid in that call. An error
// from use is returned as it is.
func (d *Documents) Items(path []any, use func(item []byte, index int64) error) error {
	kind, _, err := d.begin()
	if err != nil {
		return err
	}
	if err := d.items(path, use); err != nil {
		return err
	}
	return d.end(kind)
}

// items is Items for the next value.
func (d *Documents) items(path []any, use func([]byte, int64) error) error {
	r, outside := d.e.r, d.e.r.Depth()
	if _, err := d.next(); err != nil || r.Depth() == outside {
		return err
	}
	for position, followed := int64(0), false; ; position++ {
		var key lex.Token
		var err error
		index := position
		switch kind, _ := r.Peek(); kind {
		case lex.Invalid, lex.EndObject, lex.EndArray: // next meets an error again
			_, err = d.next()
			return err
		case lex.Key:
			index = -1
			key, err = d.next()
		}
		switch {
		case err != nil:
		case len(path) == 0:
			err = d.item(index, use)
		case !followed && leadsTo(path[0], key, index):
			followed = true
			err = d.items(path[1:], use)
		default:
			err = d.tokens(func(lex.Token) error { return nil })
		}
		if err != nil {
			return err
		}
	}
}

// leadsTo reports whether a step names the member with key, or the element at index.
func leadsTo(step any, key lex.Token, index int64) bool {
	switch step := step.(type) {
	case string:
		return index < 0 && key.Is(step)
	case int:
		return int64(step) == index
	}
	return false
}

// item passes the next value to use.
func (d *Documents) item(index int64, use func([]byte, int64) error) error {
	e := &d.e
	text, err := e.take()
	if err != nil {
		return err
	}
	if !scan.ValidUTF8(text) {
		return explain.NotUTF8(text).In(d.startOf(text), text, 0).Under(e.r.Pointer())
	}
	return use(text, index)
}
