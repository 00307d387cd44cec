package config

import (
	"reflect"
	"runtime"
	"sync"
	"sync/atomic"
	"unsafe"
	"weak"

	"github.com/saker-go/json/internal/decode"
	"github.com/saker-go/json/internal/encode"
	"github.com/saker-go/json/internal/plan"
)

// A Change is an option that changes plans and is no flag: TagKey, Naming, a
// codec or a Union. Two that have the same ID must have the same effect.
type Change struct {
	ID    ChangeID
	Apply func(*plan.Options) // must copy a map or slice before it changes it
}

// A ChangeID identifies a Change without keeping it alive.
type ChangeID struct {
	Option string       // its name
	Type   reflect.Type // that it applies to, if any
	Func   uintptr      // see FuncID
	Text   string       // any other argument
}

// FuncID returns the address of the closure f, which must be of a func type. It
// names f for as long as f is alive, so the Change's Apply must refer to f.
func FuncID[F any](f F) uintptr { return *(*uintptr)(unsafe.Pointer(&f)) }

// A custom is a sequence of Changes, with the engines for it. Equal sequences
// share one. The nil *custom stands for the empty sequence.
//
// A closure that is made anew for each call gives a new custom each time. So
// they are interned weakly, and their engines and native code go with them.
type custom struct {
	parent  *custom // the sequence without its last Change
	last    *Change
	options plan.Options // without flags and rules

	decoders engineTable[decode.Engine]
	encoders engineTable[encode.Engine]

	retained atomic.Bool // it is in interned.recent
}

// none has the engines of the empty sequence.
var none custom

func (c *custom) orNone() *custom {
	if c == nil {
		return &none
	}
	return c
}

// A customKey holds addresses, and no pointers that would keep a custom alive.
// While its custom is alive, so is all that it names, and no address is reused.
type customKey struct {
	parent uintptr
	last   ChangeID
}

var interned = struct {
	sync.RWMutex
	byKey map[customKey]weak.Pointer[custom]

	// recent keeps alive the last customs that were asked for a second time, for
	// callers that pass the same options to every call and keep no Config.
	recent [128]*custom
	next   int // in recent
}{byKey: map[customKey]weak.Pointer[custom]{}}

// with returns c followed by change.
func (c *custom) with(change *Change) *custom {
	key := customKey{uintptr(unsafe.Pointer(c)), change.ID}
	interned.RLock()
	found := interned.byKey[key].Value()
	interned.RUnlock()
	if found != nil && found.retained.Load() {
		return found
	}

	interned.Lock()
	defer interned.Unlock()
	found = interned.byKey[key].Value()
	if found != nil {
		found.retain()
		return found
	}
	made := &custom{parent: c, last: change, options: c.orNone().options}
	change.Apply(&made.options)
	interned.byKey[key] = weak.Make(made)
	runtime.AddCleanup(made, forget, key)
	return made
}

// retain needs the lock of interned.
func (c *custom) retain() {
	if c.retained.Swap(true) {
		return
	}
	slot := &interned.recent[interned.next]
	if *slot != nil {
		(*slot).retained.Store(false)
	}
	*slot, interned.next = c, (interned.next+1)%len(interned.recent)
}

// forget removes the entry of a custom that was collected, unless a new one has taken its key.
func forget(key customKey) {
	interned.Lock()
	defer interned.Unlock()
	if interned.byKey[key].Value() == nil {
		delete(interned.byKey, key)
	}
}

// join returns c followed by all of later.
func (c *custom) join(later *custom) *custom {
	switch {
	case c == nil:
		return later
	case later == nil:
		return c
	}
	return c.join(later.parent).with(later.last)
}
