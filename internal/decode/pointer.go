package decode

import (
	"errors"
	"reflect"
	"unsafe"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/scan"
)

func (d *decoder) pointer(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	pointer := (*unsafe.Pointer)(p)
	if peek(d.data, i) == 'n' {
		if !isNull(d.data, i) {
			return stop
		}
		*pointer = nil
		return i + len("null")
	}
	if *pointer == nil {
		*pointer = d.newValue(t.Elem, i)
		if *pointer == nil {
			return stop
		}
	} else if !d.prepareOverwrite(t, p, i) {
		return stop
	}
	return d.value(t.Elem, *pointer, i)
}

// iface decodes into an interface. encoding/json decodes into the pointer that it
// holds, and replaces any other content. json/v2 keeps the content's type.
func (d *decoder) iface(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	null := isNull(d.data, i)
	content := *(*any)(p)
	if t.Kind == plan.IntoInterface && content != nil {
		content = t.Variable(p).Interface()
	}
	if content != nil && d.rules.Has(rules.MergeWithLegacySemantics) {
		pointer, target := d.engine.pointer(content)
		switch {
		case pointer == nil, target == p && pointer.Type.Elem().Kind() == reflect.Interface: // the second holds its own address
			content = nil
			if !d.rules.Has(rules.Go126Errors) {
				*(*any)(p) = nil
			}
		case !null || isPointer(pointer.Type.Elem()):
			return d.heldPointer(pointer, target, i)
		}
	}

	switch {
	case null:
		*(*any)(p) = nil
		return i + len("null")
	case peek(d.data, i) == 'n':
		return stop
	case content != nil:
		return d.heldValue(t, p, reflect.ValueOf(content), i)
	case t.Kind == plan.IntoInterface:
		return d.noConcreteType(t, i)
	case !t.PlainAny:
		return d.typedAny(t, p, i)
	}
	v, end := d.any(i, nil)
	if v != nil {
		*(*any)(p) = v
	}
	return end
}

// typedAny decodes into a nil interface whose plan is not PlainAny. It picks a Go
// type by the value's first byte, and decodes into a variable of that type, so that
// the options for typed values apply.
func (d *decoder) typedAny(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	var empty any
	switch c := peek(d.data, i); {
	case c == '"':
		empty = ""
	case c == 't' || c == 'f':
		empty = false
	case c == '{':
		empty = map[string]any(nil)
	case c == '[':
		empty = []any(nil)
	case startsNumber(c):
		empty = 0.0
	default:
		return d.stopInValue(i)
	}
	return d.heldValue(t, p, reflect.ValueOf(empty), i)
}

// heldValue decodes into a copy of the content of the interface at p, and stores that back.
func (d *decoder) heldValue(t *plan.DecodePlan, p unsafe.Pointer, content reflect.Value, i int) int {
	variable := reflect.New(content.Type())
	variable.Elem().Set(content)
	pointer, target := d.engine.pointer(variable.Interface())
	end := d.heldPointer(pointer, target, i)
	t.Variable(p).Set(variable.Elem())
	return end
}

var errPointerCycle = errors.New("json: cannot unmarshal into a cycle of pointers and interfaces")

func (d *decoder) heldPointer(pointer *plan.DecodePlan, target unsafe.Pointer, i int) int {
	if len(d.held) > 2*scan.MaxDepth {
		if d.abort(fault.Decoding{Kind: fault.BadDeclaration, Offset: i, End: i, Cause: errPointerCycle}) < 0 {
			return stop
		}
		return d.skip(i)
	}
	d.held = append(d.held, pointer)
	end := d.enter(pointer.Elem, target, i)
	d.held = d.held[:len(d.held)-1]
	return end
}

// noConcreteType passes over the value for a nil interface that has methods.
func (d *decoder) noConcreteType(t *plan.DecodePlan, i int) int {
	if !d.rules.Has(rules.Go126Errors) {
		return d.failBefore(fault.NoConcreteType, t, i, nil)
	}
	end := d.skip(i)
	switch {
	case end < 0:
		return stop
	case d.overflowsFloat(i):
		return d.anyOverflow(i, end)
	}
	return d.fail(faultIn(fault.NoConcreteType, t, i, end))
}
