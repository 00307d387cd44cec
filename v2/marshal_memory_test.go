//go:build (go1.28 || (go1.27 && goexperiment.jsonv2)) && !race

package json

import (
	"encoding/json/jsontext"
	"io"
	"testing"
)

func TestMarshalOptionsAllocateNothing(t *testing.T) {
	v, joined := &struct{ Names map[string]int }{map[string]int{"a": 1, "b": 2}}, JoinOptions(StringifyNumbers(true), jsontext.EscapeForJS(true))
	if n := testing.AllocsPerRun(100, func() {
		_ = MarshalWrite(io.Discard, v, Deterministic(true), jsontext.WithIndent("  "), joined)
	}); n != 0 {
		t.Errorf("%v allocations a call", n)
	}
}
