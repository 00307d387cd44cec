package main

import (
	"bytes"
	std "encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"time"

	"github.com/saker-go/json"
	"github.com/saker-go/json/internal/lex"
)

const benchHelp = `Usage: saker bench [-lines] [-time DURATION] [FILE...]

Decodes, encodes and validates each file with saker and with encoding/json, checks
that the results are equal, and prints speeds and allocations. Files are decoded
into any. Each value of JSON Lines gets a call of its own. Without files it uses a
built-in sample, which it also decodes into structs. The file - is standard input.

Examples:
  saker bench
  saker bench -time 2s response.json
  saker bench events.jsonl
`

const benchRow = "  %-14s %10s %10s %7s %13s %13s\n"

func runBench(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	cl := newCommandLine("bench", benchHelp, stdout, stderr)
	duration := cl.Duration("time", 300*time.Millisecond, "time for each library and task")
	lines := cl.Bool("lines", false, "insist on JSON Lines: one value on each line")
	if status, ok := cl.parse(args); !ok {
		return status
	}
	if *duration <= 0 {
		return cl.misuse("-time must be positive")
	}
	b := &bench{out: stdout, duration: *duration}
	s := fileRunner{stdin: stdin, errors: stderr}
	if len(cl.operands) == 0 {
		s.stdin = bytes.NewReader(sampleDocument())
		return s.each(nil, func(in *input) error { return b.file(in, "built-in sample", func() any { return new(sample) }) })
	}
	s.lines = *lines
	return s.each(cl.operands, func(in *input) error { return b.file(in, in.name, nil) })
}

// A library is one side of the comparison.
type library struct {
	marshal   func(any) ([]byte, error)
	unmarshal func([]byte, any) error
	valid     func([]byte) bool
}

var (
	sakerLibrary = library{json.Marshal, json.Unmarshal, json.Valid}
	stdLibrary   = library{std.Marshal, std.Unmarshal, std.Valid}
)

// A task is one row of the table. A run makes one call for each of a file's
// documents, and handles size bytes in all.
type task struct {
	name        string
	size, calls int
	call        func(l library, document int) (any, error)
}

type bench struct {
	out      io.Writer
	duration time.Duration
	greeted  bool
}

// file prints the table for one file. newStruct is nil if its documents have no type.
func (b *bench) file(in *input, title string, newStruct func() any) error {
	documents, size, err := readDocuments(in)
	if err != nil || in.failed {
		return err
	}
	var tasks []task
	for _, target := range []struct {
		name string
		make func() any
	}{{"struct", newStruct}, {"any", func() any { return new(any) }}} {
		if target.make != nil {
			pair, err := codecTasks(documents, target.name, target.make)
			if err != nil {
				return err
			}
			tasks = append(tasks, pair...)
		}
	}
	tasks = append(tasks, task{"validate", size, len(documents), func(l library, i int) (any, error) { return l.valid(documents[i]), nil }})

	if !b.greeted {
		fmt.Fprintf(b.out, "saker (%s) against encoding/json (std), %s %s/%s\n", json.Backend(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
		b.greeted = true
	}
	if len(documents) > 1 {
		title += fmt.Sprintf(", %d values", len(documents))
	}
	fmt.Fprintf(b.out, "\n%s, %d bytes\n", title, size)
	fmt.Fprintf(b.out, benchRow, "", "saker MB/s", "std MB/s", "ratio", "saker allocs", "std allocs")
	for _, t := range tasks {
		if err := b.row(t); err != nil {
			return fmt.Errorf("%s: %w", t.name, err)
		}
	}
	_, err = fmt.Fprintln(b.out, "  The results of both libraries are equal.")
	return err
}

// readDocuments returns a file's documents, and their total length.
func readDocuments(in *input) (documents [][]byte, size int, err error) {
	err = in.eachValue(func(text []byte, _ lex.Position) error {
		documents, size = append(documents, bytes.Clone(text)), size+len(text)
		if size > lex.DefaultLimit {
			return fmt.Errorf("more than %d MiB: use a part of the file", lex.DefaultLimit>>20)
		}
		return nil
	})
	if err == nil && len(documents) == 0 && !in.failed {
		err = errors.New("the input is empty")
	}
	return documents, size, err
}

func codecTasks(documents [][]byte, kind string, newTarget func() any) ([]task, error) {
	var values []any
	var encoded []byte // returned by its address, which costs no allocation
	decode, encode := task{name: "decode " + kind, calls: len(documents)}, task{name: "encode " + kind, calls: len(documents)}
	for _, text := range documents {
		value := newTarget()
		err := std.Unmarshal(text, value)
		if err == nil {
			encoded, err = std.Marshal(value)
		}
		if err != nil {
			return nil, err
		}
		values, decode.size, encode.size = append(values, value), decode.size+len(text), encode.size+len(encoded)
	}
	decode.call = func(l library, i int) (any, error) {
		v := newTarget()
		return v, l.unmarshal(documents[i], v)
	}
	encode.call = func(l library, i int) (_ any, err error) {
		encoded, err = l.marshal(values[i])
		return &encoded, err
	}
	return []task{decode, encode}, nil
}

func (b *bench) row(t task) error {
	if err := t.compare(); err != nil {
		return err
	}
	// The libraries take turns, so that a change in the machine's speed hits both.
	const rounds = 5
	var own, other cost
	for range rounds {
		own = own.best(t.measure(sakerLibrary, b.duration/rounds))
		other = other.best(t.measure(stdLibrary, b.duration/rounds))
	}
	// Again, now that the type is hot and may have changed engines.
	if err := t.compare(); err != nil {
		return err
	}
	whole := func(x float64) string { return fmt.Sprintf("%.0f", x) }
	_, err := fmt.Fprintf(b.out, benchRow, t.name, whole(own.speed), whole(other.speed),
		fmt.Sprintf("%.1fx", own.speed/other.speed), whole(own.allocs), whole(other.allocs))
	return err
}

func (t task) compare() (err error) {
	for i := 0; i < t.calls && err == nil; i++ {
		err = t.compareCall(i)
	}
	return err
}

func (t task) compareCall(i int) error {
	got, gotErr := t.call(sakerLibrary, i)
	got = reflect.Indirect(reflect.ValueOf(got)).Interface() // the next call may reuse what it points to
	want, wantErr := t.call(stdLibrary, i)
	if err := errors.Join(gotErr, wantErr); err != nil {
		return err
	}
	if !reflect.DeepEqual(got, reflect.Indirect(reflect.ValueOf(want)).Interface()) {
		return errors.New("saker's result differs from encoding/json's; please report this")
	}
	return nil
}

// A cost is MB/s, and allocations per call.
type cost struct{ speed, allocs float64 }

func (c cost) best(other cost) cost {
	if other.speed > c.speed {
		return other
	}
	return c
}

func (t task) measure(l library, duration time.Duration) cost {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	runs, start := 0, time.Now()
	for batch := 1; runs == 0 || time.Since(start) < duration; batch = 1 + runs/4 {
		for range batch {
			for i := range t.calls {
				_, _ = t.call(l, i) // compare has checked it
			}
		}
		runs += batch
	}
	seconds := time.Since(start).Seconds()
	runtime.ReadMemStats(&after)
	return cost{float64(runs) * float64(t.size) / 1e6 / seconds, float64(after.Mallocs-before.Mallocs) / float64(runs) / float64(t.calls)}
}
