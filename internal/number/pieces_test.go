package number

import (
	"math"
	"strconv"
	"testing"
	"unsafe"
)

func TestPutInt(t *testing.T) {
	values := []int64{math.MinInt64, math.MaxInt64}
	for power := int64(1); power < 1e18; power *= 10 {
		values = append(values, power-1, power, -power, 10*power-1)
	}
	for _, v := range values {
		var text [Room]byte
		n := uintptr(PutInt(unsafe.Pointer(&text), v)) - uintptr(unsafe.Pointer(&text))
		if got := string(text[:n]); got != strconv.FormatInt(v, 10) {
			t.Errorf("%d is written as %s", v, got)
		}
	}
}
