package decode

import (
	"maps"

	"github.com/saker-go/json/internal/number"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/scan"
)

// untypedMemory is the working memory for the values that go into an empty interface.
type untypedMemory struct {
	keys         *keyCache // nil during warm-up
	uncachedKeys int       // counts the keys that were not in it

	// items and members are stacks, shared by all open arrays and objects. They hold the
	// items of long ones until the final size is known.
	items   []any
	members []anyMember
}

type anyMember struct {
	key   string
	value any
}

// any decodes the value at i as a nil, bool, number, string, []any or map[string]any.
// outer is the key of the enclosing member, or nil; it predicts the first key of an
// object in the value. If decoding stops, any returns the part of an array or object
// that it has read, and nil for a scalar.
func (d *decoder) any(i int, outer *predictedKey) (any, int) {
	switch data := d.data; peek(data, i) {
	case '"':
		return d.anyString(i)
	case '{':
		return d.anyObject(nil, i, outer)
	case '[':
		return d.anyArray(i, outer)
	case 'n':
		if isNull(data, i) {
			return nil, i + len("null")
		}
	case 't':
		if isTrue(data, i) {
			return true, i + len("true")
		}
	case 'f':
		if isFalse(data, i) {
			return false, i + len("false")
		}
	default:
		if !d.flags.Has(plan.UseNumber | plan.UseInt64) {
			if v, end := number.ParseFloat64(data, i); end >= 0 {
				return d.boxFloat(v, i), end
			}
		}
		return d.anyNumber(i)
	}
	return nil, stop
}

func (d *decoder) anyNumber(i int) (any, int) {
	if !startsNumber(peek(d.data, i)) {
		return nil, d.stopInValue(i)
	}
	end := scan.Number(d.data, i)
	if end < 0 {
		return nil, stop
	}
	text := d.data[i:end]
	if d.flags.Has(plan.UseNumber) {
		return d.boxText(numberTypeWord, text, end), end
	}
	if v, after := number.ParseInt(text, 0); after >= 0 && d.flags.Has(plan.UseInt64) {
		return v, end
	}
	if v, after := number.ParseFloat64(text, 0); after >= 0 {
		return d.boxFloat(v, i), end
	}
	end = d.anyOverflow(i, end)
	if d.rules.Has(rules.Go126Errors) {
		return nil, end
	}
	return 0.0, end
}

// localItems is how many items of an array or object are collected in a local array, where
// stores need no write barriers. Longer ones use untypedMemory.
const localItems = 8

// waitingItemBytes is the estimated cost of each item beyond those, including the
// growth of the stack that holds it.
const waitingItemBytes = 64

func (d *decoder) anyArray(i int, outer *predictedKey) (any, int) {
	i, more := d.open(i, ']')
	if !more {
		if i < 0 {
			return []any(nil), stop
		}
		return emptyArray, i
	}
	u := &d.untyped
	var local [localItems]any
	first, count := len(u.items), 0
	for ; more; count++ {
		if count < localItems {
			local[count], i = d.any(i, outer)
		} else {
			if count == localItems {
				u.items, d.grown = append(u.items, local[:]...), true
			}
			var item any
			item, i = d.any(i, outer)
			u.items = append(u.items, item)
			if !d.spend(waitingItemBytes) {
				i = stop
			}
		}
		if d.isBareComma(i) {
			i++
		} else {
			i, more = d.next(i, ']')
		}
	}
	if !d.spend(uintptr(24 + 16*min(count, localItems))) {
		i = stop
	}
	if count <= localItems {
		return boxArray(local[:count]), i
	}
	items := u.items[first:]
	array := boxArray(items)
	clear(items)
	u.items = u.items[:first]
	return array, i
}

// anyObject adds the members of the object at i to m, or to a new map if m is nil.
// Inside the loop, a negative i other than stop is ^end: the object has closed, and
// end is the offset after its brace.
func (d *decoder) anyObject(m map[string]any, i int, outer *predictedKey) (map[string]any, int) {
	if d.depth == 0 {
		return m, stop
	}
	d.depth--
	u := &d.untyped
	if outer == nil && u.keys != nil {
		outer = &u.keys.uncached
	}
	var key objectKey
	var p *predictedKey
	if outer != nil {
		p = outer.inner
	}
	if value := p.match(d.data, i); value > 0 {
		key, i = objectKey{p.key, i + int(p.keyAt)}, value
	} else {
		key, p, i = d.unexpectedKey(outer, true, i)
	}

	var local [localItems]anyMember
	first, count, names := len(u.members), 0, d.openNames()
	flushAt := d.allocated + d.stagingLimit(d.depth)
	for i >= 0 {
		if d.flags.Has(plan.RejectDuplicates) && d.noteName(&names, key.text, key.at, i) < 0 {
			i = stop
			break
		}
		var value any
		value, i = d.any(i, p)
		if count < localItems {
			local[count] = anyMember{key.text, value}
		} else {
			u.members, d.grown = append(u.members, anyMember{key.text, value}), true
			if !d.spend(waitingItemBytes) {
				i = stop
			}
		}
		count++
		if d.allocated > flushAt {
			m = d.withMembers(m, local[:min(count, localItems)], first)
			clear(local[:])
			count, flushAt = 0, d.allocated+d.stagingLimit(d.depth)
		}
		if i < 0 {
			break
		}
		if peek(d.data, i) == '}' {
			i = ^(i + 1)
			break
		}
		if p != nil {
			if value := p.next.match(d.data, i); value > 0 {
				key, p, i = objectKey{p.next.key, i + int(p.next.keyAt)}, p.next, value
				continue
			}
		}
		key, p, i = d.unexpectedKey(p, false, i)
	}
	d.closeNames(names)

	m = d.withMembers(m, local[:min(count, localItems)], first)
	if i == stop || !d.spend(mapBytes(0, 16)) {
		return m, stop
	}
	d.depth++
	return m, ^i
}

// withMembers adds local, and then d.untyped.members[first:], to m and pops those
// members. If m is nil, it makes a map of the right size. It returns the map.
func (d *decoder) withMembers(m map[string]any, local []anyMember, first int) map[string]any {
	u, hint := &d.untyped, 0
	overflow := u.members[first:]
	if m == nil {
		hint = d.mapHint(len(local) + len(overflow))
		m = make(map[string]any, hint)
	}
	for k := range local {
		m[local[k].key] = local[k].value
	}
	if len(overflow) == 0 {
		return m
	}
	for k := range overflow {
		m[overflow[k].key] = overflow[k].value
	}
	if d.isOversized(len(m), hint) {
		large := m
		m = make(map[string]any, len(large))
		maps.Copy(m, large)
	}
	clear(overflow)
	u.members = u.members[:first]
	return m
}
