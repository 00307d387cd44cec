package number

import (
	"cmp"
	"strings"
	"testing"
)

func TestCompare(t *testing.T) {
	ascending := []string{ // each a list of equal numbers
		"-1e100000000000000000000001", "-1e100000000000000000000000 -10e99999999999999999999999", "-10 -1e1", "-9.5", "-1e-400",
		"0 -0 0.000 0e99 -0.0E-5", "1e-99999999999999999999", "0.00123 123e-5 0.0123e-1", "0.1", "0.10000000000000000000001",
		"1 1.0 10e-1 0.1E+0001", "9", "10", "9007199254740992", "9007199254740993 9.007199254740993e15", "1e400",
	}
	for i, left := range ascending {
		for j, right := range ascending {
			for a := range strings.FieldsSeq(left) {
				for b := range strings.FieldsSeq(right) {
					if got := Compare([]byte(a), []byte(b)); got != cmp.Compare(i, j) {
						t.Errorf("Compare(%s, %s) = %d", a, b, got)
					}
				}
			}
		}
	}
}
