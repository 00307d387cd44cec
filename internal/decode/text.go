package decode

import (
	"encoding/binary"

	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/simd"
)

// text returns the string whose opening quote is at i, in memory that the caller may keep.
func (d *decoder) text(i int) (string, int) {
	// Most strings are short and plain: copy those while scanning them.
	const short = 32
	if free := d.chunk.Free(); len(free) >= short && len(d.data)-i > short && !d.flags.Has(plan.AliasInput) {
		from, to := (*[short]byte)(d.data[i+1:]), (*[short]byte)(free)
		for n := 0; n <= short-8; n += 8 {
			word := binary.LittleEndian.Uint64(from[n:])
			binary.LittleEndian.PutUint64(to[n:], word)
			if special := (simd.Equal(word, '"') | simd.Equal(word, '\\') | simd.Less(word, ' ') | word) & simd.Marks; special != 0 {
				if n += simd.First(special); from[n%short] != '"' {
					break
				}
				d.chunk.Used += uintptr(n)
				if n == 0 {
					return "", i + 2
				}
				return borrow(free[:n]), i + n + 2
			}
		}
	}

	end, verbatim := scan.Text(d.data, i)
	if end < 0 {
		return "", stop
	}
	if verbatim {
		return d.keepInput(i+1, end-1), end
	}
	d.buffer = quote.AppendUnquoted(d.buffer[:0], d.data[i+1:end-1])
	return d.keepString(d.buffer, end), end
}

// unquote returns the text of the string whose opening quote is at i. It is
// valid until the next string is read.
func (d *decoder) unquote(i int) ([]byte, int) {
	end, verbatim := scan.Text(d.data, i)
	if end < 0 {
		return nil, stop
	}
	body := d.data[i+1 : end-1 : end-1]
	if verbatim {
		return body, end
	}
	d.buffer = quote.AppendUnquoted(d.buffer[:0], body)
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
	return borrow(d.keep(text, at))
}
