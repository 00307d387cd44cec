package config

import (
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/saker-go/json/internal/plan"
)

func naming(f func(string) string) *Change {
	return &Change{ChangeID{Option: "Naming", Func: FuncID(f)}, func(o *plan.Options) { o.Naming = f }}
}

func TestEnginesAreSharedUnlessAPlanWouldDiffer(t *testing.T) {
	for _, tt := range []struct {
		name                     string
		change                   func(*Config)
		sameDecoder, sameEncoder bool
	}{
		{"limits", func(c *Config) { c.MaxDepth, c.MaxValueBytes = Given(3), Given[int64](9) }, true, true},
		{"indentation", func(c *Config) { c.Indent = Given(" ") }, true, true},
		{"error detail and comments", func(c *Config) { c.SetFlags(callFlags, 0) }, true, true},
		{"an output flag", func(c *Config) { c.SetFlags(0, plan.EscapeHTML) }, true, false},
		{"an input flag", func(c *Config) { c.SetFlags(plan.RejectUnknown, 0) }, false, true},
		{"a flag for both", func(c *Config) { c.SetFlags(plan.Int64AsString, 0) }, false, false},
		{"a function", func(c *Config) { c.Customize(naming(strings.ToLower)) }, false, false},
	} {
		var plain, first, second Config
		tt.change(&first)
		tt.change(&second)
		decoder, encoder := first.Decoder(first.Flags()), first.Encoder(first.Flags())
		if decoder != second.Decoder(second.Flags()) || encoder != second.Encoder(second.Flags()) {
			t.Errorf("%s: the same options gave other engines", tt.name)
		}
		if decoder == plain.Decoder(plain.Flags()) != tt.sameDecoder || encoder == plain.Encoder(plain.Flags()) != tt.sameEncoder {
			t.Errorf("%s: the wrong engines are shared with the defaults", tt.name)
		}
	}
}

func TestMergeKeepsWhatTheLaterConfigDoesNotGive(t *testing.T) {
	first, later := Config{MaxDepth: Given(5), Workers: Given(2)}, Config{Workers: Given(0)}
	first.SetFlags(plan.Coerce|plan.UseNumber, 0)
	later.SetFlags(0, plan.UseNumber)
	first.Customize(naming(strings.ToLower))
	later.Customize(naming(strings.ToUpper))
	first.Merge(&later)
	if first.MaxDepth.Value != 5 || first.Workers.Value != 0 || first.Flags() != plan.DefaultFlags|plan.Coerce ||
		!first.TurnsOff(plan.UseNumber) || first.custom.options.Naming("a") != "A" {
		t.Errorf("got %+v", first)
	}
}

func TestFreshClosuresAreForgottenAndRepeatedOnesKept(t *testing.T) {
	repeated := func() uintptr {
		var c Config
		c.Customize(naming(strings.ToTitle))
		return FuncID(c.custom)
	}
	repeated()
	before := repeated()
	for i := range 2000 {
		var c Config
		c.Customize(naming(func(s string) string { return s[i:] }))
	}
	size := func() int {
		interned.RLock()
		defer interned.RUnlock()
		return len(interned.byKey)
	}
	for tries := 0; size() > 100; tries++ {
		if tries == 1000 {
			t.Fatalf("%d entries are left", size())
		}
		runtime.GC()
		time.Sleep(time.Millisecond) // cleanups run on their own goroutine
	}
	if repeated() != before {
		t.Error("options that repeat were dropped")
	}
}
