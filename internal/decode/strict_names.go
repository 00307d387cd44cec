package decode

import (
	"slices"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/jit/abi"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/scan"
)

// strictState is the state of the checks that RejectDuplicates and RejectInvalidUTF8
// ask for.
type strictState struct {
	skipChecks plan.Flags // which of those two flags also apply to skipped values
	checkedTo  int        // the strings before this offset have had their text checked

	names abi.NameStack
	wide  []wideObject // innermost last

	listed *ListedKeys // nil unless the call has listed a key
}

// A wideObject holds the keys of an object that has more than abi.MaxStackedNames of
// them, for which a linear search of the name stack would be too slow. keys maps each
// key's text to its offset.
type wideObject struct {
	first, firstKey int // its first entry in the stack, and the offset of that key
	keys            map[string]int
}

func (s *strictState) release() {
	s.names.Top = 0
	if s.wide != nil || s.listed != nil {
		s.wide, s.listed = nil, nil
	}
	if len(s.names.Offsets) > maxKeptBytes/16 {
		s.names = abi.NameStack{}
	}
}

// A nameSet is the set of keys that one open object has had so far: the entries of
// the name stack from first to the top. See abi.NameStack for an example.
type nameSet struct {
	first  int    // in the name stack
	filter uint64 // a Bloom filter of the keys' hashes; a clear bit means that a key is new
}

func (d *decoder) openNames() nameSet     { return nameSet{first: d.strict.names.Top} }
func (d *decoder) closeNames(set nameSet) { d.strict.names.Top = set.first }

// resumedNames returns the set of an object whose keys native code has been
// recording. Native code keeps no filter, so all of its bits are set.
func resumedNames(first int) *nameSet { return &nameSet{first, ^uint64(0)} }

// noteName adds the key data[at:end], whose text is name, to its object's set.
// It returns end, or stop if the key is a duplicate and that is fatal.
func (d *decoder) noteName(set *nameSet, name string, at, end int) int {
	stack := &d.strict.names
	top, hash := stack.Top, abi.NameHash(name)+uint32(set.first)
	if top-set.first >= abi.MaxStackedNames {
		return d.noteWideName(set.first, name, at, end)
	}
	if bit := uint64(1) << (hash >> 26); set.filter&bit == 0 {
		set.filter |= bit
	} else {
		for k := set.first; k < top; k++ {
			switch {
			case stack.Hashes[abi.NameMargin+k] != hash:
			case stack.Offsets[k] == at: // native code noted this very key before it exited
				return end
			case d.nameAt(stack.Offsets[k]) == name:
				return d.duplicate(at, end)
			}
		}
	}
	if top >= len(stack.Offsets) {
		d.growNames()
	}
	stack.Hashes[abi.NameMargin+top], stack.Offsets[top], stack.Top = hash, at, top+1
	return end
}

func (d *decoder) growNames() {
	stack := &d.strict.names
	d.grown = true
	size := max(2*len(stack.Offsets), 4*abi.MaxStackedNames)
	stack.Offsets = slices.Grow(stack.Offsets, size)[:size]
	stack.Hashes = slices.Grow(stack.Hashes, abi.NameMargin+size)[:abi.NameMargin+size]
}

func (d *decoder) noteWideName(first int, name string, at, end int) int {
	s := &d.strict
	d.grown = true
	offsets := s.names.Offsets[first : first+abi.MaxStackedNames]
	// Objects that have ended leave their maps behind, since native code cannot remove one.
	for len(s.wide) > 0 && s.wide[len(s.wide)-1].firstKey > offsets[0] {
		s.wide = s.wide[:len(s.wide)-1]
	}
	if len(s.wide) == 0 || s.wide[len(s.wide)-1].firstKey != offsets[0] {
		keys := make(map[string]int, 2*len(offsets))
		for _, offset := range offsets {
			keys[d.nameAt(offset)] = offset
		}
		s.wide = append(slices.DeleteFunc(s.wide, func(o wideObject) bool { return o.first >= first }), wideObject{first, offsets[0], keys})
	}
	keys := s.wide[len(s.wide)-1].keys
	if earlier, ok := keys[name]; ok && earlier != at {
		return d.duplicate(at, end)
	}
	keys[d.nameAt(at)] = at
	return end
}

// nameAt returns the text of the well-formed string at i. It is valid during the call.
func (d *decoder) nameAt(i int) string {
	end, verbatim := scan.Text(d.data, i)
	if verbatim {
		return borrow(d.data[i+1 : end-1])
	}
	return borrow(quote.AppendUnquoted(nil, d.data[i+1:end-1]))
}

// duplicate reports the key data[at:end].
func (d *decoder) duplicate(at, end int) int {
	f := fault.Decoding{Kind: fault.DuplicateName, Offset: at, End: end, Text: string([]byte(d.nameAt(at)))}
	if !d.rules.Has(rules.AllowDuplicateNames) {
		return d.abort(f)
	}
	return d.fail(f)
}

// passStrictly is pass with the checks for duplicates and bad text.
func (d *decoder) passStrictly(i int) int {
	switch peek(d.data, i) {
	case '"':
		end, flags := scan.String(d.data, i)
		if flags != 0 && end >= 0 && !d.checkText(i, end) {
			return stop
		}
		return end
	case '[':
		i, more := d.open(i, ']')
		for more {
			i, more = d.next(d.passStrictly(i), ']')
		}
		return i
	case '{':
		names := d.openNames()
		i, more := d.open(i, '}')
		for more {
			if peek(d.data, i) != '"' {
				return stop
			}
			key, end := d.unquote(i)
			if end >= 0 && d.flags.Has(plan.RejectDuplicates) {
				end = d.noteName(&names, borrow(key), i, end)
			}
			i = d.colon(end)
			if i >= 0 {
				i = d.passStrictly(i)
			}
			i, more = d.next(i, '}')
		}
		d.closeNames(names)
		return i
	}
	return scan.Value(d.data, i, d.depth)
}
