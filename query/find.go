package query

import (
	"encoding/binary"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/simd"
)

// This file has the searches that reads and edits of bytes are made of. The text may be
// malformed, so each checks its bounds, and reports the outcome malformed or a negative
// position where it cannot go on.

// toCloser, added to either opening bracket, gives its closing one.
const toCloser = '}' - '{'

// An item locates a member of an object or an element of an array. With the outcome
// missing, start is the position of the container's closing bracket.
type item struct {
	start int // the position of a member's key, or of an element
	value int // the position of the value; less than len(data)
}

// find takes step s into the value at data[i].
func (s pathStep) find(data []byte, i int) (item, outcome) {
	switch {
	case !s.isSingle():
		return item{}, badStep
	case i >= len(data):
		return item{}, malformed
	case data[i] == '{' && s.isKey():
		return findMember(data, i+1, s.key)
	case data[i] == '[' && s.index >= 0:
		return findElement(data, i+1, s.index)
	case data[i] == '[' && s.index == endIndex:
		return findClose(data, i+1, ']')
	}
	return item{}, whyNotEntered(data, i)
}

// whyNotEntered returns the outcome of a step that does not fit the value at data[i].
func whyNotEntered(data []byte, i int) outcome {
	if scan.IsOpener(data[i]) || scan.Value(data, i, 0) >= 0 {
		return wrongKind
	}
	return malformed
}

// closedAt returns the result of a search that stopped at pos without finding its item:
// missing if the expected closing bracket is there, and otherwise malformed.
func closedAt(data []byte, pos int, closer byte) (item, outcome) {
	if uint(pos) < uint(len(data)) && data[pos] == closer {
		return item{start: pos}, missing
	}
	return item{}, malformed
}

// findClose passes over the rest of a container.
func findClose(data []byte, i int, closer byte) (item, outcome) {
	pos, _ := scan.SkipToClose(data, i)
	return closedAt(data, pos, closer)
}

// afterColon returns the position of the value whose key ends at i, or a
// negative number if no colon comes next or nothing after it.
func afterColon(data []byte, i int) int {
	i = scan.Space(data, i)
	if uint(i) >= uint(len(data)) || data[i] != ':' {
		return -1
	}
	i++
	if i < len(data) && data[i] == ' ' {
		i++ // the usual amount of space, if there is any
	}
	i = scan.Space(data, i)
	if i == len(data) {
		return -1
	}
	return i
}

// findElement skips n elements, and returns the next. i is at or before the start of the
// first to be skipped. If n > 0, it may also be at that element's end.
func findElement(data []byte, i, n int) (item, outcome) {
	if n > 0 {
		pos, stop := scan.SkipToComma(data, i, n)
		if stop != scan.AtComma {
			return closedAt(data, pos, ']')
		}
		i = pos + 1
	}
	i = scan.Space(data, i)
	if i == len(data) || n == 0 && data[i] == ']' {
		return closedAt(data, i, ']')
	}
	return item{i, i}, found
}

// findMember finds the next member with the given key. The position i is just
// inside the object, or at the end of one of its values.
func findMember(data []byte, i int, key string) (item, outcome) {
	if !isLiteral(key) {
		return findMemberByDecoding(data, i, validKey(key))
	}
	for {
		start, stop := scan.SkipToKey(data, i, key)
		switch stop {
		case scan.AtKey:
			i = start + len(key) + len(`""`)
		case scan.AtEscape:
			i, _ = scan.String(data, start)
			if i < 0 {
				return item{}, malformed
			}
		default:
			return closedAt(data, start, '}')
		}
		if value := afterColon(data, i); value >= 0 && (stop == scan.AtKey || unescapesTo(data[start+1:i-1], key)) {
			return item{start, value}, found
		}
	}
}

// unescapesTo reports whether the inside of a string means key.
func unescapesTo(body []byte, key string) bool {
	var buf [scan.MaxSoughtKey]byte
	return len(body) <= len(`\u0000`)*len(key) && string(quote.AppendUnquoted(buf[:0], body)) == key
}

// isLiteral reports whether scan.SkipToKey can look for key. That needs a key which is short
// enough, and which a string without escapes equals only if it has the same bytes.
func isLiteral(key string) bool {
	if key == "" || len(key) > scan.MaxSoughtKey {
		return false
	}
	// Invalid UTF-8, on either side, means U+FFFD.
	return isPlain(key) || !strings.ContainsAny(key, `"\`) && !strings.ContainsRune(key, utf8.RuneError)
}

// isPlain reports whether key, which must not be empty, is ASCII without quotes or
// backslashes. It tests eight bytes at a time, with loads that may overlap.
func isPlain(key string) bool {
	marks := func(w uint64) uint64 { return w | simd.Equal(w, '"') | simd.Equal(w, '\\') }
	var last, seen uint64
	switch b, n := unsafe.Slice(unsafe.StringData(key), len(key)), len(key); { // b is only read
	case n >= 8:
		last = binary.LittleEndian.Uint64(b[n-8:])
		for ; len(b) > 8; b = b[8:] {
			seen |= marks(binary.LittleEndian.Uint64(b))
		}
	case n >= 4:
		last = uint64(binary.LittleEndian.Uint32(b)) | uint64(binary.LittleEndian.Uint32(b[n-4:]))<<32
	default:
		last = uint64(b[0]) | uint64(b[n/2])<<8 | uint64(b[n-1])<<16
	}
	return (seen|marks(last))&simd.Marks == 0
}

// findMemberByDecoding is findMember for any key. It unescapes each key in turn.
func findMemberByDecoding(data []byte, i int, key string) (item, outcome) {
	for {
		it, name, o := nextMember(data, i)
		if o != found || name == key {
			return it, o
		}
		i = skipValue(data, it.value)
		if i < 0 {
			return item{}, malformed
		}
	}
}

// nextElement returns the item after position i, which is right after the opening bracket or
// at the end of one of the container's values.
func nextElement(data []byte, i int, closer byte) (item, outcome) {
	first := scan.IsOpener(data[i-1])
	i = scan.Space(data, i)
	switch {
	case i == len(data) || data[i] == closer:
		return closedAt(data, i, closer)
	case first:
		return item{i, i}, found
	case data[i] == ',':
		i = scan.Space(data, i+1)
		if i < len(data) {
			return item{i, i}, found
		}
	}
	return item{}, malformed
}

// nextMember is like nextElement for an object, and also returns the unescaped key. That may
// share data's memory.
func nextMember(data []byte, i int) (it item, key string, o outcome) {
	if i+1 < len(data) && data[i] == ',' && data[i+1] == '"' && !scan.IsOpener(data[i-1]) {
		it.start = i + 1 // the usual case in compact text
	} else {
		it, o = nextElement(data, i, '}')
		if o != found {
			return it, "", o
		}
		if data[it.start] != '"' {
			return item{}, "", malformed
		}
	}
	end, flags := scan.String(data, it.start)
	if end < 0 {
		return item{}, "", malformed
	}
	it.value = afterColon(data, end)
	if it.value < 0 {
		return item{}, "", malformed
	}
	body := data[it.start+1 : end-1]
	if flags != 0 && !isVerbatim(body, flags) {
		body = unquote(body)
	}
	return it, asString(body), found
}

// nextItem calls nextMember if opener is '{', and otherwise nextElement.
func nextItem(data []byte, i int, opener byte) (it item, key string, o outcome) {
	if opener == '{' {
		return nextMember(data, i)
	}
	it, o = nextElement(data, i, ']')
	return it, "", o
}

// skipValue returns the end of the value at data[i], which is inside a
// container, or a negative number. It does not validate objects and arrays.
func skipValue(data []byte, i int) int {
	if !scan.IsOpener(data[i]) {
		return scan.Value(data, i, 0)
	}
	// Starting outside the value keeps all of it on the kernel's fastest path.
	pos, stop := scan.SkipToComma(data, i, 1)
	if stop != scan.AtComma && stop != scan.AtClose {
		return -1
	}
	if end := scan.SpaceBefore(data, pos); data[end-1] == data[i]+toCloser {
		return end
	}
	return -1
}

const byteOrderMark = "\uFEFF"

// rootStart returns the position of a document's value, which may follow a byte
// order mark (RFC 8259, section 8.1).
func rootStart(data []byte) int {
	if len(data) >= len(byteOrderMark) && string(data[:len(byteOrderMark)]) == byteOrderMark {
		return scan.Space(data, len(byteOrderMark))
	}
	return scan.Space(data, 0)
}

// checkValue validates the value at data[i], and returns its end or a negative number. The
// value is depth levels down, in a container whose closing bracket is closer. A comma or
// that bracket must follow, or else a number that has been cut short would pass.
func checkValue(data []byte, i, depth int, closer byte) (end int, flags scan.StringFlags) {
	if i < len(data) && data[i] == '"' {
		end, flags = scan.String(data, i)
	} else {
		end = scan.Value(data, i, max(scan.MaxDepth-depth, 0))
	}
	if end < 0 {
		return -1, 0
	}
	i = scan.Space(data, end)
	if i == len(data) && depth == 0 ||
		i < len(data) && depth > 0 && (data[i] == ',' || data[i] == closer) {
		return end, flags
	}
	return -1, 0
}

// isVerbatim reports whether the bytes between a string's quotes need no unescaping or repair.
func isVerbatim(body []byte, flags scan.StringFlags) bool {
	return flags == 0 || flags == scan.NonASCII && scan.ValidUTF8(body)
}

func unquote(body []byte) []byte {
	return quote.AppendUnquoted(make([]byte, 0, len(body)), body)
}

// asString returns b as a string without copying it. The bytes must not change
// while the string is in use.
func asString(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
