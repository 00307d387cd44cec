package race

// The contests on work that a process does only once.

import (
	"bytes"
	"encoding/gob"
	std "encoding/json"
	"fmt"
	"os"
	"os/exec"
	"reflect"
	"runtime"
	"slices"

	"github.com/bytedance/sonic"

	"github.com/saker-go/json"
	"github.com/saker-go/json/internal/jit/execmem"
)

// A probe asks a new process to time a single call.
type probe struct {
	Work              probeWork
	Library, Document string
	Text              []byte
}

type probeWork int

const (
	firstDecode probeWork = iota
	firstEncode
	compileDocumentType
	compileManyTypes
)

const probeVariable = "SAKER_BENCH_PROBE"

func (h *Heat) addProbe(p probe) { h.Entries = append(h.Entries, Entry{Name: p.Library, probe: &p}) }

func firstCall(work probeWork, d document) *Heat {
	h, text := new(Heat), d.text()
	for _, l := range libraries {
		if l.marshal != nil && l.name != ugorjiStd.name {
			h.addProbe(probe{work, l.name, d.name, text})
		}
	}
	return h
}

// compile prepares types for both directions, plans included.
func compile(d document) *Heat {
	h := new(Heat)
	if d.target == nil {
		h.addProbe(probe{Work: compileManyTypes, Library: Subject})
		return h
	}
	h.addProbe(probe{Work: compileDocumentType, Library: Subject, Document: d.name})
	h.addProbe(probe{Work: compileDocumentType, Library: "sonic", Document: d.name})
	return h
}

// Probe measures an entry that has no Job, once, by running this program again.
func (e Entry) Probe() (Cell, error) {
	program, err := os.Executable()
	if err != nil {
		return Cell{}, err
	}
	var request bytes.Buffer
	check(gob.NewEncoder(&request).Encode(e.probe))
	cmd := exec.Command(program)
	cmd.Env = append(os.Environ(), probeVariable+"=1", "GOMAXPROCS=1")
	cmd.Stdin, cmd.Stderr = &request, os.Stderr
	reply, err := cmd.Output()
	if err != nil {
		return Cell{}, fmt.Errorf("probing %s: %w", e.Name, err)
	}
	cell := Cell{Entry: e.Name}
	err = gob.NewDecoder(bytes.NewReader(reply)).Decode(&cell)
	return cell, err
}

// AnswerProbe does a probe's work and exits, if that is what this process was
// started for. A program that runs cases calls it before any use of JSON.
func AnswerProbe() {
	if os.Getenv(probeVariable) == "" {
		return
	}
	defer runtime.KeepAlive(LiveHeap())
	var p probe
	check(gob.NewDecoder(os.Stdin).Decode(&p))
	job, reference := p.jobs()
	var result any
	runtime.GC()
	cell := sample(func() int {
		result = must(job())
		return 1
	})
	cell.Code = execmem.Used()
	if reference != nil {
		h := Heat{Entries: []Entry{{Job: reference}}}
		cell.Verdict = must(h.Check(Entry{Job: func() (any, error) { return result, nil }}))
	}
	check(gob.NewEncoder(os.Stdout).Encode(cell))
	os.Exit(0)
}

// jobs returns the work to time, and if it has a result, the same work by encoding/json.
func (p probe) jobs() (job, reference Job) {
	if p.Work == compileManyTypes {
		var values []any
		for _, t := range inventTypes(3000) {
			values = append(values, reflect.New(t).Interface())
		}
		return func() (any, error) { return nil, json.Precompile(values...) }, nil
	}
	l := libraries[slices.IndexFunc(libraries, func(l library) bool { return l.name == p.Library })]
	d := builtIn[slices.IndexFunc(builtIn, func(d document) bool { return d.name == p.Document })]
	d.text = func() []byte { return p.Text }
	v := d.target()
	switch {
	case p.Work == firstDecode:
		return func() (any, error) { return v, l.unmarshal(p.Text, v) }, func() (any, error) { return d.value(), nil }
	case p.Work == firstEncode:
		// ugorji sits these contests out, so that it can make the value without warming an entrant.
		check(ugorjiStd.unmarshal(p.Text, v))
		return producing(func() ([]byte, error) { return l.marshal(v) }), producing(func() ([]byte, error) { return std.Marshal(v) })
	case p.Library == Subject:
		return func() (any, error) { return nil, json.Precompile(v) }, nil
	}
	return func() (any, error) { return nil, sonic.Pretouch(reflect.TypeOf(v).Elem()) }, nil
}
