package decode

import (
	"math"
	"unsafe"

	"github.com/saker-go/json/internal/arena"
	"github.com/saker-go/json/internal/number"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/scan"
)

// A GenPlan is a target as generated code reaches it. Only structs have generated
// code. The steps here lead from one struct to the next, so a struct whose code
// is out of date costs only itself.
type GenPlan struct {
	Decode  GeneratedFunc
	target  *plan.DecodePlan
	elem    *GenPlan
	Members []*GenPlan
	slot    *plan.Slot            // of a member that is left to the engine
	alloc   func() unsafe.Pointer // makes a zero struct
	most    uint64                // the largest value of an integer

	// lengths has, for each initial, a bit for the length of each name. It is nil
	// if a key that fails this test may still need more than skipping.
	lengths *[initials]uint64
}

// initials is the number of classes of a key's first byte. Both cases of a letter share one.
const initials = 32

// adopt gives a struct its generated code, if there is any that fits. It runs
// under the lock of the targets, which also guards e.steps.
func (e *Engine) adopt(t *plan.DecodePlan) {
	if plan.GeneratedCodecsFor(t.Type) == nil {
		return
	}
	if s := e.step(t); s.alloc != nil {
		t.Object.Generated = s
	}
}

func (e *Engine) step(t *plan.DecodePlan) *GenPlan {
	if s := e.steps[t]; s != nil {
		return s
	}
	if e.steps == nil {
		e.steps = map[*plan.DecodePlan]*GenPlan{}
	}
	s := &GenPlan{Decode: (*GenDecoder).delegate, target: t}
	e.steps[t] = s
	switch scalar := scalarStep(t); {
	case scalar != nil:
		s.Decode = scalar
	case t.Kind == plan.IntoInt:
		s.Decode, s.most = (*GenDecoder).integer, math.MaxInt64>>(64-8*t.Size)
	case t.Kind == plan.IntoUint:
		s.Decode, s.most = (*GenDecoder).integer, math.MaxUint64>>(64-8*t.Size)
	case t.Kind == plan.IntoAny:
		s.Decode = (*GenDecoder).iface
	case t.Kind == plan.IntoPointer:
		s.Decode, s.elem = (*GenDecoder).pointer, e.step(t.Elem)
	case t.Kind == plan.IntoSlice && !t.Base64 && t.Elem.Size > 0:
		s.Decode, s.elem = (*GenDecoder).slice, e.step(t.Elem)
	case t.Kind == plan.IntoArray && t.Size > 0:
		s.Decode, s.elem = (*GenDecoder).array, e.step(t.Elem)
	case t.Kind == plan.IntoStruct:
		for _, code := range plan.GeneratedCodecsFor(t.Type) {
			if decode, _ := code.Decode.(GeneratedFunc); decode != nil && code.Decodes(t) {
				s.Decode, s.alloc = decode, code.New
				e.addMembers(s, code)
				break
			}
		}
	}
	return s
}

func (e *Engine) addMembers(s *GenPlan, code *plan.GeneratedCodec) {
	o, lengths := s.target.Object, new([initials]uint64)
	for k := range o.Slots {
		slot := &o.Slots[k]
		if code.Members[k].Field == "" {
			s.Members = append(s.Members, &GenPlan{Decode: (*GenDecoder).delegateSlot, target: s.target, slot: slot})
		} else {
			s.Members = append(s.Members, e.step(slot.Plan))
		}
		lengths[(slot.Name + `"`)[0]%initials] |= 1 << len(slot.Name)
	}
	if o.Rest == nil && !o.Keys.Unicode && !e.options.Has(plan.RejectUnknown) {
		s.lengths = lengths
	}
}

func (d *GenDecoder) delegate(s *GenPlan, p unsafe.Pointer, i int) int {
	return d.after((*decoder)(d).value(s.target, p, scan.Space(d.data, i)))
}

func (d *GenDecoder) delegateSlot(s *GenPlan, p unsafe.Pointer, i int) int {
	return d.after((*decoder)(d).slot(s.target, s.slot, p, scan.Space(d.data, i)))
}

// retry decodes the value that s has just declined.
func (d *GenDecoder) retry(s *GenPlan, p unsafe.Pointer, result int) int {
	d.declined = false
	return d.delegate(s, p, ^result)
}

func (d *GenDecoder) iface(s *GenPlan, p unsafe.Pointer, i int) int {
	if input := d.Input; uint(i) < d.Limit && *(*any)(p) == nil {
		if i = blankAt(input, i); nullAt(input, i) {
			if i += len("null"); commaAt(input, i) {
				return i + 1
			}
			return d.after(i)
		}
	}
	return d.delegate(s, p, i)
}

func (d *GenDecoder) pointer(s *GenPlan, p unsafe.Pointer, i int) int {
	input, pointer := d.Input, (*unsafe.Pointer)(p)
	if uint(i) >= d.Limit {
		return d.decline(i)
	}
	if i = blankAt(input, i); nullAt(input, i) {
		*pointer = nil
		return d.after(i + len("null"))
	}
	if byteAt(input, i) <= ' ' { // null may yet follow
		return d.decline(i)
	}
	s = s.elem
	switch {
	case *pointer != nil:
	case s.alloc != nil:
		*pointer = s.alloc()
	default:
		*pointer = (*decoder)(d).newValue(s.target, i)
	}
	return s.Decode(d, s, *pointer, i)
}

// openArray returns the offset of the first element of the array at i, or of its
// closing bracket. It returns -1 if there is no array that it can enter.
func (d *GenDecoder) openArray(i int) int {
	input := d.Input
	if uint(i) >= d.Limit || d.depth == 0 {
		return -1
	}
	if i = blankAt(input, i); byteAt(input, i) != '[' {
		return -1
	}
	if i++; byteAt(input, i) == '\n' {
		i = d.indentation(i + 1)
	}
	if byteAt(input, i) <= ' ' {
		return -1
	}
	return i
}

func (d *GenDecoder) slice(s *GenPlan, p unsafe.Pointer, start int) int {
	i, header := d.openArray(start), (*sliceHeader)(p)
	if i < 0 {
		return d.delegate(s, p, start)
	}
	if byteAt(d.Input, i) == ']' {
		*header = emptySlice()
		return d.after(i + 1)
	}
	d.depth--

	// This is the engine's way with memory, counted in bytes to spare a division.
	var (
		engine, t, elem = (*decoder)(d), s.target, s.elem
		slab            = &d.room(t).Slab
		open            = openSlice{home: arena.InSlab}
		used, room      uintptr
		count           int
	)
	if header.cap > 0 || t.Recursive || elem.target.AddressEscapes {
		open = engine.openSlice(t, header)
		room = uintptr(open.cap) * elem.target.Size
	} else if room = slab.Size - slab.Used; room > 0 {
		open.base = unsafe.Add(slab.Base, slab.Used)
	}
	for ; i >= 0; count++ {
		if used+elem.target.Size > room {
			open.cap = count
			open = engine.growSlice(t, header, open, i)
			room = uintptr(open.cap) * elem.target.Size
		}
		if i = elem.Decode(d, elem, unsafe.Add(open.base, used), i); d.declined {
			i = d.retry(elem, unsafe.Add(open.base, used), i)
		}
		used += elem.target.Size
	}
	end := ^i
	if i == stop || peek(d.data, end) != ']' {
		engine.closeSlice(t, header, open, count, stop)
		return stop
	}
	if open.home == arena.InSlab {
		slab.Used += used
		*header = sliceHeader{open.base, count, count}
	} else {
		engine.closeSlice(t, header, open, count, end+1)
	}
	d.depth++
	return d.after(end + 1)
}

func (d *GenDecoder) array(s *GenPlan, p unsafe.Pointer, start int) int {
	i := d.openArray(start)
	if i < 0 || byteAt(d.Input, i) == ']' {
		return d.delegate(s, p, start)
	}
	d.depth--
	t, elem, count := s.target, s.elem, 0
	if elem.target.Kind == plan.IntoFloat64 {
		count, i = d.floats(unsafe.Slice((*float64)(p), t.Len), i)
	}
	for ; i >= 0 && count < t.Len; count++ {
		if i = elem.Decode(d, elem, element(elem.target, p, count), i); d.declined {
			i = d.retry(elem, element(elem.target, p, count), i)
		}
	}
	for i >= 0 {
		i = d.after((*decoder)(d).skip(i))
	}
	if end := ^i; count == t.Len && uint(end) < d.Limit && byteAt(d.Input, end) == ']' && commaAt(d.Input, end+1) {
		d.depth++
		return end + 2
	}
	if i = d.close(i, ']'); count < t.Len && i != stop {
		zeroElements(t, p, count)
	}
	return i
}

// floats reads the leading elements of a vector, and returns their count and the result of the last.
func (d *GenDecoder) floats(list []float64, i int) (count, next int) {
	for ; count < len(list) && i >= 0; count++ {
		v, end := number.ParseFloat64(d.data, i)
		if uint(end) >= d.Limit {
			break
		}
		if list[count] = v; commaAt(d.Input, end) {
			i = end + 1
		} else if i = ^end; byteAt(d.Input, end) != ']' {
			i = d.after(end)
		}
	}
	return count, i
}
