package encode

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"reflect"
	"runtime"
	"runtime/pprof"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/saker-go/json/internal/guard"
	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/jit/abi"
	"github.com/saker-go/json/internal/jit/execmem"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/stdjson"
)

func hasCode(e *Engine, v any) bool {
	n := e.planner.Boxed(v)
	if n.Kind == plan.AsPointer {
		n = n.Elem
	}
	return n.Code(false).Entry.Load() != 0
}

// firstExit runs the code for the struct that v points to up to its first exit.
func firstExit(t *testing.T, e *Engine, v any) (string, abi.EncodeRequest) {
	t.Helper()
	if err := e.Precompile(reflect.TypeOf(v), false); err != nil {
		t.Fatal(err)
	}
	entry := e.planner.Boxed(v).Elem.Code(false).Entry.Load()
	if entry == 0 {
		t.Fatalf("no code for %T", v)
	}
	s := State{native: nativeState{state: abi.NewEncodeState()}}
	s.native.state.Begin(reflect.ValueOf(v).UnsafePointer(), 0, 0, 0)
	out, exit := s.enterNative(entry, s.after(make([]byte, 0, 1<<20)))
	runtime.KeepAlive(v)
	runtime.KeepAlive(e)
	return string(s.bytes(out)), exit.Request()
}

func TestNativeCodeNeedsNoExit(t *testing.T) {
	setMode(t, jit.Always)
	v := &struct {
		Tree    tree
		Numbers [][2]float32
		Small   quotedBox[uint8]
		Outer   outer
		Zero    omitted[box[float64]]
		Nil     map[string]int
		Figures []figure
	}{
		Tree:    tree{Name: "\"山海经\n😀<" + strings.Repeat("long é", 20), Kids: []*tree{nil, {Any: "a"}, {Any: 1.5}, {Any: true}}},
		Numbers: [][2]float32{{0.1, -3e30}},
		Outer:   outer{Middle: &Middle{Inner: &Inner{A: -5}}},
		Figures: []figure{nil, dot{Kind: "dot"}, (*label)(nil), group{Kind: "group", First: link{&dot{Kind: "link"}}}},
	}
	got, kind := firstExit(t, newUnionOracle().escaping, v)
	if kind != abi.EncodeDone {
		t.Errorf("exit of kind %d after %s", kind, got)
	}
	same(t, "output", got, outcome(json.Marshal(v)))
}

func TestNativeCodeExitsOften(t *testing.T) {
	setMode(t, jit.Always)
	if b, request := firstExit(t, engineWith(0, 0), &box[[]bool]{make([]bool, 1<<20)}); request != abi.EncodeGrow || len(b) > 64<<10 {
		t.Errorf("exit of kind %d after %d bytes", request, len(b))
	}
}

func TestHotTypesAreCompiled(t *testing.T) {
	setMode(t, jit.On)
	e, v := engineWith(0, 0), map[string]any{"inside": &Inner{}}
	for i := range hotHeat / visitHeat {
		same(t, "output", outcome(e.Marshal(v, nil)), `{"inside":{"B":""}}`)
		if i == 0 && hasCode(e, &Inner{}) {
			t.Error("compiled on first use")
		}
	}
	if !hasCode(e, &Inner{}) {
		t.Error("not compiled when hot")
	}
	if err := e.Precompile(reflect.TypeFor[box[map[int]tree]](), false); err != nil || !hasCode(e, tree{}) || !hasCode(e, &tree{}) {
		t.Errorf("Precompile missed the elements of a map: %v", err)
	}
}

func TestLargeTypesTakeLongerToGetHot(t *testing.T) {
	setMode(t, jit.On)
	fields := make([]reflect.StructField, 4*hotHeat/memberHeat)
	for i := range fields {
		fields[i] = reflect.StructField{Name: fmt.Sprint("F", i), Type: reflect.TypeFor[int]()}
	}
	e, v, written := engineWith(0, 0), reflect.New(reflect.StructOf(fields)).Interface(), 0
	for !hasCode(e, v) && written < 10*hotHeat {
		text, _ := e.Marshal(v, nil)
		written += len(text) + visitHeat
	}
	if written/hotHeat != 4 {
		t.Errorf("compiled after %d bytes", written)
	}
}

type folder struct {
	Hook *hook
	Subs map[string]folder
}

// Inner maps outgrow the stack of entries while native code is paused in an outer one.
func TestNestedMapsOfOneType(t *testing.T) {
	setMode(t, jit.Always)
	collect := &hook{runtime.GC}
	var nest func(depth int) folder
	nest = func(depth int) folder {
		f := folder{Subs: map[string]folder{"": {}, "<\xff": {}, strings.Repeat("long", 3000): {}}}
		for i := range 10 * depth {
			f.Subs[fmt.Sprint("é", i)] = folder{}
		}
		if depth < 6 {
			f.Subs["middle"] = nest(depth + 1)
		} else {
			f.Hook = collect
		}
		return f
	}
	o, v := newOracle(), nest(0).Subs
	o.check(t, v)
	for range 5 { // also with shapes, and after a failure
		o.check(t, map[string][]float64{"a": {1}, "b": nil, "c": {math.NaN()}})
		o.check(t, map[string][]float64{"a": {1}, "b": nil, "c": {}})
		o.check(t, map[int]struct{}{1: {}, 10: {}, 2: {}})
	}
}

// A union's value lies in an allocation of its own, which a method can unlink.
func TestUnlinkedCasesStayAlive(t *testing.T) {
	inBothEngines(t, func(t *testing.T) {
		var junk []figure
		root := make([]figure, 1)
		root[0] = hookedFigure{"hooked", hook{func() {
			root[0] = nil
			runtime.GC()
			for i := range 200 {
				junk = append(junk, hookedFigure{Text: fmt.Sprint(i)})
			}
		}}, strings.Clone("after")}
		options := withFigures(optionsWith(plan.DefaultFlags))
		options.Unions[0].Cases[0] = plan.UnionCase{Tag: "hooked", Type: reflect.TypeFor[hookedFigure]()}
		same(t, "output", outcome(NewEngine(options).Marshal(root, nil)), `[{"Kind":"hooked","Hook":0,"Text":"after"}]`)
	})
}

type hookedFigure struct {
	Kind string
	Hook hook
	Text string
}

func (hookedFigure) isFigure() {}

func TestEnginesAgreeOnOptions(t *testing.T) {
	setMode(t, jit.Always)
	const free = plan.EscapeHTML | plan.NilAsEmpty | plan.OmitEmpty | plan.Int64AsString | plan.NonFiniteAsNull
	g := newGenerator(3)
	for i := 0; i < 400 && !t.Failed(); i++ {
		options := plan.Options{Rules: stdjson.Rules, Flags: plan.Flags(g.Uint32())&free | plan.SortKeys}
		if i%2 == 1 { // any mixture of json/v2's rules and the legacy ones
			options.Rules = rules.Set(g.Uint64()) & (rules.Go127 | rules.OmitZeroStructFields | rules.StringifyNumbers)
			options.Rules |= stdjson.Rules & rules.Go126Methods
		}
		if i%4 < 2 {
			withFigures(&options)
		}
		layout := pick(g, []*Layout{nil, nil, {Indent: "\t"}, {Indent: strings.Repeat(" ", 15)}})
		v := g.value(g.structType(4)).Interface()
		var results [2]string
		for j, mode := range []jit.Mode{jit.Off, jit.Always} {
			jit.SetMode(mode)
			e := NewEngine(&options)
			text, err := e.Marshal(v, layout)
			results[j] = outcome(text, err)
			if err != nil && options.Rules != stdjson.Rules {
				results[j] = "an error" // which of a map's keys fails first is left to chance
			}
			if n := e.planner.Boxed(v).Elem; n.Kind == plan.AsStruct && (n.Code(layout != nil).Entry.Load() != 0) != (mode == jit.Always) {
				t.Errorf("mode %d is not what ran under %+v", mode, options)
			}
		}
		same(t, fmt.Sprintf("%+v for %T", options, v), results[1], results[0])
	}
}

func TestWideAndLongTypes(t *testing.T) {
	var fields []reflect.StructField
	for i := range 80 { // more functions than one program takes
		inner := make([]reflect.StructField, 40)
		for j := range inner {
			inner[j] = reflect.StructField{Name: fmt.Sprint("F", i, "_", strings.Repeat("x", j*j*i/100), j), Type: reflect.TypeFor[int64]()}
		}
		fields = append(fields, reflect.StructField{Name: fmt.Sprint("G", i), Type: reflect.StructOf(inner)})
	}
	v := newGenerator(4).value(reflect.StructOf(fields)).Interface()
	inBothEngines(t, func(t *testing.T) { newOracle().check(t, v) })
}

func TestTextAtPageEdges(t *testing.T) {
	setMode(t, jit.Always)
	region, e := guard.New(t, 4096), engineWith(0, 0)
	for size := range 70 {
		for _, fragment := range fragments {
			pad := strings.Repeat("x", size)
			for _, text := range []string{pad + fragment, fragment + pad, "é" + pad + fragment, "é" + pad + fragment + "y"} {
				want := outcome(json.Marshal(box[string]{text}))
				same(t, "at the end", outcome(e.Marshal(box[string]{viewString(region.AtEnd([]byte(text)))}, nil)), want)
				same(t, "at the start", outcome(e.Marshal(box[string]{viewString(region.AtStart([]byte(text)))}, nil)), want)
			}
		}
	}
}

func TestEveryKindOfByteSequence(t *testing.T) {
	setMode(t, jit.Always)
	edges := []byte{'a', 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xa8, 0xbf, 0xc2, 0xe2}
	o := newOracle()
	for first := range 256 {
		var texts []string
		for _, second := range edges {
			for _, third := range edges {
				sequence := string([]byte{byte(first), second, third})
				texts = append(texts, sequence, sequence+"\x80", "é"+strings.Repeat("x", 28)+sequence+"\xbf")
			}
		}
		same(t, "escaping", outcome(o.escaping.Marshal(texts, nil)), outcome(json.Marshal(texts)))
	}
}

// A hook runs a function when it is encoded.
type hook struct{ run func() }

func (h hook) MarshalJSON() ([]byte, error) {
	h.run()
	return []byte("0"), nil
}

type hookedRow struct {
	Hook hook
	At   *time.Time `json:",omitempty"` // shares an exit with Hook
	Text *string
	Kids []hookedRow
}

func TestUnlinkedObjectsStayAlive(t *testing.T) {
	inBothEngines(t, func(t *testing.T) {
		var junk [][]hookedRow
		root := new(box[[]hookedRow])
		unlink := hook{func() {
			root.V = nil
			runtime.GC()
			for range 200 { // takes over whatever was freed
				junk = append(junk, make([]hookedRow, 2))
			}
		}}
		rows := func(kids []hookedRow) []hookedRow {
			return []hookedRow{{unlink, new(time.Unix(0, 0).UTC()), new("a"), kids}, {unlink, nil, new("b"), nil}}
		}
		root.V = rows(rows(rows(nil)))
		const first, second = `[{"Hook":0,"At":"1970-01-01T00:00:00Z","Text":"a","Kids":`, `},{"Hook":0,"Text":"b","Kids":null}]`
		same(t, "output", outcome(engineWith(0, 0).Marshal(root, nil)), `{"V":`+strings.Repeat(first, 3)+"null"+strings.Repeat(second, 3)+"}")
	})
}

func growStack(depth int) int {
	var frame [512]byte
	if depth == 0 {
		return 0
	}
	return growStack(depth-1) + int(frame[depth%len(frame)])
}

func TestUnderGCAndProfiling(t *testing.T) {
	setMode(t, jit.Always)
	if pprof.StartCPUProfile(io.Discard) == nil {
		defer pprof.StopCPUProfile()
	}
	done := make(chan struct{})
	var collector, workers sync.WaitGroup
	collector.Go(func() {
		for {
			select {
			case <-done:
				return
			default:
				runtime.GC()
			}
		}
	})

	e := newUnionOracle().escaping
	for seed := range uint64(3) {
		workers.Go(func() {
			g := newGenerator(seed)
			for range 40 {
				inner := g.value(pick(g, typesOf([]tree{}, []figure{}, map[string]tree{}, map[string]*tree{}))).Interface()
				want := outcome(json.Marshal(inner))
				reenter := hook{func() {
					growStack(100)
					same(t, "inner", outcome(e.Marshal(inner, nil)), want)
				}}
				rows := make([]hookedRow, 8)
				for i := range rows {
					rows[i] = hookedRow{reenter, new(time.Unix(int64(i), 0)), new(g.text()), []hookedRow{{Hook: reenter}}}
				}
				outer := []any{rows[2:], map[string]*hookedRow{"a": &rows[0], "b": &rows[1]}}
				same(t, "outer", outcome(e.Marshal(outer, nil)), outcome(json.Marshal(outer)))

				rows[5].Kids[0].Hook.run = func() { panic(errBoom) }
				if got := panicOf(func() { _, _ = e.Marshal(rows, nil) }); got != any(errBoom) {
					t.Errorf("recovered %v", got)
				}
			}
		})
	}
	workers.Wait()
	close(done)
	collector.Wait()
}

func panicOf(f func()) (recovered any) {
	defer func() { recovered = recover() }()
	f()
	return nil
}

func FuzzText(f *testing.F) {
	for _, fragment := range fragments {
		f.Add(strings.Repeat(fragment, 9))
	}
	previous := jit.SetMode(jit.Always)
	defer jit.SetMode(previous)
	o := newOracle()
	f.Fuzz(func(t *testing.T, text string) {
		o.check(t, &tree{Name: text, Any: text})
		o.check(t, map[string]quotedBox[string]{text: {text}})
		o.check(t, box[verbatim]{verbatim(text)})
	})
}

func TestCodeGoesWithItsEngine(t *testing.T) {
	setMode(t, jit.Always)
	same(t, "output", outcome(engineWith(0, 0).Marshal(&Inner{}, nil)), `{"B":""}`) // installs the shared routines
	before := execmem.Used()
	for range 200 {
		options := optionsWith(plan.DefaultFlags)
		options.Naming = strings.ToLower
		same(t, "output", outcome(NewEngine(options).Marshal(&Inner{}, nil)), `{"b":""}`)
	}
	for tries := 0; execmem.Used() > before; tries++ {
		if tries == 1000 {
			t.Fatalf("%d bytes of code are left, after %d", execmem.Used(), before)
		}
		runtime.GC()
		time.Sleep(time.Millisecond) // cleanups run on their own goroutine
	}
}
