package decode

import (
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/simd"
)

// When a comma or colon is missing, these functions do not return stop. They return
// len(d.data) as the offset of the next item, and decoding that item fails. This
// reproduces the partial results of json/v2: before it finds the mistake, it has
// appended a second element for "[1 2]", and allocated a pointer for `{"P" 1}`.

// open enters the array or object whose opening bracket is at i. It returns:
//
//   - the offset of the first item, and true;
//   - the offset after the closing bracket, and false, if there are no items;
//   - stop and false, if the nesting is too deep.
func (d *decoder) open(i int, closer byte) (int, bool) {
	if d.depth == 0 {
		return stop, false
	}
	i++
	if uint(i) < d.Limit { // the usual spellings
		if byteAt(d.Input, i) == '\n' {
			i = d.indentation(i + 1)
		}
		if c := byteAt(d.Input, i); c > ' ' && c != closer {
			d.depth--
			return i, true
		}
	}
	i = scan.Space(d.data, i)
	if peek(d.data, i) == closer {
		return i + 1, false
	}
	d.depth--
	return i, true
}

// next reads the comma or closing bracket after an item that ended at i. It returns:
//
//   - the offset of the next item, and true;
//   - the offset after the closing bracket, and false;
//   - stop and false, if i is stop.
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

// read is pass for a value that json/v2 would read whole, and not token by token. The
// two ways give different errors for a malformed value; see stopInValue.
func (d *decoder) read(i int) int {
	end := d.pass(i)
	if end < 0 {
		return d.stopInValue(i)
	}
	return end
}

// skip is pass for a value that is discarded. json/v2 skips an array or object token
// by token, but reads a scalar whole.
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

// stopInValue returns stop for a malformed value at i that json/v2 would have read whole.
// It saves the offset, which syntaxError needs to reproduce json/v2's error.
func (d *decoder) stopInValue(i int) int {
	d.malformedValueAt = i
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
