package decode

import (
	"math/bits"
	"unsafe"

	"github.com/saker-go/json/internal/arena"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/simd"
)

// A GenDecoder is a decoder as generated code sees it. Package codec wraps it.
//
// Unlike the engine's functions, those that read a value also read what follows
// it. Their result i is one of:
//
//   - i >= 0: a comma follows, and i is the offset of the next item;
//   - ^end: no comma follows, and end is the first byte after the value and its space;
//   - ^start, with declined set: the value at start is left to the engine;
//   - -1: decoding has stopped. No value ends at offset 0, so that is no ^end.
//
// A negative result fails every test for a key, so generated code passes it to Next.
type GenDecoder decoder

// A GeneratedFunc is generated code that decodes the value at i into the struct at p.
type GeneratedFunc = func(d *GenDecoder, t *GenPlan, p unsafe.Pointer, i int) int

const (
	// lookahead is how many bytes may be read from any offset below the limit.
	lookahead = 48
	// maxPadded is the longest input that is copied, to give even its end a lookahead.
	maxPadded = 2048
)

// genInput is the part of a decoder that serves generated code.
type genInput struct {
	Input    unsafe.Pointer // the data or its padded copy; nil until a call needs it
	Limit    uint           // values from here on are left to the engine
	aliasing uintptr        // more than any chunk holds if strings point into the input; else 0

	indent uint64 // a word of blanks, or of tabs

	declined bool // see GenDecoder
	foundKey int  // the offset of the key of the latest member that has a slot

	padded *[maxPadded + lookahead]byte
}

// runGenerated decodes the object at i with generated code, unless that declines to start.
func (d *decoder) runGenerated(t *GenPlan, p unsafe.Pointer, i int) (end int, done bool) {
	if d.Input == nil {
		d.prepareGenInput(i)
	}
	end = t.Decode((*GenDecoder)(d), t, p, i)
	if d.declined {
		d.declined = false
		return 0, false
	}
	if end == stop {
		return stop, true
	}
	return (*GenDecoder)(d).objectEnd(end), true
}

// objectEnd returns the offset after an object whose decoding has given the result i.
func (d *GenDecoder) objectEnd(i int) int {
	end := max(i, ^i)
	for d.data[end-1] != '}' { // give back the space and the comma
		end--
	}
	return end
}

func (d *decoder) prepareGenInput(at int) {
	g, data := &d.genInput, d.data
	g.indent = simd.Ones * ' '
	if len(data) > maxPadded {
		g.Input, g.Limit = unsafe.Pointer(&data[0]), uint(len(data)-lookahead)
	} else {
		if g.padded == nil {
			g.padded = new([maxPadded + lookahead]byte)
		}
		*(*[lookahead]byte)(g.padded[copy(g.padded[:], data):]) = [lookahead]byte{}
		g.Input, g.Limit = unsafe.Pointer(g.padded), uint(len(data))
	}
	if d.flags.Has(plan.AliasInput) {
		g.aliasing = 2 * arena.MaxChunk
	} else if likely := d.likelyChunk(at); d.chunk.Size == 0 && likely > 0 {
		if likely > half {
			likely += half // the last string is copied by halves too
		}
		d.chunk.Replace(likely)
	}
}

// byteAt and bytes8At read the input. The bytes must lie within the lookahead of
// an offset below the limit.

func byteAt(input unsafe.Pointer, i int) byte { return *(*byte)(unsafe.Add(input, i)) }

func bytes8At(input unsafe.Pointer, i int) uint64 { return simd.Load(unsafe.Add(input, i)) }

// commaAt reports whether a comma stands at i, with no space after it.
func commaAt(input unsafe.Pointer, i int) bool {
	return byteAt(input, i) == ',' && byteAt(input, i+1) > ' '
}

// blankAt passes the blank that usually follows a colon.
func blankAt(input unsafe.Pointer, i int) int {
	if byteAt(input, i) == ' ' {
		return i + 1
	}
	return i
}

// decline leaves the value at i, or after the space there, to the engine.
func (d *GenDecoder) decline(i int) int {
	d.declined = true
	return ^i
}

// indentation passes the blanks from i on, or the tabs if the document has had
// those. It may stop short near the limit.
func (d *GenDecoder) indentation(i int) int {
	for ; uint(i) < d.Limit; i += 8 {
		if other := bytes8At(d.Input, i) ^ d.indent; other != 0 {
			return i + bits.TrailingZeros64(other)>>3
		}
	}
	return i
}

// after reads what follows a value that ended at i, which may be stop.
func (d *GenDecoder) after(i int) int {
	if uint(i) < d.Limit {
		input := d.Input
		switch c := byteAt(input, i); {
		case c == ',':
			next := i + 1
			if c = byteAt(input, next); c == '\n' || c == ' ' {
				next = d.indentation(next + 1)
				c = byteAt(input, next)
			}
			if c > ' ' {
				return next
			}
		case c > ' ':
			return ^i
		case c == '\n':
			if next := d.indentation(i + 1); byteAt(input, next) > ',' {
				return ^next
			}
		}
	}
	return d.afterAnything(i)
}

func (d *GenDecoder) afterAnything(i int) int {
	if i < 0 {
		return stop
	}
	if i = scan.Space(d.data, i); peek(d.data, i) == ',' {
		if i = scan.Space(d.data, i+1); d.data[i-1] == '\t' {
			d.indent = simd.Ones * '\t'
		}
		return i
	}
	return ^i
}

// Open enters the object at i, and returns the offset of its first key. Next
// must be told that no member has been read, by an index of -1.
func (d *GenDecoder) Open(i int) int {
	input := d.Input
	if uint(i) >= d.Limit || d.depth == 0 {
		return d.decline(i)
	}
	if i = blankAt(input, i); byteAt(input, i) != '{' {
		return d.decline(i)
	}
	d.depth--
	if i++; byteAt(input, i) == '\n' {
		return d.indentation(i + 1)
	}
	return i
}

// Next takes over where member k of the struct at p gave the result i, and the
// expected key does not stand there. It returns the index of the next member and
// the offset of its value, or -1 and the result for the whole object.
func (d *GenDecoder) Next(t *GenPlan, p unsafe.Pointer, k, i int) (index, next int) {
	if end := ^i; uint(end) < d.Limit && !d.declined {
		if input := d.Input; byteAt(input, end) == '}' {
			if d.depth++; commaAt(input, end+1) {
				return -1, end + 2
			}
			if end+1 == len(d.data) {
				return -1, ^(end + 1)
			}
			return -1, d.after(end + 1)
		}
	}
	return d.find(t, p, k, i)
}

func (d *GenDecoder) find(t *GenPlan, p unsafe.Pointer, k, i int) (index, next int) {
	engine, o := (*decoder)(d), t.plan.Object
	switch {
	case k < 0 && i < 0:
		return -1, i // Open has declined, which is for the caller to deal with
	case k < 0:
		if i = scan.Space(d.data, i); peek(d.data, i) == '}' {
			i = ^i
		}
	case d.declined:
		d.declined = false
		i = d.after(engine.slot(t.plan, &o.Slots[k], p, scan.Space(d.data, ^i)))
	}

	// The generated code has tried the slot after k, and the next few may be worth a try too.
	if k++; i >= 0 {
		if index = laterSlot(o.Slots, k, d.data, i); index < 0 && k+1 < len(o.Slots) && o.Slots[k+1].Prefix.At(d.data, i) {
			index = k + 1
		}
		if index >= 0 {
			d.foundKey = i
			return index, i + len(o.Slots[index].Prefix.Text)
		}
	}
	for i >= 0 {
		key := i
		if value := d.unknownKey(t, i); value >= 0 {
			if i = d.skipValue(value); !t.metUnknown.Load() {
				t.metUnknown.Store(true)
			}
		} else if index, i = engine.member(t.plan, p, nil, i); index >= 0 {
			d.foundKey = key
			return index, i
		} else {
			i = d.after(i)
		}
	}
	return -1, d.close(i, '}')
}

// skipValue passes over the value at i, which is below the limit or within its lookahead.
func (d *GenDecoder) skipValue(i int) int {
	if d.strict.skipChecks == 0 && !isOpener(byteAt(d.Input, i)) {
		i = scan.Value(d.data, i, 0) // as pass would, with fewer calls
	} else {
		i = (*decoder)(d).pass(i)
	}
	return d.after(i)
}

// unknownKey returns the offset of the value if the key at i is plainly one to
// be skipped, and otherwise -1.
func (d *GenDecoder) unknownKey(t *GenPlan, i int) int {
	input := d.Input
	if t.lengths == nil || uint(i) >= d.Limit || byteAt(input, i) != '"' {
		return -1
	}
	for n := 0; n < lookahead-8; n += 8 {
		if marks := notPlain(bytes8At(input, i+1+n)); marks != 0 {
			n += simd.First(marks)
			end := i + 1 + n
			if t.lengths[byteAt(input, i+1)%initials]>>(n&63)&1 != 0 || byteAt(input, end) != '"' || byteAt(input, end+1) != ':' {
				break
			}
			if end = blankAt(input, end+2); byteAt(input, end) > ' ' {
				return end
			}
			break
		}
	}
	return -1
}

// close ends an object or array whose last item gave the negative result i.
func (d *GenDecoder) close(i int, closer byte) int {
	if i == stop || peek(d.data, ^i) != closer {
		return stop
	}
	d.depth++
	return d.after(^i + 1)
}
