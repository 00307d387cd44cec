package compat_test

import (
	"encoding/json"
	"runtime/debug"
	"strings"
	"testing"

	subject "github.com/saker-go/json"
	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/jit/abi"
)

// A long input is validated at its first allocation. If that finds a mistake,
// memory that the target already pointed to must stay as it was.
func TestLateValidationLeavesOlderMemoryAlone(t *testing.T) {
	defer jit.SetMode(jit.SetMode(jit.Always))
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // keeps the pooled decoder
	type counter struct{ N int }
	type target struct {
		Names []string
		Old   *counter
	}
	// These strings fill native code's log, so it has Go close the slice.
	start := `{"Names":[` + strings.Repeat(`"a",`, abi.LogSize-1) + `"a"],"Old":{"N":2}`
	data := []byte(start + ",x" + strings.Repeat(" ", 9<<20) + "}")
	if err := subject.Unmarshal([]byte(start+"}"), new(target)); err != nil { // makes the stage
		t.Fatal(err)
	}
	for _, unmarshal := range []func([]byte, any) error{json.Unmarshal, subject.Unmarshal} {
		v := target{Old: &counter{1}}
		if err := unmarshal(data, &v); err == nil || v.Old.N != 1 || v.Names != nil {
			t.Errorf("N is %d and there are %d names, with the error %v", v.Old.N, len(v.Names), err)
		}
	}
}
