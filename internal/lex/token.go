package lex

import (
	"bytes"
	"fmt"
	"strconv"
	"sync"
	"unsafe"

	"github.com/saker-go/json/internal/number"
	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/scan"
)

// A Kind classifies a token.
type Kind uint8

// The kinds of token.
const (
	Invalid Kind = iota
	Null
	Bool
	Number
	String
	Key
	BeginObject
	EndObject
	BeginArray
	EndArray
)

var kindNames = [...]string{
	Invalid: "invalid token", Null: "null", Bool: "boolean", Number: "number", String: "string", Key: "key",
	BeginObject: "start of object", EndObject: "end of object", BeginArray: "start of array", EndArray: "end of array",
}

func (k Kind) String() string {
	if int(k) >= len(kindNames) {
		k = Invalid
	}
	return kindNames[k]
}

// valueKinds gives the kind of value that starts with a byte.
var valueKinds = [256]Kind{
	'n': Null, 't': Bool, 'f': Bool, '"': String, '{': BeginObject, '[': BeginArray, '-': Number,
	'0': Number, '1': Number, '2': Number, '3': Number, '4': Number,
	'5': Number, '6': Number, '7': Number, '8': Number, '9': Number,
}

// ValueKind returns the kind of value that starts with c, or Invalid.
func ValueKind(c byte) Kind { return valueKinds[c] }

// A Token is a well-formed token in someone else's memory. It is three words,
// so that it travels in registers.
type Token struct {
	start *byte
	size  int
	kind  Kind
}

// tokenAt returns buf[i:end] as a Token. The caller has checked that range.
func tokenAt(kind Kind, buf []byte, i, end int) Token {
	return Token{(*byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(buf)), i)), end - i, kind}
}

// Kind returns the token's kind.
func (t Token) Kind() Kind { return t.kind }

// Raw returns the token as it is spelled in the input.
func (t Token) Raw() []byte { return unsafe.Slice(t.start, t.size) }

// inside returns the inside of a string, and whether that is its text already.
func inside(raw []byte) (body []byte, verbatim bool) {
	_, flags := scan.String(raw, 0)
	body = raw[1 : len(raw)-1]
	return body, flags == 0 || flags&scan.Escaped == 0 && scan.ValidUTF8(body)
}

func (t Token) isText() bool { return t.kind == String || t.kind == Key }

// Text returns a copy of the text of a string or key.
func (t Token) Text() (string, error) {
	if !t.isText() {
		return "", mismatch(t.kind, "a string")
	}
	return Unquote(t.Raw()), nil
}

// Unquote returns a copy of the text of a well-formed string.
func Unquote(raw []byte) string {
	body, verbatim := inside(raw)
	if verbatim {
		return string(body)
	}
	text := quote.AppendUnquoted(make([]byte, 0, len(body)), body)
	return unsafe.String(unsafe.SliceData(text), len(text)) // nothing else refers to text
}

// AppendText appends the text of a string or key to dst.
func (t Token) AppendText(dst []byte) ([]byte, error) {
	if !t.isText() {
		return dst, mismatch(t.kind, "a string")
	}
	return quote.AppendUnquoted(dst, t.Raw()[1:t.size-1]), nil
}

// Is reports whether t is a string or key with the given text.
func (t Token) Is(text string) bool {
	// No byte of text takes more than the six of an escape to spell.
	if !t.isText() || (t.size-2)/6 > len(text) {
		return false
	}
	body, verbatim := inside(t.Raw())
	if verbatim {
		return string(body) == text
	}
	scratch := scratchPool.Get().(*[]byte)
	unquoted := quote.AppendUnquoted((*scratch)[:0], body)
	equal := string(unquoted) == text
	scratchPool.Put(scratch)
	return equal
}

// Bool returns the value of true or false.
func (t Token) Bool() (bool, error) {
	if t.kind != Bool {
		return false, mismatch(t.kind, "a boolean")
	}
	return t.size == len("true"), nil
}

// Int64 returns the value of an integer.
func (t Token) Int64() (int64, error) {
	if t.kind == Number {
		if v, end := number.ParseInt(t.Raw(), 0); end >= 0 {
			return v, nil
		}
	}
	return 0, t.numberError("int64")
}

// Uint64 returns the value of an integer that has no sign.
func (t Token) Uint64() (uint64, error) {
	if t.kind == Number {
		if v, end := number.ParseUint(t.Raw(), 0); end >= 0 {
			return v, nil
		}
	}
	return 0, t.numberError("uint64")
}

// Float64 returns the nearest float64 to a number.
func (t Token) Float64() (float64, error) {
	if t.kind == Number {
		if v, end := number.ParseFloat64(t.Raw(), 0); end >= 0 {
			return v, nil
		}
	}
	return 0, t.numberError("float64")
}

func (t Token) numberError(target string) error {
	if t.kind != Number {
		return mismatch(t.kind, "a number")
	}
	cause := strconv.ErrRange
	if target != "float64" && bytes.ContainsAny(t.Raw(), ".eE") {
		cause = strconv.ErrSyntax
	}
	return &NumberError{fmt.Sprintf("%.40s", t.Raw()), target, cause}
}

// A NumberError is that of a number which the Go type Target cannot hold.
type NumberError struct {
	Spelling, Target string
	Cause            error // strconv.ErrRange, or strconv.ErrSyntax for a fraction or exponent
}

func (e *NumberError) Error() string {
	return fmt.Sprintf("json: cannot read the number %s as %s: %v", e.Spelling, e.Target, e.Cause)
}

func (e *NumberError) Unwrap() error { return e.Cause }

// A KindError is that of a token of another kind than was asked for.
type KindError struct {
	Want  string // such as "a string"
	Found Kind
}

func (e *KindError) Error() string {
	return fmt.Sprintf("json: expected %s, found %v", e.Want, e.Found)
}

func mismatch(found Kind, want string) error { return &KindError{want, found} }

// scratchPool holds room to unquote short keys in.
var scratchPool = sync.Pool{New: func() any { return new(make([]byte, 0, 512)) }}
