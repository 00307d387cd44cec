package race

// The contests that run JSONPath selectors.

import (
	std "encoding/json"
	"slices"

	"github.com/theory/jsonpath"
	"github.com/tidwall/gjson"

	"github.com/saker-go/json/query"
)

// A selection is one question as JSONPath, and in gjson's syntax if that can ask it.
type selection struct{ selector, gjson string }

// The selections of each contest, by document.
var (
	selectOne = map[string]selection{
		"course":  {"$.data.resourceConfig.grade_id", "data.resourceConfig.grade_id"},
		"example": {"$.statuses[3].user.screen_name", "statuses.3.user.screen_name"},
		"twitter": {"$.statuses[90].user.screen_name", "statuses.90.user.screen_name"},
		"citm":    {"$.performances[200].venueCode", "performances.200.venueCode"},
		"code":    {"$.username", "username"},
	}
	selectEach = map[string]selection{
		"course":  {"$.data.resourceConfig.bookImg[*].type", "data.resourceConfig.bookImg.#.type"},
		"example": {"$.statuses[*].user.screen_name", "statuses.#.user.screen_name"},
		"twitter": {"$.statuses[*].user.screen_name", "statuses.#.user.screen_name"},
		"citm":    {"$.performances[*].prices[*].amount", "performances.#.prices.#.amount"},
		"code":    {"$.tree.kids[*].kids[*].name", "tree.kids.#.kids.#.name"},
		"canada":  {"$.features[0].geometry.coordinates[*][*][0]", "features.0.geometry.coordinates.#.#.0"},
	}
	selectFilter = map[string]selection{
		"course":  {"$.data.courseInfos[?@.actualPrice < 100].courseId", "data.courseInfos.#(actualPrice<100)#.courseId"},
		"example": {"$.statuses[?@.user.followers_count > 100].id_str", "statuses.#(user.followers_count>100)#.id_str"},
		"twitter": {"$.statuses[?@.user.followers_count > 100].id_str", "statuses.#(user.followers_count>100)#.id_str"},
		"citm":    {"$.performances[?@.venueCode != 'x'].prices[?@.amount > 50000].amount", `performances.#(venueCode!="x")#.prices.#(amount>50000)#.amount`},
		"code":    {"$.tree.kids[?@.touches >= 0].name", "tree.kids.#(touches>=0)#.name"},
	}
	selectDescend = map[string]selection{
		"course":  {selector: "$..price"},
		"example": {selector: "$..screen_name"},
		"twitter": {selector: "$..screen_name"},
		"citm":    {selector: "$..amount"},
		"code":    {selector: "$..name"},
		"canada":  {selector: "$..type"},
		"sample":  {selector: "$..name"},
	}
)

// selecting makes a contest of selections. saker and gjson parse the selector in
// every call. theory/jsonpath parses it once, and needs the document decoded.
func selecting(selections map[string]selection) func(document) *Heat {
	return func(d document) *Heat {
		text, s := d.text(), selections[d.name]
		h := &Heat{Size: len(text)}
		parsed := jsonpath.MustParse(s.selector)
		h.add("theory", listing(func() ([]any, error) {
			v, err := meaning(text)
			return parsed.Select(v), err
		}))
		h.add(Subject, listing(func() ([]query.Value, error) { return query.Select(text, s.selector) }))
		if s.gjson != "" {
			var result gjson.Result
			list := deferred(func() (any, error) { return sortedLeaves([]byte(result.Raw)) })
			h.add("gjson", func() (any, error) {
				result = gjson.GetBytes(text, s.gjson)
				return list, nil
			})
		}
		return h
	}
}

// listing makes a job of a selection, which is checked by printing what it selected.
func listing[T any](run func() ([]T, error)) Job {
	var matches []T
	list := deferred(func() (any, error) { return sortedLeaves(must(std.Marshal(append([]T{}, matches...)))) })
	return func() (_ any, err error) {
		matches, err = run()
		return list, err
	}
}

// sortedLeaves returns the values in nested arrays. gjson nests its results, and
// the order of a decoded object's members is random.
func sortedLeaves(text []byte) (leaves []string, err error) {
	var flatten func(any)
	flatten = func(v any) {
		array, ok := v.([]any)
		if !ok {
			leaves = append(leaves, string(must(std.Marshal(v))))
		}
		for _, element := range array {
			flatten(element)
		}
	}
	v, err := meaning(text)
	flatten(v)
	slices.Sort(leaves)
	return leaves, err
}
