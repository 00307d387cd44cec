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
	p := d.block.Take(8, 8)
	if p == nil {
		p = unsafe.Pointer(&d.allocate(8, 8, at)[0])
	}
	*(*uint64)(p) = math.Float64bits(v)
	return box(float64TypeWord, p)
}

// An inlineString is the box of a string whose text follows it in the same
// allocation, which has no pointers as far as the collector knows:
//
//	| data | len | text… |
//	   └─────────^
//
// The collector does not see data, and need not. It points into the allocation
// that the box is in, the interface keeps that alive, and the heap does not move.
// Whoever loads the string gets a real pointer while the interface still holds the
// box, and from then on the collector sees that. TestBoxedStringsUnderConstantGC
// guards this. It saves an allocation for each string.
type inlineString struct {
	data uintptr
	len  int
}

const boxSize = int(unsafe.Sizeof(inlineString{}))

// anyString decodes the string at i.
func (d *decoder) anyString(i int) (any, int) {
	plain := 0
	if uint(i) < d.Limit {
		from := unsafe.Add(d.Input, i+1)
		plain = plainLength(from)
		if byteAt(from, plain) == '"' && plain > 0 && d.sharesText {
			return d.boxShortText(from, plain, i), i + plain + len(`""`)
		}
	}
	text, end := d.unquoteAfter(i, plain)
	switch {
	case end < 0:
		return nil, stop
	case d.flags.Has(plan.AliasInput) && d.isInInput(text, i):
		return borrow(text), end
	}
	return d.boxText(stringTypeWord, text, end), end
}

// boxText boxes a copy of text, as a string or a Number. The input has been read up to the offset at.
func (d *decoder) boxText(typeWord typemap.Key, text []byte, at int) any {
	if len(text) == 0 {
		return ""
	}
	if boxSize+len(text) > d.blockSize { // a string that is taken out of the interface must not hold more than a block
		return box(typeWord, unsafe.Pointer(new(d.ownText(text))))
	}
	room := d.allocate(boxSize+len(text), 8, at)
	copy(room[boxSize:], text)
	return boxInline(typeWord, unsafe.Pointer(&room[0]), len(text))
}

// boxShortText is boxText for a string of 1 to shortText bytes, when blocks are in use.
// It reads up to shortText bytes at from.
func (d *decoder) boxShortText(from unsafe.Pointer, n, at int) any {
	size := boxSize + roomFor(n)
	start := (d.block.Used + 7) &^ 7
	if start+uintptr(size) > d.block.Size {
		d.newBlock(size, at)
		start = 0
	}
	p := unsafe.Add(d.block.Base, start)
	copyShortText(unsafe.Add(p, boxSize), from, n)
	d.block.Used = start + uintptr(boxSize+n)
	return boxInline(stringTypeWord, p, n)
}

// boxInline makes an inlineString at p of the n bytes that follow it.
func boxInline(typeWord typemap.Key, p unsafe.Pointer, n int) any {
	*(*inlineString)(p) = inlineString{uintptr(p) + uintptr(boxSize), n}
	return box(typeWord, p)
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
