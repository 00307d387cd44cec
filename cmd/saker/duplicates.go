package main

import (
	"fmt"

	"github.com/saker-go/json/internal/explain"
	"github.com/saker-go/json/internal/jsonpointer"
	"github.com/saker-go/json/internal/lex"
)

// A duplicateFinder follows a document's tokens, and finds the keys that an object
// repeats. The nil one finds nothing.
type duplicateFinder struct{ open []openContainer }

// An openContainer is an object or array whose end has not been read.
type openContainer struct {
	keys   map[string]bool // so far; nil in an array
	key    string          // of the current member
	values int64           // how many have begun
}

// see takes the next token, and returns a problem if it repeats a key.
func (f *duplicateFinder) see(t lex.Token) *explain.Problem {
	if f == nil {
		return nil
	}
	last := len(f.open) - 1
	switch t.Kind() {
	case lex.Key:
		return f.seeKey(&f.open[last], string(unquoted(t.Raw())))
	case lex.EndObject, lex.EndArray:
		f.open = f.open[:last]
		return nil
	case lex.BeginObject:
		f.open = append(f.open, openContainer{keys: map[string]bool{}})
	case lex.BeginArray:
		f.open = append(f.open, openContainer{})
	}
	if last >= 0 {
		f.open[last].values++
	}
	return nil
}

func (f *duplicateFinder) seeKey(object *openContainer, key string) *explain.Problem {
	object.key = explain.Shorten(key)
	if object.keys[key] {
		return &explain.Problem{Message: fmt.Sprintf("duplicate key %q", object.key), Pointer: f.shortPointer()}
	}
	object.keys[key] = true
	return nil
}

// shortPointer returns as much of the current member's pointer as a message shows.
// Building all of it for each report would take quadratic time in deep input.
func (f *duplicateFinder) shortPointer() string {
	const moreThanIsShown = 256
	var pointer []byte
	for _, c := range f.open {
		switch {
		case len(pointer) > moreThanIsShown:
			return string(pointer)
		case c.keys != nil:
			pointer = jsonpointer.AppendKey(pointer, c.key)
		default:
			pointer = jsonpointer.AppendIndex(pointer, c.values-1)
		}
	}
	return string(pointer)
}
