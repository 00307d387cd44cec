package query

import (
	"bytes"
	"fmt"
	"iter"
	"strings"

	"github.com/saker-go/json"
	"github.com/saker-go/json/internal/number"
	"github.com/saker-go/json/internal/scan"
)

// A Kind is one of JSON's types.
type Kind uint8

// The kinds. Invalid is that of a Value that does not exist.
const (
	Invalid Kind = iota
	Null
	Bool
	Number
	String
	Array
	Object
)

// String returns the kind's name in lower case.
func (k Kind) String() string {
	if k > Object {
		k = Invalid
	}
	return [...]string{"invalid", "null", "bool", "number", "string", "array", "object"}[k]
}

// kindOf returns the kind of the valid value that starts with c.
func kindOf(c byte) Kind {
	switch c {
	case '"':
		return String
	case '{':
		return Object
	case '[':
		return Array
	case 't', 'f':
		return Bool
	case 'n':
		return Null
	}
	return Number
}

// A Value is a valid JSON value inside a document, or the reason why there is
// none. Its methods report that reason as an [*Error], so a chain of calls needs
// one check, at its end. No method converts between kinds: a number is not text,
// and null is not zero.
//
// A Value borrows the document's bytes. The zero Value is not found.
type Value struct {
	text         []byte // the value; if there is none, the text that numberedStep.explain needs
	node         *node  // set for an object or array of a Document; it has the edits that text lacks
	numberedStep        // the last step taken, for errors
	outcome      outcome
	flags        scan.StringFlags // of a string
}

// Exists reports whether the path led to a value, which may be null. It is false
// for malformed input too: [Value.Err] tells that from a missing value.
func (v Value) Exists() bool { return v.outcome == found }

// Err returns nil if v exists, and otherwise the reason why it does not.
func (v Value) Err() error { return v.explain(v.outcome, v.text) }

// Kind returns the kind of v, or Invalid if it does not exist.
func (v Value) Kind() Kind {
	if v.outcome != found {
		return Invalid
	}
	return kindOf(v.text[0])
}

// Raw returns v as JSON, spelled as in the document, or nil if it does not exist.
// The bytes are usually the document's own, so do not change them. An object or
// array with comments or trailing commas is compacted, without them.
func (v Value) Raw() []byte {
	switch {
	case v.outcome != found:
		return nil
	case v.node != nil:
		return v.node.plainText()
	}
	return v.text
}

// String returns v as JSON, so that a string keeps its quotes, or else its error
// in angle brackets. It is what fmt prints for a Value. [Value.Text] gives a
// string's text.
func (v Value) String() string {
	if v.outcome != found {
		return "<" + v.Err().Error() + ">"
	}
	return string(v.Raw())
}

// notA returns the error for an accessor that wants another kind than v has.
func (v Value) notA(want any) error {
	if v.outcome != found {
		return v.Err()
	}
	return v.wrap(kindError(v.text, want))
}

// Text returns a copy of a string's text, unescaped. As in Unmarshal, invalid
// UTF-8 and lone surrogates become U+FFFD.
func (v Value) Text() (string, error) {
	if v.outcome != found || v.text[0] != '"' {
		return "", v.notA(String)
	}
	body := v.text[1 : len(v.text)-1]
	if isVerbatim(body, v.flags) {
		return string(body), nil
	}
	return asString(unquote(body)), nil
}

// Bool returns true or false.
func (v Value) Bool() (bool, error) {
	if v.Kind() != Bool {
		return false, v.notA(Bool)
	}
	return v.text[0] == 't', nil
}

// Int64 returns an integer. As in Unmarshal, a number with a fraction or an
// exponent is of the wrong type, even 1.0.
func (v Value) Int64() (int64, error) {
	if v.outcome == found {
		if n, end := number.ParseInt(v.text, 0); end >= 0 {
			return n, nil
		}
	}
	return 0, v.integerError("int64")
}

// Uint64 is like [Value.Int64]. A number with a minus sign is out of range.
func (v Value) Uint64() (uint64, error) {
	if v.outcome == found {
		if n, end := number.ParseUint(v.text, 0); end >= 0 {
			return n, nil
		}
	}
	return 0, v.integerError("uint64")
}

func (v Value) integerError(goType string) error {
	switch {
	case v.Kind() != Number:
		return v.notA(Number)
	case bytes.ContainsAny(v.text, ".eE"):
		return v.wrap(fmt.Errorf("%w: have a fraction or exponent, want an integer", ErrType))
	}
	return v.wrap(fmt.Errorf("%w for %s", ErrRange, goType))
}

// Float64 returns the float64 nearest to a number.
func (v Value) Float64() (float64, error) {
	if v.Kind() != Number {
		return 0, v.notA(Number)
	}
	f, end := number.ParseFloat64(v.text, 0)
	if end < 0 {
		return 0, v.wrap(fmt.Errorf("%w for float64", ErrRange))
	}
	return f, nil
}

// Decode stores v in the value that target points to, as [json.Unmarshal] does.
func (v Value) Decode(target any) error { return v.decode(json.Unmarshal, target) }

// DecodeWith is like [Value.Decode] under the given options, such as [json.Strict].
// A *json.Config is an option too.
func (v Value) DecodeWith(target any, opts ...json.Option) error {
	return v.decode(json.New(opts...).Unmarshal, target)
}

func (v Value) decode(unmarshal func([]byte, any) error, target any) error {
	if v.outcome != found {
		return v.Err()
	}
	if err := unmarshal(v.Raw(), target); err != nil {
		return v.wrap(err)
	}
	return nil
}

// MarshalJSON returns a copy of [Value.Raw], or v's error. It lets [Set] and
// Marshal take a Value.
func (v Value) MarshalJSON() ([]byte, error) { return bytes.Clone(v.Raw()), v.Err() }

// Len returns the number of an array's elements, or of an object's members,
// duplicates included.
func (v Value) Len() (int, error) {
	switch {
	case v.outcome != found || !scan.IsOpener(v.text[0]):
		return 0, v.notA("array or object")
	case v.node != nil:
		return v.node.table().count, nil
	case scan.Space(v.text, 1) == len(v.text)-1:
		return 0, nil
	}
	_, commas := scan.SkipToClose(v.text, 1)
	return commas + 1, nil
}

// Elements returns an iterator over an array's indexes and elements. With an
// error comes an iterator that yields nothing.
func (v Value) Elements() (iter.Seq2[int, Value], error) {
	if v.Kind() != Array {
		return func(func(int, Value) bool) {}, v.notA(Array)
	}
	return func(yield func(int, Value) bool) {
		v.items(func(item Value) bool { return yield(item.step.index, item) })
	}, nil
}

// Members returns an iterator over an object's keys and values, in the
// document's order and with duplicates. With an error comes an iterator that
// yields nothing.
func (v Value) Members() (iter.Seq2[string, Value], error) {
	if v.Kind() != Object {
		return func(func(string, Value) bool) {}, v.notA(Object)
	}
	return func(yield func(string, Value) bool) {
		v.items(func(item Value) bool {
			item.step = pathStep{strings.Clone(item.step.key), noIndex}
			return yield(item.step.key, item)
		})
	}, nil
}

// items yields the contents of an object or array. The step of each has its
// index, and a key that may share the document's memory.
func (v Value) items(yield func(Value) bool) {
	if v.node != nil {
		v.node.table().items(v.depth+1, yield)
		return
	}
	for i, index := 1, 0; i >= 0; index++ {
		it, key, o := nextItem(v.text, i, v.text[0])
		if o != found {
			return
		}
		item := Value{numberedStep: numberedStep{pathStep{key, index}, v.depth + 1}}
		i = item.take(v.text, it.value)
		if !yield(item) {
			return
		}
	}
}
