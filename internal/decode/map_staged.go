package decode

import (
	"encoding/json"
	"reflect"
	"unsafe"

	"github.com/saker-go/json/internal/arena"
	"github.com/saker-go/json/internal/plan"
)

const (
	// maxStagedBytes bounds the memory that a map's members hold while they wait. If
	// they all have one key, only the last will stay. Past this bound the members so
	// far go into the map, which then grows as encoding/json's does.
	maxStagedBytes = 6 << 20

	// smallMap is the number of members that any map has room for.
	smallMap = 8

	// entryOverhead estimates what a member takes in a map besides its value.
	entryOverhead = 24
)

// stagingLimit is maxStagedBytes for a map with the given levels of nesting left. It halves
// every two levels, since the members of all the maps around that one are waiting too.
func (d *decoder) stagingLimit(depth int) int64 {
	return maxStagedBytes >> min(uint(depthLimit(d.call.MaxDepth)-depth)/2, 12)
}

// stagedMap collects the members of the object at i before it adds them to the
// map at p, so that a new map is made at its size and never grows.
func (d *decoder) stagedMap(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	s, elem, count := d.stateOf(t), t.Elem, 0
	stage, names := s.openStage(), d.openNames()
	flushAt := d.allocated + d.stagingLimit(d.depth)
	i, more := d.open(i, '}')
	for more {
		if count == stage.Cap || d.allocated > flushAt {
			if !d.makeMapRoom(s, stage, p, 0, &count) {
				i, more = stop, false
				break
			}
			if count == 0 {
				flushAt = d.allocated + d.stagingLimit(d.depth)
			}
		}
		if t.IntegerKey == nil {
			i = d.stringKey(&stage.Keys[count].Text, &names, i)
		} else if end := d.quotedInteger(t.IntegerKey, unsafe.Pointer(&stage.Keys[count].Integer), i); end >= 0 {
			i = d.colon(end)
		} else {
			break // at a key such as "+1" or "x"
		}
		if i < 0 {
			more = false
			break
		}
		i = d.value(elem, element(elem, stage.Base, count), i)
		if !d.keepsEntry(i) {
			stage.Clear(s.elements, count, 1)
			more = false
			break
		}
		count++
		if d.isBareComma(i) {
			i++
		} else {
			i, more = d.next(i, '}')
		}
	}
	d.closeNames(names)
	s.closeStage()
	switch {
	case !d.commitMap(s, stage, p, 0, count):
		return stop
	case more:
		return d.mapEntries(t, p, i)
	}
	return i
}

// makeMapRoom makes room for one more member of the map at p, whose *count staged
// members start at index first. If the stage is full and still small, it grows.
// Otherwise the staged members are added to the map, and *count becomes 0. In both
// cases the caller continues with first = 0. The result is false if decoding must
// stop; first is then unchanged.
func (d *decoder) makeMapRoom(s *typeState, stage *arena.Stage, p unsafe.Pointer, first int, count *int) bool {
	if first+*count == stage.Cap && (*count == 0 || int64(stage.Bytes(s.elements)) < d.stagingLimit(d.depth)/2) {
		return d.growStage(s, stage, first, *count)
	}
	ok := d.commitMap(s, stage, p, first, *count)
	*count = 0
	return ok
}

// commitMap adds the count staged members from first on to the map at p, which may
// be nil. It reports whether decoding may go on.
func (d *decoder) commitMap(s *typeState, stage *arena.Stage, p unsafe.Pointer, first, count int) bool {
	var keys []arena.Key
	var values unsafe.Pointer
	if count > 0 {
		keys, values = stage.Keys[first:first+count], stage.At(s.elements, first)
	}
	m, hint := (*unsafe.Pointer)(p), d.mapHint(count)
	isNew := *m == nil
	size := s.insertAll(p, keys, values, hint)
	if isNew && d.isOversized(size, hint) {
		*m = nil
		s.insertAll(p, keys, values, size)
	}
	stage.Clear(s.elements, first, count)
	return d.spend(mapBytes(count, s.elements.Size))
}

// mapBytes estimates the size of a map of count values of the given size.
func mapBytes(count int, valueSize uintptr) uintptr {
	return 48 + uintptr(max(count, smallMap))*(valueSize+entryOverhead)
}

// mapHint returns the size to make a map for, if it gets count members.
func (d *decoder) mapHint(count int) int {
	if d.keysRepeat {
		return 0
	}
	return count
}

// isOversized reports whether a map that was allocated for hint members, and has only
// size because most keys were repeats, should be rebuilt to free the unused space.
// After one such map, the call allocates its other maps without a size hint.
func (d *decoder) isOversized(size, hint int) bool {
	if hint <= smallMap || size >= hint/2 {
		return false
	}
	d.keysRepeat, d.needsReset = true, true
	return true
}

// insertAll adds members to the map at p, which it makes for hint members if it is
// nil. It returns the map's size.
func (s *typeState) insertAll(p unsafe.Pointer, keys []arena.Key, values unsafe.Pointer, hint int) int {
	if s.insert != nil {
		return s.insert(p, keys, values, hint)
	}
	t := s.plan
	if m := (*unsafe.Pointer)(p); *m == nil {
		*m = reflect.MakeMapWithSize(t.Type, hint).UnsafePointer()
	}
	if s.entry.key.at == nil {
		s.entry.key = variableAt(t.Key, allocateValue(t.Key))
	}
	m, key := reflect.ValueOf(t.AsInterface(p)), &s.entry.key
	for k := range keys {
		if t.IntegerKey != nil {
			storeInteger(key.at, t.Key.Size, loadInteger(unsafe.Pointer(&keys[k].Integer), t.Key.Size))
		} else {
			*(*string)(key.at) = keys[k].Text
		}
		if value := element(t.Elem, values, k); t.Elem.HasInterfaces { // it may be one itself
			m.SetMapIndex(key.Value, t.Elem.Variable(value))
		} else {
			m.SetMapIndex(key.Value, reflect.ValueOf(t.Elem.AsInterface(value)))
		}
	}
	zero(t.Key, key.at)
	return m.Len()
}

// An insertFunc is insertAll for one type of map, without reflection.
type insertFunc func(p unsafe.Pointer, keys []arena.Key, values unsafe.Pointer, hint int) int

func insert[K string | int | int64, V any](p unsafe.Pointer, keys []arena.Key, values unsafe.Pointer, hint int) int {
	m := *(*map[K]V)(p)
	if m == nil {
		m = make(map[K]V, hint)
		*(*map[K]V)(p) = m
	}
	offset := unsafe.Offsetof(arena.Key{}.Integer)
	if _, isText := any((*K)(nil)).(*string); isText {
		offset = unsafe.Offsetof(arena.Key{}.Text)
	}
	for k, value := range unsafe.Slice((*V)(values), len(keys)) {
		m[*(*K)(unsafe.Add(unsafe.Pointer(&keys[k]), offset))] = value
	}
	return len(m)
}

// insertFuncFor returns the insertFunc for a common type of map, or nil. A defined
// type such as http.Header converts to the map type that it is defined on.
func insertFuncFor(t reflect.Type) insertFunc {
	switch t.Key() {
	case stringType:
		return insertFuncWithKey[string](t.Elem())
	case reflect.TypeFor[int]():
		return insertFuncWithKey[int](t.Elem())
	case reflect.TypeFor[int64]():
		return insertFuncWithKey[int64](t.Elem())
	}
	return nil
}

func insertFuncWithKey[K string | int | int64](value reflect.Type) insertFunc {
	switch value {
	case stringType:
		return insert[K, string]
	case anyType:
		return insert[K, any]
	case plan.RawMessageType:
		return insert[K, json.RawMessage]
	case reflect.TypeFor[[]string]():
		return insert[K, []string]
	case reflect.TypeFor[bool]():
		return insert[K, bool]
	case reflect.TypeFor[int]():
		return insert[K, int]
	case reflect.TypeFor[int64]():
		return insert[K, int64]
	case reflect.TypeFor[int32]():
		return insert[K, int32]
	case reflect.TypeFor[uint32]():
		return insert[K, uint32]
	case reflect.TypeFor[uint64]():
		return insert[K, uint64]
	case reflect.TypeFor[float32]():
		return insert[K, float32]
	case reflect.TypeFor[float64]():
		return insert[K, float64]
	case reflect.TypeFor[struct{}]():
		return insert[K, struct{}]
	case reflect.TypeFor[[]byte]():
		return insert[K, []byte]
	case plan.NumberType:
		return insert[K, json.Number]
	case reflect.TypeFor[map[string]any]():
		return insert[K, map[string]any]
	case reflect.TypeFor[*string]():
		return insert[K, *string]
	case reflect.TypeFor[map[string]string]():
		return insert[K, map[string]string]
	}
	return nil
}
