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

// openBrackets appends the offsets of the brackets that are still open at the end of text.
//
// Passing over a whole container is much quicker than visiting its brackets, but is
// wasted on one that does not end. So each try is short, and the waste has a budget.
func openBrackets(open []int, text []byte) []int {
	const longestTry = 16 << 10
	wasted := 0
	for i := 0; ; {
		bracket, _ := scan.SkipToBracket(text, i)
		if bracket < 0 {
			return open
		}
		i = bracket + 1
		if !scan.IsOpener(text[bracket]) {
			open = open[:len(open)-1]
			continue
		}
		if len(open) > 0 && wasted < i+4*longestTry { // the root is known to be open
			limit := min(i+longestTry, len(text))
			if closer, _ := scan.SkipToClose(text[:limit], i); closer >= 0 {
				i = closer + 1
				continue
			}
			wasted += limit - i
		}
		open = append(open, bracket)
	}
}

// nothingPending stands for the offset of the last item if the text ends after a whole one.
const nothingPending = -1

// An item is a member or an element that is not finished.
type item struct {
	start  int    // cutting the text here leaves out the item and the comma before it
	key    []byte // with its quotes; nil unless the item has a whole key
	keyEnd int
}

// itemAt returns the item whose value, or whose unfinished key, starts or is due at the offset i.
func itemAt(text []byte, i int) item {
	if i == nothingPending {
		return item{start: len(text)}
	}
	var it item
	i = scan.SpaceBefore(text, i)
	if text[i-1] == ':' {
		i = scan.SpaceBefore(text, i-1)
	}
	if text[i-1] == '"' {
		keyStart := lastBareQuote(text[:i-1])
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

// lastBareQuote returns the offset of the opening quote of the string that text ends in.
// Every later quote follows a backslash, and that one does not.
func lastBareQuote(text []byte) int {
	// The search runs forwards within blocks of growing size, since only IndexByte is vectorised.
	for size := 32; ; size *= 2 {
		from, found := max(len(text)-size, 0), -1
		for i := from; ; i++ {
			next := bytes.IndexByte(text[i:], '"')
			if next < 0 {
				break
			}
			i += next
			if i == 0 || text[i-1] != '\\' {
				found = i
			}
		}
		if found >= 0 || from == 0 {
			return found
		}
		text = text[:from]
	}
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
