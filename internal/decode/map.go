package decode

import (
	"reflect"
	"strconv"
	"unsafe"

	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/stdjson"
)

func (d *decoder) mapValue(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	if peek(d.data, i) != '{' || t.Key == nil {
		return d.other(t, p, i)
	}
	d.checkNames()
	if t.Key.Kind == plan.IntoString {
		// Types with the same underlying key and element types make the same maps.
		switch {
		case t.Type.Key() != stringType:
		case t.Elem.Type == anyType && t.Elem.Kind == plan.IntoAny:
			*(*map[string]any)(p), i = d.genericObject(*(*map[string]any)(p), i, nil)
			return i
		case t.Elem.Type == stringType && t.Elem.Kind == plan.IntoString:
			return d.stringMap(t, (*map[string]string)(p), i)
		}
	}
	return d.reflectMap(t, p, i)
}

var (
	stringType  = reflect.TypeFor[string]()
	anyType     = reflect.TypeFor[any]()
	float64Type = reflect.TypeFor[float64]()
)

// likelySize guesses the size of a map from the last one of its type. It uses the
// guess up, so that maps nested in one another are not all made that large.
func (d *decoder) likelySize(r *room, i int) (size int) {
	size, r.last = min(int(r.last), (len(d.data)-i)/len(`"":0,`)), 0
	return size
}

// key reads the key at i and the colon after it.
func (d *decoder) key(i int) (string, int) {
	if peek(d.data, i) != '"' {
		return "", stop
	}
	key, end := d.text(i)
	return key, colon(d.data, end)
}

func (d *decoder) stringMap(t *plan.DecodePlan, p *map[string]string, i int) int {
	r := d.room(t)
	i, more := d.open(i, '}')
	if *p == nil {
		if !more {
			*p = map[string]string{}
			return i
		}
		*p = make(map[string]string, d.likelySize(r, i))
	}
	m := *p
	for ; more; i, more = d.next(i, '}') {
		var key, value string
		if key, i = d.key(i); i < 0 {
			return stop
		}
		if peek(d.data, i) == '"' {
			value, i = d.text(i)
		} else {
			other := new(string)
			i = d.other(t.Elem, unsafe.Pointer(other), i)
			value = *other
		}
		m[key] = value
	}
	r.last = uintptr(len(m))
	return i
}

// A mapEntry is the pair of variables that each member is decoded into.
type mapEntry struct {
	m, key, value       reflect.Value
	mAt, keyAt, valueAt unsafe.Pointer
}

func newMapEntry(t reflect.Type) *mapEntry {
	m, key, value := reflect.New(t), reflect.New(t.Key()), reflect.New(t.Elem())
	return &mapEntry{m.Elem(), key.Elem(), value.Elem(), m.UnsafePointer(), key.UnsafePointer(), value.UnsafePointer()}
}

func (d *decoder) reflectMap(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	r := d.room(t)
	i, more := d.open(i, '}')
	if m := (*unsafe.Pointer)(p); *m == nil {
		size := 0
		if more {
			size = d.likelySize(r, i)
		}
		*m = reflect.MakeMapWithSize(t.Type, size).UnsafePointer()
	}
	if !more {
		return i
	}

	e := r.entry
	if r.entry = nil; e == nil { // a map inside this one needs its own
		e = newMapEntry(t.Type)
	}
	*(*unsafe.Pointer)(e.mAt) = *(*unsafe.Pointer)(p)
	for ; more; i, more = d.next(i, '}') {
		i = d.mapMember(t, e, i)
		e.value.SetZero()
	}
	r.last = uintptr(e.m.Len())
	if !t.Elem.AddressEscapes && !t.Key.AddressEscapes && t.Elem.Size <= maxShared {
		e.key.SetZero()
		*(*unsafe.Pointer)(e.mAt), r.entry = nil, e
	}
	return i
}

func (d *decoder) mapMember(t *plan.DecodePlan, e *mapEntry, key int) int {
	if t.Key.Kind == plan.IntoString {
		text, i := d.key(key)
		if i < 0 {
			return stop
		}
		*(*string)(e.keyAt) = text
		return d.mapElement(t, e, i)
	}
	if peek(d.data, key) != '"' {
		return stop
	}
	keyEnd := d.skip(key)
	i := colon(d.data, keyEnd)
	if i < 0 {
		return stop
	}
	e.key.SetZero()

	if stdjson.V2 {
		if t.Key.Kind == plan.IntoInterface {
			d.typeError(key-1, t.Key.Type, "string", key, nil) // the path ends at the map
			return d.skip(i)
		}
		faults := d.faults
		if d.value(t.Key, e.keyAt, key) < 0 {
			return stop
		} else if d.faults != faults {
			return d.skip(i)
		}
		return d.mapElement(t, e, i)
	}
	// The classic dialect decodes the value first, so its error comes first.
	if i = d.enter(t.Elem, e.valueAt, i); i < 0 {
		return stop
	}
	if t.Key.AddressEscapes {
		e.key = reflect.New(t.Key.Type).Elem()
		if d.value(t.Key, e.key.Addr().UnsafePointer(), key) < 0 {
			return stop
		}
	} else if text, _ := d.unquote(key); storeParsed(t.Key, e.keyAt, borrow(text)) != nil {
		d.badNumber(t.Key.Type, text, key, key+1)
		return i
	}
	e.m.SetMapIndex(e.key, e.value)
	return i
}

func (d *decoder) mapElement(t *plan.DecodePlan, e *mapEntry, i int) int {
	if i = d.enter(t.Elem, e.valueAt, i); i >= 0 || stdjson.V2 {
		e.m.SetMapIndex(e.key, e.value)
	}
	return i
}

// storeParsed stores a number that came in a string. Those follow Go's syntax
// rather than JSON's: "+1" and "01" are accepted.
func storeParsed(t *plan.DecodePlan, p unsafe.Pointer, text string) error {
	bits := 8 * int(t.Size)
	switch t.Kind {
	case plan.IntoInt:
		v, err := strconv.ParseInt(text, 10, bits)
		if err == nil {
			storeInteger(p, t.Size, uint64(v))
		}
		return err
	case plan.IntoUint:
		v, err := strconv.ParseUint(text, 10, bits)
		if err == nil {
			storeInteger(p, t.Size, v)
		}
		return err
	}
	v, err := strconv.ParseFloat(text, bits)
	if err == nil && bits == 32 {
		*(*float32)(p) = float32(v)
	} else if err == nil {
		*(*float64)(p) = v
	}
	return err
}
