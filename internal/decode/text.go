package decode

import (
	"encoding/binary"
	"unsafe"

	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/simd"
)

// shortText is the length below which a string is scanned without a kernel.
const shortText = 32

// notPlain marks the quotes, backslashes, control and non-ASCII bytes of w, up to the first at least.
func notPlain(w uint64) uint64 {
	const ones = simd.Ones
	return (w | (w ^ ones*2 - ones*'!') | (w ^ ones*'\\' - ones)) & simd.Marks
}

// copyShortText copies the inside of a string while it scans it, and returns its
// length. It returns -1 unless the string is plain ASCII and ends within from.
func copyShortText(to, from *[shortText]byte) int {
	for n := 0; n <= shortText-8; n += 8 {
		word := binary.LittleEndian.Uint64(from[n:])
		binary.LittleEndian.PutUint64(to[n:], word)
		if marks := notPlain(word); marks != 0 {
			if n += simd.First(marks); from[n%shortText] == '"' {
				return n
			}
			break
		}
	}
	return -1
}

// text returns the string whose opening quote is at i, in memory that the caller may keep.
func (d *decoder) text(i int) (string, int) {
	if c := &d.chunk; c.Used+shortText <= c.Size && len(d.data)-i > shortText && !d.flags.Has(plan.AliasInput) {
		to := (*[shortText]byte)(unsafe.Add(c.Base, c.Used))
		if n := copyShortText(to, (*[shortText]byte)(d.data[i+1:])); n > 0 {
			c.Used += uintptr(n)
			return unsafe.String(&to[0], n), i + n + 2
		} else if n == 0 {
			return "", i + 2
		}
	}
	end, verbatim := scan.Text(d.data, i)
	if verbatim {
		return d.keepInput(i+1, end-1), end
	}
	text, end := d.unescape(i, end)
	return d.keepString(text, end), end
}

// unquote returns the text of the string whose opening quote is at i. It is
// valid until the next string is read.
func (d *decoder) unquote(i int) ([]byte, int) {
	end, verbatim := scan.Text(d.data, i)
	if verbatim {
		return d.data[i+1 : end-1 : end-1], end
	}
	return d.unescape(i, end)
}

// unescape is unquote for the string data[i:end], which has escapes or invalid
// UTF-8, or is malformed if end is negative.
func (d *decoder) unescape(i, end int) ([]byte, int) {
	if end < 0 || !d.checkText(i, end) {
		return nil, stop
	}
	d.buffer = quote.AppendUnquoted(d.buffer[:0], d.data[i+1:end-1])
	d.grown = d.grown || end-i > maxKeptBytes/4 // invalid bytes triple
	return d.buffer, end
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
	if len(text) == 0 {
		return ""
	}
	return borrow(d.keep(text, 1, at))
}
