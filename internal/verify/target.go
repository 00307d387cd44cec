package verify

import (
	"bytes"
	"cmp"
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strings"
	"unicode"
)

// inputKeys is the keys of one input, folded. It tells the fields that decoding may
// write to. No others are read, since another goroutine may own them.
type inputKeys map[string]bool

func keysOf(data []byte) inputKeys {
	keys, decoder := inputKeys{}, json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber() // so that 1e999 is no error
	for {
		token, err := decoder.Token()
		if err != nil {
			return keys
		}
		text, ok := token.(string)
		if ok && bytes.HasPrefix(bytes.TrimLeft(data[decoder.InputOffset():], " \t\r\n"), []byte(":")) {
			keys[fold(text)] = true
		}
	}
}

// fold makes names equal if any of the standard package's rules would match them.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' {
			return -1
		}
		return unicode.ToLower(unicode.ToUpper(r))
	}, name)
}

// includes reports whether the input may name f. It errs towards true.
func (keys inputKeys) includes(f reflect.StructField) bool {
	name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
	unusual := strings.ContainsAny(name, "'\"`\\") ||
		slices.ContainsFunc(strings.Split(options, ","), func(o string) bool { return o == "embed" || o == "inline" || o == "unknown" })
	return isVisible(f) && (f.Anonymous || unusual || keys[fold(f.Name)] || keys[fold(name)])
}

// A copier makes the second target of one call.
type copier struct {
	inputKeys
	merge   Merge
	checked map[reflect.Type]bool
	starts  map[extentStart]bool
	extents [][2]uintptr // the start and end of each piece of memory that decoding may write to

	metMethod bool // copying has failed because one of the program's methods could be called
}

type extentStart struct {
	address uintptr
	typ     reflect.Type
}

// copyTarget returns a target that decodes as v does and shares no memory with it that
// decoding writes to. It fails if the program's methods could be called, or if parts of
// v overlap, which they would not in the copy.
func (keys inputKeys) copyTarget(v any, merge Merge) (twin any, why Reason) {
	c := copier{inputKeys: keys, merge: merge, checked: map[reflect.Type]bool{}, starts: map[extentStart]bool{}}
	if !c.copy(reflect.ValueOf(&twin).Elem(), reflect.ValueOf(&v).Elem()) {
		if c.metMethod {
			return nil, HasMethod
		}
		return nil, NotCopyable
	}
	slices.SortFunc(c.extents, func(a, b [2]uintptr) int { return cmp.Compare(a[0], b[0]) })
	for i := 1; i < len(c.extents); i++ {
		if c.extents[i][0] < c.extents[i-1][1] {
			return nil, NotCopyable
		}
	}
	return twin, noReason
}

// decodesWithoutEffects reports whether decoding into a zero t calls none of the program's methods.
func (c *copier) decodesWithoutEffects(t reflect.Type) bool {
	if c.checked[t] {
		return true
	}
	c.checked[t] = true
	if methodsOf(t).decodes {
		c.metMethod = true
		return false
	}
	switch t.Kind() {
	case reflect.Pointer:
		return !pointsForever(t) && c.decodesWithoutEffects(t.Elem())
	case reflect.Slice, reflect.Array:
		return c.decodesWithoutEffects(t.Elem())
	case reflect.Map:
		return c.decodesWithoutEffects(t.Key()) && c.decodesWithoutEffects(t.Elem())
	case reflect.Struct:
		for f := range t.Fields() {
			if c.includes(f) && !c.decodesWithoutEffects(f.Type) {
				return false
			}
		}
	}
	return true
}

// pointsForever reports a type such as "type P *P", on which the standard package hangs.
func pointsForever(t reflect.Type) bool {
	for range maxDepth {
		t = t.Elem()
		if t.Kind() != reflect.Pointer {
			return false
		}
	}
	return true
}

// claim notes the memory behind a pointer, slice or map. It fails the second time, which ends a cycle.
func (c *copier) claim(v reflect.Value, size uintptr) bool {
	start := extentStart{v.Pointer(), v.Type()}
	if size == 0 {
		return true
	} else if c.starts[start] {
		return false
	}
	c.starts[start], c.extents = true, append(c.extents, [2]uintptr{start.address, start.address + size})
	return true
}

// copy sets the zero value dst to a copy of src, as far as the input reaches.
func (c *copier) copy(dst, src reflect.Value) bool {
	t := src.Type()
	switch kind := t.Kind(); {
	case kind == reflect.Struct && isPure(t):
		dst.Set(src)
		return src.IsZero() || !reusesMemory(t)
	case kind == reflect.Struct:
		for f, value := range src.Fields() {
			if c.includes(f) && !c.copy(dst.Field(f.Index[0]), value) {
				return false
			}
		}
	case src.IsZero():
	case !dst.CanSet(): // an embedded pointer to an unexported type
		return false
	case kind == reflect.Interface && (c.merge == Merges || src.Elem().Kind() == reflect.Pointer):
		held := reflect.New(src.Elem().Type()).Elem()
		if !c.decodesWithoutEffects(held.Type()) || !c.copy(held, src.Elem()) {
			return false
		}
		dst.Set(held)
	case kind == reflect.Interface && methodsOf(src.Elem().Type()).decodes:
		c.metMethod = true
		return false
	case kind == reflect.Pointer:
		dst.Set(reflect.New(t.Elem()))
		return c.claim(src, t.Elem().Size()) && c.copy(dst.Elem(), src.Elem())
	case kind == reflect.Slice: // decoding reuses what lies past the length
		dst.Set(reflect.MakeSlice(t, src.Len(), src.Cap()))
		return c.claim(src, uintptr(src.Cap())*t.Elem().Size()) && c.copyElements(dst.Slice(0, src.Cap()), src.Slice(0, src.Cap()))
	case kind == reflect.Array:
		return c.copyElements(dst, src)
	case kind == reflect.Map:
		dst.Set(reflect.MakeMapWithSize(t, src.Len()))
		return c.claim(src, 1) && c.copyEntries(dst, src)
	default:
		dst.Set(src)
	}
	return true
}

func (c *copier) copyElements(dst, src reflect.Value) bool {
	for i := range src.Len() {
		if !c.copy(dst.Index(i), src.Index(i)) {
			return false
		}
	}
	return true
}

func (c *copier) copyEntries(dst, src reflect.Value) bool {
	for key, value := range src.Seq2() {
		if c.merge == Merges {
			own := reflect.New(value.Type()).Elem()
			if !c.copy(own, value) {
				return false
			}
			value = own
		}
		dst.SetMapIndex(key, value)
	}
	return true
}

// firstDifference compares two decoded values as far as the input reaches. The path
// has the form ".Items[].Price".
func (keys inputKeys) firstDifference(a, b reflect.Value) (path string, differs bool) {
	if !a.IsValid() || !b.IsValid() || a.Type() != b.Type() {
		return "", a.IsValid() || b.IsValid()
	}
	switch a.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map:
		if a.IsNil() != b.IsNil() || a.Kind() != reflect.Pointer && a.Len() != b.Len() {
			return "", true
		}
		if a.Pointer() == b.Pointer() { // an old value of a map, which the copy shares
			return "", false
		}
	}
	switch a.Kind() {
	case reflect.Pointer, reflect.Interface:
		return keys.firstDifference(a.Elem(), b.Elem())
	case reflect.Struct:
		if isPure(a.Type()) {
			return "", !reflect.DeepEqual(a.Interface(), b.Interface())
		}
		for f, value := range a.Fields() {
			if keys.includes(f) {
				if path, differs := keys.firstDifference(value, b.Field(f.Index[0])); differs {
					return "." + f.Name + path, true
				}
			}
		}
	case reflect.Slice, reflect.Array:
		for i := range a.Len() {
			if path, differs := keys.firstDifference(a.Index(i), b.Index(i)); differs {
				return "[]" + path, true
			}
		}
	case reflect.Map:
		for key, value := range a.Seq2() {
			other := b.MapIndex(key)
			if !other.IsValid() && !hasPlainEquality(key.Kind()) {
				continue
			}
			if path, differs := keys.firstDifference(value, other); differs {
				return "[]" + path, true
			}
		}
	case reflect.Float32, reflect.Float64: // NaN is itself, and -0 is not 0
		return "", math.Float64bits(a.Float()) != math.Float64bits(b.Float())
	case reflect.Func, reflect.Chan, reflect.Complex64, reflect.Complex128, reflect.UnsafePointer: // never decoded
	default:
		return "", !a.Equal(b)
	}
	return "", false
}

// hasPlainEquality reports whether keys of a kind are equal whenever they are decoded
// from the same text. Two time.Time values with zones of their own are not.
func hasPlainEquality(kind reflect.Kind) bool {
	return !slices.Contains([]reflect.Kind{reflect.Struct, reflect.Pointer, reflect.Interface, reflect.Float32, reflect.Float64}, kind)
}
