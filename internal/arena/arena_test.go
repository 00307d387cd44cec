package arena

import (
	"reflect"
	"slices"
	"testing"
	"unsafe"
)

func TestBlockTake(t *testing.T) {
	for _, tt := range []struct {
		name              string
		used, size, align uintptr
		want              int // the offset, or -1
	}{
		{"bytes follow each other", 3, 5, 1, 3},
		{"words are aligned", 3, 8, 8, 8},
		{"up to the last byte", 3, 29, 1, 3},
		{"and not one more", 3, 30, 1, -1},
		{"alignment counts", 25, 7, 8, -1},
	} {
		var c Block
		c.Replace(30)
		c.Used = tt.used
		got := -1
		if p := c.Take(tt.size, tt.align); p != nil {
			got = int(uintptr(p) - uintptr(c.Base))
		}
		if got != tt.want || got < 0 && c.Used != tt.used {
			t.Errorf("%s: got offset %d with %d used, want %d", tt.name, got, c.Used, tt.want)
		}
	}
}

func testMoveOut[T any](t *testing.T, pointers bool, value T) {
	e := NewElements(reflect.TypeFor[[]T](), pointers)
	for _, count := range []int{1, 3, 50, longestCopy/int(e.Size)*2 + 5} {
		staged := slices.Repeat([]T{value}, count)
		moved := unsafe.Slice((*T)(e.MoveOut(unsafe.Pointer(&staged[0]), count)), count)
		switch {
		case !reflect.DeepEqual(moved, slices.Repeat([]T{value}, count)):
			t.Errorf("%d of %T were not moved", count, value)
		case !reflect.DeepEqual(staged, make([]T, count)):
			t.Errorf("%d of %T were left behind", count, value)
		case !pointers && uintptr(unsafe.Pointer(&moved[0]))%8 != 0:
			t.Errorf("%d of %T are not aligned", count, value)
		}
	}
}

func TestMoveOutInEveryLayout(t *testing.T) {
	testMoveOut(t, false, int32(7))
	testMoveOut(t, true, new(7))
	testMoveOut(t, true, "text")
	testMoveOut[any](t, true, 1.5)
	testMoveOut(t, true, []int{1})
	testMoveOut(t, true, struct {
		N int
		S string
	}{1, "s"})
}

func TestStageMakeRoom(t *testing.T) {
	const large = smallStageBytes // elements
	for _, tt := range []struct {
		name         string
		size, count  int
		wantsNewRoom bool
	}{
		{"an empty stage", 0, 0, true},
		{"a small one doubles", 16, 1, true},
		{"a large one is reused", large, 3, false},
		{"unless one value fills half of it", large, large / 2, true},
	} {
		e, values, keys := NewElements(reflect.TypeFor[[]string](), true), make([]string, tt.size), make([]Key, tt.size)
		for i := tt.size - tt.count; i < tt.size; i++ {
			values[i], keys[i] = "value", Key{Text: "key"}
		}
		s := Stage{Base: unsafe.Pointer(unsafe.SliceData(values)), Keys: keys, Cap: tt.size}
		s.MakeRoom(e, tt.size-tt.count, tt.count, true)

		rest := make([]string, s.Cap-tt.count)
		if s.Cap <= tt.count || s.Cap > tt.size != tt.wantsNewRoom ||
			!slices.Equal(unsafe.Slice((*string)(s.Base), s.Cap), append(slices.Repeat([]string{"value"}, tt.count), rest...)) ||
			!slices.Equal(s.Keys, append(slices.Repeat([]Key{{Text: "key"}}, tt.count), make([]Key, len(rest))...)) {
			t.Errorf("%s: wrong content, with room for %d", tt.name, s.Cap)
		}
	}
}
