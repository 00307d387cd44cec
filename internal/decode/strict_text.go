package decode

import (
	"bytes"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/scan"
)

// checkText applies RejectInvalidUTF8 to the string data[i:end], which is not
// plain ASCII. It reports whether decoding goes on.
func (d *decoder) checkText(i, end int) bool {
	if !d.flags.Has(plan.RejectInvalidUTF8) || i < d.strict.checkedTo {
		return true
	}
	text := d.data[i:end]
	f := fault.Decoding{End: end}
	if !scan.ValidUTF8(text) {
		f.Kind, f.Offset = fault.InvalidUTF8, i+firstInvalid(text)
	} else if at := loneSurrogate(text); at >= 0 {
		f.Kind, f.Offset = fault.LoneSurrogate, i+at
	} else {
		return true
	}
	if !d.rules.Has(rules.AllowInvalidUTF8) { // for json/v2 this is malformed input
		return false
	}
	d.strict.checkedTo = end // a string may be passed over and then decoded
	return d.fail(f) >= 0
}

// firstInvalid returns the offset of the first byte of text that is not UTF-8.
func firstInvalid(text []byte) (i int) {
	for {
		r, size := utf8.DecodeRune(text[i:])
		if r == utf8.RuneError && size <= 1 {
			return i
		}
		i += size
	}
}

// loneSurrogate returns the offset of the first escaped surrogate without its
// partner (RFC 8259, section 8.2), or -1.
func loneSurrogate(text []byte) int {
	for i := 0; i < len(text); i += 2 {
		found := bytes.IndexByte(text[i:], '\\')
		if found < 0 {
			break
		}
		i += found
		if r := escapedUnit(text[i:]); utf16.IsSurrogate(r) {
			if utf16.DecodeRune(r, escapedUnit(text[i+6:])) == utf8.RuneError {
				return i
			}
			i += 6
		}
	}
	return -1
}

// escapedUnit returns the value of the \u escape that starts b if it may be a surrogate, or else 0.
func escapedUnit(b []byte) rune {
	if len(b) < 6 || b[0] != '\\' || b[1] != 'u' || b[2]|0x20 != 'd' {
		return 0
	}
	unit, _ := strconv.ParseUint(borrow(b[2:6]), 16, 16)
	return rune(unit)
}
