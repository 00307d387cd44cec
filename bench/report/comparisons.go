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

	build   string // the default build if empty
	against string // the fastest peer if empty
	ratio   ratio  // overBestPeer if nil
}

var (
	decodeCorpus = comparison{contest: "decode", work: "Unmarshal the corpus into structs"}
	encodeCorpus = comparison{contest: "encode", work: "Marshal the corpus's structs"}
)

// headlineContests are those of the README.
var headlineContests = []comparison{
	{build: switchedBuild, contest: "real-decode", work: "Unmarshal real types, built with saker go"},
	{build: switchedBuild, contest: "real-encode", work: "Marshal real types, built with saker go"},
	decodeCorpus,
	encodeCorpus,
	{contest: "decode-any", work: "Unmarshal into any"},
	{contest: "encode-any", work: "Marshal any"},
	{contest: "valid", work: "Valid"},
}

var mainContests = slices.Concat(headlineContests, []comparison{
	{contest: "request", work: "A new Decoder for each body"},
	{contest: "stream", work: "One Decoder over JSON Lines"},
	{contest: "reuse", work: "Unmarshal into a used value"},
	{contest: "indent", work: "MarshalIndent"},
	{contest: "tokens", work: "Read tokens"},
	{contest: "query", work: "Get one value by path"},
})

var otherComparisons = []comparison{
	{contest: "real-decode", work: "Unmarshal real types, with only the import changed"},
	{contest: "real-encode", work: "Marshal real types, with only the import changed"},
	{contest: "reject", work: "Reject a cut-off body"},
	{contest: "shuffled", work: "Unmarshal with shuffled keys"},
	{contest: "rotation", work: "300 types in rotation", against: "goccy", ratio: speed(race.Subject, "goccy")},
	{contest: "fields-decode", work: "Unmarshal common field types"},
	{contest: "fields-encode", work: "Marshal common field types"},
	{contest: "optional-decode", work: "Unmarshal Optionals", against: "saker with pointers", ratio: speed(race.Subject, race.WithPointers)},
	{contest: "optional-encode", work: "Marshal Optionals", against: "saker with pointers", ratio: speed(race.Subject, race.WithPointers)},
	{contest: "union-decode", work: "Unmarshal a Union", against: "saker with plain structs", ratio: speed(race.Subject, race.WithStructs)},
	{contest: "union-encode", work: "Marshal a Union", against: "saker with plain structs", ratio: speed(race.Subject, race.WithStructs)},
	{contest: "union-decode", work: "Unmarshal a Union", against: "fastest two-pass UnmarshalJSON"},
	{contest: "union-encode", work: "Marshal a Union"},
	{contest: "strict", work: "Unmarshal with Strict()", against: "saker's default", ratio: speed(race.Subject, race.WithDefaults)},
	{build: "go1.27", contest: "v2-decode", work: "Package v2's Unmarshal", against: "encoding/json/v2"},
	{build: "go1.27", contest: "v2-encode", work: "Package v2's Marshal", against: "encoding/json/v2"},
	{contest: "decode", work: "Fewer allocations, structs", against: "goccy", ratio: fewerAllocations},
	{contest: "decode-any", work: "Fewer allocations, any", against: "goccy", ratio: fewerAllocations},
	{contest: "first-decode", work: "A process's first Unmarshal", against: "encoding/json", ratio: overStandard},
	{contest: "first-encode", work: "A process's first Marshal", against: "encoding/json", ratio: overStandard},
	{contest: "compile", work: "Precompile", against: "sonic's Pretouch"},
	{contest: "fastest-decode", work: "Unmarshal, all at their fastest settings"},
	{contest: "fastest-encode", work: "Marshal, all at their fastest settings"},
	{contest: "tokens", work: "token.Reader.Next", against: "encoding/json's Token", ratio: overStandard},
	{contest: "tokens", work: "Decoder.Token", against: "encoding/json's Token", ratio: speed("saker-Token", race.Standard)},
	{contest: "writer", work: "token.Writer", against: "jsoniter's Stream"},
	{contest: "records", work: "Lines", against: "fastest Decoder loop"},
	{contest: "records", work: "Elements", against: "fastest Decoder loop", ratio: speed("saker-Elements")},
	{contest: "records", work: "Lines", against: "saker's Unmarshal", ratio: speed(race.Subject, "saker-Unmarshal")},
	{contest: "records", work: "Elements", against: "saker's Unmarshal", ratio: speed("saker-Elements", "saker-Unmarshal")},
	{contest: "workers", work: "Lines with Workers(2)", against: "Workers(1)", ratio: speed("saker-Lines-2", "saker-Lines-1")},
	{contest: "workers", work: "Elements with Workers(2)", against: "Workers(1)", ratio: speed("saker-Elements-2", "saker-Elements-1")},
	{contest: "paths", work: "Ten paths in one pass", against: "EachKey, GetMany"},
	{contest: "parse", work: "query.Parse", against: "fastjson, simdjson-go"},
	{contest: "set", work: "query.Set", against: "sjson, jsonparser"},
	{contest: "delete", work: "query.Delete", against: "sjson, jsonparser"},
	{contest: "select-one", work: "query.Select, one value", against: "gjson", ratio: overGJSON},
	{contest: "select-each", work: "query.Select, wildcards", against: "gjson", ratio: overGJSON},
	{contest: "select-filter", work: "query.Select, filters", against: "gjson", ratio: overGJSON},
	{contest: "select-one", work: "query.Select, one value", against: "theory/jsonpath", ratio: overTheory},
	{contest: "select-each", work: "query.Select, wildcards", against: "theory/jsonpath", ratio: overTheory},
	{contest: "select-filter", work: "query.Select, filters", against: "theory/jsonpath", ratio: overTheory},
	{contest: "select-descend", work: "query.Select, descendants", against: "theory/jsonpath", ratio: overTheory},
	{contest: "patch", work: "query.Patch", against: "evanphx/json-patch"},
	{contest: "merge-patch", work: "query.MergePatch", against: "evanphx/json-patch"},
	{contest: "edits", work: "Parse, 1,000 edits and Bytes", against: "one query.Set", ratio: speed(race.Subject, "saker-Set")},
	{contest: "cores-decode", work: "Unmarshal on two cores"},
	{contest: "cores-encode", work: "Marshal on two cores"},
	{contest: "cores-decode", work: "Unmarshal on two cores", against: "saker on one", ratio: speed(race.Subject, "saker-1-core")},
	{contest: "cores-encode", work: "Marshal on two cores", against: "saker on one", ratio: speed(race.Subject, "saker-1-core")},
	{contest: "http", work: "A net/http round trip"},
	{build: "generated", contest: "decode", work: "Unmarshal by generated code"},
	{build: "generated", contest: "encode", work: "Marshal by generated code"},
	{build: "generated", contest: "decode", work: "Unmarshal by generated code", against: "easyjson, ffjson", ratio: overGenerators},
	{build: "generated", contest: "encode", work: "Marshal by generated code", against: "easyjson, ffjson", ratio: overGenerators},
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

// A cost is an absolute figure of the compiler.
type cost struct {
	work, unit string
	amount     float64
}

func (r Results) compileCosts() (costs []cost) {
	for _, row := range r.rows(defaultBuild, "compile") {
		c, _ := row.Fastest(race.Subject)
		if row.Document == "twitter" {
			costs = append(costs, cost{"Precompile the twitter type", "ms", c.Nanoseconds / 1e6})
		} else {
			costs = append(costs,
				cost{"Precompile 3,000 types", "s", c.Nanoseconds / 1e9},
				cost{"Native code for 3,000 types", "MB", float64(c.Code) / 1e6},
			)
		}
	}
	return costs
}

// Summary returns, for a terminal, every comparison that was measured.
func (r Results) Summary() string {
	var out strings.Builder
	w := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "\ncontest\twork\tagainst\tratio\tworst row\t")
	show := func(c comparison) {
		s, ok := r.score(c)
		if !ok {
			return
		}
		fmt.Fprintf(w, "%s\t%s\t%s\t%.2f\t%.2f %s\t\n", c.contest, c.work, c.rival(), s.mean, s.worst, s.worstAt)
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
		fmt.Fprintf(w, "compile\t%s\t\t%.2f %s\t\t\n", c.work, c.amount, c.unit)
	}
	_ = w.Flush() // a strings.Builder does not fail
	return out.String()
}
