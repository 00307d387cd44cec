package report

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/saker-go/json/bench/race"
)

// A table is Markdown.
type table struct{ strings.Builder }

func newTable(headings ...string) *table {
	t := new(table)
	t.row(headings...)
	t.WriteString(strings.Repeat("|---", len(headings)) + "|\n")
	return t
}

func (t *table) row(cells ...string) { fmt.Fprintf(t, "| %s |\n", strings.Join(cells, " | ")) }

// times writes a ratio, in bold if saker lost. A loss is never rounded up to 1.
func times(x float64) string {
	switch {
	case x < 1:
		return fmt.Sprintf("**%.2f×**", math.Min(x, 0.99))
	case x >= 10:
		return fmt.Sprintf("%.0f×", x)
	}
	return fmt.Sprintf("%.2f×", x)
}

func (s score) worstRow() string { return fmt.Sprintf("%s (%s)", times(s.worst), s.worstAt) }

func (r Results) contestTable(contests []comparison) string {
	t := newTable("Work", "Against encoding/json", "Against the fastest peer", "Worst row")
	for _, c := range contests {
		if lead, ok := r.score(c); ok {
			c.ratio = overStandard
			standard, _ := r.score(c)
			t.row(c.work, times(standard.mean), times(lead.mean), lead.worstRow())
		}
	}
	return t.String()
}

const switchedNote = "For the real types, saker's speed is that of a program built with `saker go build`, which also switches the calls\n" +
	"to encoding/json in those types' methods. The peers run in a plain build.\n"

// headline is the README's table.
func (r Results) headline() string {
	return fmt.Sprintf("%s\nSpeed ratios, as geometric means. The first two rows use the types and test documents of Kubernetes, AWS Lambda,\n"+
		"GitLab and other modules, and two messages of our own.\n%sThe others use the corpus: %s.\n%s; %s.\n",
		r.contestTable(headlineContests), switchedNote, r.documents(), r.Machine, r.Runs[0].Go)
}

func (r Results) documents() string {
	if r.Public {
		return "public benchmark documents and a few small ones of our own"
	}
	return "generated documents"
}

func (r Results) comparisonTables() string {
	t := newTable("Work", "Contest", "Against", "Ratio", "Worst row")
	for _, c := range otherComparisons {
		if s, ok := r.score(c); ok {
			t.row(c.work, "`"+c.contest+"`", c.rival(), times(s.mean), s.worstRow())
		}
	}
	costs := newTable("Compiling, in both directions", "Cost")
	for _, c := range r.compileCosts() {
		costs.row(c.work, fmt.Sprintf("%.2f %s", c.amount, c.unit))
	}
	return t.String() + "\n" + costs.String()
}

func (r Results) buildTable() string {
	contests := []string{"real-decode", "real-encode", "decode", "encode", "valid"}
	t := newTable("Build", "Go", "Backend", "Unmarshal, real", "Marshal, real", "Unmarshal, corpus", "Marshal, corpus", "Valid")
	for _, run := range r.Runs {
		cells := []string{"`" + run.Build + "`", strings.TrimPrefix(run.Go, "go"), run.Backend}
		for _, contest := range contests {
			cell, rows := "", r.rows(run.Build, contest)
			if lead, ok := scoreOf(rows, overBestPeer); ok {
				standard, _ := scoreOf(rows, overStandard)
				cell = fmt.Sprintf("%s (%s)", times(lead.mean), times(standard.mean))
			}
			cells = append(cells, cell)
		}
		t.row(cells...)
	}
	return t.String()
}

// lossTable has every row in which a peer was faster.
func (r Results) lossTable() string {
	t := newTable("Build", "Rows lost", "Row, ratio and winner")
	for _, run := range r.Runs {
		var lost []string
		contested := 0
		for _, row := range run.Rows {
			lead, ok := overBestPeer(row)
			if !ok {
				continue
			}
			contested++
			if winner, _ := row.Fastest(); lead < 1 {
				lost = append(lost, fmt.Sprintf("%s %s %s", row.Name(), times(lead), winner.Entry))
			}
		}
		t.row("`"+run.Build+"`", fmt.Sprintf("%d of %d", len(lost), contested), strings.Join(lost, "; "))
	}
	return t.String()
}

var peerModules = []struct{ entry, module string }{
	{"sonic", "github.com/bytedance/sonic"},
	{"goccy", "github.com/goccy/go-json"},
	{"segmentio", "github.com/segmentio/encoding"},
	{"jsoniter", "github.com/json-iterator/go"},
	{"ugorji", "github.com/ugorji/go/codec"},
	{"easyjson", "github.com/mailru/easyjson"},
	{"ffjson", "github.com/pquerna/ffjson"},
	{"gjson", "github.com/tidwall/gjson"},
	{"sjson", "github.com/tidwall/sjson"},
	{"jsonparser", "github.com/buger/jsonparser"},
	{"fastjson", "github.com/valyala/fastjson"},
	{"simdjson", "github.com/minio/simdjson-go"},
	{"theory", "github.com/theory/jsonpath"},
	{"evanphx", "github.com/evanphx/json-patch/v5"},
}

func (r Results) peerTable() string {
	versions := map[string]string{}
	for _, run := range r.Runs {
		maps.Copy(versions, run.Modules)
	}
	t := newTable("Entry", "Library", "Version")
	t.row(race.Standard, "encoding/json", "the build's Go")
	t.row("jsonv2", "encoding/json/v2", "the build's Go")
	for _, p := range peerModules {
		t.row(p.entry, p.module, versions[p.module])
	}
	return t.String()
}

func (r Results) conditions() string {
	command := "go run ."
	if r.Public {
		command += " -corpus DIR"
	}
	return fmt.Sprintf("Measured on %s by `%s`. The corpus is %s.\n%s; %s; backend `%s`; %d rounds of %v.\n",
		r.Date, command, r.documents(), r.Machine, r.Runs[0].Go, r.Runs[0].Backend, r.Rounds, r.Slice)
}

// everyRow returns the page with all the figures.
func (r Results) everyRow() string {
	var page strings.Builder
	fmt.Fprintf(&page, `# Benchmark results

<!-- Written by the command in bench/. Do not edit. -->

%s
A cell gives MB/s (or the time, for work that a process does once), then the bytes allocated and the allocations
for one job. ~ marks a result that differs from encoding/json's. The lead is saker's speed over the fastest peer's,
in bold where saker loses. [performance.md](performance.md) has the summary and the method.

%s`, r.conditions(), r.peerTable())
	for _, run := range r.Runs {
		fmt.Fprintf(&page, "\n## Build %s\n\n%s, backend `%s`.\n", run.Build, run.Go, run.Backend)
		for _, contest := range contestsOf(run) {
			fmt.Fprintf(&page, "\n### %s\n\n%s", contest, rowTable(r.rows(run.Build, contest)))
		}
	}
	return page.String()
}

// entriesOf returns the names in any of the rows, saker's first.
func entriesOf(rows []race.Row) []string {
	var own, peers []string
	for _, row := range rows {
		for _, c := range row.Cells {
			group := &own
			if race.IsPeer(c.Entry) {
				group = &peers
			}
			if !slices.Contains(*group, c.Entry) {
				*group = append(*group, c.Entry)
			}
		}
	}
	slices.Sort(own)
	return append(own, peers...)
}

func rowTable(rows []race.Row) string {
	entries := entriesOf(rows)
	t := newTable(append([]string{"Document", "Lead"}, entries...)...)
	for _, row := range rows {
		cells := make([]string, 2+len(entries))
		cells[0] = row.Document
		if lead, ok := overBestPeer(row); ok {
			cells[1] = times(lead)
		}
		for _, c := range row.Cells {
			cell := strings.ReplaceAll(row.Figure(c), "~", `\~`)
			if c.Verdict != race.Fails {
				cell += fmt.Sprintf("<br><sub>%s, %.0f</sub>", byteSize(c.Bytes), c.Allocations)
			}
			cells[2+slices.Index(entries, c.Entry)] = cell
		}
		t.row(cells...)
	}
	return t.String()
}

func byteSize(n float64) string {
	switch {
	case n >= 1e7:
		return fmt.Sprintf("%.0f MB", n/1e6)
	case n >= 1e4:
		return fmt.Sprintf("%.0f kB", n/1e3)
	}
	return fmt.Sprintf("%.0f B", n)
}
