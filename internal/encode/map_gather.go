package encode

import (
	"encoding/json"
	"reflect"
	"slices"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/typemap"
)

// A mapType is what the encoder knows of one Go map type. All engines share it.
type mapType struct {
	typ       reflect.Type
	reader    mapReader
	hasLookUp bool // reader.lookUp may be called
	index     int  // in State.entryStacks
	entrySize int  // the bytes that an entryStack takes for each entry
	batchSize int  // the entries that fit in maxBatchBytes
}

var (
	mapTypes     typemap.Map[mapType]
	mapTypeCount atomic.Int64
)

func mapTypeOf(typ reflect.Type) *mapType {
	if t := mapTypes.Get(typemap.KeyOf(typ)); t != nil {
		return t
	}
	key, elem := typ.Key(), typ.Elem()
	t := &mapType{typ: typ, reader: &reflectReader{typemap.KeyOf(typ), typemap.KeyOf(key)}, index: int(mapTypeCount.Add(1))}
	t.hasLookUp = elem.Kind() == reflect.Pointer || elem.Kind() == reflect.Map // reflect would allocate a copy of any other value
	t.entrySize = int(key.Size()+elem.Size()+unsafe.Sizeof("")) + 2*8
	t.batchSize = max(maxBatchBytes/t.entrySize, 1)
	for _, r := range typedReaders {
		if r.reads(key, elem) {
			t.reader, t.hasLookUp = r, true
		}
	}
	return mapTypes.Add(typemap.KeyOf(typ), t)
}

// valueOf returns the value that an interface with these two words holds.
func valueOf(t typemap.Key, data unsafe.Pointer) reflect.Value {
	return reflect.ValueOf(typemap.Join(typemap.Words{Type: t, Data: data}))
}

// mapLen returns the length of the map m, which n is the plan of.
func mapLen(n *plan.EncodePlan, m unsafe.Pointer) int { return n.MapType.(*mapType).reader.len(m) }

// A mapReader reads the maps of one type.
type mapReader interface {
	len(m unsafe.Pointer) int

	// gather copies up to count entries to the stack from index first on, and returns their number.
	gather(m unsafe.Pointer, stack *entryStack, first, count int) int

	// lookUp copies the values of the given keys to an array, and reports whether
	// the map has them all. The map's keys must be strings.
	lookUp(m unsafe.Pointer, keys []shapeKey, values unsafe.Pointer) bool

	// clear zeroes the keys and values of the stack, up to its peak.
	clear(stack *entryStack)
}

// A typedReader is the mapReader for the types whose underlying type is map[K]V.
// It takes less than half the time of reflect.
type typedReader[K comparable, V any] struct{}

type commonReader interface {
	mapReader
	reads(key, elem reflect.Type) bool
}

// typedReaders covers the commonest types of map, and those from strings to any predeclared number.
var typedReaders = slices.Concat(readersWithKey[string](), readersWithKey[int](), readersWithKey[int64](), readersWithKey[uint64](),
	[]commonReader{
		typedReader[string, int8]{}, typedReader[string, int16]{}, typedReader[string, int32]{}, typedReader[string, float32]{},
		typedReader[string, uint8]{}, typedReader[string, uint16]{}, typedReader[string, uint32]{}, typedReader[string, uint64]{},
		typedReader[string, uint]{}, typedReader[string, struct{}]{}, typedReader[string, json.Number]{}, typedReader[string, time.Duration]{},
		typedReader[string, []string]{}, typedReader[string, []int]{}, typedReader[string, []float64]{}, typedReader[string, []byte]{},
		typedReader[string, json.RawMessage]{}, typedReader[string, time.Time]{},
	})

func readersWithKey[K comparable]() []commonReader {
	return []commonReader{
		typedReader[K, any]{}, typedReader[K, string]{}, typedReader[K, bool]{},
		typedReader[K, int]{}, typedReader[K, int64]{}, typedReader[K, float64]{},
	}
}

func (typedReader[K, V]) reads(key, elem reflect.Type) bool {
	return key == reflect.TypeFor[K]() && elem == reflect.TypeFor[V]()
}

func (typedReader[K, V]) len(m unsafe.Pointer) int { return len(*(*map[K]V)(unsafe.Pointer(&m))) }

func (typedReader[K, V]) gather(m unsafe.Pointer, stack *entryStack, first, count int) (i int) {
	keys, values := unsafe.Slice((*K)(stack.keyAt(first)), count), unsafe.Slice((*V)(stack.valueAt(first)), count)
	for key, value := range *(*map[K]V)(unsafe.Pointer(&m)) {
		keys[i], values[i] = key, value
		i++
		if i == count {
			break
		}
	}
	return i
}

func (typedReader[K, V]) lookUp(m unsafe.Pointer, keys []shapeKey, values unsafe.Pointer) bool {
	for i := range keys {
		value, found := (*(*map[string]V)(unsafe.Pointer(&m)))[keys[i].name]
		if !found {
			return false
		}
		*(*V)(unsafe.Add(values, uintptr(i)*unsafe.Sizeof(value))) = value
	}
	return true
}

func (typedReader[K, V]) clear(stack *entryStack) {
	clear(unsafe.Slice((*K)(stack.keyAt(0)), stack.peak))
	clear(unsafe.Slice((*V)(stack.valueAt(0)), stack.peak))
}

// A reflectReader is the mapReader for any type.
type reflectReader struct{ typ, keyType typemap.Key }

func (r *reflectReader) len(m unsafe.Pointer) int { return valueOf(r.typ, m).Len() }

func (r *reflectReader) gather(m unsafe.Pointer, stack *entryStack, first, count int) int {
	return stack.fill(valueOf(r.typ, m).MapRange(), first, count)
}

// lookUp serves only values that are pointers or maps.
func (r *reflectReader) lookUp(m unsafe.Pointer, keys []shapeKey, values unsafe.Pointer) bool {
	table := valueOf(r.typ, m)
	for i := range keys {
		value := table.MapIndex(valueOf(r.keyType, unsafe.Pointer(&keys[i].name)))
		if !value.IsValid() {
			return false
		}
		unsafe.Slice((*unsafe.Pointer)(values), len(keys))[i] = value.UnsafePointer()
	}
	return true
}

func (*reflectReader) clear(stack *entryStack) {
	if 4*stack.peak >= len(stack.order) { // clearing the rest too costs less than SetLen
		stack.keys.Clear()
		stack.values.Clear()
		return
	}
	for _, array := range [...]*reflect.Value{&stack.keys, &stack.values} {
		array.SetLen(stack.peak)
		array.Clear()
		array.SetLen(len(stack.order))
	}
}

// An entryStack holds the entries of the open maps of one type, those of the
// outermost first. Its arrays have one length, and an index is the same entry in
// each. They never move: a full stack is replaced, and stays with the maps that use it.
type entryStack struct {
	owner        *mapType
	keys, values reflect.Value // addressable slices of the map's own key and element types
	names        []string      // of keys that are not plain strings
	order, spare []uint64      // for sortByName

	// These repeat what keys and values would tell only through a call.
	keyBase, valueBase unsafe.Pointer
	keySize, valueSize uintptr
	slots              []entrySlot // the first entries, up to maxSlots

	used      int
	peak      int         // the most that used has been in this call; the keys and values beyond are zero
	nextDirty *entryStack // in State.dirtyStacks
}

type entrySlot struct{ key, value reflect.Value }

const maxSlots = 1024

// pushEntries takes count entries from the stack for maps of the type t. It returns
// the stack, and the index of the first. Setting used to that gives them back.
func (s *State) pushEntries(t *mapType, count int) (stack *entryStack, first int) {
	if t.index < len(s.entryStacks) {
		stack = s.entryStacks[t.index]
	}
	if stack == nil || stack.used+count > len(stack.order) {
		stack = s.replaceEntryStack(t, count)
	}
	if stack.peak == 0 {
		stack.nextDirty, s.dirtyStacks = s.dirtyStacks, stack
	}
	first = stack.used
	stack.used += count
	stack.peak = max(stack.peak, stack.used)
	return stack, first
}

// replaceEntryStack gives the type t an empty stack for at least count entries.
func (s *State) replaceEntryStack(t *mapType, count int) *entryStack {
	s.entryStacks = append(s.entryStacks, make([]*entryStack, max(0, t.index+1-len(s.entryStacks)))...)
	if full := s.entryStacks[t.index]; full != nil {
		count = max(count, 2*len(full.order))
		s.entryBytes -= len(full.order) * t.entrySize
	}
	s.entryStacks[t.index] = newEntryStack(t, count)
	s.entryBytes += count * t.entrySize
	return s.entryStacks[t.index]
}

func newEntryStack(t *mapType, size int) *entryStack {
	array := func(elem reflect.Type) reflect.Value {
		slice := reflect.New(reflect.SliceOf(elem)).Elem()
		slice.Grow(size)
		slice.SetLen(size)
		return slice
	}
	key, elem := t.typ.Key(), t.typ.Elem()
	keys, values := array(key), array(elem)
	return &entryStack{
		owner: t, keys: keys, values: values, order: make([]uint64, size), spare: make([]uint64, size),
		keyBase: keys.UnsafePointer(), valueBase: values.UnsafePointer(), keySize: key.Size(), valueSize: elem.Size(),
	}
}

// indexes returns the numbers from 0 to count-1, in the order array from first on.
func (stack *entryStack) indexes(first, count int) []uint64 {
	order := stack.order[first:][:count]
	for i := range order {
		order[i] = uint64(i)
	}
	return order
}

func (stack *entryStack) keyAt(i int) unsafe.Pointer {
	return unsafe.Add(stack.keyBase, uintptr(i)*stack.keySize)
}

func (stack *entryStack) valueAt(i int) unsafe.Pointer {
	return unsafe.Add(stack.valueBase, uintptr(i)*stack.valueSize)
}

// fill copies up to count entries from iter to the indexes from first on, and returns their number.
func (stack *entryStack) fill(iter *reflect.MapIter, first, count int) (i int) {
	for at := len(stack.slots); at < min(first+count, maxSlots); at++ {
		stack.slots = append(stack.slots, entrySlot{stack.keys.Index(at), stack.values.Index(at)})
	}
	for ; i < count && iter.Next(); i++ {
		if at := first + i; at < len(stack.slots) {
			stack.slots[at].key.SetIterKey(iter)
			stack.slots[at].value.SetIterValue(iter)
		} else {
			stack.keys.Index(at).SetIterKey(iter)
			stack.values.Index(at).SetIterValue(iter)
		}
	}
	return i
}

// clearEntryStacks drops the user's values from the stacks, once at the end of a call.
func (s *State) clearEntryStacks() {
	for s.dirtyStacks != nil {
		stack := s.dirtyStacks
		stack.owner.reader.clear(stack)
		s.dirtyStacks, stack.nextDirty, stack.used, stack.peak = stack.nextDirty, nil, 0, 0
	}
}
