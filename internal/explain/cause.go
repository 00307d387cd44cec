package explain

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/saker-go/json/internal/lex"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/stdjson"
)

const (
	notUTF8       = "the text is not UTF-8 (save it as UTF-8)"
	unmarkedUTF16 = "NUL byte: the text is not UTF-8, and may be UTF-16 without a byte order mark (save it as UTF-8)"

	comment          = "a comment is not allowed in JSON"
	trailingComma    = "a trailing comma is not allowed in JSON"
	severalDocuments = "several documents where one was expected"
)

// remedies has those of the causes that likelyCause gives.
var remedies = map[string]Remedy{comment: AllowComment, trailingComma: AllowTrailingComma, severalDocuments: ReadSequence}

// advice words the causes that the scanner recognises.
var advice = map[string]string{
	"comment":                     comment,
	"trailing comma":              trailingComma,
	"single quotes":               "single quotes are not allowed in JSON (use double quotes)",
	"NaN or Infinity":             "NaN and Infinity are not JSON numbers (use null or a string)",
	"unquoted key":                "unquoted key (put it in double quotes)",
	"missing comma":               "missing comma before this",
	"invalid escape":              `invalid escape in a string (a backslash is written \\)`,
	"unescaped control character": `unescaped control character in a string (a tab is written \t)`,
	"byte order mark":             "unexpected byte order mark",
}

// likelyCause returns a message for a fault that looks like a common mistake,
// or "". rest is the input from the fault on.
func likelyCause(fault scan.Fault, rest []byte) string {
	starts := func(s string) bool { return bytes.HasPrefix(rest, []byte(s)) }
	betweenTokens := fault.State <= scan.AfterValue
	wantsValue := fault.State <= scan.NextElement && fault.State != scan.FirstKey
	r, size := utf8.DecodeRune(rest)
	switch {
	case starts("\xFF\xFE") || starts("\xFE\xFF"):
		return "the text is UTF-16, not UTF-8 (save it as UTF-8)"
	case alternatesWithZeros(rest):
		return unmarkedUTF16
	case starts("\x00\x00"), starts("\x00") && fault.State != scan.InString:
		return "NUL byte: the input is damaged, as by a crash while writing, or is binary data"
	case fault.State == scan.BeforeValue && compression(rest) != "":
		return compression(rest)
	case r == utf8.RuneError && size == 1 && utf8.FullRune(rest):
		return notUTF8
	case fault.State == scan.InString && (r == '\n' || r == '\r'):
		return `line break in a string (close the string, or write \n)`
	case betweenTokens && strings.ContainsRune("“”‘’", r):
		return "curly quotes are not allowed in JSON (use straight double quotes)"
	case betweenTokens && r == '\u00A0':
		return "a no-break space is not white space in JSON"
	case betweenTokens && r == '\uFEFF':
		return advice["byte order mark"]
	case fault.State == scan.BeforeValue && r == '<':
		return "the input looks like HTML or XML, not JSON"
	case betweenTokens && r == '`':
		return "a backquote or Markdown code fence is not JSON (remove it)"
	case betweenTokens && slices.ContainsFunc(foreignLiterals, starts):
		return "the only literals in JSON are true, false and null, in lower case"
	case wantsValue && (r == '.' || r == '+' && !starts("+Inf")):
		return "a number must start with a digit or a minus sign"
	case (fault.State == scan.AfterElement || fault.State == scan.AfterMember) && '0' <= r && r <= '9':
		return "a number has a leading zero, or a comma is missing before this"
	case fault.State == scan.AfterValue && lex.ValueKind(fault.Byte) != lex.Invalid:
		return severalDocuments
	case fault.State == scan.InLiteral && starts("an"): // nan, as C and Python print it
		return advice["NaN or Infinity"]
	case starts("/*"):
		return comment
	}
	cause := advice[fault.Cause(rest)]
	if cause == "" && size > 1 { // the standard message shows only its first byte
		return fmt.Sprintf("invalid character %q", r)
	}
	return cause
}

// alternatesWithZeros reports whether text starts as ASCII does in UTF-16.
func alternatesWithZeros(text []byte) bool {
	return len(text) >= 3 && text[0] == 0 && text[1] != 0 && text[2] == 0
}

// compressors has the bytes that each format starts with.
var compressors = map[string]string{
	"\x1F\x8B": "gzip", "\x28\xB5\x2F\xFD": "zstd", "\xFD7zXZ": "xz", "BZh9": "bzip2", "PK\x03\x04": "zip", "\x04\x22\x4D\x18": "lz4",
}

// compression returns a message for input that starts as compressed data does, or "".
func compression(input []byte) string {
	for signature, name := range compressors {
		if bytes.HasPrefix(input, []byte(signature)) {
			return "the input is compressed with " + name
		}
	}
	return ""
}

// NotText describes an input whose start shows that no line of it can be read,
// and returns nil for any other.
func NotText(start []byte) *Problem {
	message := compression(start)
	if len(start) >= 4 && (alternatesWithZeros(start) && start[3] != 0 || start[0] != 0 && alternatesWithZeros(start[1:])) {
		message = unmarkedUTF16
	}
	if message == "" {
		return nil
	}
	return &Problem{Code: CodeSyntax, Placed: true, Message: message, Err: stdjson.SyntaxError(start)}
}

// foreignLiterals are what other languages print for true, false and null.
var foreignLiterals = []string{"True", "False", "None", "TRUE", "FALSE", "NULL", "Null", "undefined"}

// telltales are the texts of more than one character that a cause is known by.
var telltales = slices.Concat([]string{"NaN", "an", "Inf", "+Inf", "//", "/*", "\xFF\xFE", "\xFE\xFF"}, foreignLiterals, slices.Collect(maps.Keys(compressors)))

// Undecided reports whether rest, the input from a fault on, ends too soon to
// tell its cause.
func Undecided(rest []byte) bool {
	return !utf8.FullRune(rest) || rest[0] == 0 && len(rest) < 3 || slices.ContainsFunc(telltales, func(text string) bool {
		return len(rest) < len(text) && text[:len(rest)] == string(rest)
	})
}

// lineCause returns a message for a fault in a line that suggests a text other
// than JSON Lines, or "".
func lineCause(line []byte, fault scan.Fault) (string, Remedy) {
	const spread = "spread over several lines"
	before, isValue := line[:fault.Offset], lex.ValueKind(fault.Byte) != lex.Invalid
	switch {
	case fault.Truncated:
		return "unexpected end of the line: the value is truncated, or " + spread, ReadWholeDocument
	case fault.State == scan.BeforeValue && (fault.Byte == ']' || fault.Byte == '}'), fault.State == scan.AfterValue && fault.Byte == ':':
		return "this looks like part of a value that is " + spread, ReadWholeDocument
	case fault.State != scan.AfterValue:
	case fault.Byte == ',':
		return "a trailing comma is not allowed after a line's value", ReadArray
	case isValue && bytes.HasSuffix(before, []byte{'\r'}):
		return "lines end in a lone carriage return (save the text with LF or CRLF)", NoRemedy
	case isValue:
		return "several documents on one line", ReadSequenceInLine
	}
	return "", NoRemedy
}

// nearest returns the name that key is most likely a misspelling of, or "".
func nearest(key string, names []string) (best string) {
	const longest = 128
	if len(key) > longest {
		return ""
	}
	typed := []rune(strings.ToLower(key))
	least := max(1, len(typed)/3) + 1
	for _, name := range names {
		meant := []rune(strings.ToLower(name))
		if d := distance(typed, meant); d < least && d < max(len(typed), len(meant)) {
			best, least = name, d
		}
	}
	return best
}

// distance counts the insertions, deletions, replacements and swaps of
// neighbours that turn a into b.
func distance(a, b []rune) int {
	older, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, previous, row = previous, row, older
		row[0] = i + 1
		for j := range b {
			replace := previous[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, previous[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
