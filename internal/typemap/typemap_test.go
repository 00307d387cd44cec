package typemap

import (
	"reflect"
	"sync"
	"testing"
)

func TestConcurrentGrowthKeepsEveryEntry(t *testing.T) {
	var m Map[int]
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			for i := range 300 {
				key := KeyOf(reflect.ArrayOf(i, reflect.TypeFor[byte]()))
				if stored := m.Add(key, &i); *stored != i || m.Get(key) != stored {
					t.Errorf("entry %d holds %d", i, *stored)
				}
			}
		})
	}
	wg.Wait()
	if m.Get(KeyOf(reflect.TypeFor[string]())) != nil || m.Get(nil) != nil {
		t.Error("found a type that was never added")
	}
}

func TestKeysAgree(t *testing.T) {
	v := new(int)
	if w := Split(v); w.Type != KeyOf(reflect.TypeOf(v)) || Join(w) != any(v) {
		t.Error("an interface's type word is not the key of its type")
	}
}
