package decode

import (
	"errors"
	"reflect"
	"unsafe"

	"github.com/saker-go/json/internal/dialect"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/scan"
)

func (d *decoder) pointer(t *plan.Target, p unsafe.Pointer, i int) int {
	pointer := (*unsafe.Pointer)(p)
	if isNull(d.data, i) {
		*pointer = nil
		return i + len("null")
	}
	if *pointer == nil {
		*pointer = d.newValue(t.Elem, i)
	}
	return d.value(t.Elem, *pointer, i)
}

var errPointerCycle = errors.New("json: cannot unmarshal into a cycle of pointers and interfaces")

// iface decodes into the pointer that an interface holds, or else replaces its content.
func (d *decoder) iface(t *plan.Target, p unsafe.Pointer, i int) int {
	null := isNull(d.data, i)
	content := *(*any)(p)
	if t.Sink == plan.IntoInterface {
		content = valueAt(t.Type, p).Interface()
	}
	if content != nil {
		pointer, target := d.engine.pointer(content)
		switch {
		case pointer == nil, target == p && pointer.Type.Elem().Kind() == reflect.Interface: // the second holds its own address
			if dialect.V2 {
				*(*any)(p) = nil
			}
		case !null || pointer.Type.Elem().Kind() == reflect.Pointer:
			return d.heldPointer(pointer, target, i)
		}
	}

	switch {
	case null:
		*(*any)(p) = nil
		return i + len("null")
	case t.Sink == plan.IntoInterface:
		return d.noConcreteType(t.Type, i)
	}
	v, end := d.any(i, nil)
	if v != nil {
		*(*any)(p) = v
	}
	return end
}

func (d *decoder) heldPointer(pointer *plan.Target, target unsafe.Pointer, i int) int {
	if len(d.held) > 2*scan.MaxDepth {
		return d.abort(errPointerCycle, i)
	}
	d.held = append(d.held, pointer)
	end := d.enter(pointer.Elem, target, i)
	d.held = d.held[:len(d.held)-1]
	return end
}
