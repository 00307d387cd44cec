package partial

import (
	"bytes"
	"iter"
	"strconv"
	"unicode/utf8"
	"unsafe"

	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/scan"
)

// The functions in this file find their way in text that a Checker has accepted,
// and so check nothing.

// openBrackets appends the offsets of the brackets that are still open at the end of
// text. There are depth of them.
//
// Passing over a whole container is much quicker than visiting its brackets, but is
// wasted on one that does not end. So each try is short, and the waste has a budget.
func openBrackets(open []int, text []byte, depth int) []int {
	if depth == 0 {
		return open
	}
	root := scan.Space(text, 0)
	open = append(open, root)
	if depth == 1 {
		return open
	}
	wasted, nextRun := 0, 0
	for i := root + 1; ; {
		bracket := nextBracket(text, i)
		if bracket < 0 {
			return open
		}
		i = bracket + 1
		if !scan.IsOpener(text[bracket]) {
			open = open[:len(open)-1]
			continue
		}
		if wasted < i+4*longestTry {
			limit := min(i+longestTry, len(text))
			if closer, _ := scan.SkipToClose(text[:limit], i); closer >= 0 {
				i = closer + 1
				if i >= nextRun {
					i = skipRuns(text, i)
					nextRun = i + longestTry // its last try was in vain
				}
				continue
			}
			wasted += limit - i
			if limit == len(text) && len(open) == depth-1 {
				return append(open, bracket) // it is open, and no deeper one is
			}
		}
		open = append(open, bracket)
	}
}

// longestTry is how far a search goes that may be in vain.
const longestTry = 4 << 10

// skipRuns passes over short items from i on, several to a search, and stays in their container.
func skipRuns(text []byte, i int) int {
	const runLength = 8
	for i+longestTry < len(text) {
		end, stop := scan.SkipToComma(text[:i+longestTry], i, runLength)
		if stop != scan.AtComma {
			break
		}
		i = end + 1
	}
	return i
}

// nextBracket returns the offset of the first bracket from i on, or -1. One that
// follows another, as in "},{", is found without a search.
func nextBracket(text []byte, i int) int {
	i = scan.Space(text, i)
	if i < len(text) && text[i] == ',' {
		i = scan.Space(text, i+1)
	}
	if i < len(text) && scan.IsOpener(text[i]) {
		return i
	}
	bracket, _ := scan.SkipToBracket(text, i)
	return bracket
}

// An item is a member or an element that is not finished.
type item struct {
	start  int    // cutting the text here leaves out the item and the comma before it
	key    []byte // with its quotes; nil unless the item has a whole key
	keyEnd int
}

// itemAt returns the item whose value, or whose unfinished key, starts or is due at the offset i.
func itemAt(text []byte, i int) item {
	var it item
	i = scan.SpaceBefore(text, i)
	if text[i-1] == ':' {
		i = scan.SpaceBefore(text, i-1)
	}
	if text[i-1] == '"' {
		keyStart := openingQuote(text, i-1)
		it.key, it.keyEnd = text[keyStart:i], i
		i = scan.SpaceBefore(text, keyStart)
	}
	if text[i-1] == ',' {
		i--
	}
	it.start = i
	return it
}

// isKeyAt reports whether the string at i is a key of the container that opens at the given offset.
func isKeyAt(text []byte, container, i int) bool {
	return text[container] == '{' && text[scan.SpaceBefore(text, i)-1] != ':'
}

// openingQuote returns the start of the string whose closing quote is at i. Every quote
// inside it follows a backslash, and the opening one does not.
func openingQuote(text []byte, i int) int {
	for i--; text[i] != '"' || text[i-1] == '\\'; {
		i--
	}
	return i
}

// tokenStart returns the start of the number or literal that text ends in, or else its length.
func tokenStart(text []byte) int {
	return bytes.LastIndexAny(text, " \t\r\n\",:[{") + 1
}

// WholeRunes returns text without the first bytes of a character at its end.
func WholeRunes(text []byte) []byte {
	for i := len(text) - 1; i >= 0 && i > len(text)-utf8.UTFMax; i-- {
		if utf8.RuneStart(text[i]) && !utf8.FullRune(text[i:]) {
			return text[:i]
		}
	}
	return text
}

// wholeEscapes returns the length of a text that ends inside a string, without an
// unfinished escape and without the first half of a surrogate pair.
func wholeEscapes(text []byte, state scan.State) int {
	if state != scan.InString {
		text = text[:bytes.LastIndexByte(text, '\\')]
	}
	last := len(text) - len(`\ud83d`)
	if last < 0 || text[last] != '\\' || text[last+1] != 'u' {
		return len(text)
	}
	backslashesBefore := last - len(bytes.TrimRight(text[:last], `\`))
	unit, _ := strconv.ParseUint(string(text[last+2:]), 16, 16)
	if backslashesBefore%2 == 0 && 0xD800 <= unit && unit < 0xDC00 {
		return last
	}
	return len(text)
}

// members yields the key, with its quotes, and the offset of the value for each member
// of an object that lacks only its closing brace.
func members(object []byte) iter.Seq2[[]byte, int] {
	return func(yield func([]byte, int) bool) {
		for i := scan.Space(object, 1); i < len(object); {
			keyEnd, _ := scan.String(object, i)
			value := scan.Space(object, scan.Space(object, keyEnd)+len(":"))
			if !yield(object[i:keyEnd], value) {
				return
			}
			comma, stop := scan.SkipToComma(object, value, 1)
			if stop != scan.AtComma {
				return
			}
			i = scan.Space(object, comma+1)
		}
	}
}

// nameOf returns the text of a string. It may share the string's memory, so it must not be kept.
func nameOf(quoted []byte) string {
	text := quoted[1 : len(quoted)-1]
	if _, verbatim := scan.Text(quoted, 0); !verbatim {
		text = quote.AppendUnquoted(nil, text)
	}
	return unsafe.String(unsafe.SliceData(text), len(text))
}
