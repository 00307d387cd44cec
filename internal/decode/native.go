package decode

import (
	"reflect"
	"unsafe"

	"github.com/saker-go/json/internal/plan"
)

type (
	compiler struct{}
	machine  struct{}
)

func (*machine) release() {}

// enter decodes a value by the fastest means that its target has.
func (d *decoder) enter(t *plan.Target, p unsafe.Pointer, i int) int { return d.value(t, p, i) }

// Precompile plans for targets of the pointer type t.
func (e *Engine) Precompile(t reflect.Type) { e.pointer(reflect.New(t.Elem()).Convert(t).Interface()) }
