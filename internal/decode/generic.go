package decode

import (
	"encoding/json"
	"math"
	"slices"
	"unsafe"

	"github.com/saker-go/json/internal/arena"
	"github.com/saker-go/json/internal/dialect"
	"github.com/saker-go/json/internal/number"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/typemap"
)

// genericMemory is the memory for the values that go into an empty interface.
type genericMemory struct {
	strings  shelf[string]
	slices   shelf[[]any]
	elements shelf[any]

	// Unfinished arrays and objects wait here, so that each is made at its final size.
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
	if d.flags.Has(plan.ShareMemory) {
		d.generic.used = true
		box = &d.generic.strings.take(1, d.rootRoom.lastGeneric.strings, len(d.data)-at)[0]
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
		return slices.Clone(items)
	}
	g, last, left := &d.generic, &d.rootRoom.lastGeneric, len(d.data)-at
	box := &g.slices.take(1, last.slices, left)[0]
	kept := g.elements.take(len(items), last.elements, left)
	if len(items) <= 4 {
		for i, item := range items {
			kept[i] = item
		}
	} else {
		copy(kept, items)
	}
	*box = kept
	return typemap.Join(typemap.Words{Type: sliceKey, Data: unsafe.Pointer(box)})
}

// any decodes a value into the Go type that suits it.
func (d *decoder) any(i int) (any, int) {
	switch data := d.data; peek(data, i) {
	case '"':
		s, end := d.text(i)
		if s == "" {
			return "", end
		}
		return d.boxString(stringKey, s, i), end
	case '{':
		d.checkNames()
		var m map[string]any
		end := d.genericObject(&m, i)
		return m, end
	case '[':
		return d.genericArray(i)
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
	if dialect.V2 {
		return 0.0, end
	}
	return nil, end
}

func (d *decoder) genericArray(i int) (any, int) {
	i, more := d.open(i, ']')
	if !more {
		return emptyArray, i
	}
	g, data := &d.generic, d.data
	first := len(g.items)
	g.used = true
	for more {
		var item any
		item, i = d.any(i)
		g.items = append(g.items, item)
		if peek(data, i) == ',' {
			i = scan.Space(data, i+1)
		} else {
			i, more = d.next(i, ']')
		}
	}
	items := g.items[first:]
	array := d.boxArray(items, max(i, 0))
	clear(items)
	g.items = g.items[:first]
	return array, i
}

// genericObject adds an object's members to *p, making the map if it is nil.
func (d *decoder) genericObject(p *map[string]any, i int) int {
	g, data := &d.generic, d.data
	first := len(g.members)
	g.used = true
	i, more := d.open(i, '}')
	for more {
		var m genericMember
		if m.key, i = d.key(i); i < 0 {
			break
		}
		m.value, i = d.any(i)
		g.members = append(g.members, m)
		if peek(data, i) == ',' {
			i = scan.Space(data, i+1)
		} else {
			i, more = d.next(i, '}')
		}
	}
	members := g.members[first:]
	if i >= 0 {
		if *p == nil {
			*p = make(map[string]any, len(members))
		}
		object := *p
		for _, m := range members {
			object[m.key] = m.value
		}
	}
	clear(members)
	g.members = g.members[:first]
	return i
}
