package decode

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/jit/abi"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/stdjson"
)

func nativeEngine(t *testing.T, flags plan.Flags) *Engine {
	previous := jit.SetMode(jit.Always)
	t.Cleanup(func() { jit.SetMode(previous) })
	if !jit.Enabled() {
		t.Skip("no native code here")
	}
	return NewEngine(optionsWith(plan.DefaultFlags | flags))
}

// expectSame compares the engine with encoding/json, on two targets that start equal.
func expectSame[T any](t *testing.T, e *Engine, doc string, target func() *T) {
	t.Helper()
	got, want := target(), target()
	gotErr, wantErr := e.Unmarshal([]byte(doc), got), json.Unmarshal([]byte(doc), want)
	if !reflect.DeepEqual(got, want) || !reflect.DeepEqual(gotErr, wantErr) {
		t.Fatalf("%.300s\ngot  %.300s, %v\nwant %.300s, %v", strings.TrimSpace(doc), fmt.Sprint(*got), gotErr, fmt.Sprint(*want), wantErr)
	}
}

func zeroed[T any]() *T { return new(T) }

// stepsFor returns how often warm native code needs Go for a document.
func stepsFor[T any](t *testing.T, e *Engine, doc string) int {
	t.Helper()
	d, fewest := e.decoders.Get().(*decoder), math.MaxInt
	e.decoders.New = func() any { return d }
	for range 8 {
		before := d.native.steps
		if err := e.Unmarshal([]byte(doc), new(T)); err != nil {
			t.Fatal(err)
		}
		fewest = min(fewest, d.native.steps-before)
	}
	if d.native.DecodeState == nil {
		t.Fatal("native code never ran")
	}
	return fewest
}

type everything struct {
	Bool     bool
	Small    int8
	Large    uint64
	Float    float64
	Single   float32
	Text     string
	ID       int64 `json:"id,string"`
	Tiny     *int
	Pair     [2]float64
	Nothing  any
	Empty    []any
	Next     *everything
	Embedded struct{ ANameThatIsLongerThanAVectorOfThirtyTwoBytes string }
}

const everythingDoc = `{"Bool":true,"Small":-128,"Large":18446744073709551615,"Float":-65.613616999999977,"Single":1.5e-3,` +
	`"Text":"a\"\\\n\u00e9\u4e16\ud83d\ude00 é世😀, and more than one vector of text","id":"-12","Tiny":5,"Pair":[0,1E+2],"Nothing":null,"Empty":[],` +
	`"Next":{"unknown":{"a":[1,-2.5e+3,"\u0041\"",true,false,null,{},[]]},"TEXT":"","bool":false,"Small":null},` +
	`"Embedded":{"x":0,"anamethatislongerthanavectorofthirtytwobytes":"v"}}`

func spellings(doc string) []string {
	indented, _ := json.MarshalIndent(json.RawMessage(doc), "", "    ")
	loose := strings.NewReplacer(`":`, "\" :\t ", `,"`, ` , "`, `[`, "[\r\n"+strings.Repeat(" ", 40), `]`, ` ]`).Replace(doc)
	return []string{doc, string(indented), strings.NewReplacer(`":`, `": `, `,"`, `, "`).Replace(doc), loose}
}

func TestOrdinaryDocumentsStayNative(t *testing.T) {
	for i, doc := range spellings(everythingDoc)[:3] {
		for _, flags := range []plan.Flags{0, plan.AliasInput} {
			expectSame(t, nativeEngine(t, flags), doc, zeroed[everything])
			if steps := stepsFor[everything](t, nativeEngine(t, flags), doc); steps > 1 {
				t.Errorf("spelling %d, flags %b: Go took %d steps", i, flags, steps)
			}
		}
	}
}

func TestWindowEndsAtEveryByte(t *testing.T) {
	type padded struct {
		Pad   string
		Value everything
		Lists [][]int
	}
	e := nativeEngine(t, 0)
	for _, value := range spellings(everythingDoc) {
		tail := `","Value":` + value + `,"Lists":[ [ ] ,[ 123456 , 7 ],[]  ]}`
		for cut := range len(tail) {
			head := `{"Pad":"`
			doc := "{" + strings.Repeat(" ", abi.WindowSize-len(head)-cut) + head[1:] + tail
			expectSame(t, e, doc, zeroed[padded])
		}
	}
}

func TestEveryMutationOfADocument(t *testing.T) {
	e := nativeEngine(t, 0)
	for _, doc := range spellings(everythingDoc)[:2] {
		for i := range len(doc) {
			expectSame(t, e, doc[:i]+doc[i+1:], zeroed[everything])
			for _, c := range []byte("\x00\x1f \"\\,:]}{0-.eu\x80\xe4") {
				expectSame(t, e, doc[:i]+string([]byte{c})+doc[i+1:], zeroed[everything])
			}
		}
	}
}

func TestNativeNumbers(t *testing.T) {
	type numbers struct {
		F float64
		G float32
		I int64
		U uint32
	}
	e, r := nativeEngine(t, 0), rand.New(rand.NewPCG(1, 2))
	for range 40_000 {
		text := strconv.FormatUint(r.Uint64()>>r.IntN(64), 10)
		switch r.IntN(5) {
		case 0:
			text = strconv.FormatFloat(math.Float64frombits(r.Uint64N(0x7ff<<52)), 'g', r.IntN(22)-1, 64)
		case 1: // halfway between two float32 values, or nearly
			low := math.Float32frombits(r.Uint32N(0x7f7fffff))
			text = strconv.FormatFloat((float64(low)+float64(math.Nextafter32(low, math.MaxFloat32)))/2, 'e', 8+r.IntN(11), 64)
		case 2:
			if point := r.IntN(len(text)); point > 0 {
				text = text[:point] + "." + text[point:]
			} else {
				text = "0." + strings.Repeat("0", r.IntN(14)) + text
			}
		case 3:
			text = strconv.FormatUint(1<<53+r.Uint64N(64)<<r.IntN(8), 10)
		}
		expectSame(t, e, strings.ReplaceAll(`{"F":#,"G":#,"I":#,"U":#}`, "#", "-"[:r.IntN(2)]+text), zeroed[numbers])
	}
}

func TestNativeUTF8(t *testing.T) {
	e, r := nativeEngine(t, 0), rand.New(rand.NewPCG(3, 4))
	pieces := []string{"a", "é", "世", "😀", `\n`, `\u00e9`, `\udbff\udfff`, `\ud800`, "\ud7ff", "\U0010ffff"}
	bad := []byte{0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc0, 0xc2, 0xe0, 0xed, 0xf0, 0xf4, 0xf5, 0xff}
	for range 20_000 {
		var text []byte
		for range r.IntN(40) {
			text = append(text, pieces[r.IntN(1+r.IntN(len(pieces)))]...)
		}
		for range r.IntN(5) {
			text = append(text, bad[r.IntN(len(bad))])
		}
		expectSame(t, e, `["`+string(text)+pieces[r.IntN(5)][:r.IntN(2)]+` "]`, zeroed[[1]string])
		expectSame(t, e, `["`+string(text)+`"]`, zeroed[[1]string])
	}
}

func TestStringsAtEveryPlaceInABlock(t *testing.T) {
	e := nativeEngine(t, 0)
	type texts struct {
		A, B string
		C    *int
	}
	for n := range 80 {
		for _, last := range []string{strings.Repeat("b", n/2), strings.Repeat("é", n/4), `\n`} {
			doc := `{"A":"` + strings.Repeat("a", n) + `","B":"` + last + `","C":1}`
			for range 3 {
				expectSame(t, e, doc, zeroed[texts])
			}
			if steps := stepsFor[texts](t, e, doc); steps > 0 {
				t.Errorf("%s: Go took %d steps", doc, steps)
			}
		}
	}
}

type ring struct {
	Text  string
	Next  *ring
	Other *ring
	List  []ring
}

// Native code must see its own stores, although they are only logged.
func TestMemoryVisitedTwice(t *testing.T) {
	e := nativeEngine(t, 0)
	for range 3 {
		expectSame(t, e, `{"Next":{"Text":"a"},"Next":{"List":[{"Text":"b"},{}]},"Next":{"List":[{"Next":{}}]}}`, zeroed[ring])
		expectSame(t, e, `{"Next":{"Next":{"Text":"a"}},"Other":{"Next":{"Other":{}}}}`, func() *ring {
			shared := new(ring)
			return &ring{Next: shared, Other: shared}
		})
	}
}

type failsOnTrue struct{ Calls int }

func (f *failsOnTrue) UnmarshalJSON(b []byte) error {
	f.Calls++
	if string(b) == "true" {
		return errRefused
	}
	if string(b) == "false" {
		panic(errRefused)
	}
	return nil
}

var errRefused = errors.New("refused")

func TestMethodStopsInsideOpenSlices(t *testing.T) {
	type row struct {
		Text  string
		Cells []*failsOnTrue
		Flat  []failsOnTrue
	}
	e := nativeEngine(t, 0)
	for range 3 {
		func() {
			defer func() {
				if recover() != errRefused {
					t.Error("the method's panic was lost")
				}
			}()
			_ = e.Unmarshal([]byte(`[{"Text":"x","Cells":[1,false]}]`), new([]row))
		}()
		expectSame(t, e, `[{"Cells":[1,2]},{"Text":"a","Cells":[1,true,3]},{}]`, zeroed[[]row])
		expectSame(t, e, `[{"Flat":[1,true,3]},{}]`, func() *[]row { return &[]row{{Flat: make([]failsOnTrue, 5)}, {}, {}} })
	}
}

func TestDeeperThanTheFrames(t *testing.T) {
	e := nativeEngine(t, 0)
	for _, depth := range []int{abi.MaxDecodeFrames - 2, abi.MaxDecodeFrames, 9999, 10000} {
		expectSame(t, e, strings.Repeat(`{"Next":`, depth)+"{}"+strings.Repeat("}", depth), zeroed[ring])
		expectSame(t, e, `{"x":`+strings.Repeat(`[`, depth/3)+strings.Repeat("]", depth/3)+"}", zeroed[ring])
	}
}

// TestStoresUnderConstantGC keeps the old strings of long-lived targets on a stack
// that the collector has already scanned, while decoding replaces them. A store
// without a write barrier loses those whose targets it has not reached yet.
func TestStoresUnderConstantGC(t *testing.T) {
	type target struct {
		ring
		Keep map[int]int // rules out a snapshot, whose own barriers would save the old strings
	}
	e := nativeEngine(t, 0)
	defer debug.SetGCPercent(debug.SetGCPercent(1))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	text := func(n int) string { return strings.Repeat(strconv.Itoa(n%10), 40) }
	var wg sync.WaitGroup
	for range 2 {
		wg.Go(func() {
			const count, rounds = 20_000, 8
			targets, keep := make([]target, count), map[int]int{}
			var held, heldWant [2000]string
			for n := range count * rounds {
				v, round, slot := &targets[n*7%count], n/count, n%len(held)
				if held[slot] != heldWant[slot] {
					t.Errorf("an old string became %q", held[slot])
					return
				}
				held[slot] = v.Text
				if round > 0 {
					heldWant[slot] = text(n - count)
					if v.Next.Text+v.List[0].Text != heldWant[slot]+heldWant[slot] {
						t.Errorf("a kept value became %q", v.Next.Text+v.List[0].Text)
						return
					}
				}
				v.Next, v.List, v.Keep = nil, nil, keep
				// Two calls, so that nothing else points into the memory of Text.
				for _, doc := range []string{`{"Text":"#"}`, `{"Next":{"Text":"#"},"List":[{"Text":"#"}]}`} {
					if err := e.Unmarshal([]byte(strings.ReplaceAll(doc, "#", text(n))), v); err != nil {
						t.Error(err)
						return
					}
				}
			}
		})
	}
	wg.Wait()
}

func TestTypeIsCompiledOnceHot(t *testing.T) {
	e := nativeEngine(t, 0)
	jit.SetMode(jit.On)
	root, _ := e.pointer(new(ring))
	calls := 0
	for ; root.Elem.Code.Load() == 0 && calls < compileThreshold; calls++ {
		expectSame(t, e, `{"Text":"a"}`, zeroed[ring])
	}
	if calls < 100 || calls > compileThreshold/callHeat {
		t.Errorf("compiled after %d calls", calls)
	}
}

// realTypes has what services' types are made of.
type realTypes struct {
	Labels  map[string]string
	Headers map[string][]string
	Nested  map[string]map[string]*ring
	Fields  map[string]any
	Times   []time.Time
	Raw     json.RawMessage
	ID      any
	Numbers [][]int32
	List    *[]ring
}

const realTypesDoc = `{"Labels":{"a":"#","b":""},"Headers":{"h":["#","y"],"e":[]},"Nested":{"n":{"r":{"Text":"#"}},"e":{}},` +
	`"Fields":{"s":"#","f":1.5,"t":true,"n":null},"Times":["2020-01-02T03:04:05Z","2020-12-31T23:59:59.5+01:00"],` +
	`"Raw":{"a":["#"]},"ID":"#","Numbers":[[1,2,3],[4]],"List":[{"List":[{"Text":"#"},{"List":[{}]}]},{"Next":{}}]}`

func TestRealTypesStayNativeUnderEveryOption(t *testing.T) {
	const strict = plan.CaseSensitive | plan.RejectDuplicates | plan.RejectInvalidUTF8 | plan.ExactArrays
	for _, tt := range []struct {
		flags plan.Flags
		rules rules.Set
	}{
		{0, rules.Go126}, {0, rules.Go127}, {strict, rules.V2}, {strict | plan.RejectUnknown | plan.EnforceRequired, stdjson.Rules},
		{plan.RejectInvalidUTF8, stdjson.Rules}, {plan.Coerce | plan.Int64AsString | plan.ExtendedTags, stdjson.Rules},
	} {
		for i, doc := range spellings(realTypesDoc)[:3] {
			nativeEngine(t, 0)
			e := NewEngine(&plan.Options{Flags: plan.DefaultFlags | tt.flags, Rules: tt.rules})
			expectSame(t, e, doc, zeroed[realTypes])
			if steps := stepsFor[realTypes](t, e, doc); steps > 0 {
				t.Errorf("spelling %d, flags %b, rules %b: Go took %d steps", i, tt.flags, tt.rules, steps)
			}
		}
	}
}

func TestRealTypesAtEveryWindowEnd(t *testing.T) {
	for _, flags := range []plan.Flags{0, plan.RejectDuplicates} {
		e := nativeEngine(t, flags)
		for _, doc := range spellings(realTypesDoc)[:2] {
			for cut := range len(doc) {
				expectSame(t, e, "{"+strings.Repeat(" ", abi.WindowSize-cut)+doc[1:], zeroed[realTypes])
			}
		}
	}
}

func TestNativeTimes(t *testing.T) {
	e := nativeEngine(t, 0)
	for _, text := range []string{"2023-10-31T19:59:59Z", "2024-02-28T23:00:00.123456789-23:59", "0000-01-01T00:00:00.1+00:00"} {
		for i := range len(text) {
			for _, c := range "0123456789:.,+-TZz/ " {
				expectSame(t, e, `["`+text[:i]+string(c)+text[i+1:]+`"]`, zeroed[[1]time.Time])
				expectSame(t, e, `["`+text[:i]+string(c)+text[i:]+`"]`, zeroed[[1]time.Time])
			}
		}
	}
}

// underConstantGC runs check for each number up to count, on two goroutines that the collector never leaves alone.
func underConstantGC(count int, check func(n int) bool) {
	defer debug.SetGCPercent(debug.SetGCPercent(1))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	var wg sync.WaitGroup
	for range 2 {
		wg.Go(func() {
			for n := 0; n < count && check(n); n++ {
			}
		})
	}
	wg.Wait()
}

// The log holds addresses that keep nothing alive, while its replay allocates.
func TestRecordsUnderConstantGC(t *testing.T) {
	e := nativeEngine(t, 0)
	underConstantGC(150, func(n int) bool {
		item := strings.ReplaceAll(realTypesDoc, "#", strings.Repeat(strconv.Itoa(n), n%40))
		doc := []byte("[" + strings.Repeat(item+",", 20) + item + "]")
		var got, want []realTypes
		if err := errors.Join(e.Unmarshal(doc, &got), json.Unmarshal(doc, &want)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("document %d differs: %v", n, err)
		}
		return !t.Failed()
	})
}

// The collector cannot see the pointer in a boxed string's header. The string must
// stay alive both while it is boxed and once it has been taken out.
func TestBoxedStringsUnderConstantGC(t *testing.T) {
	e := NewEngine(optionsWith(plan.DefaultFlags))
	defer jit.SetMode(jit.SetMode(jit.Always))
	underConstantGC(40, func(n int) bool {
		text := func(k int) string { return strings.Repeat(strconv.Itoa(n+k), 1+k%20) }
		var boxed [500]any
		var unboxed [len(boxed)]string
		for k := range boxed {
			var typed [1]any // by native code
			targets := []any{&typed, &typed[0]}
			if err := e.Unmarshal([]byte([]string{`["` + text(k) + `"]`, `"` + text(k) + `"`}[k%2]), targets[k%2]); err != nil {
				t.Error(err)
			}
			boxed[k] = typed[0]
			if k >= 100 {
				unboxed[k-100], boxed[k-100] = boxed[k-100].(string), nil
			}
		}
		for k := range boxed {
			if got, _ := boxed[k].(string); got+unboxed[k] != text(k) {
				t.Errorf("%q became %q", text(k), got+unboxed[k])
			}
		}
		return !t.Failed()
	})
}

func TestEveryFlagCompiles(t *testing.T) {
	for flag := plan.Flags(1); flag <= plan.AllErrors; flag <<= 1 {
		e := nativeEngine(t, flag)
		for _, v := range []any{new(everything), new(realTypes)} {
			if err := e.Precompile(reflect.TypeOf(v)); err != nil {
				t.Fatal(err)
			}
			if root, _ := e.pointer(v); root.Elem.Code.Load() == 0 {
				t.Errorf("flag %b: %T has no code", flag, v)
			}
		}
	}
}

// optionsWith returns options with the given flags, under the rules of the toolchain's encoding/json.
func optionsWith(flags plan.Flags) *plan.Options {
	return &plan.Options{Flags: flags, Rules: stdjson.Rules}
}
