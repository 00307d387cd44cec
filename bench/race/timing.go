package race

import (
	"cmp"
	"crypto/sha256"
	std "encoding/json"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"time"
)

// Timing says how long a case is measured, and for whom.
type Timing struct {
	Rounds int
	Slice  time.Duration // for each entry in each round
	Skip   []string      // entries that sit out

	// Recheck, unless it is 0, is the slice with which a case is timed anew if
	// saker's lead is under [ClearLead].
	Recheck time.Duration
	Digest  bool // whether to fill in [Row.Digest]
}

// ClearLead is the least lead that short rounds can tell from a loss.
const ClearLead = 1.05

// LiveHeap returns memory to keep alive while measuring. It paces the garbage
// collector as a small service's heap would.
func LiveHeap() []byte { return make([]byte, 16<<20) }

// run checks and times the case. The entries take turns, round after round, so
// that a change in the machine's speed hits them all. Each is given its
// second-best round, but see [dropLaggards]. It is an error if saker's result is not the right one.
// announce is called before each turn of an entry.
func (c Case) run(t Timing, announce func(entry string)) (Row, error) {
	h := c.Prepare()
	defer h.Close()
	slice := max(t.Slice, h.minSlice)
	var lanes []*lane
	for _, e := range h.Entries {
		if !slices.Contains(t.Skip, e.Name) {
			l := &lane{Entry: e, heat: h, announce: announce}
			l.warmUp(slice)
			lanes = append(lanes, l)
		}
	}
	row := Row{Contest: c.Contest, Document: c.Document, Size: h.Size}
	row.Cells = timeRounds(lanes, t.Rounds, slice)
	if row.mayBeLost() && t.Recheck > slice {
		row.Cells = timeRounds(lanes, t.Rounds+1, t.Recheck)
	}
	for _, l := range lanes {
		if l.verdict != Same && !IsPeer(l.Name) {
			return row, fmt.Errorf("%s: %s: %w", c.Name(), l.Name, cmp.Or(l.err, errors.New("wrong result")))
		}
	}
	if t.Digest {
		row.Digest = fmt.Sprintf("%x", sha256.Sum256(must(std.Marshal(h.want))))
	}
	return row, nil
}

func (r Row) mayBeLost() bool {
	lead, ok := r.Lead(Subject)
	return ok && lead < ClearLead
}

// timeRounds returns a cell for each lane. Earlier rounds do not count.
func timeRounds(lanes []*lane, rounds int, slice time.Duration) []Cell {
	for _, l := range lanes {
		l.rounds, l.dropped = nil, false
	}
	for round := range rounds {
		if round == laggardRounds {
			dropLaggards(lanes)
		}
		for _, l := range lanes {
			l.timeRound(slice)
		}
	}
	var cells []Cell
	for _, l := range lanes {
		l.check() // again, since a library may switch engines once it is hot
		cells = append(cells, l.cell())
	}
	return cells
}

const (
	laggardRounds = 2
	laggardFactor = 1.5
)

// dropLaggards stops timing the peers that are too slow to be the fastest, which
// would take most of a run's time. In return each is given its best round.
func dropLaggards(lanes []*lane) {
	peers := slices.DeleteFunc(slices.Clone(lanes), func(l *lane) bool { return !IsPeer(l.Name) || l.Job == nil || l.verdict == Fails })
	fastest := math.Inf(1)
	for _, l := range peers {
		fastest = min(fastest, l.ranked(0).Nanoseconds)
	}
	for _, l := range peers {
		if best := l.ranked(0); best.Nanoseconds > laggardFactor*fastest {
			l.rounds, l.dropped = []Cell{best}, true
		}
	}
}

// A lane is the state of one entry during a run.
type lane struct {
	Entry
	heat     *Heat
	announce func(entry string)
	batch    int // calls between two looks at the clock
	rounds   []Cell
	dropped  bool
	verdict  Verdict
	err      error
}

func (l *lane) check() {
	l.announce(l.Name)
	if l.Job != nil && l.verdict == Same {
		l.verdict, l.err = l.heat.Check(l.Entry)
	}
}

func (l *lane) fail(err error) {
	if err != nil {
		l.verdict, l.err = Fails, err
	}
}

func (l *lane) warmUp(slice time.Duration) {
	l.UseCores()
	l.check()
	if l.Job == nil || l.verdict == Fails {
		return
	}
	l.fail(l.heat.Warm(l.Entry))
	l.chooseBatch(slice/2, slice)
}

// chooseBatch runs the job for trial, and sets the batch so that a slice has about 50.
func (l *lane) chooseBatch(trial, slice time.Duration) {
	l.batch = 1
	perCall := l.timeFor(trial).Nanoseconds
	l.batch = max(1, int(float64(slice)/50/perCall))
}

// Time runs the job alone for about d, and returns its cost.
func (job Job) Time(d time.Duration) (Cell, error) {
	l := lane{Entry: Entry{Job: job}}
	l.chooseBatch(d/1000, d)
	cell := l.timeFor(d)
	return cell, l.err
}

// Warm makes the calls that e needs beyond an ordinary warm-up.
func (h *Heat) Warm(e Entry) error {
	calls := h.warmCalls
	if !IsPeer(e.Name) {
		calls += h.subjectWarmCalls
	}
	_, err := repeat(e.Job, calls)
	return err
}

func (l *lane) timeRound(slice time.Duration) {
	switch {
	case l.verdict == Fails, l.dropped:
	case l.Job == nil:
		l.announce(l.Name)
		cell, err := l.Probe()
		l.rounds, l.verdict = append(l.rounds, cell), cmp.Or(l.verdict, cell.Verdict)
		l.fail(err)
	default:
		l.UseCores()
		runtime.GC() // if this finds corrupt memory, the previous entry is to blame
		l.announce(l.Name)
		l.rounds = append(l.rounds, l.timeFor(slice))
	}
}

func (l *lane) timeFor(slice time.Duration) Cell {
	return sample(func() (calls int) {
		for start := time.Now(); calls == 0 || time.Since(start) < slice; calls += l.batch {
			_, err := repeat(l.Job, l.batch)
			l.fail(err)
		}
		return calls
	})
}

// ranked returns the fastest round for 0, the next for 1, and the slowest if there are too few.
func (l *lane) ranked(rank int) Cell {
	slices.SortFunc(l.rounds, func(a, b Cell) int { return cmp.Compare(a.Nanoseconds, b.Nanoseconds) })
	return l.rounds[min(rank, len(l.rounds)-1)]
}

func (l *lane) cell() (c Cell) {
	if l.verdict != Fails {
		c = l.ranked(1)
	}
	c.Entry, c.Verdict = l.Name, l.verdict
	return c
}

// sample returns the cost per call of work, which says how many calls it made.
func sample(work func() int) Cell {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	start := time.Now()
	calls := float64(work())
	elapsed := time.Since(start)
	runtime.ReadMemStats(&after)
	return Cell{
		Nanoseconds: float64(elapsed) / calls,
		Bytes:       math.Round(float64(after.TotalAlloc-before.TotalAlloc) / calls),
		Allocations: math.Round(float64(after.Mallocs-before.Mallocs) / calls),
	}
}

// repeat returns the result of the last of n calls, or the first error.
func repeat(job Job, n int) (result any, err error) {
	for i := 0; i < n && err == nil; i++ {
		result, err = job()
	}
	return result, err
}
