package decode

import (
	"math/bits"
	"unsafe"

	"github.com/saker-go/json/internal/number"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/simd"
)

// half is how much of a short string is copied at a time.
const half = shortText / 2

// The literals, as little-endian words.
const (
	nullWord  = 'n' | 'u'<<8 | 'l'<<16 | 'l'<<24
	trueWord  = 't' | 'r'<<8 | 'u'<<16 | 'e'<<24
	falseWord = 'f' | 'a'<<8 | 'l'<<16 | 's'<<24 | 'e'<<32
)

func nullAt(input unsafe.Pointer, i int) bool { return uint32(bytes8At(input, i)) == nullWord }

// String decodes the value at i into a string.
func (d *GenDecoder) String(p *string, i int) int {
	input := d.Input
	if uint(i) >= d.Limit {
		return d.decline(i)
	}
	if i = blankAt(input, i); byteAt(input, i) != '"' {
		return d.decline(i)
	}
	from := unsafe.Add(input, i+1)
	n, marks := 0, notPlain(bytes8At(from, 0))
	if marks == 0 {
		if n, marks = 8, notPlain(bytes8At(from, 8)); marks == 0 {
			if n, marks = 16, notPlain(bytes8At(from, 16)); marks == 0 {
				if n, marks = 24, notPlain(bytes8At(from, 24)); marks == 0 {
					return d.longString(p, i)
				}
			}
		}
	}
	if n += bits.TrailingZeros64(marks) >> 3; byteAt(from, n) != '"' {
		if n = shortUnicode(from, n); n < 0 {
			return d.longString(p, i)
		}
	}

	switch to := d.chunk.Used; {
	case n == 0:
		*p = ""
	case to+uintptr(n|(half-1))+d.aliasing >= d.chunk.Size:
		*p = (*decoder)(d).keepInput(i+1, i+1+n)
	default:
		text := unsafe.Add(d.chunk.Base, to)
		if *(*[half]byte)(text) = *(*[half]byte)(from); n > half {
			*(*[half]byte)(unsafe.Add(text, half)) = *(*[half]byte)(unsafe.Add(from, half))
		}
		d.chunk.Used += uintptr(n)
		*(*stringHeader)(unsafe.Pointer(p)) = stringHeader{text, n}
	}
	if i += n + 2; commaAt(input, i) {
		return i + 1
	}
	return d.after(i)
}

// shortUnicode goes on where the first n bytes of a string are plain. It returns
// the string's length if that is short, valid and free of escapes, and otherwise -1.
func shortUnicode(from unsafe.Pointer, n int) int {
	for start := n; n < shortText; n += 8 {
		w := bytes8At(from, n)
		if stops := (simd.Less(w^simd.Ones*2, '!') | simd.Equal(w, '\\')) & simd.Marks; stops != 0 {
			if n += simd.First(stops); n < shortText && byteAt(from, n) == '"' && scan.ValidUTF8((*[shortText]byte)(from)[start:n]) {
				return n
			}
			break
		}
	}
	return -1
}

type stringHeader struct {
	data unsafe.Pointer
	len  int
}

// longString decodes any string whose opening quote is at i. What the kernel can
// vouch for goes straight into the chunk.
func (d *GenDecoder) longString(p *string, i int) int {
	if free := d.chunk.Size - d.chunk.Used; simd.Enabled() && len(d.data) >= simd.MinInput && d.aliasing == 0 && free > 0 && !d.flags.Has(plan.RejectInvalidUTF8) {
		data := d.data[:i+min(len(d.data)-i, maxShared)]
		end, escaped, nonASCII := simd.StringBody(data, i+1)
		if body := data[i+1 : end]; peek(data, end) == '"' && len(body) > 0 && uintptr(len(body)) <= free && (!nonASCII || scan.ValidUTF8(body)) {
			text := d.chunk.Free()
			if escaped {
				text = quote.AppendUnquoted(text[:0], body) // valid text never grows
			} else {
				text = text[:copy(text, body)]
			}
			d.chunk.Used += uintptr(len(text))
			*p = borrow(text)
			return d.after(end + 1)
		}
	}
	text, end := (*decoder)(d).text(i)
	if end >= 0 {
		*p = text
	}
	return d.after(end)
}

// Bool decodes the value at i into a bool.
func (d *GenDecoder) Bool(p *bool, i int) int {
	input := d.Input
	if uint(i) >= d.Limit {
		return d.decline(i)
	}
	i = blankAt(input, i)
	switch w := bytes8At(input, i); {
	case w<<24>>24 == falseWord:
		*p, i = false, i+len("false")
	case uint32(w) == trueWord:
		*p, i = true, i+len("true")
	default:
		return d.decline(i)
	}
	if commaAt(input, i) {
		return i + 1
	}
	return d.after(i)
}

// Int decodes the value at i into an int.
func (d *GenDecoder) Int(p *int, i int) int {
	if bits.UintSize == 64 {
		return d.Int64((*int64)(unsafe.Pointer(p)), i)
	}
	return d.decline(i)
}

// Int64 decodes the value at i into an int64.
func (d *GenDecoder) Int64(p *int64, i int) int {
	input := d.Input
	if uint(i) >= d.Limit {
		return d.decline(i)
	}
	i = blankAt(input, i)
	v, n := number.ShortNatural(bytes8At(input, i))
	if n == 8 {
		v, n = number.MoreDigits(v, bytes8At(input, i+8))
	}
	if uint(n-1) >= 15 || byteAt(input, i) == '0' && n > 1 {
		return d.anyInt64(p, i)
	}
	end := i + n
	if commaAt(input, end) {
		*p = int64(v)
		return end + 1
	}
	if c := byteAt(input, end); c == '.' || c|0x20 == 'e' {
		return d.decline(i)
	}
	*p = int64(v)
	return d.after(end)
}

func (d *GenDecoder) anyInt64(p *int64, i int) int {
	v, end := number.ParseInt(d.data, i)
	if end < 0 {
		return d.decline(i)
	}
	*p = v
	return d.after(end)
}

// Float64 decodes the value at i into a float64.
func (d *GenDecoder) Float64(p *float64, i int) int {
	if uint(i) >= d.Limit {
		return d.decline(i)
	}
	i = blankAt(d.Input, i)
	v, n := number.ShortDecimal(unsafe.Add(d.Input, i))
	end := i + n
	if n == 0 {
		if v, end = number.ParseFloat64(d.data, i); end < 0 {
			return d.decline(i)
		}
	}
	if *p = v; uint(end) < d.Limit && commaAt(d.Input, end) {
		return end + 1
	}
	return d.after(end)
}

// integer decodes an integer of any other type.
func (d *GenDecoder) integer(s *GenPlan, p unsafe.Pointer, i int) int {
	input := d.Input
	if uint(i) >= d.Limit {
		return d.decline(i)
	}
	i = blankAt(input, i)
	v, n := number.ShortNatural(bytes8At(input, i))
	if n == 8 {
		v, n = number.MoreDigits(v, bytes8At(input, i+8))
	}
	if uint(n-1) >= 15 || byteAt(input, i) == '0' && n > 1 || v > s.largest || inNumber(byteAt(input, i+n)) {
		return d.delegate(s, p, i)
	}
	storeInteger(p, s.plan.Size, v)
	return d.after(i + n)
}

// scalarFunc returns the function for a plan that has a method of its own above, or nil.
func scalarFunc(t *plan.DecodePlan) GeneratedFunc {
	switch {
	case t.Kind == plan.IntoString:
		return func(d *GenDecoder, _ *GenPlan, p unsafe.Pointer, i int) int { return d.String((*string)(p), i) }
	case t.Kind == plan.IntoBool:
		return func(d *GenDecoder, _ *GenPlan, p unsafe.Pointer, i int) int { return d.Bool((*bool)(p), i) }
	case t.Kind == plan.IntoInt && t.Size == 8:
		return func(d *GenDecoder, _ *GenPlan, p unsafe.Pointer, i int) int { return d.Int64((*int64)(p), i) }
	case t.Kind == plan.IntoFloat64:
		return func(d *GenDecoder, _ *GenPlan, p unsafe.Pointer, i int) int { return d.Float64((*float64)(p), i) }
	}
	return nil
}
