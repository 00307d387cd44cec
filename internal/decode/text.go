package decode

import (
	"math/bits"
	"unsafe"

	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/simd"
)

const (
	// shortText is the length below which a string is scanned without a kernel.
	shortText = 32
	// copyStep is how much of a short string is copied at a time.
	copyStep = shortText / 2
	// maxOnePassText is the length from which two kernels unescape a string faster than one pass in Go.
	maxOnePassText = 64
)

// notPlain sets the top bit of each byte of w that is a quote, a backslash, a control
// character or not ASCII. Only the lowest mark is reliable: those above it may be
// false.
func notPlain(w uint64) uint64 {
	const ones = simd.Ones
	return (w | (w ^ ones*2 - ones*'!') | (w ^ ones*'\\' - ones)) & simd.Marks
}

// plainLength returns the number of plain ASCII bytes at from, up to shortText.
// From must be one past an offset below the limit of a paddedInput.
func plainLength(from unsafe.Pointer) (n int) {
	for ; n < shortText; n += 8 {
		if marks := notPlain(simd.Load(unsafe.Add(from, n))); marks != 0 {
			return n + bits.TrailingZeros64(marks)>>3
		}
	}
	return n
}

// copyShortText copies n bytes, up to shortText, in whole steps. So both sides must have roomFor(n) bytes.
func copyShortText(to, from unsafe.Pointer, n int) {
	*(*[copyStep]byte)(to) = *(*[copyStep]byte)(from)
	if n > copyStep {
		*(*[copyStep]byte)(unsafe.Add(to, copyStep)) = *(*[copyStep]byte)(unsafe.Add(from, copyStep))
	}
}

func roomFor(n int) int { return (n + copyStep - 1) &^ (copyStep - 1) }

// text stores the string whose opening quote is at i, in memory that the caller
// may keep, and returns its end. If it returns stop, it has stored nothing.
func (d *decoder) text(p *string, i int) int { return d.string(nil, unsafe.Pointer(p), i) }

// string decodes into a string. It needs t only if the value is something else.
func (d *decoder) string(t *plan.DecodePlan, at unsafe.Pointer, i int) int {
	p := (*string)(at)
	if uint(i) >= d.Limit || byteAt(d.Input, i) != '"' {
		if peek(d.data, i) != '"' {
			return d.other(t, at, i)
		}
		return d.generalText(p, i, 0)
	}
	from := unsafe.Add(d.Input, i+1)
	n := plainLength(from)
	if c := byteAt(from, n); c != '"' {
		if c == '\\' {
			return d.generalText(p, i, n)
		}
		return d.otherText(p, i, n)
	}
	switch {
	case n == 0:
		*p = ""
		return i + len(`""`)
	case !d.sharesText:
		*p = d.keepInput(i+1, i+1+n)
		return i + n + len(`""`)
	}
	if room := roomFor(n); d.block.Used+uintptr(room) > d.block.Size {
		d.newBlock(room, i+room)
	}
	to := unsafe.Add(d.block.Base, d.block.Used)
	copyShortText(to, from, n)
	d.block.Used += uintptr(n)
	*p = stringAt(to, n)
	return i + n + len(`""`)
}

// otherText stores a string that is long, or has a byte that is not ASCII. The first plain
// bytes after its opening quote are known to be plain ASCII.
func (d *decoder) otherText(p *string, i, plain int) int {
	end, verbatim := endOfText(d.data, i, plain)
	if !verbatim {
		return d.storeUnescaped(p, i, end)
	}
	switch text := d.data[i+1 : end-1]; {
	case d.flags.Has(plan.AliasInput):
		*p = borrow(text)
	case len(text) > d.maxShared:
		*p = d.ownText(text)
	default:
		*p = d.keepString(text, end)
	}
	return end
}

// endOfText is scan.Text for a string whose first plain bytes are known to be plain ASCII.
func endOfText(data []byte, i, plain int) (end int, verbatim bool) {
	if plain < shortText {
		return scan.Text(data, i+plain)
	}
	end = i + 1 + plain
	if simd.Enabled() { // most such strings are URLs or IDs, which this cheaper kernel finishes
		end = simd.Plain(data[:min(len(data), i+simd.Window)], end)
		if peek(data, end) == '"' {
			return end + 1, true
		}
	}
	return scan.RestOfText(data, end)
}

// generalText is the slow path of text, for a string of any length and content. The
// first plain bytes after the opening quote are already known to be plain ASCII.
func (d *decoder) generalText(p *string, i, plain int) int {
	text, end := d.unquoteAfter(i, plain)
	switch {
	case end < 0:
	case d.flags.Has(plan.AliasInput) && d.isInInput(text, i):
		*p = borrow(text)
	default:
		*p = d.keepString(text, end)
	}
	return end
}

// isInInput reports whether text, which unquote has returned for the string at i, is
// a non-empty slice of the input and not of d.buffer.
func (d *decoder) isInInput(text []byte, i int) bool {
	return len(text) > 0 && &text[0] == &d.data[i+1]
}

// unquote returns the text of the string whose opening quote is at i, and the
// string's end or stop. The text is valid until the next string is read.
func (d *decoder) unquote(i int) ([]byte, int) {
	if uint(i) >= d.Limit {
		return d.unquoteAfter(i, 0)
	}
	from := unsafe.Add(d.Input, i+1)
	n := plainLength(from)
	if end := i + 1 + n; byteAt(from, n) == '"' {
		return d.data[i+1 : end : end], end + 1
	}
	return d.unquoteAfter(i, n)
}

// unquoteAfter is the slow path of unquote. The first plain bytes after the opening
// quote are already known to be plain ASCII.
func (d *decoder) unquoteAfter(i, plain int) (_ []byte, end int) {
	end = stop
	if peek(d.data, i+1+plain) == '\\' { // it needs a copy, so it is checked on the way
		d.buffer, end = quote.AppendString(d.buffer[:0], d.data[:min(i+maxOnePassText, len(d.data))], i)
	}
	if end < 0 {
		var verbatim bool
		end, verbatim = endOfText(d.data, i, plain)
		if verbatim {
			return d.data[i+1 : end-1 : end-1], end
		}
		return d.unescape(i, end)
	}
	if d.flags.Has(plan.RejectInvalidUTF8) && !d.checkText(i, end) {
		return nil, stop
	}
	return d.buffer, end
}

// unescape is unquote for the string data[i:end], which has escapes or invalid
// UTF-8, or is malformed if end is negative.
func (d *decoder) unescape(i, end int) ([]byte, int) {
	if end < 0 || !d.checkText(i, end) {
		return nil, stop
	}
	d.buffer = quote.AppendUnquoted(d.buffer[:0], d.data[i+1:end-1])
	d.grown = d.grown || cap(d.buffer) > maxKeptBytes
	return d.buffer, end
}

// storeUnescaped stores the result of unescape.
func (d *decoder) storeUnescaped(p *string, i, end int) int {
	text, end := d.unescape(i, end)
	if end >= 0 {
		*p = d.keepString(text, end)
	}
	return end
}

// keepInput returns data[i:end] as a string that the caller may keep.
func (d *decoder) keepInput(i, end int) string {
	if d.flags.Has(plan.AliasInput) && i < end {
		return borrow(d.data[i:end])
	}
	return d.keepString(d.data[i:end], end)
}

// keepString copies text, which was read from the input up to the offset at.
func (d *decoder) keepString(text []byte, at int) string {
	if uint(len(text)-1) >= uint(d.maxShared) {
		return d.ownText(text)
	}
	if d.block.Used+uintptr(len(text)) > d.block.Size {
		d.newBlock(len(text), at)
	}
	kept := d.block.Take(uintptr(len(text)), 1)
	copy(bytesAt(kept, uintptr(len(text))), text)
	return stringAt(kept, len(text))
}
