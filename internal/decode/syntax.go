package decode

import "github.com/saker-go/json/internal/scan"

// Where a comma or colon is missing, these functions do not stop. They say that
// the next item stands at the end of the input, where decoding it fails. That is
// how json/v2 gets there too: for "[1 2]" it has appended a second element, and
// for `{"P" 1}` allocated a pointer, before it finds the mistake.

// open enters the array or object at i. It returns the offset of the first item
// and true, or what the decoding of an empty or too deep value returns and false.
func (d *decoder) open(i int, closer byte) (int, bool) {
	if d.depth == 0 {
		return stop, false
	}
	if i = scan.Space(d.data, i+1); peek(d.data, i) == closer {
		return i + 1, false
	}
	d.depth--
	return i, true
}

// next follows an item that ended at i. It returns the offset of the next item
// and true, or what the decoding of the whole array or object returns and false.
func (d *decoder) next(i int, closer byte) (int, bool) {
	if i < 0 {
		return stop, false
	}
	data := d.data
	switch i = scan.Space(data, i); peek(data, i) {
	case ',':
		return scan.Space(data, i+1), true
	case closer:
		d.depth++
		return i + 1, false
	}
	return len(data), true
}

// colon returns the offset of the value that follows a key that ended at i.
func colon(data []byte, i int) int {
	if i < 0 {
		return stop
	}
	if i = scan.Space(data, i); peek(data, i) != ':' {
		return len(data)
	}
	return scan.Space(data, i+1)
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
	end := d.pass(i)
	if end < 0 && !isOpener(peek(d.data, i)) {
		return d.broken(i)
	}
	return end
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
func isOpener(c byte) bool            { return c|0x20 == '{' } // '[' differs from it in that bit
func startsNumber(c byte) bool        { return c == '-' || c-'0' <= 9 }
