package decode

import (
	"reflect"
	"unsafe"

	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/scan"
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

// A mapEntry holds the variables in which a key and its value are decoded before they
// are added to a map. Either has a nil address until it is needed.
type mapEntry struct{ key, value variable }

// A variable is available both by its address and to reflect.
type variable struct {
	at unsafe.Pointer
	reflect.Value
}

func variableAt(t *plan.DecodePlan, p unsafe.Pointer) variable { return variable{p, t.Variable(p)} }

// maxKeptEntry is the size of the largest map value for which a pooled decoder keeps a variable.
const maxKeptEntry = 1 << 10

// keepEntry zeroes the variables of e, and keeps them for the next map. It leaves alone
// those whose addresses a user's method may have kept.
func (s *typeState) keepEntry(e *mapEntry) {
	t := s.plan
	if !t.Key.AddressEscapes {
		zero(t.Key, e.key.at)
		s.entry.key = e.key
	}
	if !t.Elem.AddressEscapes && t.Elem.Size <= maxKeptEntry {
		zero(t.Elem, e.value.at)
		s.entry.value = e.value
	}
}

// newEntryVariable returns a zero variable for a mapEntry. One that keepEntry will drop
// may lie in one of the call's blocks. The input has been read up to the offset i.
func (d *decoder) newEntryVariable(t *plan.DecodePlan, i int) variable {
	if t.AddressEscapes && t.Tiny() {
		return variableAt(t, d.newTiny(t.Size, i))
	}
	return variableAt(t, allocateValue(t))
}

// mapByEntries adds each member to the map as it comes, as the standard library does.
func (d *decoder) mapByEntries(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	at, hint := (*unsafe.Pointer)(p), 0
	if *at == nil {
		hint = d.countedHint(t, i)
		*at = reflect.MakeMapWithSize(t.Type, hint).UnsafePointer()
	}
	i, more := d.open(i, '}')
	switch {
	case !d.spend(mapBytes(hint, t.Elem.Size)):
		return stop
	case !more:
		return i
	}
	i = d.mapEntries(t, p, i)
	if hint > smallMap && *at != nil {
		if m := t.Variable(p); d.isOversized(m.Len(), hint) {
			m.Set(cloneMap(m))
		}
	}
	return i
}

// countedHint returns the size to make a map for, whose object is at i. It is 0 if
// the map is to grow as its members come.
func (d *decoder) countedHint(t *plan.DecodePlan, i int) int {
	const shortestMember = len(`"":0,`)
	if !t.Counted || len(d.data)-i <= smallMap*shortestMember {
		return 0
	}
	closer, commas := scan.SkipToClose(d.data, i+1)
	if commas < smallMap || commas > (closer-i)/shortestMember || !d.mayCallUser() { // malformed input must allocate little
		return 0
	}
	return d.mapHint(min(commas+1, int(maxStagedBytes/(t.Key.Size+t.Elem.Size+entryOverhead))))
}

// cloneMap returns a copy of m that has no spare room.
func cloneMap(m reflect.Value) reflect.Value {
	clone := reflect.MakeMapWithSize(m.Type(), m.Len())
	for key, value := range m.Seq2() {
		clone.SetMapIndex(key, value)
	}
	return clone
}

// mapEntries is mapByEntries from the key at i on, for a map that is not nil.
func (d *decoder) mapEntries(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	s := d.stateOf(t)
	fill := mapFill{plan: t, m: reflect.ValueOf(t.AsInterface(p)), mapEntry: s.entry, names: d.openNames()}
	s.entry = mapEntry{} // a nested map of the same type gets new variables
	if fill.value.at == nil {
		fill.value = d.newEntryVariable(t.Elem, i)
	}
	// "1" and "+1" are one key, and so are two texts that a method takes for the same.
	if d.flags.Has(plan.RejectDuplicates) && t.Key.Kind != plan.IntoString {
		fill.keys = map[any]bool{}
	}
	// Keys are read again to find a duplicate or an error's pointer. Then their methods get copies.
	if t.Key.Kind.Is(plan.DecodeUserCode) && (fill.keys != nil || d.call.Locate) {
		d.call.ReadOnly = true
	}
	for more := true; more; {
		if fill.key.at == nil {
			fill.key = d.newEntryVariable(t.Key, i)
		}
		i = d.mapMember(&fill, i)
		if !d.spend(mapBytes(0, t.Elem.Size) / smallMap) {
			i = stop
		}
		if d.isBareComma(i) {
			i++
		} else {
			i, more = d.next(i, '}')
		}
		if more {
			zero(t.Elem, fill.value.at)
		}
	}
	d.closeNames(fill.names)
	s.keepEntry(&fill.mapEntry)
	return i
}

// A mapFill is the state of one run of mapEntries.
type mapFill struct {
	plan *plan.DecodePlan
	m    reflect.Value
	mapEntry
	names nameSet
	keys  map[any]bool // the decoded keys so far, if they must not repeat
}

// store adds the entry to the map.
func (f *mapFill) store() { f.m.SetMapIndex(f.key.Value, f.value.Value) }

func (d *decoder) mapMember(f *mapFill, key int) int {
	t := f.plan
	if t.Key.Kind == plan.IntoString {
		i := d.stringKey((*string)(f.key.at), &f.names, key)
		if i < 0 {
			return stop
		}
		return d.mapElement(f, i)
	}

	if t.IntegerKey != nil {
		if end := d.quotedInteger(t.IntegerKey, f.key.at, key); end >= 0 {
			return d.mapElement(f, d.colon(end))
		}
	}
	if peek(d.data, key) != '"' {
		if t.Key.Kind == plan.IntoRefused || t.Key.Kind.Is(plan.DecodeByToken) {
			return d.value(t.Key, f.key.at, len(d.data)) // fails as it would at the key
		}
		return d.stopInValue(key)
	}
	faults := d.faultCount
	name, keyEnd := d.unquote(key)
	verbatim := d.isInInput(name, key)
	if keyEnd >= 0 && f.keys != nil {
		keyEnd = d.noteName(&f.names, borrow(name), key, keyEnd)
	}
	i := d.colon(keyEnd)
	if i < 0 {
		return stop
	}
	badKey := d.faultCount != faults
	if d.rules.Has(rules.Go126MapKeys) { // the value comes before its key, and so does its error
		i = d.enter(t.Elem, f.value.at, i)
		if i < 0 || badKey {
			return i
		}
		return d.storeUnderKeyGo126(f, key, keyEnd, verbatim, i)
	}
	zero(t.Key, f.key.at)
	if !badKey && (d.mapKey(f, key, keyEnd, verbatim) < 0 || d.faultCount == faults && d.noteKey(f, key, keyEnd) < 0) {
		return stop
	}
	if d.faultCount != faults {
		return d.skip(i)
	}
	return d.mapElement(f, i)
}

// mapKey decodes the key data[at:end]. verbatim says that it is not empty, and needs no unescaping.
func (d *decoder) mapKey(f *mapFill, at, end int, verbatim bool) int {
	t := f.plan.Key
	if t.Kind != plan.IntoUnmarshalText || !verbatim {
		return d.value(t, f.key.at, at)
	}
	if !d.mayCallUser() {
		return stop
	}
	return d.callUnmarshalText(t, f.key.at, at, end, d.lendText(at, end))
}

// storeUnderKeyGo126 decodes the key data[at:end], and stores the value that has ended at
// the offset next. It returns next, or stop.
func (d *decoder) storeUnderKeyGo126(f *mapFill, at, end int, verbatim bool, next int) int {
	t, faults := f.plan.Key, d.faultCount
	if t.AddressEscapes {
		if d.mapKey(f, at, end, verbatim) < 0 {
			return stop
		}
	} else if err := storeParsed(t, f.key.at, d.nameAt(at)); err != nil {
		d.badNumber(t, d.nameAt(at), at, at+1, err)
		return next
	}
	if d.faultCount == faults {
		d.noteKey(f, at, end) // never fatal under these rules
	}
	f.store()
	if t.AddressEscapes { // a key's method gets a new variable each time
		f.key.at = nil
	}
	return next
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
		if old := f.m.MapIndex(f.key.Value); old.IsValid() {
			f.value.Set(old)
		}
	}
	i = d.enter(f.plan.Elem, f.value.at, i)
	if d.keepsEntry(i) {
		f.store()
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
