package decode

import (
	"errors"
	"reflect"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/jit/abi"
	"github.com/saker-go/json/internal/plan"
)

const (
	// A plan is compiled once the portable engine has spent about as long on it as
	// compiling would take. The plan's Heat measures that work: it counts bytes of input,
	// plus callHeat for each call. It must reach both compileThreshold and slotHeat times
	// the number of struct fields that would be compiled.
	compileThreshold = 256 << 10
	slotHeat         = 8 << 10
	callHeat         = 128

	// neverCompile is the Heat of a plan that will not be compiled.
	neverCompile = -1
)

// A compiler holds the native code of one engine.
type compiler struct {
	owner *jit.Owner
	mu    sync.Mutex
	code  atomic.Pointer[abi.DecodeCode] // covers every plan whose Code is set
}

// enter decodes a value with native code if its plan has some, and otherwise with the
// portable engine. It also adds to the plan's Heat, and compiles the plan once that
// is high enough. It is called for the root, for the content of interfaces and
// unions, and for the values of maps that are not staged.
func (d *decoder) enter(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	if !jit.Supported {
		return d.value(t, p, i)
	}
	if code := t.Code.Load(); code != 0 {
		return d.runNative(code, t, p, i)
	}
	heat := t.Heat.Load()
	if heat == neverCompile || !jit.Enabled() || !d.engine.compiler.owner.HasSpace() {
		return d.value(t, p, i)
	}
	expected := heat
	if i == d.start && d.call.Input != Prefix {
		expected += int64(len(d.data))
	}
	if expected >= compileThreshold && expected >= slotHeat*t.ReachableSlots() || jit.CurrentMode() == jit.Always {
		d.engine.compile(t)
		if t.Code.Load() == 0 {
			return d.value(t, p, i)
		}
		return d.enter(t, p, i)
	}
	end := d.value(t, p, i)
	t.Heat.CompareAndSwap(heat, heat+callHeat+int64(max(end-i, 0))) // a lost update does no harm
	return end
}

// compile sets t.Code, or marks t as never to be compiled. If there is no space for
// the code, it resets t.Heat so that compiling is tried again later.
func (e *Engine) compile(t *plan.DecodePlan) {
	// Entering native code does not pay for one scalar.
	if !t.Kind.Is(plan.DecodeHolder|plan.DecodeWrapper) || t.Kind == plan.IntoAny || t.Kind == plan.IntoQuoted ||
		!abi.DecodesNatively(t, e.options.Rules) {
		t.Heat.Store(neverCompile)
		return
	}
	c := &e.compiler
	c.mu.Lock()
	defer c.mu.Unlock()
	if t.Code.Load() != 0 {
		return
	}
	if err := compileNative(c.owner, &c.code, t, e.options); errors.Is(err, jit.ErrFull) {
		t.Heat.Store(0)
	} else if err != nil {
		t.Heat.Store(neverCompile)
	}
}

// Precompile plans for decoding through the pointer type t, and compiles what
// would be compiled after heavy use. Its error is that of a bad declaration.
func (e *Engine) Precompile(t reflect.Type) (err error) {
	root, _ := e.pointer(reflect.New(t.Elem()).Convert(t).Interface())
	seen := map[*plan.DecodePlan]bool{}
	var visit func(t *plan.DecodePlan, entered bool)
	visit = func(t *plan.DecodePlan, entered bool) {
		if entered && jit.Enabled() {
			e.compile(t)
		}
		if seen[t] {
			return
		}
		seen[t] = true
		if t.BadDeclaration {
			err = t.Refusal
		} else if o := t.Object; o != nil && o.Refusal != nil && o.RefusedType == nil {
			err = o.Refusal
		}
		for part := range t.Parts() {
			if t.Kind == plan.IntoUnion {
				visit(part.Elem, true)
			} else {
				visit(part, t.Kind == plan.IntoMap && !t.Staged)
			}
		}
	}
	visit(root.Elem, true)
	return err
}
