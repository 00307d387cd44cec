package explain

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/lex"
	"github.com/saker-go/json/internal/stdjson"
)

func TestSyntaxErrors(t *testing.T) {
	for _, c := range []struct {
		name, text   string
		line, column int64 // from zero
		pointer      string
		message      string // a part of it
		remedy       Remedy
	}{
		{"empty", " ", 0, 1, "", "the input is empty", NoRemedy},
		{"truncated", `{"a":[1,`, 0, 8, "/a", "truncated", NoRemedy},
		{"line comment", "{\n// note\n}", 1, 0, "", "a comment", AllowComment},
		{"block comment", "[/* note */]", 0, 1, "", "a comment", AllowBlockComment},
		{"trailing comma", `{"é":[1,]}`, 0, 8, "/é", "trailing comma", AllowTrailingComma},
		{"single quotes", `['a']`, 0, 1, "", "single quotes", NoRemedy},
		{"curly quotes", `[“a”]`, 0, 1, "", "curly quotes", NoRemedy},
		{"Python's literal", `[True]`, 0, 1, "", "the only literals", NoRemedy},
		{"two documents", "1\r\n2", 1, 0, "", "several documents", ReadSequence},
		{"HTML", "<html>", 0, 0, "", "HTML", NoRemedy},
		{"gzip", "\x1F\x8B\x08", 0, 0, "", "gzip", NoRemedy},
		{"UTF-16", "\xFF\xFE1\x00", 0, 0, "", "UTF-16", NoRemedy},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := Document(lex.Position{}, []byte(c.text), stdjson.SyntaxError([]byte(c.text)))
			if p.Code != CodeSyntax || p.Line != c.line || p.Column != c.column || p.Pointer != c.pointer ||
				!strings.Contains(p.Message, c.message) || p.Remedy != c.remedy {
				t.Errorf("got %#v", p)
			}
		})
	}
}

func TestLinesThatAreNotJSONLines(t *testing.T) {
	for line, want := range map[string]Remedy{
		`{"a":`: ReadWholeDocument, `]`: ReadWholeDocument, `"a": 1`: ReadWholeDocument, `{},`: ReadArray, `{} {}`: ReadSequenceInLine, "{}\r{}": NoRemedy,
	} {
		p := Line(lex.Position{Line: 7}, []byte(line), stdjson.SyntaxError([]byte(line)))
		if p.Remedy != want || p.Line != 7 {
			t.Errorf("%q: got %#v", line, p)
		}
	}
}

func TestUndecided(t *testing.T) {
	for rest, want := range map[string]bool{"/": true, "//": false, "Tru": true, "True": false, "\xE2\x80": true, "“": false, "x": false} {
		if got := Undecided([]byte(rest)); got != want {
			t.Errorf("%q: got %v", rest, got)
		}
	}
}

func TestOtherHidesDetailsFromClients(t *testing.T) {
	for _, c := range []struct {
		name string
		err  error
		code Code
	}{
		{"a file", &fs.PathError{Op: "read", Path: "/secret", Err: io.ErrClosedPipe}, CodeRead},
		{"a long body", fmt.Errorf("/secret: %w", &http.MaxBytesError{Limit: 1}), CodeTooLong},
		{"an early end", io.ErrUnexpectedEOF, CodeSyntax},
	} {
		if p := Other(c.err); p.Code != c.code || p.ForClient == "" || strings.Contains(p.ForClient, "secret") || !errors.Is(p, c.err) {
			t.Errorf("%s: got %#v", c.name, p)
		}
	}
}

func TestMessagesForClients(t *testing.T) {
	method := func(err error) fault.Decoding {
		return fault.Decoding{Kind: fault.JSONMethod, Type: reflect.TypeFor[time.Month](), Cause: err}
	}
	for _, c := range []struct {
		name    string
		fault   fault.Decoding
		found   byte
		code    Code
		message string
	}{
		{"wrong kind", fault.Decoding{Kind: fault.Mismatch, Want: fault.Array}, '"', CodeType, "expected an array, found a string"},
		{"negative for unsigned", fault.Decoding{Kind: fault.BadNumber, Want: fault.Integer, Type: reflect.TypeFor[uint8](), Text: "-1"}, '-',
			CodeRange, "expected an integer from 0 to 255"},
		{"fraction", fault.Decoding{Kind: fault.BadNumber, Want: fault.Integer, Text: "1.5"}, '1', CodeType, notAnInteger},
		{"string option", fault.Decoding{Kind: fault.BadQuoted, Type: reflect.TypeFor[*bool]()}, '"', CodeType, "expected a string that holds true or false"},
		{"swapped letters", fault.Decoding{Kind: fault.UnknownName, Text: "Wdith", Names: []string{"height", "width"}}, '"',
			CodeUnknownField, `unknown field "Wdith" (did you mean "width"?)`},
		{"nothing alike", fault.Decoding{Kind: fault.UnknownName, Text: "x", Names: []string{"y", "name"}}, '"', CodeUnknownField, `unknown field "x"`},
		{"the program's mistake", fault.Decoding{Kind: fault.BadDeclaration}, '{', CodeInternal, internalError},
		{"a method's plain words", method(errors.New("no such month")), '1', CodeInvalid, "no such month"},
		{"a method names its type", method(errors.New("bad Month")), '1', CodeInvalid, notValid},
		{"a method names a function", method(errors.New("strconv.Atoi failed")), '1', CodeInvalid, notValid},
	} {
		if code, message := forClient(&c.fault, c.found, false); code != c.code || message != c.message {
			t.Errorf("%s: got %s, %q", c.name, code, message)
		}
	}
}

func TestQuotedInputStaysShortAndOnOneLine(t *testing.T) {
	for name, c := range map[string]struct{ got, want string }{
		"control characters": {oneLine("a\nb\x1b"), `a\nb\x1b`},
		"long message":       {oneLine(strings.Repeat("a", 500)), strings.Repeat("a", 400) + "…"},
		"cut in a character": {Shorten("a" + strings.Repeat("é", 100)), "a" + strings.Repeat("é", 59) + "…"},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %q", name, c.got)
		}
	}
}
