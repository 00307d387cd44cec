package decode

import (
	"math/bits"
	"reflect"
	"unsafe"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/scan"
)

// An objectWalk is the progress of decoding one JSON object into a struct.
type objectWalk struct {
	order *plan.KeyOrder
	seen  int     // where the struct's bits start in decoder.seen, if it tracks its members
	names nameSet // the keys without a slot, if they must not repeat
}

// object decodes into a struct. Before it scans a key, it compares the input with
// the key that the plan expects next.
func (d *decoder) object(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	o := t.Object
	switch {
	case peek(d.data, i) != '{':
		return d.other(t, p, i)
	case o.Generated != nil:
		return d.runGenerated(t, p, i)
	case o.Refusal != nil:
		return d.refuseStruct(t, i)
	case peek(d.data, i+1) == '}' && o.Required == nil && d.depth > 0:
		return i + len("{}")
	}
	w := objectWalk{order: o.KeyOrder(), names: d.openNames()}
	if o.TracksSeen {
		w.seen = d.openSeen(len(o.Slots))
	}
	expected := w.order.First
	i, more := d.open(i, '}')
	for more {
		key, keyAt := expected, i
		if uint(i) < d.Limit && key.Prefix.Starts(d.prefixAt(i)) {
			i = d.blank(i + len(key.Prefix.Text))
			if byteAt(d.Input, i) <= ' ' {
				i = scan.Space(d.data, i)
			}
		} else {
			key, i = d.unexpectedMember(t, &w, expected, p, i)
			if key == nil { // its value has been dealt with
				i, more = d.next(i, '}')
				continue
			}
		}
		expected = key.Next
		if key.Tracked && !d.noteSeen(&w, key, keyAt) {
			i = stop
			break
		}
		switch key.Kind { // a direct call is predicted better than one through the table of kinds
		case plan.IntoString:
			i = d.string(key.Plan, unsafe.Add(p, key.Offset), i)
		case plan.IntoInt:
			i = d.int(key.Plan, unsafe.Add(p, key.Offset), i)
		case plan.IntoBool:
			i = d.bool(key.Plan, unsafe.Add(p, key.Offset), i)
		case plan.IntoNothing:
			i = d.slot(t, key.Slot, p, i)
		default:
			i = decodeFuncs[key.Kind](d, key.Plan, unsafe.Add(p, key.Offset), i)
		}
		if d.isBareComma(i) {
			i++
		} else {
			i, more = d.next(i, '}')
		}
	}
	d.closeNames(w.names)
	if o.TracksSeen {
		i = d.closeSeen(t, w.seen, i)
	}
	return i
}

// prefixAt returns the input from the offset i on, which is below the limit.
func (d *decoder) prefixAt(i int) *[plan.MaxPrefix]byte {
	return (*[plan.MaxPrefix]byte)(unsafe.Add(d.Input, i))
}

// unexpectedMember handles a key at i that is not the predicted one. It tries the
// next few keys of the order, then a quick test for unknown keys, and then a full
// lookup. It returns the key's entry in the order, and the offset of its value.
//
// For a key that names no slot it also consumes the value, and returns nil and the
// offset after that value, or stop. If the key ranks before the previous key, the
// plan's order is corrected.
func (d *decoder) unexpectedMember(t *plan.DecodePlan, w *objectWalk, expected *plan.ExpectedKey, p unsafe.Pointer, i int) (*plan.ExpectedKey, int) {
	if value := d.valueAfterSpacedColon(expected, i); value >= 0 {
		return expected, value
	}
	if expected.Lookahead > 0 {
		if key := d.laterKey(expected, i); key != nil {
			return key, scan.Space(d.data, d.blank(i+len(key.Prefix.Text)))
		}
	}
	if value := d.unwantedKey(t.Object, i); value >= 0 {
		return nil, d.skip(value)
	}
	index, i := d.member(t, p, &w.names, i)
	if index < 0 {
		return nil, i
	}
	if previous := expected.Rank - 1; w.order.Ranks[index] < previous {
		w.order = t.Object.CorrectOrder(w.order.Keys[previous].Index, int32(index))
	}
	return &w.order.Keys[w.order.Ranks[index]], i
}

// valueAfterSpacedColon returns the offset of the value if key stands at i as in `"id" : 7`,
// which is how Java's and Apple's libraries indent. Otherwise it returns -1.
func (d *decoder) valueAfterSpacedColon(key *plan.ExpectedKey, i int) int {
	text := key.Prefix.Text
	colon := i + len(text)
	if text == "" || peek(d.data, colon) != ':' || d.data[colon-1] != ' ' || string(d.data[i:colon-1]) != text[:len(text)-1] {
		return -1
	}
	if peek(d.data, colon+1) == ' ' {
		colon++
	}
	return scan.Space(d.data, colon+1)
}

// laterKey returns the key at i if it is one of the few that follow missed, which
// documents often omit. Otherwise it returns nil.
func (d *decoder) laterKey(missed *plan.ExpectedKey, i int) *plan.ExpectedKey {
	for key, tries := missed, missed.Lookahead; tries > 0 && uint(i) < d.Limit; tries-- {
		key = key.Next
		if key.Prefix.Starts(d.prefixAt(i)) {
			return key
		}
	}
	return nil
}

// unwantedKey is the fast path for unknown members. If the key at i certainly names
// no slot, and the options allow simply skipping it, it returns the offset of the
// value. Otherwise it returns -1.
func (d *decoder) unwantedKey(o *plan.Object, i int) int {
	input := d.Input
	if !o.SkipsUnknown || o.TracksNames || uint(i) >= d.Limit || byteAt(input, i) != '"' {
		return -1
	}
	n := plainLength(unsafe.Add(input, i+1))
	colon := d.blank(i + n + len(`""`))
	if n == 0 || o.Keys.MayHave(byteAt(input, i+1), n) || byteAt(input, i+1+n) != '"' || byteAt(input, colon) != ':' {
		return -1
	}
	if value := d.blank(colon + 1); byteAt(input, value) > ' ' {
		return value
	}
	return -1
}

// member parses and looks up the key at i. If the key names a slot, member returns
// the slot's index and the offset of the value. If not, it skips or collects the
// value, and returns -1 and the offset after the value, or stop.
func (d *decoder) member(t *plan.DecodePlan, p unsafe.Pointer, names *nameSet, i int) (index, next int) {
	data, o := d.data, t.Object
	if peek(data, i) != '"' {
		return -1, d.stopInValue(i)
	}
	end := scan.Plain(data, i+1)
	key, ascii := data[i+1:end], peek(data, end) == '"'
	end++
	if !ascii {
		key, end = d.unquote(i)
		if end < 0 {
			return -1, stop
		}
	}
	index = o.Keys.Find(borrow(key), ascii)
	switch {
	case index >= 0:
		return index, d.colon(end)
	case index == plan.AmbiguousSlot:
		end = d.badName(fault.AmbiguousName, t, key, i, end)
	case o.Names != nil && d.call.handBack != nil && d.call.handBack.tagKey == i: // a union's tag is no unknown member
	case o.Names != nil:
		end = d.badName(fault.UnknownName, t, key, i, end)
	case o.TracksNames:
		end = d.noteName(names, borrow(key), i, end)
	}
	next = d.colon(end)
	switch {
	case next < 0:
		return -1, stop
	case o.Rest != nil:
		return -1, d.collect(t, p, i, end, next)
	}
	return -1, d.skip(next)
}

func (d *decoder) badName(kind fault.DecodeKind, t *plan.DecodePlan, key []byte, i, end int) int {
	f := faultIn(kind, t, i, end)
	f.Text, f.Names = string(key), t.Object.Names
	return d.fail(f)
}

// openSeen adds a clear bit for each of a struct's slots to d.seen, and returns their first word's index.
func (d *decoder) openSeen(slots int) int {
	first := len(d.seen)
	for range (slots + 63) / 64 {
		d.seen = append(d.seen, 0)
	}
	return first
}

// noteSeen marks key's slot as filled. It returns false if the slot was filled before
// and that is a fatal fault.
func (d *decoder) noteSeen(w *objectWalk, key *plan.ExpectedKey, keyAt int) bool {
	word, bit := &d.seen[w.seen+int(key.Index>>6)], uint64(1)<<(key.Index&63)
	isRepeat := *word&bit != 0
	*word |= bit
	return !isRepeat || !key.Slot.Unique || d.repeated(keyAt) >= 0
}

// closeSeen drops the bits of the object that ended at the offset end, and reports its missing members.
func (d *decoder) closeSeen(t *plan.DecodePlan, first, end int) int {
	seen := d.seen[first:]
	d.seen = d.seen[:first]
	if end < 0 {
		return stop
	}
	return d.checkRequired(t, seen, end)
}

// repeated reports the key at i, whose slot has had a member already.
func (d *decoder) repeated(i int) int {
	end, _ := scan.String(d.data, i)
	return d.duplicate(i, end)
}

// checkRequired reports the required members that are not in seen, for the
// object that ended at the offset end.
func (d *decoder) checkRequired(t *plan.DecodePlan, seen []uint64, end int) int {
	for word, required := range t.Object.Required {
		for missing := required &^ seen[word]; missing != 0; missing &= missing - 1 {
			f := faultIn(fault.MissingMember, t, end-1, end)
			f.Text = t.Object.Slots[64*word+bits.TrailingZeros64(missing)].Name
			if d.fail(f) < 0 {
				return stop
			}
		}
	}
	return end
}

// refuseStruct reports that the declaration of t is wrong, at the object at i.
func (d *decoder) refuseStruct(t *plan.DecodePlan, i int) int {
	o := t.Object
	if o.RefusedType == nil {
		return d.failBefore(fault.BadDeclaration, t, i, o.Refusal)
	}
	if d.depth == 0 || d.fail(fault.Decoding{Kind: fault.RefusedStruct, Offset: i, End: i + 1, Type: o.RefusedType, Cause: o.Refusal}) < 0 {
		return stop
	}
	return d.skip(i)
}

// slot decodes into a field of the struct at p.
func (d *decoder) slot(t *plan.DecodePlan, s *plan.Slot, p unsafe.Pointer, i int) int {
	if s.Via == nil {
		return d.value(s.Plan, unsafe.Add(p, s.Offset), i)
	}
	p, end := d.reach(t, s, p, i)
	if p == nil {
		return end
	}
	return d.value(s.Plan, p, i)
}

// reach returns the address of a field, allocating the embedded structs on the
// way. If one cannot be allocated, it returns nil and the result for the value at i.
func (d *decoder) reach(t *plan.DecodePlan, s *plan.Slot, p unsafe.Pointer, i int) (field unsafe.Pointer, end int) {
	for _, hop := range s.Via {
		pointer := (*unsafe.Pointer)(unsafe.Add(p, hop.Offset))
		switch {
		case *pointer != nil:
		case hop.Hidden:
			f := faultIn(fault.HiddenPointer, t, i, i)
			f.Embedded = hop.Struct
			if d.fail(f) < 0 {
				return nil, stop
			}
			return nil, d.skip(i)
		case !d.spend(hop.Struct.Size()):
			return nil, stop
		default:
			*pointer = reflect.New(hop.Struct).UnsafePointer()
		}
		p = *pointer
	}
	return unsafe.Add(p, s.Offset), 0
}
