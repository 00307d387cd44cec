package decode

import (
	"errors"
	"reflect"
	"unsafe"

	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/stdjson"
)

func (d *decoder) pointer(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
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
func (d *decoder) iface(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	null := isNull(d.data, i)
	content := *(*any)(p)
	if t.Kind == plan.IntoInterface {
		content = valueAt(t.Type, p).Interface()
	}
	if content != nil {
		pointer, target := d.engine.pointer(content)
		switch {
		case pointer == nil, target == p && pointer.Type.Elem().Kind() == reflect.Interface: // the second holds its own address
			if stdjson.V2 {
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
	case t.Kind == plan.IntoInterface:
		return d.noConcreteType(t.Type, i)
	}
	v, end := d.any(i, nil)
	if v != nil {
		*(*any)(p) = v
	}
	return end
}

func (d *decoder) heldPointer(pointer *plan.DecodePlan, target unsafe.Pointer, i int) int {
	if len(d.held) > 2*scan.MaxDepth {
		return d.abort(errPointerCycle, i)
	}
	d.held = append(d.held, pointer)
	end := d.enter(pointer.Elem, target, i)
	d.held = d.held[:len(d.held)-1]
	return end
}
