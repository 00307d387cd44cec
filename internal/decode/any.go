package decode

import (
	"encoding/json"
	"maps"
	"math"
	"unsafe"

	"github.com/saker-go/json/internal/arena"
	"github.com/saker-go/json/internal/number"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/stdjson"
	"github.com/saker-go/json/internal/typemap"
)

// genericMemory is the memory for the values that go into an empty interface.
type genericMemory struct {
	strings  shelf[string]
	slices   shelf[[]any]
	elements shelf[any]

	book      *phraseBook // nil during warm-up
	strangers int         // counts the keys that were not in it

	// Long arrays and objects of unforeseen size wait here, to be made at their final size.
	items   []any
	members []genericMember
	used    bool
}

type genericMember struct {
	key   string
	value any
}

type genericSizes struct{ strings, slices, elements uintptr }

func (g *genericMemory) release(root *room) {
	root.lastGeneric = genericSizes{g.strings.Release(), g.slices.Release(), g.elements.Release()}
	if cap(g.items)+2*cap(g.members) > maxKeptBytes/16 {
		g.items, g.members = nil, nil
	}
	g.used = false
}

// A shelf is a block of values of one type.
type shelf[T any] struct{ arena.Block }

// take returns count zero values. Last is the shelf's total in the last call, and
// left the length of the unread input.
func (s *shelf[T]) take(count int, last uintptr, left int) []T {
	size := unsafe.Sizeof(*new(T))
	need := uintptr(count) * size
	if s.Used+need > s.Size {
		if need > arena.MaxBlock/4 {
			return make([]T, count)
		}
		want := min(s.Wanted(last), uintptr(min(left, arena.MaxBlock))*8, arena.MaxBlock-8)
		block := make([]T, max(need, want)/size)
		s.Replace(unsafe.Pointer(&block[0]), uintptr(len(block))*size)
	}
	s.Used += need
	return unsafe.Slice((*T)(unsafe.Add(s.Base, s.Used-need)), count)
}

// The interfaces that hold these values are put together by hand, so that their
// data can come from a block. Nothing writes to such data once it is boxed.
var (
	stringKey  = typemap.Split("").Type
	float64Key = typemap.Split(0.0).Type
	numberKey  = typemap.Split(json.Number("")).Type
	sliceKey   = typemap.Split([]any{}).Type

	emptyArray any = []any{}
)

func (d *decoder) boxString(key typemap.Key, s string, at int) any {
	var box *string
	if shelf := &d.generic.strings; shelf.Used < shelf.Size {
		box = (*string)(unsafe.Add(shelf.Base, shelf.Used))
		shelf.Used += unsafe.Sizeof(s)
	} else if d.flags.Has(plan.ShareMemory) {
		d.generic.used = true
		box = &shelf.take(1, d.rootRoom.lastGeneric.strings, len(d.data)-at)[0]
	} else {
		box = new(string)
	}
	*box = s
	return typemap.Join(typemap.Words{Type: key, Data: unsafe.Pointer(box)})
}

func (d *decoder) boxFloat(v float64, at int) any {
	c := &d.chunk
	var box unsafe.Pointer
	if start := (c.Used + 7) &^ 7; start+8 <= c.Size {
		box, c.Used = unsafe.Add(c.Base, start), start+8
	} else {
		box = unsafe.Pointer(&d.allocate(8, 8, at)[0])
	}
	*(*uint64)(box) = math.Float64bits(v)
	return typemap.Join(typemap.Words{Type: float64Key, Data: box})
}

func (d *decoder) boxArray(items []any, at int) any {
	if !d.flags.Has(plan.ShareMemory) {
		return append(make([]any, 0, len(items)), items...)
	}
	g, last, left := &d.generic, &d.rootRoom.lastGeneric, len(d.data)-at
	g.used = true
	box := &g.slices.take(1, last.slices, left)[0]
	kept := g.elements.take(len(items), last.elements, left)
	if len(items) <= few {
		for i, item := range items { //nolint:staticcheck // copy is dearer for so few pointers
			kept[i] = item
		}
	} else {
		copy(kept, items)
	}
	*box = kept
	return typemap.Join(typemap.Words{Type: sliceKey, Data: unsafe.Pointer(box)})
}

// any decodes a value into the Go type that suits it. Outer, which may be nil, is
// the phrase of the member that it is in.
func (d *decoder) any(i int, outer *phrase) (any, int) {
	switch data := d.data; peek(data, i) {
	case '"':
		s, end := d.text(i)
		if s == "" {
			return "", end
		}
		return d.boxString(stringKey, s, i), end
	case '{':
		d.checkNames()
		return d.genericObject(nil, i, outer)
	case '[':
		return d.genericArray(i, outer)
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
		return d.genericNumber(i)
	}
	return nil, stop
}

func (d *decoder) genericNumber(i int) (any, int) {
	if !startsNumber(peek(d.data, i)) {
		return nil, stop
	}
	end := scan.Number(d.data, i)
	if end < 0 {
		return nil, stop
	}
	if d.flags.Has(plan.UseNumber) {
		return d.boxString(numberKey, d.keepInput(i, end), i), end
	}
	if v, after := number.ParseInt(d.data, i); after >= 0 {
		return v, end
	}
	if v, after := number.ParseFloat64(d.data, i); after >= 0 {
		return d.boxFloat(v, i), end
	}
	d.floatOverflow(i, end)
	if stdjson.V2 {
		return 0.0, end
	}
	return nil, end
}

// few is how many items an array collects on the stack, where stores need no
// write barriers, and how many members a map takes before it has to grow.
const few = 8

func (d *decoder) genericArray(i int, outer *phrase) (any, int) {
	i, more := d.open(i, ']')
	if !more {
		return emptyArray, i
	}
	g, data := &d.generic, d.data
	var near [few]any
	first, count := len(g.items), 0
	for ; more; count++ {
		if count < few {
			near[count], i = d.any(i, outer)
		} else {
			if count == few {
				g.items, g.used = append(g.items, near[:]...), true
			}
			var item any
			item, i = d.any(i, outer)
			g.items = append(g.items, item)
		}
		if peek(data, i) == ',' {
			i = scan.Space(data, i+1)
		} else {
			i, more = d.next(i, ']')
		}
	}
	if count <= few {
		return d.boxArray(near[:count], max(i, 0)), i
	}
	items := g.items[first:]
	array := d.boxArray(items, max(i, 0))
	clear(items)
	g.items = g.items[:first]
	return array, i
}

// genericObject adds the members of the object at i to m, or to a new map if m is nil.
func (d *decoder) genericObject(m map[string]any, i int, outer *phrase) (map[string]any, int) {
	if d.depth == 0 {
		return m, stop
	}
	d.depth--
	g := &d.generic
	if outer == nil && g.book != nil {
		outer = &g.book.stranger
	}
	var key string
	var p *phrase
	if outer != nil {
		p = outer.inner
	}
	if value := p.pass(d.data, i); value > 0 {
		key, i = p.key, value
	} else {
		key, p, i = d.unexpectedKey(outer, true, i)
	}

	opening, waiting, count := p, len(g.members), 0
	room := math.MaxInt // the members that m takes without growing
	if m == nil {
		if room = few; p != nil && p.size != 0 {
			room, p.size = int(p.size), 0 // or objects nested in one another would all be that large
		}
		m = make(map[string]any, room)
	}
	for i >= 0 {
		var value any
		if value, i = d.any(i, p); i < 0 {
			break
		}
		if count++; count <= room {
			m[key] = value
		} else {
			g.members, g.used = append(g.members, genericMember{key, value}), true
		}

		if peek(d.data, i) == '}' {
			i = ^(i + 1)
			break
		}
		if p != nil {
			if value := p.next.pass(d.data, i); value > 0 {
				key, p, i = p.next.key, p.next, value
				continue
			}
		}
		key, p, i = d.unexpectedKey(p, false, i)
	}

	if count > few && opening != nil {
		opening.size = uint8(min(count, maxSizeHint))
	}
	if count > room {
		m = g.withMembers(m, waiting)
	}
	if i == stop {
		return m, stop
	}
	d.depth++
	return m, ^i
}

// withMembers returns a map of m's members and those that wait from first on.
func (g *genericMemory) withMembers(m map[string]any, first int) map[string]any {
	members := g.members[first:]
	if len(members) > len(m) { // or else growing is as cheap
		small := m
		m = make(map[string]any, len(small)+len(members))
		maps.Copy(m, small)
	}
	for _, member := range members {
		m[member.key] = member.value
	}
	clear(members)
	g.members = g.members[:first]
	return m
}
