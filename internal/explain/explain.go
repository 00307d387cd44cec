// Package explain says where a decoding error is and what probably caused it.
//
// Nothing is tracked while decoding succeeds: all of it is worked out afterwards
// from an offset. A message may quote the offending key, value or character,
// and never the text around it.
package explain

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/saker-go/json/internal/decode"
	"github.com/saker-go/json/internal/jsonpointer"
	"github.com/saker-go/json/internal/lex"
	"github.com/saker-go/json/internal/scan"
)

// A Problem is an error with a place. The functions that make one set only an
// Offset, within the text that they were given; In completes the place.
type Problem struct {
	lex.Position
	Placed  bool // the line and column are known
	Pointer string
	Message string // without the remedy
	Remedy  Remedy
	Err     error

	Code      Code
	Field     string
	ForClient string // Message for someone who knows only JSON; "" if Message will do

	More []*Problem // found after this one in the same text, by ascending Offset
}

func (p *Problem) Error() string { return p.Worded(libraryRemedies) }
func (p *Problem) Unwrap() error { return p.Err }

// In places p, whose Offset counts from text[from], given the position of text[0].
func (p *Problem) In(start lex.Position, text []byte, from int) *Problem {
	done := 0
	for _, each := range append([]*Problem{p}, p.More...) {
		end := min(from+int(each.Offset), len(text))
		start.Advance(text[done:end])
		each.Position, each.Placed, done = start, true, end
	}
	return p
}

// Under puts the pointer of the value that p was found in before p's own.
func (p *Problem) Under(pointer string) *Problem {
	p.Pointer = pointer + p.Pointer
	for _, other := range p.More {
		other.Pointer = pointer + other.Pointer
	}
	return p
}

// Other describes an error that no particular text is to blame for.
func Other(err error) *Problem {
	p := &Problem{Message: strings.TrimPrefix(err.Error(), "json: "), Err: err}
	_, isSyntax := err.(*json.SyntaxError)
	_, isBadTarget := err.(*json.InvalidUnmarshalError)
	switch {
	case errors.Is(err, lex.ErrTooLong):
		p.Code, p.Remedy = CodeTooLong, RaiseLimit
	case isBodyTooLarge(err):
		p.Code, p.ForClient = CodeTooLong, "the request body is too long"
	case isSyntax:
		p.Code = CodeSyntax
	case err == io.ErrUnexpectedEOF:
		p.Code, p.ForClient = CodeSyntax, truncated
	case isBadTarget:
		p.Code, p.ForClient = CodeInternal, internalError
	default: // its text may name files and hosts
		p.Code, p.ForClient = CodeRead, "the input could not be read"
	}
	return p
}

const (
	truncated = "unexpected end of input: the JSON is truncated"
	tooDeep   = "arrays and objects are nested too deeply"
)

// Internal describes an error that is the program's fault.
func Internal(err error) *Problem {
	p := Other(err)
	p.Code, p.ForClient = CodeInternal, internalError
	return p
}

// isBodyTooLarge reports whether err comes from an http.MaxBytesReader. Importing
// net/http to find out would add it to every program.
func isBodyTooLarge(err error) bool {
	for ; err != nil; err = errors.Unwrap(err) {
		if t := reflect.TypeOf(err); t.Kind() == reflect.Pointer && t.Elem().PkgPath() == "net/http" && t.Elem().Name() == "MaxBytesError" {
			return true
		}
	}
	return false
}

// Document describes an engine's error for the whole document data, and places
// it, given the position of data[0].
func Document(start lex.Position, data []byte, err error) *Problem {
	switch err := err.(type) {
	case *decode.Failure:
		return Value(err.Input, err).In(start, err.Input, 0)
	case *json.SyntaxError:
		fault, valid := scan.Check(data)
		if valid { // but for a lowered limit on depth
			fault = scan.Fault{Offset: min(max(err.Offset-1, 0), int64(len(data))), TooDeep: true}
		}
		return Syntax(data, fault, err).In(start, data, 0)
	}
	return Other(err)
}

// Line is Document for one line of JSON Lines.
func Line(start lex.Position, line []byte, err error) *Problem {
	p := Document(start, line, err)
	if fault, valid := scan.Check(line); !valid {
		if cause, remedy := lineCause(line, fault); cause != "" {
			p.Message, p.Remedy = cause, remedy
		}
	}
	return p
}

// isKey reports whether a member's name starts at i in the well-formed data.
func isKey(data []byte, i int) bool {
	if i >= len(data) || data[i] != '"' {
		return false
	}
	end, _ := scan.String(data, i)
	return end > 0 && bytes.HasPrefix(data[scan.Space(data, end):], []byte(":"))
}

// oneLine makes a message safe for a log, although it may quote the offending
// value: it is cut short, and its control characters are escaped.
func oneLine(message string) string {
	const most = 400
	var line strings.Builder
	for _, r := range message {
		if line.Len() >= most {
			return line.String() + "…"
		}
		if strconv.IsGraphic(r) {
			line.WriteRune(r)
		} else {
			line.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return line.String()
}

// Shorten cuts text from the input to a length that suits a message.
func Shorten(text string) string {
	const most = 120
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "…"
}

var errNotUTF8 = errors.New("json: invalid UTF-8")

// NotUTF8 describes the first invalid byte of the well-formed value in data.
func NotUTF8(data []byte) *Problem {
	i := 0
	for i < len(data) {
		r, size := utf8.DecodeRune(data[i:])
		if r == utf8.RuneError && size == 1 {
			break
		}
		i += size
	}
	p := &Problem{Code: CodeSyntax, Message: notUTF8, Pointer: jsonpointer.Format(jsonpointer.AtOffset(data, i)), Err: errNotUTF8}
	p.Offset = int64(i)
	return p
}

// Syntax describes a fault in data, which starts at a value or at the fault.
// err is the standard error for it.
func Syntax(data []byte, fault scan.Fault, err error) *Problem {
	at := int(fault.Offset)
	p := Other(err)
	p.Offset, p.Code, p.ForClient = fault.Offset, CodeSyntax, ""
	if fault.TooDeep {
		p.Code, p.ForClient = CodeTooDeep, tooDeep
	}
	// The offending byte itself is no step of the path.
	p.Pointer = jsonpointer.Format(jsonpointer.AtOffset(data[:at], at))
	switch {
	case fault.Truncated && fault.State == scan.BeforeValue:
		p.Message, p.Err = "the input is empty: expected a JSON value", io.ErrUnexpectedEOF
	case fault.Truncated:
		p.Message, p.Err = truncated, io.ErrUnexpectedEOF
	case !fault.TooDeep:
		if cause := likelyCause(fault, data[at:]); cause != "" {
			p.Message, p.Remedy = cause, remedies[cause]
			if cause == comment && bytes.HasPrefix(data[at:], []byte("/*")) {
				p.Remedy = AllowBlockComment
			}
		}
	}
	return p
}
