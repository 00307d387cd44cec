package decode

import (
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/simd"
)

// Where a comma or colon is missing, these functions do not stop. They say that
// the next item stands at the end of the input, where decoding it fails. That is
// how json/v2 gets there too: for "[1 2]" it has appended a second element, and
// for `{"P" 1}` allocated a pointer, before it finds the mistake.

// open enters the array or object at i. It returns the offset of the first item
// and true. For an empty or too deep value it returns what decoding that returns, and false.
func (d *decoder) open(i int, closer byte) (int, bool) {
	if d.depth == 0 {
		return stop, false
	}
	i++
	if uint(i) < d.Limit && byteAt(d.Input, i) == '\n' {
		i = d.indentation(i + 1)
	}
	i = scan.Space(d.data, i)
	if peek(d.data, i) == closer {
		return i + 1, false
	}
	d.depth--
	return i, true
}

// next follows an item that ended at i, which may be stop. It returns the offset of
// the next item and true, or what the decoding of the whole array or object returns and false.
func (d *decoder) next(i int, closer byte) (int, bool) {
	if uint(i) < d.Limit { // the usual spellings
		input := d.Input
		switch byteAt(input, i) {
		case closer:
			d.depth++
			return i + 1, false
		case ',':
			item := i + 1
			if c := byteAt(input, item); c == '\n' || c == ' ' {
				item = d.indentation(item + 1)
			}
			if byteAt(input, item) > ' ' {
				return item, true
			}
		case '\n':
			if end := d.indentation(i + 1); byteAt(input, end) == closer {
				d.depth++
				return end + 1, false
			}
		}
	}
	return d.generalNext(i, closer)
}

// generalNext is next for any spelling.
func (d *decoder) generalNext(i int, closer byte) (int, bool) {
	if i < 0 {
		return stop, false
	}
	i = scan.Space(d.data, i)
	switch peek(d.data, i) {
	case ',':
		i = scan.Space(d.data, i+1)
		if c := d.data[i-1]; c == '\t' || c == ' ' {
			d.indent = simd.Ones * uint64(c)
		}
		return i, true
	case closer:
		d.depth++
		return i + 1, false
	}
	return len(d.data), true
}

// colon returns the offset of the value that follows a key that ended at i, which may be stop.
func (d *decoder) colon(i int) int {
	if uint(i) < d.Limit && byteAt(d.Input, i) == ':' {
		return scan.Space(d.data, d.blank(i+1))
	}
	if i < 0 {
		return stop
	}
	i = scan.Space(d.data, i)
	if peek(d.data, i) != ':' {
		return len(d.data)
	}
	return scan.Space(d.data, i+1)
}

// pass returns the end of the value at i, which is checked but not decoded.
func (d *decoder) pass(i int) int {
	if d.strict.skipChecks != 0 {
		return d.passStrictly(i)
	}
	return d.valueEnd(i)
}

// valueEnd is pass without the strict checks.
func (d *decoder) valueEnd(i int) int {
	if length := d.extents.Length(i); length > 0 {
		return i + length
	}
	return scan.Value(d.data, i, d.depth)
}

// read is pass for a value that json/v2 would read in one piece, and not token by token.
func (d *decoder) read(i int) int {
	end := d.pass(i)
	if end < 0 {
		return d.broken(i)
	}
	return end
}

// skip is pass for a value that nothing wants. json/v2 reads only a scalar in one piece.
func (d *decoder) skip(i int) int {
	if scan.IsOpener(peek(d.data, i)) {
		return d.pass(i)
	}
	if d.strict.skipChecks == 0 {
		if end := scan.Value(d.data, i, 0); end >= 0 {
			return end
		}
	}
	return d.read(i)
}

// broken stops decoding at a malformed value that was to be read in one piece.
func (d *decoder) broken(i int) int {
	d.brokenRead = i
	return stop
}

// peek returns data[i], or 0 outside data.
func peek(data []byte, i int) byte {
	if uint(i) < uint(len(data)) {
		return data[i]
	}
	return 0
}

func isNull(data []byte, i int) bool  { return len(data)-i >= 4 && string(data[i:i+4]) == "null" }
func isTrue(data []byte, i int) bool  { return len(data)-i >= 4 && string(data[i:i+4]) == "true" }
func isFalse(data []byte, i int) bool { return len(data)-i >= 5 && string(data[i:i+5]) == "false" }
func startsNumber(c byte) bool        { return c == '-' || c-'0' <= 9 }
