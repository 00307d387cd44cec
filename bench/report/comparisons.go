package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/saker-go/json/bench/race"
)

// A comparison is one line of a summary.
type comparison struct {
	contest, work string
	goal          float64 // for the mean; 0 for none

	build   string // the default build if empty
	against string // the fastest peer if empty
	ratio   ratio  // overBestPeer if nil
}

var (
	decodeCorpus = comparison{contest: "decode", work: "Unmarshal the corpus into structs", goal: 2.5}
	encodeCorpus = comparison{contest: "encode", work: "Marshal the corpus's structs", goal: 2}
)

// headlineContests are those of the README.
var headlineContests = []comparison{
	{build: switchedBuild, contest: "real-decode", work: "Unmarshal real types, built with saker go", goal: 2.1},
	{build: switchedBuild, contest: "real-encode", work: "Marshal real types, built with saker go", goal: 2.15},
	decodeCorpus,
	encodeCorpus,
	{contest: "decode-any", work: "Unmarshal into any", goal: 1.6},
	{contest: "encode-any", work: "Marshal any", goal: 1.6},
	{contest: "valid", work: "Valid", goal: 2.5},
}

var mainContests = slices.Concat(headlineContests, []comparison{
	{contest: "request", work: "A new Decoder for each body", goal: 1.8},
	{contest: "stream", work: "One Decoder over JSON Lines", goal: 1.8},
	{contest: "reuse", work: "Unmarshal into a used value", goal: 1.4},
	{contest: "indent", work: "MarshalIndent", goal: 1.1},
	{contest: "tokens", work: "Read tokens", goal: 1.6},
	{contest: "query", work: "Get one value by path", goal: 1.25},
})

var otherComparisons = []comparison{
	{contest: "real-decode", work: "Unmarshal real types, with only the import changed", goal: 1.8},
	{contest: "real-encode", work: "Marshal real types, with only the import changed", goal: 1.65},
	{contest: "reject", work: "Reject a cut-off body", goal: 1},
	{contest: "shuffled", work: "Unmarshal with shuffled keys", goal: 1},
	{contest: "rotation", work: "300 types in rotation", against: "goccy", ratio: speed(race.Subject, "goccy"), goal: 1},
	{contest: "fields-decode", work: "Unmarshal common field types", goal: 1},
	{contest: "fields-encode", work: "Marshal common field types", goal: 1},
	{contest: "optional-decode", work: "Unmarshal Optionals", against: "saker with pointers", ratio: speed(race.Subject, race.WithPointers), goal: 1},
	{contest: "optional-encode", work: "Marshal Optionals", against: "saker with pointers", ratio: speed(race.Subject, race.WithPointers), goal: 1},
	{contest: "union-decode", work: "Unmarshal a Union", against: "saker with plain structs", ratio: speed(race.Subject, race.WithStructs), goal: 1 / 1.25},
	{contest: "union-encode", work: "Marshal a Union", against: "saker with plain structs", ratio: speed(race.Subject, race.WithStructs), goal: 1 / 1.25},
	{contest: "union-decode", work: "Unmarshal a Union", against: "fastest two-pass UnmarshalJSON", goal: 3},
	{contest: "union-encode", work: "Marshal a Union", goal: 1},
	{contest: "strict", work: "Unmarshal with Strict()", against: "saker's default", ratio: speed(race.Subject, race.WithDefaults), goal: 0.85},
	{build: "go1.27", contest: "v2-decode", work: "Package v2's Unmarshal", against: "encoding/json/v2"},
	{build: "go1.27", contest: "v2-encode", work: "Package v2's Marshal", against: "encoding/json/v2"},
	{contest: "decode", work: "Fewer allocations, structs", against: "goccy", ratio: fewerAllocations, goal: 1},
	{contest: "decode-any", work: "Fewer allocations, any", against: "goccy", ratio: fewerAllocations, goal: 1},
	{contest: "first-decode", work: "A process's first Unmarshal", against: "encoding/json", ratio: overStandard, goal: 0.5},
	{contest: "first-encode", work: "A process's first Marshal", against: "encoding/json", ratio: overStandard, goal: 0.5},
	{contest: "compile", work: "Precompile", against: "sonic's Pretouch"},
	{contest: "fastest-decode", work: "Unmarshal, all at their fastest settings", goal: 1.4},
	{contest: "fastest-encode", work: "Marshal, all at their fastest settings", goal: 1.3},
	{contest: "tokens", work: "token.Reader.Next", against: "encoding/json's Token", ratio: overStandard, goal: 10},
	{contest: "tokens", work: "Decoder.Token", against: "encoding/json's Token", ratio: speed("saker-Token", race.Standard), goal: 3},
	{contest: "writer", work: "token.Writer", against: "jsoniter's Stream", goal: 1},
	{contest: "records", work: "Lines", against: "fastest Decoder loop", goal: 1.8},
	{contest: "records", work: "Elements", against: "fastest Decoder loop", ratio: speed("saker-Elements"), goal: 1.8},
	{contest: "records", work: "Lines", against: "saker's Unmarshal", ratio: speed(race.Subject, "saker-Unmarshal"), goal: 0.8},
	{contest: "records", work: "Elements", against: "saker's Unmarshal", ratio: speed("saker-Elements", "saker-Unmarshal"), goal: 0.8},
	{contest: "workers", work: "Lines with Workers(2)", against: "Workers(1)", ratio: speed("saker-Lines-2", "saker-Lines-1"), goal: 1.6},
	{contest: "workers", work: "Elements with Workers(2)", against: "Workers(1)", ratio: speed("saker-Elements-2", "saker-Elements-1"), goal: 1.6},
	{contest: "paths", work: "Ten paths in one pass", against: "EachKey, GetMany", goal: 2},
	{contest: "parse", work: "query.Parse", against: "fastjson, simdjson-go", goal: 1.5},
	{contest: "set", work: "query.Set", against: "sjson, jsonparser", goal: 1},
	{contest: "delete", work: "query.Delete", against: "sjson, jsonparser", goal: 1},
	{contest: "select-one", work: "query.Select, one value", against: "gjson", ratio: overGJSON, goal: 1.25},
	{contest: "select-each", work: "query.Select, wildcards", against: "gjson", ratio: overGJSON, goal: 1.25},
	{contest: "select-filter", work: "query.Select, filters", against: "gjson", ratio: overGJSON, goal: 1.25},
	{contest: "select-one", work: "query.Select, one value", against: "theory/jsonpath", ratio: overTheory, goal: 10},
	{contest: "select-each", work: "query.Select, wildcards", against: "theory/jsonpath", ratio: overTheory, goal: 10},
	{contest: "select-filter", work: "query.Select, filters", against: "theory/jsonpath", ratio: overTheory, goal: 10},
	{contest: "select-descend", work: "query.Select, descendants", against: "theory/jsonpath", ratio: overTheory, goal: 10},
	{contest: "patch", work: "query.Patch", against: "evanphx/json-patch", goal: 5},
	{contest: "merge-patch", work: "query.MergePatch", against: "evanphx/json-patch", goal: 5},
	{contest: "edits", work: "Parse, 1,000 edits and Bytes", against: "one query.Set", ratio: speed(race.Subject, "saker-Set"), goal: 1.0 / 3},
	{contest: "cores-decode", work: "Unmarshal on two cores", goal: 1},
	{contest: "cores-encode", work: "Marshal on two cores", goal: 1},
	{contest: "cores-decode", work: "Unmarshal on two cores", against: "saker on one", ratio: speed(race.Subject, "saker-1-core")},
	{contest: "cores-encode", work: "Marshal on two cores", against: "saker on one", ratio: speed(race.Subject, "saker-1-core")},
	{contest: "http", work: "A net/http round trip", goal: 1},
	{build: "generated", contest: "decode", work: "Unmarshal by generated code", goal: 1.6},
	{build: "generated", contest: "encode", work: "Marshal by generated code", goal: 1.25},
	{build: "generated", contest: "decode", work: "Unmarshal by generated code", against: "easyjson, ffjson", ratio: overGenerators, goal: 2.5},
	{build: "generated", contest: "encode", work: "Marshal by generated code", against: "easyjson, ffjson", ratio: overGenerators, goal: 2.5},
}

var overGenerators = speed(race.Subject, "easyjson", "ffjson")

func fewerAllocations(row race.Row) (float64, bool) {
	own, entered := row.Fastest(race.Subject)
	rival, opposed := row.Fastest("goccy")
	return max(1, rival.Allocations) / max(1, own.Allocations), entered && opposed
}

func (c comparison) rival() string { return cmp.Or(c.against, "fastest peer") }

func (r Results) score(c comparison) (score, bool) {
	if c.ratio == nil {
		c.ratio = overBestPeer
	}
	return scoreOf(r.rows(cmp.Or(c.build, defaultBuild), c.contest), c.ratio)
}

// A cost is an absolute figure of the compiler, and the most that it should be.
type cost struct {
	work, unit    string
	amount, limit float64
}

func (r Results) compileCosts() (costs []cost) {
	for _, row := range r.rows(defaultBuild, "compile") {
		c, _ := row.Fastest(race.Subject)
		if row.Document == "twitter" {
			costs = append(costs, cost{"Precompile the twitter type", "ms", c.Nanoseconds / 1e6, 3})
		} else {
			costs = append(costs,
				cost{"Precompile 3,000 types", "s", c.Nanoseconds / 1e9, 5},
				cost{"Native code for 3,000 types", "MB", float64(c.Code) / 1e6, 64},
			)
		}
	}
	return costs
}

// Summary returns, for a terminal, every comparison that was measured beside the project's goal for it.
func (r Results) Summary() string {
	var out strings.Builder
	w := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "\ncontest\twork\tagainst\tratio\tworst row\tgoal\t")
	show := func(c comparison) {
		s, ok := r.score(c)
		if !ok {
			return
		}
		goal := ""
		if c.goal > 0 {
			goal = fmt.Sprintf("%.3g%s", c.goal, missed(s.mean < c.goal))
		}
		fmt.Fprintf(w, "%s\t%s\t%s\t%.2f\t%.2f %s\t%s\t\n", c.contest, c.work, c.rival(), s.mean, s.worst, s.worstAt, goal)
	}
	named := slices.Concat(mainContests, otherComparisons)
	for _, c := range named {
		show(c)
	}
	for _, run := range r.Runs {
		for _, contest := range contestsOf(run) {
			if run.Build != defaultBuild && !slices.ContainsFunc(named, func(c comparison) bool { return c.build == run.Build && c.contest == contest }) {
				show(comparison{build: run.Build, contest: contest, work: "Build " + run.Build})
			}
		}
	}
	for _, c := range r.compileCosts() {
		fmt.Fprintf(w, "compile\t%s\ta limit of %g %s\t%.2f\t%.2f %[3]s\t1%[6]s\t\n", c.work, c.limit, c.unit, c.limit/c.amount, c.amount, missed(c.amount > c.limit))
	}
	_ = w.Flush() // a strings.Builder does not fail
	return out.String()
}

func missed(is bool) string {
	if is {
		return " MISSED"
	}
	return ""
}
