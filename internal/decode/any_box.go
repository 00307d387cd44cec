package decode

import (
	"encoding/json"
	"math"
	"unsafe"

	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/typemap"
)

// An interface points to its value, which is called its box here. These functions
// put interfaces together by hand, so that a box need not be an allocation of its
// own. That is sound because nothing ever writes to a box.
var (
	stringTypeWord  = typemap.Split("").Type
	float64TypeWord = typemap.Split(0.0).Type
	numberTypeWord  = typemap.Split(json.Number("")).Type
	sliceTypeWord   = typemap.Split([]any{}).Type

	emptyArray any = []any{}
)

func box(typeWord typemap.Key, at unsafe.Pointer) any {
	return typemap.Join(typemap.Words{Type: typeWord, Data: at})
}

func (d *decoder) boxFloat(v float64, at int) any {
	p := d.chunk.Take(8, 8)
	if p == nil {
		p = unsafe.Pointer(&d.allocate(8, 8, at)[0])
	}
	*(*uint64)(p) = math.Float64bits(v)
	return box(float64TypeWord, p)
}

// A chunkString is the box of a string that follows it in the same chunk.
//
// The collector does not look inside a chunk, so it does not see Data. It need
// not: Data points into the allocation that the box is in, the interface keeps
// that alive, and the heap does not move. Whoever loads the string gets a real
// pointer while the interface still holds the chunk, and from then on the
// collector sees that. TestBoxedStringsUnderConstantGC guards this. A box of its
// own would cost an allocation for each string, which docs/design.md has measured.
type chunkString struct {
	data uintptr
	len  int
}

const boxSize = int(unsafe.Sizeof(chunkString{}))

// boxInChunk boxes the length bytes that follow the room for a chunkString at p.
func boxInChunk(typeWord typemap.Key, p unsafe.Pointer, length int) any {
	*(*chunkString)(p) = chunkString{uintptr(p) + uintptr(boxSize), length}
	return box(typeWord, p)
}

// anyString decodes the string at i.
func (d *decoder) anyString(i int) (any, int) {
	// Most strings are short and plain: copy those while scanning them.
	c := &d.chunk
	if start := (c.Used + 7) &^ 7; start+uintptr(boxSize+shortText) <= c.Size && len(d.data)-i > shortText && !d.flags.Has(plan.AliasInput) {
		p := unsafe.Add(c.Base, start)
		if n := copyShortText((*[shortText]byte)(unsafe.Add(p, boxSize)), (*[shortText]byte)(d.data[i+1:])); n > 0 {
			c.Used = start + uintptr(boxSize+n)
			return boxInChunk(stringTypeWord, p, n), i + n + 2
		}
	}
	text, end := d.unquote(i)
	switch {
	case end < 0:
		return nil, stop
	case len(text) == 0:
		return "", end
	}
	return d.boxText(stringTypeWord, text, &text[0] == &d.data[i+1], end), end
}

// boxText boxes a copy of text, which is not empty. If it is part of the input,
// AliasInput spares the copy. The input has been read up to the offset at.
func (d *decoder) boxText(typeWord typemap.Key, text []byte, inInput bool, at int) any {
	switch {
	case inInput && d.flags.Has(plan.AliasInput):
		return box(typeWord, unsafe.Pointer(new(borrow(text))))
	case boxSize+len(text) >= maxShared:
		return box(typeWord, unsafe.Pointer(new(d.keepString(text, at))))
	}
	room := d.allocate(boxSize+len(text), 8, at)
	copy(room[boxSize:], text)
	return boxInChunk(typeWord, unsafe.Pointer(&room[0]), len(text))
}

// boxArray boxes a copy of items, of which there is at least one. A short slice
// and its box are one allocation; the sizes are those that fill a size class.
func boxArray(items []any) any {
	var header *[]any
	var kept []any
	switch len(items) {
	case 1:
		both := new(boxedArray[[1]any])
		header, kept = &both.header, both.items[:]
	case 2:
		both := new(boxedArray[[2]any])
		header, kept = &both.header, both.items[:]
	case 3:
		both := new(boxedArray[[3]any])
		header, kept = &both.header, both.items[:]
	case 4, 5:
		both := new(boxedArray[[5]any])
		header, kept = &both.header, both.items[:]
	case 6, 7, 8:
		both := new(boxedArray[[8]any])
		header, kept = &both.header, both.items[:]
	default:
		kept = make([]any, len(items))
		copy(kept, items)
		return kept
	}
	for k, item := range items { //nolint:staticcheck // copy is dearer for so few pointers
		kept[k] = item
	}
	*header = kept[:len(items):len(items)]
	return box(sliceTypeWord, unsafe.Pointer(header))
}

type boxedArray[Items any] struct {
	header []any
	items  Items
}
