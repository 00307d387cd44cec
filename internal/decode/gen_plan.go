package decode

import (
	"math"
	"sync/atomic"
	"unsafe"

	"github.com/saker-go/json/internal/arena"
	"github.com/saker-go/json/internal/number"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/scan"
)

// A GenPlan is a plan as generated code reaches it. Only structs have generated
// code. The GenPlans lead from one struct to the next, so a struct whose code
// is missing or out of date costs only itself, and runs byTable instead.
type GenPlan struct {
	Decode  GeneratedFunc
	plan    *plan.DecodePlan
	elem    *GenPlan
	Members []*GenPlan
	slot    *plan.Slot            // of a member that is left to the engine
	alloc   func() unsafe.Pointer // makes a zero struct
	largest uint64                // value of an integer

	fields []tableField // for byTable

	// lengths has, for each initial, a bit for the length of each name. It is nil
	// if a key that fails this test may still need more than skipping.
	lengths    *[initials]uint64
	metUnknown atomic.Bool // some key has failed that test
}

// initials is the number of classes of a key's first byte. Both cases of a letter share one.
const initials = 32

// adopt gives a struct its generated code or its table. It runs under the lock
// of the planner, which also guards e.genPlans.
func (e *Engine) adopt(t *plan.DecodePlan) {
	if s := e.genPlan(t); s.alloc != nil || suitsTable(t.Object) {
		t.Object.GenPlan = s
	}
}

func (e *Engine) genPlan(t *plan.DecodePlan) *GenPlan {
	if s := e.genPlans[t]; s != nil {
		return s
	}
	if e.genPlans == nil {
		e.genPlans = map[*plan.DecodePlan]*GenPlan{}
	}
	s := &GenPlan{Decode: (*GenDecoder).delegate, plan: t}
	e.genPlans[t] = s
	switch scalar := scalarFunc(t); {
	case scalar != nil:
		s.Decode = scalar
	case t.Kind == plan.IntoInt:
		s.Decode, s.largest = (*GenDecoder).integer, math.MaxInt64>>(64-8*t.Size)
	case t.Kind == plan.IntoUint:
		s.Decode, s.largest = (*GenDecoder).integer, math.MaxUint64>>(64-8*t.Size)
	case t.Kind == plan.IntoAny:
		s.Decode = (*GenDecoder).iface
	case t.Kind == plan.IntoPointer:
		s.Decode, s.elem = (*GenDecoder).pointer, e.genPlan(t.Elem)
	case t.Kind == plan.IntoSlice && !t.Base64 && t.Elem.Size > 0:
		s.Decode, s.elem = (*GenDecoder).slice, e.genPlan(t.Elem)
	case t.Kind == plan.IntoArray && t.Size > 0:
		s.Decode, s.elem = (*GenDecoder).array, e.genPlan(t.Elem)
	case t.Kind == plan.IntoStruct:
		e.addStruct(s)
	}
	return s
}

func (e *Engine) addStruct(s *GenPlan) {
	t, o := s.plan, s.plan.Object
	var code *plan.GeneratedCodec
	for _, c := range plan.GeneratedCodecsFor(t.Type) {
		if decode, _ := c.Decode.(GeneratedFunc); decode != nil && c.Decodes(t) {
			s.Decode, s.alloc, code = decode, c.New, c
			break
		}
	}
	switch {
	case code != nil:
		s.Members = make([]*GenPlan, len(o.Slots))
	case suitsTable(o):
		s.Decode, s.fields = (*GenDecoder).byTable, make([]tableField, len(o.Slots))
	default:
		return
	}
	if o.SkipsUnknown {
		s.lengths = new([initials]uint64)
	}
	for k := range o.Slots {
		slot := &o.Slots[k]
		var member *GenPlan
		if slot.Via != nil || code != nil && code.Members[k].Field == "" {
			member = &GenPlan{Decode: (*GenDecoder).delegateSlot, plan: t, slot: slot}
		} else {
			member = e.genPlan(slot.Plan)
		}
		if code == nil {
			s.fields[k] = newTableField(slot, k, member)
		} else {
			s.Members[k] = member
		}
		if s.lengths != nil {
			initial := byte('"')
			if slot.Name != "" {
				initial = slot.Name[0]
			}
			s.lengths[initial%initials] |= 1 << len(slot.Name)
		}
	}
}

func (d *GenDecoder) delegate(s *GenPlan, p unsafe.Pointer, i int) int {
	return d.after((*decoder)(d).value(s.plan, p, scan.Space(d.data, i)))
}

func (d *GenDecoder) delegateSlot(s *GenPlan, p unsafe.Pointer, i int) int {
	return d.after((*decoder)(d).slot(s.plan, s.slot, p, scan.Space(d.data, i)))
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
	elem := s.elem
	switch {
	case *pointer != nil:
		if !(*decoder)(d).mayEnter(s.plan, p, i) {
			return stop
		}
	case elem.alloc != nil:
		*pointer = elem.alloc()
	default:
		*pointer = (*decoder)(d).newValue(elem.plan, i)
	}
	return elem.Decode(d, elem, *pointer, i)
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
		if i = scan.Space(d.data, i); uint(i) >= d.Limit {
			return -1
		}
	}
	return i
}

func (d *GenDecoder) slice(s *GenPlan, p unsafe.Pointer, start int) int {
	i, header := d.openArray(start), (*arena.Slice)(p)
	if i < 0 {
		return d.delegate(s, p, start)
	}
	if byteAt(d.Input, i) == ']' {
		*header = emptySlice()
		return d.after(i + 1)
	}
	engine, t, elem, count := (*decoder)(d), s.plan, s.elem, 0
	if header.Cap > 0 && !engine.mayEnter(t, p, start) {
		return stop
	}
	d.depth--
	var state *typeState
	var stage *arena.Stage
	if header.Cap == 0 && t.Staged {
		state = d.stateOf(t)
		stage = state.openStage()
	} else if !d.rules.Has(rules.Go126Slices) {
		header.Len = header.Cap
	}
	for ; i >= 0; count++ {
		var at unsafe.Pointer
		if stage == nil {
			at = engine.elementInPlace(t, header, count)
		} else {
			if count == stage.Cap {
				d.growStage(state, stage, 0, count)
			}
			at = element(elem.plan, stage.Base, count)
		}
		if i = elem.Decode(d, elem, at, i); d.declined {
			i = d.retry(elem, at, i)
		}
	}
	end := ^i + 1
	if i == stop || peek(d.data, ^i) != ']' {
		end = stop
	}
	if stage == nil {
		engine.truncate(header, count, end)
	} else {
		state.closeStage()
		engine.commitSlice(state, stage, header, 0, count, max(end, 0))
	}
	d.depth++
	return d.after(end)
}

func (d *GenDecoder) array(s *GenPlan, p unsafe.Pointer, start int) int {
	i := d.openArray(start)
	if i < 0 || byteAt(d.Input, i) == ']' {
		return d.delegate(s, p, start)
	}
	d.depth--
	t, elem, count := s.plan, s.elem, 0
	if elem.plan.Kind == plan.IntoFloat64 {
		count, i = d.floats(unsafe.Slice((*float64)(p), t.Len), i)
	}
	for ; i >= 0 && count < t.Len; count++ {
		if i = elem.Decode(d, elem, element(elem.plan, p, count), i); d.declined {
			i = d.retry(elem, element(elem.plan, p, count), i)
		}
	}
	if i >= 0 {
		return d.after((*decoder)(d).excess(t, i))
	}
	end := ^i
	if i == stop || peek(d.data, end) != ']' {
		return stop
	}
	if d.depth++; count < t.Len {
		return d.after((*decoder)(d).short(t, p, count, end+1))
	}
	if uint(end) < d.Limit && commaAt(d.Input, end+1) {
		return end + 2
	}
	return d.after(end + 1)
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
