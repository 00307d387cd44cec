//go:build !race

// The race detector makes frames larger, in encoding/json too.

package json_test

import (
	"errors"
	"runtime/debug"
	"testing"

	"github.com/saker-go/json"
)

// A link takes less stack than in encoding/json, so a list that fits there fits here.
func TestLongListsNeedLittleStack(t *testing.T) {
	const length = 80_000
	var list *outNode
	for range length {
		list = &outNode{Next: list}
	}
	defer debug.SetMaxStack(debug.SetMaxStack(32 << 20))
	got, err := json.Marshal(list)
	if _, limited := errors.AsType[*json.SyntaxError](err); !limited && len(got) != length*len(`{"Next":}`)+len("null") {
		t.Errorf("got %d bytes, %v", len(got), err)
	}
}
