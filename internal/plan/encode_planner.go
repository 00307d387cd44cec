package plan

import (
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/saker-go/json/internal/typemap"
)

// An EncodePlanner makes and keeps the plans of one set of options.
type EncodePlanner struct {
	Options  *Options
	Complete func(*EncodePlan) // if not nil, fills in the Progress of each struct and map before it is used

	// The plans that Of, QuotedOf and KeyOf have returned. They are read without a lock.
	boxed, quoted, keys typemap.Map[EncodePlan]

	longestRetractable atomic.Int64

	mu    sync.Mutex
	known map[position]*EncodePlan
}

// A position is a type with the circumstances that change how it is written.
type position struct {
	typ         reflect.Type
	addressable bool
	quoted      bool    // the string option applies
	format      *Format // from a jsonformat tag
}

// nilPlan is the plan for an interface that holds nothing.
var nilPlan = &EncodePlan{Kind: AsConstant, Literal: "null"}

// Boxed returns the plan for the dynamic type of v.
func (p *EncodePlanner) Boxed(v any) *EncodePlan {
	if e := p.boxed.Get(typemap.Split(v).Type); e != nil {
		return e
	}
	return p.firstBoxed(v)
}

// firstBoxed is out of line to keep the frame of Boxed small.
//
//go:noinline
func (p *EncodePlanner) firstBoxed(v any) *EncodePlan {
	if v == nil {
		return nilPlan
	}
	return p.Of(reflect.TypeOf(v))
}

// Of returns the plan for a value of type t that is not addressable.
func (p *EncodePlanner) Of(t reflect.Type) *EncodePlan {
	return p.publish(&p.boxed, t, func(d *draft) *EncodePlan { return d.at(position{typ: t}) })
}

// QuotedOf is like Of, for a value that the string option reaches.
func (p *EncodePlanner) QuotedOf(t reflect.Type) *EncodePlan {
	return p.publish(&p.quoted, t, func(d *draft) *EncodePlan { return d.at(position{typ: t, quoted: true}) })
}

// KeyOf returns the plan for a map key of type t. Under Go 1.26's rules its kind
// is AsString, an integer, AsMethod, AsInterface or AsUnsupported. Later ones take
// any kind, and the engine fails if the key does not come out as a string or number.
func (p *EncodePlanner) KeyOf(t reflect.Type) *EncodePlan {
	return p.publish(&p.keys, t, func(d *draft) *EncodePlan { return d.key(t, false, 0) })
}

// LongestRetractable returns the length of the longest key of a member with
// OmitIfEmptyOutput in any plan so far, or 0 if there is no such member.
func (p *EncodePlanner) LongestRetractable() int { return int(p.longestRetractable.Load()) }

// A draft holds the new plans for one type and its parts, until publish adds them to the
// graph. It is built without the lock, since it calls the user's Naming function, which
// may panic or encode.
type draft struct {
	*EncodePlanner
	made    map[position]*EncodePlan
	structs []*EncodePlan
	maps    []*EncodePlan
}

// publish returns the plan for t from cache. If there is none, it has build make one in a
// new draft, completes the draft's plans, and then lets other goroutines see them.
func (p *EncodePlanner) publish(cache *typemap.Map[EncodePlan], t reflect.Type, build func(*draft) *EncodePlan) *EncodePlan {
	if e := cache.Get(typemap.KeyOf(t)); e != nil {
		return e
	}
	d := draft{EncodePlanner: p, made: make(map[position]*EncodePlan)}
	root, longest := build(&d), 0
	for _, e := range d.structs { // only now is the kind of every member known
		for i := range e.Members {
			m := &e.Members[i]
			m.complete()
			if m.Checks&OmitIfEmptyOutput != 0 {
				longest = max(longest, len(m.Key))
			}
		}
	}
	if p.Complete != nil {
		for _, e := range append(d.structs, d.maps...) {
			p.Complete(e)
		}
	}

	p.mu.Lock()
	defer p.mu.Unlock()
	p.longestRetractable.Store(int64(max(longest, p.LongestRetractable())))
	if p.known == nil {
		p.known = d.made
	} else {
		for at, e := range d.made {
			if p.known[at] == nil {
				p.known[at] = e
			}
		}
	}
	return cache.Add(typemap.KeyOf(t), root)
}

// at returns the plan for a position. It is unfinished if the type contains itself.
func (d *draft) at(at position) *EncodePlan {
	if e := d.find(at); e != nil {
		return e
	}
	if e := d.find(position{at.typ, !at.addressable, at.quoted, at.format}); e != nil && e.anywhere {
		return e
	}
	e := newEncodePlan(at)
	d.made[at] = e
	d.decide(e)
	return e
}

func (d *draft) find(at position) *EncodePlan {
	if e := d.made[at]; e != nil {
		return e
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.known[at]
}

func newEncodePlan(at position) *EncodePlan {
	t := at.typ
	return &EncodePlan{Type: t, ErrorType: t, Size: t.Size(), Addressable: at.addressable, Quoted: at.quoted, Format: at.format, Direct: isDirect(t)}
}

// isDirect reports whether an interface stores a value of type t in its data word, and not
// the value's address. For a struct or array of one word, it asks the runtime: only if it
// is direct does its zero value give a nil data word.
func isDirect(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Pointer, reflect.Map, reflect.Chan, reflect.Func, reflect.UnsafePointer:
		return true
	case reflect.Struct, reflect.Array:
		return t.Size() == wordSize && typemap.Split(reflect.Zero(t).Interface()).Data == nil
	}
	return false
}
