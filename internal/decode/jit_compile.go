package decode

import (
	"errors"
	"reflect"
	"unsafe"

	"github.com/saker-go/json/internal/jit"
	native "github.com/saker-go/json/internal/jit/amd64/decoder"
	"github.com/saker-go/json/internal/plan"
)

const (
	// hot is the work after which compiling a target has paid for itself, in
	// bytes of input. Each call counts as callHeat more.
	hot      = 256 << 10
	callHeat = 128

	// never is the heat of a target that will not be compiled.
	never = -1
)

// enter decodes a value by the fastest means that its target has. It is used
// where a value starts afresh: at the root, and inside maps and interfaces.
func (d *decoder) enter(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	if !jit.Supported {
		return d.value(t, p, i)
	}
	if code := t.Code.Load(); code != 0 {
		return d.runNative(code, t, p, i)
	}
	heat := t.Heat.Load()
	if heat == never || !jit.Enabled() || !d.engine.compiler.Owner.HasSpace() {
		return d.value(t, p, i)
	}
	wholeInput := i == d.start && !d.prefix
	if heat >= hot || wholeInput && len(d.data) >= hot || jit.CurrentMode() == jit.Always {
		if d.engine.compile(t); t.Code.Load() == 0 {
			return d.value(t, p, i)
		}
		return d.enter(t, p, i)
	}
	end := d.value(t, p, i)
	t.Heat.CompareAndSwap(heat, heat+callHeat+int64(max(end-i, 0))) // a lost update does no harm
	return end
}

// compile gives t its code, or marks it as one that never gets any. Without
// space for the code, t has to get hot again.
func (e *Engine) compile(t *plan.DecodePlan) {
	// Without shared memory, native code would exit for every string and slice.
	worthwhile := t.Kind >= plan.IntoStruct && native.Native(t) && e.options.Has(plan.ShareMemory)
	if !worthwhile {
		t.Heat.Store(never)
	} else if err := e.compiler.Compile(t, e.options.Flags); errors.Is(err, jit.ErrFull) {
		t.Heat.Store(0)
	} else if err != nil {
		t.Heat.Store(never)
	}
}

// Precompile plans for decoding through the pointer type t, and compiles what
// would be compiled once it was hot.
func (e *Engine) Precompile(t reflect.Type) {
	root, _ := e.pointer(reflect.New(t.Elem()).Convert(t).Interface())
	if !jit.Enabled() {
		return
	}
	seen := map[*plan.DecodePlan]bool{}
	var visit func(t *plan.DecodePlan, entered bool)
	visit = func(t *plan.DecodePlan, entered bool) {
		if entered {
			e.compile(t)
		}
		if t == nil || seen[t] {
			return
		}
		seen[t] = true
		visit(t.Elem, t.Kind == plan.IntoMap)
		if t.Object != nil {
			for i := range t.Object.Slots {
				visit(t.Object.Slots[i].Plan, false)
			}
		}
	}
	visit(root.Elem, true)
}
