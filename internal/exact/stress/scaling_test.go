package suite

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	subject "github.com/saker-go/json"
)

// An extreme is a document that is awkward in one way, at a usual size or ten times that.
type extreme struct {
	name   string
	doc    func(scale int) []byte
	target func() any
}

var extremes = []extreme{
	{"wide object", func(scale int) []byte {
		b := []byte("{")
		for i := 0; len(b) < scale*100_000; i++ {
			b = fmt.Appendf(b, `"key%08x":1,`, uint32(i)*2654435761)
		}
		return append(b, `"last":1}`...)
	}, fresh[map[string]int]},
	{"deep nesting", func(scale int) []byte {
		return []byte(strings.Repeat(`{"A":`, scale*1000) + "null" + strings.Repeat("}", scale*1000))
	}, fresh[chain]},
	{"long string", repeated(`"`, "a", `"`), fresh[string]},
	{"many escapes", repeated(`"`, `\n\u00e9\"\\<`, `"`), fresh[string]},
	{"duplicate keys", repeated("{", `"A":{"A":null},`, `"A":null}`), fresh[chain]},
	{"type errors", repeated("[", `{"A":"wrong"},`, "1]"), fresh[[]chain]},
}

func repeated(head, unit, tail string) func(int) []byte {
	return func(scale int) []byte { return []byte(head + strings.Repeat(unit, scale*100_000/len(unit)) + tail) }
}

// jobs returns the ways to work on the extreme, by name. Only type errors can fail, on purpose.
func (e extreme) jobs(scale int) map[string]func() {
	doc, value := e.doc(scale), e.target()
	_ = json.Unmarshal(doc, value)
	strict := subject.New(subject.Strict(), subject.DetailedErrors(true))
	return map[string]func(){
		"Unmarshal": func() { _ = subject.Unmarshal(doc, e.target()) },
		"any":       func() { _ = subject.Unmarshal(doc, new(any)) },
		"Strict":    func() { _ = strict.Unmarshal(doc, e.target()) },
		"Decoder":   func() { _ = subject.NewDecoder(bytes.NewReader(doc)).Decode(e.target()) },
		"Marshal":   func() { _, _ = subject.Marshal(value) },
	}
}

func TestMemoryIsLinear(t *testing.T) {
	for _, e := range extremes {
		size := uint64(len(e.doc(10)))
		for name, job := range e.jobs(10) {
			// The smallest map takes some 340 bytes, for 6 of input.
			if got := allocated(job); got > 64*size+1<<20 {
				t.Errorf("%s, %s: allocated %d bytes for %d of input", e.name, name, got, size)
			}
		}
	}
}

func BenchmarkExtremes(b *testing.B) {
	for _, e := range extremes {
		for _, name := range []string{"Unmarshal", "any", "Strict", "Decoder", "Marshal"} {
			for _, scale := range []int{1, 10} {
				b.Run(fmt.Sprintf("%s/%s/%dx", e.name, name, scale), func(b *testing.B) {
					job := e.jobs(scale)[name]
					b.ReportAllocs()
					for b.Loop() {
						job()
					}
				})
			}
		}
	}
}
