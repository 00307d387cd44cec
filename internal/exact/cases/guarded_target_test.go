package compat_test

import (
	"bytes"
	"sync"
	"testing"

	subject "github.com/saker-go/json"
)

// A guardedText may be decoded into by several goroutines, since its method takes a lock.
type guardedText struct {
	mu   sync.Mutex
	text []byte
}

func (g *guardedText) UnmarshalJSON(b []byte) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.text = bytes.Clone(b)
	return nil
}

// The race detector must find nothing here.
func TestTargetWhoseMethodTakesALock(t *testing.T) {
	var target guardedText
	var group sync.WaitGroup
	for range 2 {
		group.Go(func() {
			for range 2000 {
				if err := subject.Unmarshal([]byte("[1]"), &target); err != nil {
					t.Error(err)
				}
			}
		})
	}
	group.Wait()
	if string(target.text) != "[1]" {
		t.Errorf("got %q", target.text)
	}
}
