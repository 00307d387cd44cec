package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/saker-go/json/bench/race"
	"github.com/saker-go/json/bench/shape"
)

// A position is where a row of the matrix stands. Its document is "kind/place/size".
type position struct{ kind, place, size string }

func positionOf(row race.Row) position {
	kind, rest, _ := strings.Cut(row.Document, "/")
	place, size, _ := strings.Cut(rest, "/")
	return position{kind, place, size}
}

// directions names the function that each contest of the matrix calls.
var directions = map[string]string{"decode": "Unmarshal", "encode": "Marshal"}

func (r Results) matrixRows(contest string) []race.Row {
	return slices.DeleteFunc(slices.Clone(r.Matrix.Rows), func(row race.Row) bool { return row.Contest != contest })
}

// under counts the ratios below limit.
func (s score) under(limit float64) (n int) {
	for _, x := range s.each {
		if x < limit {
			n++
		}
	}
	return n
}

// matrixTable is the matrix's part of docs/performance.md.
func (r Results) matrixTable() string {
	t := newTable("Work", "Against encoding/json", "Against the fastest peer", "Cells lost", "Worst cell")
	for _, contest := range contestsOf(r.Matrix) {
		rows := r.matrixRows(contest)
		lead, _ := scoreOf(rows, overBestPeer)
		standard, _ := scoreOf(rows, overStandard)
		t.row(directions[contest], times(standard.mean), times(lead.mean), fmt.Sprintf("%d of %d", lead.under(1), len(rows)), lead.worstRow())
	}
	return t.String() + "\n![saker's lead over the fastest peer for each kind of value in each place](matrix.svg)\n"
}

// MatrixSummary returns, for a terminal, the matrix's geometric means and the cells that saker loses, worst first.
func (r Results) MatrixSummary() string {
	if len(r.Matrix.Rows) == 0 {
		return ""
	}
	var out strings.Builder
	w := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "\nThe matrix on %s, %s. ~ marks a peer whose result differs.\n", r.Matrix.Go, r.Matrix.Backend)
	r.writeLostCells(w)
	r.writeMeans(w, "kind", func(p position) string { return p.kind })
	r.writeMeans(w, "place", func(p position) string {
		if p.kind == shape.Recursive {
			return p.kind + " " + p.place
		}
		return p.place
	})
	fmt.Fprintln(w, "\ndirection\tcells\tlead\tover std\tunder 1\tunder 0.95\tslower than std")
	for _, contest := range contestsOf(r.Matrix) {
		rows := r.matrixRows(contest)
		lead, _ := scoreOf(rows, overBestPeer)
		standard, _ := scoreOf(rows, overStandard)
		fmt.Fprintf(w, "%s\t%d\t%.2f\t%.2f\t%d\t%d\t%d\n", contest, len(rows), lead.mean, standard.mean, lead.under(1), lead.under(0.95), standard.under(1))
	}
	_ = w.Flush() // a strings.Builder does not fail
	return out.String()
}

func (r Results) writeLostCells(w io.Writer) {
	lost := slices.DeleteFunc(slices.Clone(r.Matrix.Rows), func(row race.Row) bool {
		lead, ok := overBestPeer(row)
		return !ok || lead >= 1
	})
	if len(lost) == 0 {
		return
	}
	slices.SortStableFunc(lost, func(a, b race.Row) int {
		x, _ := overBestPeer(a)
		y, _ := overBestPeer(b)
		return cmp.Compare(x, y)
	})
	fmt.Fprintln(w, "\nlost cell\tlead\tbest peer\tpeer ns\tsaker ns\tover std")
	for _, row := range lost {
		own, _ := row.Fastest(race.Subject)
		peer, _ := row.Fastest()
		lead, _ := overBestPeer(row)
		standard, _ := overStandard(row)
		if peer.Verdict == race.Differs {
			peer.Entry += "~"
		}
		fmt.Fprintf(w, "%s\t%.2f\t%s\t%.0f\t%.0f\t%.2f\n", row.Name(), min(lead, 0.99), peer.Entry, peer.Nanoseconds, own.Nanoseconds, standard)
	}
}

// writeMeans writes the mean lead in each direction for each group of cells.
func (r Results) writeMeans(w io.Writer, heading string, groupOf func(position) string) {
	contests := contestsOf(r.Matrix)
	fmt.Fprintf(w, "\nlead by %s\t%s\n", heading, strings.Join(contests, "\t"))
	for _, group := range distinct(r.Matrix.Rows, groupOf) {
		fmt.Fprint(w, group)
		for _, contest := range contests {
			rows := slices.DeleteFunc(r.matrixRows(contest), func(row race.Row) bool { return groupOf(positionOf(row)) != group })
			figure := "-"
			if lead, ok := scoreOf(rows, overBestPeer); ok {
				figure = fmt.Sprintf("%.2f", lead.mean)
			}
			fmt.Fprint(w, "\t", figure)
		}
		fmt.Fprintln(w)
	}
}

// distinct returns each key of the rows once, in the order in which they first appear.
func distinct[K comparable](rows []race.Row, keyOf func(position) K) (keys []K) {
	for _, row := range rows {
		if key := keyOf(positionOf(row)); !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys
}
