package decode

import (
	"encoding/json"
	"reflect"
	"unsafe"

	"github.com/saker-go/json/internal/arena"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/scan"
)

// stagedMap collects the members of the object at i before it adds them to the
// map at p, so that a new map is made at its size and never grows.
func (d *decoder) stagedMap(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	s, elem, count := d.stateOf(t), t.Elem, 0
	stage, names := s.openStage(), d.openNames()
	i, more := d.open(i, '}')
	for more {
		if count == stage.Cap {
			d.growStage(s, stage, 0, count)
		}
		if i = d.stringKey(&stage.Keys[count], &names, i); i < 0 {
			break
		}
		if i = d.value(elem, element(elem, stage.Base, count), i); !d.keepsEntry(i) {
			stage.Clear(s.elements, count, 1)
			break
		}
		if count++; peek(d.data, i) == ',' {
			i = scan.Space(d.data, i+1)
		} else {
			i, more = d.next(i, '}')
		}
	}
	d.closeNames(names)
	s.closeStage()
	s.commitMap(stage, p, 0, count)
	return i
}

// commitMap adds the count staged members from first on to the map at p, which may be nil.
func (s *typeState) commitMap(stage *arena.Stage, p unsafe.Pointer, first, count int) {
	var keys []string
	var values unsafe.Pointer
	if count > 0 {
		keys, values = stage.Keys[first:first+count], stage.At(s.elements, first)
	}
	m := (*unsafe.Pointer)(p)
	isNew := *m == nil
	if size := s.insertAll(p, keys, values, count); isNew && isOversized(size, count) {
		*m = nil
		s.insertAll(p, keys, values, size)
	}
	stage.Clear(s.elements, first, count)
}

// isOversized reports whether a map that was made for count members should be made
// again for the size that it has come to, because most of its keys were repeats.
func isOversized(size, count int) bool { return count > smallMap && size < count/2 }

// smallMap is the number of members that any map has room for.
const smallMap = 8

// insertAll adds members to the map at p, which it makes for hint members if it is
// nil. It returns the map's size.
func (s *typeState) insertAll(p unsafe.Pointer, keys []string, values unsafe.Pointer, hint int) int {
	if s.insert != nil {
		return s.insert(p, keys, values, hint)
	}
	if m := (*unsafe.Pointer)(p); *m == nil {
		*m = reflect.MakeMapWithSize(s.plan.Type, hint).UnsafePointer()
	}
	e := s.takeEntry(p)
	for k, key := range keys {
		*(*string)(e.keyAt) = key
		e.m.SetMapIndex(e.key, s.elements.Value(element(s.plan.Elem, values, k)))
	}
	size := e.m.Len()
	s.returnEntry(e)
	return size
}

// An insertFunc is insertAll for one type of map, without reflection.
type insertFunc func(p unsafe.Pointer, keys []string, values unsafe.Pointer, hint int) int

func insert[V any](p unsafe.Pointer, keys []string, values unsafe.Pointer, hint int) int {
	m := *(*map[string]V)(p)
	if m == nil {
		m = make(map[string]V, hint)
		*(*map[string]V)(p) = m
	}
	for k, value := range unsafe.Slice((*V)(values), len(keys)) {
		m[keys[k]] = value
	}
	return len(m)
}

// insertFuncFor returns the insertFunc for a common type of map, or nil. A defined
// type such as http.Header converts to the map type that it is defined on.
func insertFuncFor(t reflect.Type) insertFunc {
	if t.Key() != stringType {
		return nil
	}
	switch t.Elem() {
	case stringType:
		return insert[string]
	case anyType:
		return insert[any]
	case plan.RawMessageType:
		return insert[json.RawMessage]
	case reflect.TypeFor[[]string]():
		return insert[[]string]
	case reflect.TypeFor[bool]():
		return insert[bool]
	case reflect.TypeFor[int]():
		return insert[int]
	case reflect.TypeFor[int64]():
		return insert[int64]
	case reflect.TypeFor[float64]():
		return insert[float64]
	case reflect.TypeFor[*string]():
		return insert[*string]
	case reflect.TypeFor[map[string]string]():
		return insert[map[string]string]
	}
	return nil
}
