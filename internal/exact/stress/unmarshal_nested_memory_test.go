//go:build !race

package suite

import (
	"reflect"
	"strings"
	"testing"

	subject "github.com/saker-go/json"
	"github.com/saker-go/json/internal/jit"
)

// Each of many open maps has a repeated key, and its last member holds the next map.
func TestNestedRepeatedKeysHoldLittle(t *testing.T) {
	type byValue struct {
		Counts [120]int64
		M      map[string]byValue
	}
	type byPointer struct {
		Counts [120]int64
		M      map[string]*byPointer
	}
	nested := func(opening, value string, repeats int, closing string) []byte {
		const levels = 90
		level := opening + strings.Repeat(`"":`+value+",", repeats) + `"":`
		return []byte(strings.Repeat(level, levels) + "{}" + strings.Repeat(closing, levels))
	}
	for typ, data := range map[reflect.Type][]byte{
		reflect.TypeFor[byValue]():   nested(`{"M":{`, "{}", 520, "}}"),
		reflect.TypeFor[byPointer](): nested(`{"M":{`, "{}", 900, "}}"),
		anyType:                      nested("{", `{"":0}`, 2300, "}"),
	} {
		for _, mode := range []jit.Mode{jit.Off, jit.Always} {
			growth := heapGrowth(func() {
				if err := underMode(mode, func() error { return freshConfig().Unmarshal(data, reflect.New(typ).Interface()) }); err != nil {
					t.Error(err)
				}
			})
			if growth > maxHeapGrowth {
				t.Errorf("%v, mode %v: the heap grew by %d MB", typ, mode, growth>>20)
			}
		}
	}
}

func TestMalformedInputMakesFewMapsOfUnknownMembers(t *testing.T) {
	var list []struct {
		Rest map[string][16]int64 `json:",unknown"` //nolint:staticcheck // an option of ExtendedTags
	}
	data, config := []byte("["+strings.Repeat(`{"a":[]},`, 40_000)+"]"), freshConfig(subject.ExtendedTags(true))
	var err error
	if got := allocated(func() { err = config.Unmarshal(data, &list) }); err == nil || got > 14<<20 {
		t.Errorf("allocated %d MB, with the error %v", got>>20, err)
	}
}
