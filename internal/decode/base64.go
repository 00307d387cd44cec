package decode

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"unsafe"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/rules"
)

// base64 decodes the string at i into a slice or array of bytes. The texts of
// its errors are json/v2's.
func (d *decoder) base64(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	text, end := d.unquote(i)
	if end < 0 {
		return stop
	}
	// From Go 1.27 on, the target's own memory is used, and an error leaves it partly overwritten.
	var own []byte
	if t.Kind == plan.IntoArray {
		own = bytesAt(p, t.Size)
	} else if !d.rules.Has(rules.Go126Slices) {
		own = *(*[]byte)(p)
	}
	var out []byte
	var err error
	if cap(own) > 0 {
		d.beforeOverwriting(own)
		out, err = base64.StdEncoding.AppendDecode(own[:0], text)
	} else {
		var n int
		out = d.allocate(base64.StdEncoding.DecodedLen(len(text)), sliceAlign, end)
		n, err = quote.DecodeBase64(out, text)
		out = out[:n:n]
	}
	if err == nil && len(text) != base64.StdEncoding.EncodedLen(len(out)) && !d.rules.Has(rules.ParseBytesWithLooseRFC4648) {
		at := bytes.IndexAny(text, "\r\n") // RFC 4648, section 3.3, forbids what package base64 skips
		err = fmt.Errorf("illegal character %q at offset %d", text[at], at)
	}

	switch {
	case err != nil:
	case t.Kind == plan.IntoSlice:
		*(*[]byte)(p) = out
	default:
		clear(own[copy(own, out):])
		if len(out) != len(own) && d.flags.Has(plan.ExactArrays) {
			err = fmt.Errorf("decoded length of %d mismatches array length of %d", len(out), len(own))
		}
	}
	if err != nil {
		return d.failBecause(fault.BadBase64, t, i, end, err)
	}
	return end
}
