package explain

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/lex"
)

const notValid = "the value is not valid"

// userError describes the error of a method or codec for a client. Its text is
// passed on, as it may well say what is wrong, unless it speaks of Go.
func userError(f *fault.Decoding) (Code, string) {
	err := f.Cause
	if f.Kind == fault.Codec {
		err = cmp.Or(errors.Unwrap(err), err) // without the name of the codec's type
	}
	if refusal, ok := errors.AsType[*fault.Refusal](err); ok && refusal.TooDeep {
		return CodeTooDeep, tooDeep
	} else if ok || wraps[*json.InvalidUnmarshalError](err) {
		return CodeInternal, internalError
	}
	if name, ok := unknownName(err); ok {
		return CodeUnknownField, fmt.Sprintf("unknown field %q", Shorten(name))
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		// Its Type may be only one of several that the method would take.
		switch kind, spelling, _ := strings.Cut(mismatch.Value, " "); {
		case valueNames[kind] == "":
			return CodeType, notValid
		case spelling != "":
			return CodeType, "the " + kind + " does not fit"
		default:
			return CodeType, valueNames[kind] + " is not allowed here"
		}
	}
	if mismatch, ok := errors.AsType[*lex.KindError](err); ok {
		return CodeType, "expected " + mismatch.Want + ", found " + tokenName(mismatch.Found)
	}
	if number, ok := errors.AsType[*lex.NumberError](err); ok && number.Cause == strconv.ErrRange {
		return CodeRange, outOfRange
	} else if ok {
		return CodeType, notAnInteger
	}
	if wraps[*time.ParseError](err) {
		return CodeInvalid, "the string is not a time in the expected layout"
	}
	// These tell of the method's own files and parsing, and not of the client's document.
	isPrivate := wraps[*fs.PathError](err) || wraps[*json.SyntaxError](err) || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
	if text := err.Error(); text != "" && !isPrivate && !speaksOfGo(text, f.Type) {
		return CodeInvalid, text
	}
	return CodeInvalid, notValid
}

// unknownName returns the name in encoding/json's error for an unknown field,
// which has no type of its own.
func unknownName(err error) (name string, ok bool) {
	for ; err != nil; err = errors.Unwrap(err) {
		if quoted, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
			name, err := strconv.Unquote(quoted)
			return name, err == nil
		}
	}
	return "", false
}

func wraps[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}

func tokenName(kind lex.Kind) string {
	names := map[lex.Kind]string{
		lex.Null: "null", lex.Bool: "a boolean", lex.Number: "a number", lex.String: "a string",
		lex.Key: "a key", lex.BeginObject: "an object", lex.BeginArray: "an array",
	}
	return cmp.Or(names[kind], "no more values")
}

// goSyntax is compiled on first use, to spare programs that never need it.
var goSyntax = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(strings.Join([]string{
		`(^|: )[a-z][a-z0-9/]*: `, // a package's prefix: "math/big: "
		`\b[A-Z]\w*\(`,            // a call: "ParseAddr("
		`\b[a-z]\w*\.[A-Z]`,       // an exported name: "strconv.Atoi"
		`\bmain\.\w|\*\w+\.\w`,    // an unexported one, where it differs from a host or file name
		`\[\d*\][\w*]|\bmap\[|\b(interface|struct) ?\{`,
		`\b(u?int(8|16|32|64)|uintptr|float(32|64))\b`,
		`\b(Go|nil|(Unmarshal|Decode)(JSON|Text)\w*)\b`,
	}, "|"))
})

// speaksOfGo reports whether the error text of a method of t seems to name Go's
// types or packages. The name of an unexported t is an ordinary word.
func speaksOfGo(text string, t reflect.Type) bool {
	if goSyntax().MatchString(text) {
		return true
	}
	qualified, _, _ := strings.Cut(t.String(), "[") // without type arguments
	pkg, name, isNamed := strings.Cut(qualified, ".")
	words := strings.FieldsFunc(text, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	// An initialism, such as IP or UUID, is also the thing's name outside Go.
	isGoName := name != strings.ToLower(name) && name != strings.ToUpper(name)
	return isNamed && (strings.Contains(text, pkg+".") || isGoName && slices.Contains(words, name))
}
