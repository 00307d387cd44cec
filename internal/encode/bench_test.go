package encode

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/saker-go/json/internal/jit"
)

type order struct {
	ID      int64           `json:"id"`
	Placed  time.Time       `json:"placed"`
	Note    *string         `json:"note,omitempty"`
	Extra   json.RawMessage `json:"extra"`
	Token   []byte          `json:"token"`
	Payload any             `json:"payload"`
	Lines   []orderLine     `json:"lines"`
}

type orderLine struct {
	Product string   `json:"product"`
	Count   int      `json:"count"`
	Price   float64  `json:"price"`
	Gift    bool     `json:"gift,omitempty"`
	Tags    []string `json:"tags"`
}

func sampleOrder() *order {
	o := &order{ID: 90210, Placed: time.Unix(1.7e9, 0).UTC(), Extra: json.RawMessage(`{"a":1}`), Token: []byte("token"), Payload: &Inner{}}
	for i := range 20 {
		o.Lines = append(o.Lines, orderLine{fmt.Sprint("Café filter, size ", i), i, 1.25 * float64(i), i%3 == 0, []string{"kitchen", "paper"}})
	}
	return o
}

func BenchmarkMarshal(b *testing.B) {
	typed := sampleOrder()
	data, _ := json.Marshal(typed)
	var untyped any
	if err := json.Unmarshal(data, &untyped); err != nil {
		b.Fatal(err)
	}
	for _, c := range []struct {
		name   string
		mode   jit.Mode
		value  any
		layout *Layout
	}{
		{"portable", jit.Off, typed, nil},
		{"native", jit.Always, typed, nil},
		{"portable-indent", jit.Off, typed, &Layout{Indent: "  "}},
		{"native-indent", jit.Always, typed, &Layout{Indent: "  "}},
		{"any", jit.Off, untyped, nil},
	} {
		b.Run(c.name, func(b *testing.B) {
			setMode(b, c.mode)
			e := engineWith(0, 0)
			b.SetBytes(int64(len(data)))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := e.Marshal(c.value, c.layout); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// benchConstruct times 16 structs that each hold v between two numbers.
func benchConstruct[T any](b *testing.B, name string, v T) {
	type row struct {
		Before int
		V      T `json:",omitzero"`
		After  int
	}
	rows := slices.Repeat([]row{{1, v, 2}}, 16)
	for engine, mode := range map[string]jit.Mode{"portable": jit.Off, "native": jit.Always} {
		b.Run(name+"/"+engine, func(b *testing.B) {
			setMode(b, mode)
			e, out := engineWith(0, 0), make([]byte, 0, 8<<10)
			for b.Loop() {
				if _, err := e.Append(out, &rows, nil); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(rows)), "ns/row")
		})
	}
}

func BenchmarkConstructs(b *testing.B) {
	benchConstruct(b, "omitted", "")
	benchConstruct(b, "string", "kitchen")
	benchConstruct(b, "pointer", new("kitchen"))
	benchConstruct(b, "time", time.Unix(1.7e9, 0).UTC())
	benchConstruct(b, "raw", json.RawMessage(`{"line":41,"character":17}`))
	benchConstruct[any](b, "any-int", 417)
	benchConstruct[any](b, "any-struct", &Inner{B: "kitchen"})
	benchConstruct(b, "method", verbatim(`"kitchen"`))
	benchConstruct(b, "map-of-strings", map[string]string{"app": "cart", "zone": "b"})
	benchConstruct(b, "map-of-structs", map[string]Inner{"app": {}, "zone": {}})
}

func BenchmarkPrecompile(b *testing.B) {
	for name, mode := range map[string]jit.Mode{"plan": jit.Off, "compile": jit.On} {
		b.Run(name, func(b *testing.B) {
			setMode(b, mode)
			for b.Loop() {
				if err := engineWith(0, 0).Precompile(reflect.TypeFor[order](), false); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
