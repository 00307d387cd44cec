package token

import "github.com/saker-go/json/internal/lex"

// A Kind classifies a [Token].
type Kind uint8

// The kinds of token.
const (
	Invalid     Kind = iota // the zero Token, which comes with an error
	Null                    // null
	Bool                    // true or false
	Number                  // a number
	String                  // a string that is a value
	Key                     // a string that names a member
	BeginObject             // {
	EndObject               // }
	BeginArray              // [
	EndArray                // ]
)

// String describes the kind in words, such as "start of object".
func (k Kind) String() string { return lex.Kind(k).String() }

// A Token is one well-formed piece of JSON. It borrows its Reader's memory, and
// is valid only until the next call that reads from or resets that Reader.
//
// The methods that convert a token return an error for one of another kind.
type Token lex.Token

// Kind returns the token's kind.
func (t Token) Kind() Kind { return Kind(lex.Token(t).Kind()) }

// Raw returns the token as it is spelled in the input, with any quotes and
// escapes. The bytes are borrowed like the token, and must not be changed.
func (t Token) Raw() []byte { return lex.Token(t).Raw() }

// String returns a copy of [Token.Raw], for printing.
func (t Token) String() string { return string(t.Raw()) }

// Text returns a copy of the text of a String or Key. As in encoding/json,
// invalid UTF-8 and lone surrogates become U+FFFD.
func (t Token) Text() (string, error) { return lex.Token(t).Text() }

// AppendText is like [Token.Text], but appends to dst.
func (t Token) AppendText(dst []byte) ([]byte, error) { return lex.Token(t).AppendText(dst) }

// Is reports whether t is a String or Key with the given text, however escaped.
func (t Token) Is(text string) bool { return lex.Token(t).Is(text) }

// Bool returns the value of a Bool.
func (t Token) Bool() (bool, error) { return lex.Token(t).Bool() }

// Int64 returns the value of a Number. The error wraps [strconv.ErrSyntax] if
// that has a fraction or an exponent, and [strconv.ErrRange] if it does not fit.
func (t Token) Int64() (int64, error) { return lex.Token(t).Int64() }

// Uint64 is like [Token.Int64], for a Number that has no sign.
func (t Token) Uint64() (uint64, error) { return lex.Token(t).Uint64() }

// Float64 returns the nearest float64 to a Number. The error wraps
// [strconv.ErrRange] if that is infinite.
func (t Token) Float64() (float64, error) { return lex.Token(t).Float64() }
