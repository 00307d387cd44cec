package token

import (
	"io"
	"iter"

	"github.com/saker-go/json/internal/lex"
)

// ErrTooLong is wrapped by the error for a token or raw value that is longer
// than the limit. See [Reader.SetLimit].
var ErrTooLong = lex.ErrTooLong

// A Reader reads the tokens of a sequence of JSON values.
//
// Its methods return [io.EOF] after the last whole value, [io.ErrUnexpectedEOF]
// if the input is cut short, a *json.SyntaxError if it is malformed or nested
// more than 10000 deep, or the source's own error. Each of these ends the
// reading: later calls return it again.
//
// The zero Reader is ready for Reset or ResetBytes. A Reader must not be copied
// or used concurrently.
type Reader lex.Reader

// NewReader returns a Reader that reads from src. It has a buffer of its own,
// and may read past the tokens that it has returned.
func NewReader(src io.Reader) *Reader {
	r := new(Reader)
	r.Reset(src)
	return r
}

// Reset starts afresh on src. It keeps the Reader's limit and memory.
func (r *Reader) Reset(src io.Reader) {
	// A raw value may reach an UnmarshalJSON method that keeps it.
	(*lex.Reader)(r).Window().Private = true
	(*lex.Reader)(r).Reset(src)
}

// ResetBytes starts afresh on data, which is neither copied nor changed. Tokens
// and raw values then point into data, and stay valid for as long as it does.
func (r *Reader) ResetBytes(data []byte) { (*lex.Reader)(r).ResetBytes(data) }

// SetBuffer makes the Reader read into the capacity of buf. A token that does
// not fit makes it allocate a larger one.
func (r *Reader) SetBuffer(buf []byte) { (*lex.Reader)(r).SetBuffer(buf) }

// SetLimit sets the length in bytes of the longest string, key, number or raw
// value; a longer one is an error that wraps [ErrTooLong]. The default, which
// n <= 0 restores, is 256 MiB.
func (r *Reader) SetLimit(n int) { (*lex.Reader)(r).SetLimit(n) }

// Next returns the next token. Commas and colons are checked and left out.
func (r *Reader) Next() (Token, error) {
	t, err := (*lex.Reader)(r).Next()
	return Token(t), err
}

// Peek returns the kind of the next token, judged by its first byte, and leaves
// the token unread.
func (r *Reader) Peek() (Kind, error) {
	kind, err := (*lex.Reader)(r).Peek()
	return Kind(kind), err
}

// Skip checks and drops the next value, or the whole member if a key is next.
// It holds no part of the value in memory, so the limit does not apply. At the
// end of an object or array it returns an error and reads nothing.
func (r *Reader) Skip() error { return (*lex.Reader)(r).Skip() }

// RawValue checks the next value and returns all of it, as it is spelled. The
// bytes are borrowed like a [Token]. If no value is next, it returns an error
// and reads nothing.
func (r *Reader) RawValue() ([]byte, error) { return (*lex.Reader)(r).RawValue() }

// Decode stores the next value in v by the rules of the Config that is running
// the current codec. Outside a codec it returns an error.
func (r *Reader) Decode(v any) error { return (*lex.Reader)(r).Decode(v) }

// DecodeRaw is like [Reader.Decode] for a value that the codec has read already,
// with [Reader.RawValue] or into a RawMessage. So a codec can look at a value
// before it picks a type for it. Errors keep their true place in the document,
// except that a copy which equals several values is placed at the codec's own.
func (r *Reader) DecodeRaw(raw []byte, v any) error { return (*lex.Reader)(r).DecodeRaw(raw, v) }

// Members reads the object that is next, and yields each key with the Reader
// standing before its value. Whatever the loop's body leaves of that value is
// skipped. An error is yielded last; if no object is next, nothing is read.
// After a break, the Reader stays where it is.
func (r *Reader) Members() iter.Seq2[Token, error] {
	return func(yield func(Token, error) bool) {
		(*lex.Reader)(r).Members(func(key lex.Token, err error) bool { return yield(Token(key), err) })
	}
}

// Elements is like [Reader.Members] for an array. It yields each index with the
// Reader standing before that element.
func (r *Reader) Elements() iter.Seq2[int, error] {
	return func(yield func(int, error) bool) { (*lex.Reader)(r).Elements(yield) }
}

// Offset returns the number of bytes consumed: the end of the last token or
// value, or after Peek the start of the next.
func (r *Reader) Offset() int64 { return (*lex.Reader)(r).Offset() }

// Depth returns the number of open objects and arrays.
func (r *Reader) Depth() int { return (*lex.Reader)(r).Depth() }

// Pointer returns the JSON Pointer (RFC 6901) of the value that was last read,
// begun, ended or peeked at. A key that was read stands for its value, and one
// that was peeked at for its object.
func (r *Reader) Pointer() string { return (*lex.Reader)(r).Pointer() }
