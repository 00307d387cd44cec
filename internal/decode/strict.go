package decode

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/scan"
)

// checkNames is called for each object whose names no struct keeps track of.
func (d *decoder) checkNames() {
	if d.flags.Has(plan.RejectDuplicates) {
		d.rejectDuplicates()
	}
}

// rejectDuplicates looks at every object of the input, once a call. A document
// that goes only into structs' fields never needs it.
func (d *decoder) rejectDuplicates() {
	if d.namesChecked || d.handBack.depth > 0 { // the outermost call has looked
		return
	}
	if d.namesChecked = true; d.validate() {
		if key := duplicateKey(d.data, d.start); key >= 0 {
			d.repeated(key)
		}
	}
}

// repeated reports the key at i as a duplicate, if those are errors.
func (d *decoder) repeated(i int) {
	if d.flags.Has(plan.RejectDuplicates) && d.first() {
		end, _ := scan.String(d.data, i)
		d.abort(fmt.Errorf("json: duplicate name %q", quote.AppendUnquoted(nil, d.data[i+1:end-1])), i)
	}
}

// duplicateKey returns the offset of the first key in the valid value at i that
// its object has had before, or -1.
func duplicateKey(data []byte, i int) int {
	const few = 16 // names that are compared one by one
	type object struct {
		first int // in names
		index map[string]bool
	}
	var (
		open  []object
		names []string
	)
	for ; i < len(data); i++ {
		switch data[i] {
		case '{', '[':
			open = append(open, object{first: len(names)})
		case '}', ']':
			open, names = open[:len(open)-1], names[:open[len(open)-1].first]
		case '"':
			key := i
			end, verbatim := scan.Text(data, i)
			if i = end - 1; len(open) == 0 || peek(data, scan.Space(data, end)) != ':' {
				break
			}
			body := data[key+1 : end-1]
			if !verbatim {
				body = quote.AppendUnquoted(nil, body)
			}
			name, o := borrow(body), &open[len(open)-1]
			for _, earlier := range names[o.first:] {
				if earlier == name {
					return key
				}
			}
			switch {
			case len(names)-o.first < few:
				names = append(names, name)
			case o.index == nil:
				o.index = map[string]bool{name: true}
			case o.index[name]:
				return key
			default:
				o.index[name] = true
			}
		}
		if len(open) == 0 {
			break
		}
	}
	return -1
}

// checkRequired reports the first required member that is not in seen, for the
// object whose closing brace is at i.
func (d *decoder) checkRequired(o *plan.Object, seen []uint64, i int) {
	for index := range o.Slots {
		if s := &o.Slots[index]; s.Required && seen[index/64]&(1<<(index%64)) == 0 && d.first() {
			d.abort(fmt.Errorf("json: missing required field %q", s.Name), i)
		}
	}
}

var (
	errInvalidUTF8   = errors.New("json: invalid UTF-8 in string")
	errLoneSurrogate = errors.New("json: unpaired surrogate escape in string")
)

// rejectInvalidUTF8 refuses, before anything is stored, all text that would become U+FFFD.
func (d *decoder) rejectInvalidUTF8() {
	data := d.data
	if d.syntax == uncheckedPrefix {
		data = data[:max(d.limit.skip(data, d.start), 0)]
	}
	if !scan.ValidUTF8(data) {
		i := 0
		for {
			r, size := utf8.DecodeRune(data[i:])
			if r == utf8.RuneError && size <= 1 {
				break
			}
			i += size
		}
		d.abort(errInvalidUTF8, i)
	} else if i := loneSurrogate(data); i >= 0 {
		d.abort(errLoneSurrogate, i)
	}
}

// loneSurrogate returns the offset of the first escaped surrogate without its partner, or -1.
func loneSurrogate(data []byte) int {
	for i := 0; i < len(data); i += 2 {
		found := bytes.IndexByte(data[i:], '\\')
		if found < 0 {
			break
		}
		i += found
		if r := escapedUnit(data[i:]); utf16.IsSurrogate(r) {
			if utf16.DecodeRune(r, escapedUnit(data[i+6:])) == utf8.RuneError {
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
