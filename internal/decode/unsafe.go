package decode

import (
	"reflect"
	"unsafe"

	"github.com/saker-go/json/internal/arena"
	"github.com/saker-go/json/internal/jit/abi"
	"github.com/saker-go/json/internal/plan"
)

func emptySlice() arena.Slice { return arena.Slice{Data: unsafe.Pointer(&abi.Nothing)} }

// borrow returns b as a string. Nobody may write to b while the string is in use.
func borrow(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// stringAt returns the n bytes at p as a string. Nobody may write to them afterwards.
func stringAt(p unsafe.Pointer, n int) string {
	header := struct {
		data   unsafe.Pointer
		length int
	}{p, n}
	return *(*string)(unsafe.Pointer(&header)) // unlike unsafe.String, this checks nothing
}

// bytesAt returns the n bytes at p, which must lie in one allocation. Writing to
// them is allowed only if they hold no pointers.
func bytesAt(p unsafe.Pointer, n uintptr) []byte { return unsafe.Slice((*byte)(p), n) }

// element returns the address of element i, which must exist, of an array of t at base.
func element(t *plan.DecodePlan, base unsafe.Pointer, i int) unsafe.Pointer {
	return unsafe.Add(base, uintptr(i)*t.Size)
}

// wordAt returns the pointer at the given offset of the value at p.
func wordAt(p unsafe.Pointer, offset uintptr) *unsafe.Pointer {
	return (*unsafe.Pointer)(unsafe.Add(p, offset))
}

// zeros is never written to, so it takes no memory.
var zeros [32 << 10]byte

// allZero reports whether all size bytes at p are zero.
func allZero(p unsafe.Pointer, size uintptr) bool {
	for ; size > uintptr(len(zeros)); size -= uintptr(len(zeros)) {
		if *(*[len(zeros)]byte)(unsafe.Add(p, size-uintptr(len(zeros)))) != zeros {
			return false
		}
	}
	return unsafe.String((*byte)(p), size) == unsafe.String(&zeros[0], size)
}

// zero clears the variable at p, whose type is t's.
func zero(t *plan.DecodePlan, p unsafe.Pointer) {
	switch {
	case !t.Pointers && t.Size == 8: // the commonest size needs no call
		*(*[8]byte)(p) = [8]byte{}
	case !t.Pointers:
		clear(bytesAt(p, t.Size))
	case t.Kind == plan.IntoString:
		*(*string)(p) = ""
	case t.Kind == plan.IntoPointer:
		*(*unsafe.Pointer)(p) = nil
	default:
		t.Variable(p).SetZero()
	}
}

// zeroIfNillable makes the variable at p nil, and reports whether t's type lets it.
func zeroIfNillable(t *plan.DecodePlan, p unsafe.Pointer) bool {
	switch t.Type.Kind() {
	case reflect.Pointer, reflect.Map:
		*(*unsafe.Pointer)(p) = nil
	case reflect.Slice:
		*(*arena.Slice)(p) = arena.Slice{}
	case reflect.Interface:
		*(*any)(p) = nil // both kinds of interface are two nil words
	default:
		return false
	}
	return true
}

func isPointer(t reflect.Type) bool { return t.Kind() == reflect.Pointer }

// receiver returns the pointer p as the interface I, for which t has the method table.
func receiver[I any](t *plan.DecodePlan, p unsafe.Pointer) (holder I) {
	*(*[2]unsafe.Pointer)(unsafe.Pointer(&holder)) = [2]unsafe.Pointer{t.MethodTable, p}
	return holder
}

// storeInterface sets the two words of the interface at p. The first must be the
// method table, or for an empty interface the type, that goes with the second.
func storeInterface(p, methodTable, data unsafe.Pointer) {
	*(*[2]unsafe.Pointer)(p) = [2]unsafe.Pointer{methodTable, data}
}

// storeInteger stores the low bytes of v in the integer of the given size at p.
func storeInteger(p unsafe.Pointer, size uintptr, v uint64) {
	switch size {
	case 8:
		*(*uint64)(p) = v
	case 4:
		*(*uint32)(p) = uint32(v)
	case 2:
		*(*uint16)(p) = uint16(v)
	default:
		*(*uint8)(p) = uint8(v)
	}
}

// loadInteger is the inverse of storeInteger.
func loadInteger(p unsafe.Pointer, size uintptr) uint64 {
	switch size {
	case 8:
		return *(*uint64)(p)
	case 4:
		return uint64(*(*uint32)(p))
	case 2:
		return uint64(*(*uint16)(p))
	}
	return uint64(*(*uint8)(p))
}

// pointerAt returns the address that native code holds in *address as a pointer.
// It must lie inside an object that something else has kept alive.
func pointerAt(address *uintptr) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(address)) }
