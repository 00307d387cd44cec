package decode

import (
	"reflect"
	"unsafe"

	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
)

func (d *decoder) mapValue(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	if peek(d.data, i) != '{' || t.Key == nil {
		return d.other(t, p, i)
	}
	if d.depth == 0 {
		return stop
	}
	// json/v2 decodes into the value that a key already has.
	replaces := d.rules.Has(rules.MergeWithLegacySemantics) || *(*unsafe.Pointer)(p) == nil
	switch {
	case !t.Staged || !replaces:
		return d.mapByEntries(t, p, i)
	case t.Elem.PlainAny && t.Elem.Type == anyType && t.Key.Type == stringType:
		// Types with the same underlying key and element types make the same maps.
		*(*map[string]any)(p), i = d.anyObject(*(*map[string]any)(p), i, nil)
		return i
	}
	return d.stagedMap(t, p, i)
}

var (
	stringType = reflect.TypeFor[string]()
	anyType    = reflect.TypeFor[any]()
)

// A mapEntry holds three reusable variables: a map, a key and a value. Each is
// available as a reflect.Value and as an address. The decoder fills the key and value
// through their addresses, and SetMapIndex then adds them without allocating.
type mapEntry struct {
	m, key, value       reflect.Value
	mAt, keyAt, valueAt unsafe.Pointer
}

// newVariable returns a zero variable of type t, and its address.
func newVariable(t reflect.Type) (reflect.Value, unsafe.Pointer) {
	pointer := reflect.New(t)
	return pointer.Elem(), pointer.UnsafePointer()
}

// takeEntry returns the variables for filling the map at p. The caller owns them
// until returnEntry, so a nested map of the same type gets new ones. If withValue is
// not set, the entry may lack a variable for the value.
func (s *typeState) takeEntry(p unsafe.Pointer, withValue bool) *mapEntry {
	e, t := s.entry, s.plan
	s.entry = nil
	if e == nil {
		e = new(mapEntry)
		e.m, e.mAt = newVariable(t.Type)
	}
	if e.keyAt == nil {
		e.key, e.keyAt = newVariable(t.Key.Type)
	}
	if e.valueAt == nil && withValue {
		e.value, e.valueAt = newVariable(t.Elem.Type)
	}
	*(*unsafe.Pointer)(e.mAt) = *(*unsafe.Pointer)(p)
	return e
}

// maxKeptEntry is the size of the largest map value for which a pooled decoder keeps a variable.
const maxKeptEntry = 1 << 10

// returnEntry keeps e, whose value is zero, for the next map. It drops the variables
// whose addresses a user's method may have kept.
func (s *typeState) returnEntry(e *mapEntry) {
	t := s.plan
	if t.Key.AddressEscapes {
		e.key, e.keyAt = reflect.Value{}, nil
	} else {
		zero(t.Key, e.keyAt)
	}
	if t.Elem.AddressEscapes || t.Elem.Size > maxKeptEntry {
		e.value, e.valueAt = reflect.Value{}, nil
	}
	*(*unsafe.Pointer)(e.mAt), s.entry = nil, e
}

// mapByEntries adds each member to the map as it comes, as the standard library does.
func (d *decoder) mapByEntries(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	if m := (*unsafe.Pointer)(p); *m == nil {
		*m = reflect.MakeMap(t.Type).UnsafePointer()
	}
	i, more := d.open(i, '}')
	switch {
	case !d.spend(mapBytes(0, t.Elem.Size)):
		return stop
	case !more:
		return i
	}
	return d.mapEntries(t, p, i)
}

// mapEntries is mapByEntries from the key at i on, for a map that is not nil.
func (d *decoder) mapEntries(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	s := d.stateOf(t)
	fill := mapFill{plan: t, mapEntry: s.takeEntry(p, true), names: d.openNames()}
	// "1" and "+1" are one key, and so are two texts that a method takes for the same.
	if d.flags.Has(plan.RejectDuplicates) && t.Key.Kind != plan.IntoString {
		fill.keys = map[any]bool{}
	}
	// Keys are read again to find a duplicate or an error's pointer. Then their methods get copies.
	if t.Key.Kind.Is(plan.DecodeUserCode) && (fill.keys != nil || d.call.Locate) {
		d.call.ReadOnly = true
	}
	for more := true; more; i, more = d.next(i, '}') {
		i = d.mapMember(&fill, i)
		zero(t.Elem, fill.valueAt)
		if !d.spend(mapBytes(0, t.Elem.Size) / smallMap) {
			i = stop
		}
	}
	d.closeNames(fill.names)
	s.returnEntry(fill.mapEntry)
	return i
}

// A mapFill is the state of one run of mapByEntries.
type mapFill struct {
	plan *plan.DecodePlan
	*mapEntry
	keyUsed bool // a method has had the key's variable
	names   nameSet
	keys    map[any]bool // the decoded keys so far, if they must not repeat
}

func (d *decoder) mapMember(f *mapFill, key int) int {
	t := f.plan
	if t.Key.Kind == plan.IntoString {
		i := d.stringKey((*string)(f.keyAt), &f.names, key)
		if i < 0 {
			return stop
		}
		return d.mapElement(f, i)
	}

	if t.IntegerKey != nil {
		if end := d.quotedInteger(t.IntegerKey, f.keyAt, key); end >= 0 {
			return d.mapElement(f, d.colon(end))
		}
	}
	if peek(d.data, key) != '"' {
		if t.Key.Kind == plan.IntoRefused || t.Key.Kind.Is(plan.DecodeByToken) {
			return d.value(t.Key, f.keyAt, len(d.data)) // fails as it would at the key
		}
		return d.stopInValue(key)
	}
	faults := d.faultCount
	name, keyEnd := d.unquote(key)
	if keyEnd >= 0 && f.keys != nil {
		keyEnd = d.noteName(&f.names, borrow(name), key, keyEnd)
	}
	i := d.colon(keyEnd)
	if i < 0 {
		return stop
	}
	if d.rules.Has(rules.Go126MapKeys) {
		return d.mapMemberGo126(f, key, keyEnd, i, d.faultCount != faults)
	}
	zero(t.Key, f.keyAt)
	if d.faultCount == faults && (d.value(t.Key, f.keyAt, key) < 0 || d.faultCount == faults && d.noteKey(f, key, keyEnd) < 0) {
		return stop
	}
	if d.faultCount != faults {
		return d.skip(i)
	}
	return d.mapElement(f, i)
}

// mapMemberGo126 decodes the value at i before its key, so that its error comes first.
func (d *decoder) mapMemberGo126(f *mapFill, key, keyEnd, i int, badKey bool) int {
	t := f.plan
	i = d.enter(t.Elem, f.valueAt, i)
	if i < 0 || badKey {
		return i
	}
	faults := d.faultCount
	if t.Key.AddressEscapes {
		if f.keyUsed { // Go 1.26 gives a key's method a new variable each time
			f.key, f.keyAt = newVariable(t.Key.Type)
		}
		f.keyUsed = true
		if d.value(t.Key, f.keyAt, key) < 0 {
			return stop
		}
	} else if err := storeParsed(t.Key, f.keyAt, d.nameAt(key)); err != nil {
		d.badNumber(t.Key, d.nameAt(key), key, key+1, err)
		return i
	}
	if d.faultCount == faults {
		d.noteKey(f, key, keyEnd) // never fatal under these rules
	}
	f.m.SetMapIndex(f.key, f.value)
	return i
}

// noteKey reports the key data[at:end] if its decoded value has come before.
func (d *decoder) noteKey(f *mapFill, at, end int) int {
	if f.keys == nil || d.rules.Has(rules.KubernetesStrictness) { // which compares only the keys' texts
		return end
	}
	key := f.key.Interface()
	if f.keys[key] {
		return d.duplicate(at, end)
	}
	f.keys[key] = true
	return end
}

// mapElement decodes the value at i, and stores it under the current key.
func (d *decoder) mapElement(f *mapFill, i int) int {
	if !d.rules.Has(rules.MergeWithLegacySemantics) {
		if old := f.m.MapIndex(f.key); old.IsValid() {
			f.value.Set(old)
		}
	}
	i = d.enter(f.plan.Elem, f.valueAt, i)
	if d.keepsEntry(i) {
		f.m.SetMapIndex(f.key, f.value)
	}
	return i
}

// keepsEntry reports whether to store a map entry whose value's decoding returned
// end. Only Go 1.26 drops the entry if decoding stopped inside its value.
func (d *decoder) keepsEntry(end int) bool { return end >= 0 || !d.rules.Has(rules.Go126MapKeys) }

// stringKey stores the key at i, and returns the offset of its value.
func (d *decoder) stringKey(key *string, names *nameSet, i int) int {
	if peek(d.data, i) != '"' {
		return d.stopInValue(i)
	}
	end := d.text(key, i)
	if end >= 0 && d.flags.Has(plan.RejectDuplicates) {
		end = d.noteName(names, *key, i, end)
		if end < 0 {
			*key = ""
		}
	}
	return d.colon(end)
}
