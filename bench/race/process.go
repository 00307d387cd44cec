package race

// Cases run in a child process, since a library's crash cannot always be
// recovered from. The child reads an Order from its standard input, and writes
// a message to its standard output at each step.

import (
	"bytes"
	"cmp"
	std "encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"slices"
	"time"

	"github.com/saker-go/json"
)

// A message has one of its fields set.
type message struct {
	Start *Run   `json:",omitempty"` // the child is ready; there are no rows yet
	Turn  string `json:",omitempty"` // this entry is about to run
	Row   *Row   `json:",omitempty"` // the next case of the order is done
	Fault string `json:",omitempty"` // the next case of the order has no row, for this reason
}

const (
	orderVariable = "SAKER_BENCH_ORDER"
	hangLimit     = 2 * time.Minute // a child that is silent for so long is killed
)

// AnswerOrder runs an order's cases and exits, if [Run.Measure] started this process.
func AnswerOrder(load func(corpus string) ([]Case, error)) {
	if os.Getenv(orderVariable) == "" {
		return
	}
	var order Order
	check(std.NewDecoder(os.Stdin).Decode(&order))
	cases := must(load(order.Corpus))
	out := std.NewEncoder(os.Stdout)
	send := func(m message) { check(out.Encode(m)) }
	send(message{Start: thisBuild()})

	heap := LiveHeap()
	for _, name := range order.Cases {
		i := slices.IndexFunc(cases, func(c Case) bool { return c.Name() == name })
		if i < 0 || cases[i].Prepare == nil {
			send(message{Fault: name + ": not in this build"})
			continue
		}
		timing := order.Timing
		timing.Skip = slices.Concat(timing.Skip, order.Crashed[name])
		row, err := cases[i].run(timing, func(entry string) { send(message{Turn: entry}) })
		if err != nil {
			send(message{Fault: err.Error()})
			continue
		}
		for _, peer := range order.Crashed[name] {
			row.Cells = append(row.Cells, Cell{Entry: peer, Verdict: Fails})
		}
		send(message{Row: &row})
	}
	runtime.KeepAlive(heap)
	os.Exit(0)
}

func thisBuild() *Run {
	run := &Run{Go: runtime.Version(), Backend: json.Backend(), Modules: map[string]string{}}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range info.Deps {
			run.Modules[module.Path] = module.Version
		}
	}
	return run
}

// Measure has program, which calls [AnswerOrder], run the order.
// It adds each row to r as it ends, and then calls done with it.
//
// A case that crashes or hangs is tried again in a new process, since an earlier
// case may have done the damage. If that ends in a peer's turn too, the peer
// counts as failed and the others run without it. A case in which saker crashes
// or is wrong gets no row. The other cases still run, and the error names it.
func (r *Run) Measure(program string, order Order, done func(Row)) error {
	s := supervisor{run: r, order: order, done: done}
	s.order.Crashed = map[string][]string{}
	retried := ""
	for len(s.order.Cases) > 0 {
		err := s.runChild(program)
		if !s.started {
			return errors.Join(append(s.faults, fmt.Errorf("starting %s: %w", program, err))...)
		}
		if len(s.order.Cases) == 0 {
			break
		}
		name := s.order.Cases[0]
		switch {
		case name != retried:
			retried = name
		case s.turn != "" && IsPeer(s.turn):
			log.Printf("%s: %s crashed, and sits this case out", name, s.turn)
			s.order.Crashed[name] = append(s.order.Crashed[name], s.turn)
		default:
			s.receive(message{Fault: fmt.Sprintf("%s: %s crashed: %v", name, cmp.Or(s.turn, "its set-up"), err)})
		}
	}
	return errors.Join(s.faults...)
}

// A supervisor is the state of one call of [Run.Measure].
type supervisor struct {
	run    *Run
	order  Order // its Cases are those that are left
	done   func(Row)
	faults []error

	started bool   // whether the latest child got ready
	turn    string // the entry that is running, if any
}

// runChild starts program and follows it until it ends.
func (s *supervisor) runChild(program string) error {
	s.started, s.turn = false, ""
	cmd := exec.Command(program)
	cmd.Env = append(os.Environ(), orderVariable+"=1")
	cmd.Stdin, cmd.Stderr = bytes.NewReader(must(std.Marshal(s.order))), os.Stderr
	out, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	watchdog := time.AfterFunc(hangLimit, func() { _ = cmd.Process.Kill() })
	defer watchdog.Stop()
	messages := std.NewDecoder(out)
	for {
		var m message
		if messages.Decode(&m) != nil {
			return cmd.Wait()
		}
		watchdog.Reset(hangLimit)
		s.receive(m)
	}
}

func (s *supervisor) receive(m message) {
	s.turn = m.Turn
	switch {
	case m.Start != nil:
		s.started = true
		s.run.Go, s.run.Backend, s.run.Modules = m.Start.Go, m.Start.Backend, m.Start.Modules
	case m.Row != nil:
		s.order.Cases = s.order.Cases[1:]
		s.run.Rows = append(s.run.Rows, *m.Row)
		s.done(*m.Row)
	case m.Fault != "":
		log.Print(m.Fault)
		s.order.Cases = s.order.Cases[1:]
		s.faults = append(s.faults, errors.New(m.Fault))
	}
}
