package encode

import (
	"math"
	"sync"
	"unsafe"

	"github.com/saker-go/json/internal/number"
	"github.com/saker-go/json/internal/plan"
)

// A Step is an Encoding as generated code reaches it. Only structs have generated
// code. The steps here lead from one struct to the next, so a struct whose code
// is out of date costs only itself.
type Step struct {
	Encode    StandIn
	encoding  *plan.EncodePlan
	elem      *Step
	Members   []*Step
	planned   [][]plan.EncodedMember // for each member, its plan or none
	generated bool
}

// steps holds the Steps of an Engine.
type steps struct {
	sync.Mutex
	known map[*plan.EncodePlan]*Step
}

// adopt gives a struct its generated code, if there is any that fits. Native code
// still takes over once the struct is hot.
func (e *Engine) adopt(n *plan.EncodePlan) {
	if plan.GeneratedCodecsFor(n.Type) == nil {
		return
	}
	e.steps.Lock()
	defer e.steps.Unlock()
	if e.steps.known == nil {
		e.steps.known = map[*plan.EncodePlan]*Step{}
	}
	if t := e.step(n); t.generated {
		n.Generated = t
	}
}

func (e *Engine) step(n *plan.EncodePlan) *Step {
	if t := e.steps.known[n]; t != nil {
		return t
	}
	t := &Step{Encode: (*Direct).delegate, encoding: n}
	e.steps.known[n] = t
	switch n.Kind {
	case plan.AsString:
		t.Encode = func(e *Direct, _ *Step, p unsafe.Pointer, c Cursor) Cursor { return e.String(*(*string)(p), c) }
	case plan.AsInt64:
		t.Encode = func(e *Direct, _ *Step, p unsafe.Pointer, c Cursor) Cursor { return e.Reserve(c).Int(*(*int64)(p)) }
	case plan.AsInt32:
		t.Encode = func(e *Direct, _ *Step, p unsafe.Pointer, c Cursor) Cursor {
			return e.Reserve(c).Int(int64(*(*int32)(p)))
		}
	case plan.AsUint64:
		t.Encode = (*Direct).uint64
	case plan.AsFloat64:
		t.Encode = (*Direct).float64
	case plan.AsAny:
		t.Encode = (*Direct).iface
	case plan.AsPointer:
		t.Encode, t.elem = (*Direct).pointer, e.step(n.Elem)
	case plan.AsSlice:
		t.Encode, t.elem = (*Direct).slice, e.step(n.Elem)
	case plan.AsArray:
		if n.Size > 0 {
			if t.Encode, t.elem = (*Direct).array, e.step(n.Elem); n.Elem.Kind == plan.AsFloat64 {
				t.Encode = (*Direct).vector
			}
		}
	case plan.AsStruct:
		e.useGenerated(t)
	}
	return t
}

func (e *Engine) useGenerated(t *Step) {
	for _, code := range plan.GeneratedCodecsFor(t.encoding.Type) {
		encode, _ := code.Encode.(StandIn)
		planned, ok := code.Encodes(t.encoding, e.planner.Options)
		if encode == nil || !ok {
			continue
		}
		t.Encode, t.planned, t.generated = encode, planned, true
		t.Members = make([]*Step, len(planned))
		for k, a := range code.Members {
			if a.Field != "" {
				t.Members[k] = e.step(planned[k][0].Value)
			}
		}
		return
	}
}

func (e *Direct) delegate(t *Step, p unsafe.Pointer, c Cursor) Cursor {
	return e.cursor((*State)(e).value(e.bytes(c), t.encoding, p))
}

func (e *Direct) uint64(t *Step, p unsafe.Pointer, c Cursor) Cursor {
	if v := *(*int64)(p); v >= 0 {
		return e.Reserve(c).Int(v)
	}
	return e.delegate(t, p, c)
}

func (e *Direct) iface(t *Step, p unsafe.Pointer, c Cursor) Cursor {
	if loadPointer(p) != nil || uintptr(c.p) > e.window.limit {
		return e.delegate(t, p, c)
	}
	return c.putNull()
}

func (e *Direct) pointer(t *Step, p unsafe.Pointer, c Cursor) Cursor {
	target := loadPointer(p)
	if e.refs|e.depth >= maxDirectNesting || uintptr(c.p) > e.window.limit {
		return e.delegate(t, p, c)
	}
	if target == nil {
		return c.putNull()
	}
	e.refs++
	c = t.elem.Encode(e, t.elem, target, c)
	e.refs--
	return c
}

func (e *Direct) slice(t *Step, p unsafe.Pointer, c Cursor) Cursor {
	h := (*sliceHeader)(p)
	switch {
	case e.refs|e.depth >= maxDirectNesting || uintptr(c.p) > e.window.limit:
		return e.delegate(t, p, c)
	case h.data == nil && !e.engine.flags.Has(plan.NilAsEmpty):
		return c.putNull()
	case h.len == 0:
		return c.putByte('[').putByte(']')
	}
	e.refs++
	e.depth++
	c = c.putByte('[')
	for elem, next, left := t.elem, h.data, h.len; ; next = unsafe.Add(next, elem.encoding.Size) {
		c = elem.Encode(e, elem, next, c)
		if left--; left == 0 {
			break
		}
		c = c.putByte(',')
	}
	e.refs--
	return e.Close(c.putByte(']'))
}

func (e *Direct) array(t *Step, p unsafe.Pointer, c Cursor) Cursor {
	c = e.Open(c).putByte('[')
	for elem, left := t.elem, t.encoding.Len; ; p = unsafe.Add(p, elem.encoding.Size) {
		c = elem.Encode(e, elem, p, c)
		if left--; left == 0 {
			break
		}
		c = c.putByte(',')
	}
	return e.Close(c.putByte(']'))
}

// vector writes an array of floats.
func (e *Direct) vector(t *Step, p unsafe.Pointer, c Cursor) Cursor {
	c = e.Reserve(c).putByte('[')
	for left := t.encoding.Len; ; p = unsafe.Add(p, 8) {
		if f := *(*float64)(p); isFinite(f) && uintptr(c.p) <= e.window.limit {
			c = c.plus(number.PutFloat64(c.p, math.Float64bits(f)))
		} else {
			c = e.delegate(t.elem, p, c)
		}
		if left--; left == 0 {
			return e.Reserve(c.putByte(']'))
		}
		c = c.putByte(',')
	}
}
