package arena

import (
	"reflect"
	"time"
	"unsafe"
)

// A Slice is the layout of every slice.
type Slice struct {
	Data     unsafe.Pointer
	Len, Cap int
}

// Elements makes, copies and clears arrays of one type, which it knows only at
// run time. It must not be used concurrently.
type Elements struct {
	Size   uintptr // of one
	layout layout

	// pointerWords is a bitmap of the words that hold pointers, for as many whole
	// elements as fit in fewWords words. It is set only for otherLayout, and is 0 if not
	// even one element fits.
	pointerWords uint32

	// Two variables of the slice type. to and from are the variables as reflect.Values,
	// and toView and fromView point to their headers. Setting a header lets reflect work
	// on any memory without allocating.
	to, from         reflect.Value
	toView, fromView *Slice
}

// A layout says which words of a type hold pointers. The garbage collector needs to
// know nothing else about a type, so memory allocated as []string, for example, can
// hold any type with the same layout. The common layouts thus need no reflection.
type layout uint8

const (
	otherLayout layout = iota
	noPointers
	pointerLayout // also maps
	stringLayout
	interfaceLayout
	sliceLayout
	timeLayout // only time.Time itself, whose fields are private
)

// NewElements returns the Elements for a slice type, given whether they hold pointers.
func NewElements(slice reflect.Type, pointers bool) *Elements {
	to, from := reflect.New(slice), reflect.New(slice)
	e := &Elements{
		Size: slice.Elem().Size(),
		to:   to.Elem(), toView: (*Slice)(to.UnsafePointer()),
		from: from.Elem(), fromView: (*Slice)(from.UnsafePointer()),
	}
	switch kind := slice.Elem().Kind(); {
	case !pointers:
		e.layout = noPointers
	case kind == reflect.Pointer, kind == reflect.Map:
		e.layout = pointerLayout
	case kind == reflect.String:
		e.layout = stringLayout
	case kind == reflect.Interface:
		e.layout = interfaceLayout
	case kind == reflect.Slice:
		e.layout = sliceLayout
	case slice.Elem() == reflect.TypeFor[time.Time]():
		e.layout = timeLayout
	default:
		for offset := uintptr(0); offset+e.Size <= fewWords*wordSize; offset += e.Size {
			e.pointerWords |= pointerWords(slice.Elem(), offset)
		}
	}
	return e
}

// Grow makes room for more elements after the length of s, as append would.
func (e *Elements) Grow(s *Slice, more int) {
	*e.toView = *s
	e.to.Grow(more)
	*s, e.toView.Data, e.toView.Len, e.toView.Cap = *e.toView, nil, 0, 0
}

// makeStage allocates at least count elements. If they hold no pointers, a
// spare word follows them, since native code moves those a word at a time.
func (e *Elements) makeStage(count int) (made Slice) {
	if e.layout == noPointers {
		return Slice{unsafe.Pointer(&make([]uint64, uintptr(count)*e.Size/8+2)[0]), 0, count}
	}
	e.Grow(&made, count)
	return made
}

// MoveOut moves count elements, at least one, to an allocation of their own, and
// leaves zeros behind.
func (e *Elements) MoveOut(from unsafe.Pointer, count int) unsafe.Pointer {
	if uintptr(count)*e.Size <= longestCopy {
		switch e.layout {
		case pointerLayout:
			return moveOut[unsafe.Pointer](from, count)
		case stringLayout:
			return moveOut[string](from, count)
		case interfaceLayout:
			return moveOut[any](from, count)
		case sliceLayout:
			return moveOut[[]byte](from, count)
		case timeLayout:
			return moveOut[time.Time](from, count)
		case noPointers:
			return moveBytesOut(unsafe.Slice((*byte)(from), uintptr(count)*e.Size))
		case otherLayout:
		}
	}
	var made Slice
	e.Grow(&made, count)
	if uintptr(count)*e.Size <= fewWords*wordSize {
		moveWords(made.Data, from, uintptr(count)*e.Size, e.pointerWords)
		return made.Data
	}
	e.copy(made.Data, from, count)
	e.Clear(from, count)
	return made.Data
}

const (
	wordSize = unsafe.Sizeof(uintptr(0))

	// fewWords is the size up to which moving word by word is cheaper than through reflect.
	fewWords = 32
)

// pointerWords returns a bit for each word that holds a pointer, in a t at the given offset.
func pointerWords(t reflect.Type, offset uintptr) (words uint32) {
	switch t.Kind() { // the others hold none
	case reflect.Struct:
		for i := range t.NumField() {
			f := t.Field(i)
			words |= pointerWords(f.Type, offset+f.Offset)
		}
	case reflect.Array:
		for done := uintptr(0); done < t.Size(); done += t.Elem().Size() {
			words |= pointerWords(t.Elem(), offset+done)
		}
	case reflect.Interface:
		words = 3 << (offset / wordSize)
	case reflect.String, reflect.Slice, reflect.Pointer, reflect.Map, reflect.Chan, reflect.Func, reflect.UnsafePointer:
		words = 1 << (offset / wordSize)
	}
	return words
}

// moveWords moves size bytes and leaves zeros behind, with write barriers on the words that pointers marks.
func moveWords(to, from unsafe.Pointer, size uintptr, pointers uint32) {
	for offset := uintptr(0); offset < size; offset, pointers = offset+wordSize, pointers>>1 {
		if to, from := unsafe.Add(to, offset), unsafe.Add(from, offset); pointers&1 != 0 {
			*(*unsafe.Pointer)(to), *(*unsafe.Pointer)(from) = *(*unsafe.Pointer)(from), nil
		} else {
			*(*uintptr)(to), *(*uintptr)(from) = *(*uintptr)(from), 0
		}
	}
}

func moveOut[T any](from unsafe.Pointer, count int) unsafe.Pointer {
	old, made := unsafe.Slice((*T)(from), count), make([]T, count)
	if count > 4 {
		copy(made, old)
		clear(old)
	} else { // cheaper than two calls into the runtime
		var zero T
		for i := range old {
			made[i], old[i] = old[i], zero
		}
	}
	return unsafe.Pointer(&made[0])
}

func moveBytesOut(old []byte) unsafe.Pointer {
	var made []byte
	if len(old) >= 16 {
		made = append(made, old...) // append does not zero the memory first
	} else { // the runtime aligns such small allocations only as their size suggests
		made = append(make([]byte, 0, 16), old...)
	}
	clear(old)
	return unsafe.Pointer(&made[0])
}

// longestCopy bounds one call of memmove, which cannot be preempted.
const longestCopy = 1 << 20

func (e *Elements) copy(to, from unsafe.Pointer, count int) {
	half := count / 2
	switch size, split := uintptr(count)*e.Size, uintptr(half)*e.Size; {
	case split > longestCopy:
		e.copy(to, from, half)
		e.copy(unsafe.Add(to, split), unsafe.Add(from, split), count-half)
	case e.layout == noPointers:
		copy(unsafe.Slice((*byte)(to), size), unsafe.Slice((*byte)(from), size))
	default:
		*e.toView, *e.fromView = Slice{to, count, count}, Slice{from, count, count}
		reflect.Copy(e.to, e.from)
		*e.toView, *e.fromView = Slice{}, Slice{}
	}
}

// Clear zeroes count elements.
func (e *Elements) Clear(base unsafe.Pointer, count int) {
	switch e.layout {
	case noPointers:
		clear(unsafe.Slice((*byte)(base), uintptr(count)*e.Size))
	case pointerLayout:
		clear(unsafe.Slice((*unsafe.Pointer)(base), count))
	case stringLayout:
		clear(unsafe.Slice((*string)(base), count))
	case interfaceLayout:
		clear(unsafe.Slice((*any)(base), count))
	case sliceLayout:
		clear(unsafe.Slice((*[]byte)(base), count))
	case timeLayout:
		clear(unsafe.Slice((*time.Time)(base), count))
	case otherLayout:
		*e.toView = Slice{base, count, count}
		e.to.Clear()
		*e.toView = Slice{}
	}
}
