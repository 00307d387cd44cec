package decode

import (
	"bytes"
	"errors"
	"reflect"
	"unsafe"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/plan"
)

// collect stores an unmatched member in the struct's collecting field. Its key
// is data[key:keyEnd], and its value is at i.
func (d *decoder) collect(t *plan.DecodePlan, p unsafe.Pointer, key, keyEnd, i int) int {
	rest := t.Object.Rest
	p, end := d.reach(t, rest, p, i)
	if p == nil {
		return end
	}
	if rest.Plan.Kind == plan.IntoRaw {
		return d.collectRaw(rest.Plan, (*[]byte)(p), key, keyEnd, i)
	}
	m := rest.Plan.Variable(p)
	cost := mapBytes(1, rest.Plan.Elem.Size)
	if m.IsNil() {
		m.Set(reflect.MakeMap(rest.Type))
	} else {
		cost /= smallMap
	}
	if !d.spend(cost) {
		return stop
	}
	var text string
	d.text(&text, key)
	name, value := reflect.ValueOf(text).Convert(rest.Type.Key()), reflect.New(rest.Type.Elem())
	if old := m.MapIndex(name); old.IsValid() {
		value.Elem().Set(old)
	}
	end = d.value(rest.Plan.Elem, value.UnsafePointer(), i)
	if d.keepsEntry(end) {
		m.SetMapIndex(name, value.Elem())
	}
	return end
}

// The text of this is json/v2's.
var errRestNotObject = errors.New("embedded raw value must be a JSON object")

// collectRaw adds a member to the object that a RawMessage holds.
func (d *decoder) collectRaw(t *plan.DecodePlan, message *[]byte, key, keyEnd, i int) int {
	const space = " \t\r\n"
	d.beforeOverwriting(*message)
	object := *message
	if len(object) == 0 {
		object = append(object, '{')
	} else {
		*message = bytes.TrimRight(object, space)
		var closed bool
		object, closed = bytes.CutSuffix(*message, []byte("}"))
		if !closed {
			if d.failBecause(fault.Mismatch, t, key, keyEnd, errRestNotObject) < 0 {
				return stop
			}
			return d.skip(i)
		}
		object = bytes.TrimRight(object, space)
		if !bytes.HasSuffix(object, []byte("{")) && !bytes.HasSuffix(object, []byte(",")) {
			object = append(object, ',')
		}
	}
	*message = append(append(object, d.data[key:keyEnd]...), ':') // what json/v2 leaves if the value is malformed
	end := d.read(i)
	if end >= 0 {
		*message = append(append(*message, d.data[i:end]...), '}')
	}
	return end
}
