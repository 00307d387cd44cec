package race

import (
	"fmt"
	"slices"
	"strings"
)

// An Order tells a runner what to measure.
type Order struct {
	Corpus string
	Cases  []string
	Timing Timing

	Crashed map[string][]string // by case, the peers that ended an earlier process
}

// A Run is the result of one build. Only figures of the same Run can be compared.
type Run struct {
	Build, Go, Backend string
	Modules            map[string]string // the version of each dependency
	Rows               []Row
}

// A Row is the result of one case.
type Row struct {
	Contest, Document string
	Size              int // bytes of JSON in one job; 0 where time is the figure of interest
	Cells             []Cell
	Digest            string `json:",omitempty"` // of the right result, to compare it between builds
}

// A Cell is what one job costs one entry.
type Cell struct {
	Entry                           string
	Verdict                         Verdict `json:",omitempty"`
	Nanoseconds, Bytes, Allocations float64
	Code                            int `json:",omitempty"` // bytes of saker's native code after a probe
}

// Name returns "contest/document".
func (r Row) Name() string { return r.Contest + "/" + r.Document }

// String returns the row as a line for a terminal: its name, saker's lead and each entry's [Row.Figure].
func (r Row) String() string {
	var line strings.Builder
	lead := "    "
	if x, ok := r.Lead(Subject); ok {
		lead = fmt.Sprintf("%.2f", x)
	}
	fmt.Fprintf(&line, "%-28s %s", r.Name(), lead)
	for _, c := range r.Cells {
		fmt.Fprintf(&line, "  %s %-6s", c.Entry, r.Figure(c))
	}
	return strings.TrimSpace(line.String())
}

// Speed returns c's speed in MB/s.
func (r Row) Speed(c Cell) float64 { return float64(r.Size) / c.Nanoseconds * 1e3 }

// Figure returns c's speed, or its time if the row has no size, and ~ if its result differs.
func (r Row) Figure(c Cell) string {
	mark := ""
	if c.Verdict == Differs {
		mark = "~"
	}
	switch {
	case c.Verdict == Fails:
		return string(Fails)
	case r.Size == 0:
		return fmt.Sprintf("%.3f ms%s", c.Nanoseconds/1e6, mark)
	}
	return fmt.Sprintf("%.0f%s", r.Speed(c), mark)
}

// Fastest returns the fastest of the named entries, or with no names, the
// fastest peer. One whose result differs counts; one that failed does not.
func (r Row) Fastest(entries ...string) (best Cell, ok bool) {
	for _, c := range r.Cells {
		named := slices.Contains(entries, c.Entry) || len(entries) == 0 && IsPeer(c.Entry)
		if named && c.Verdict != Fails && (!ok || c.Nanoseconds < best.Nanoseconds) {
			best, ok = c, true
		}
	}
	return best, ok
}

// Lead returns the speed of entry divided by that of the [Row.Fastest] of the rivals.
func (r Row) Lead(entry string, rivals ...string) (float64, bool) {
	own, entered := r.Fastest(entry)
	rival, opposed := r.Fastest(rivals...)
	return rival.Nanoseconds / own.Nanoseconds, entered && opposed
}
