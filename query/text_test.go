package query_test

import (
	"strings"
	"testing"

	"github.com/saker-go/json/query"
)

func TestCommentsAreNamed(t *testing.T) {
	padding := `"pad": "` + strings.Repeat("/#'", 50) + `",`
	for _, text := range []string{
		"// \"port\": 1,\n\"port\": 2}", `/* "port": 1, */ "port": 2}`, "# \"port\": 1\n\"port\": 2}",
		"\"tls\": {\n// }, \"port\": 1,\n}, \"port\": 2}", "\"a\": [1, // it's \"\n2], \"port\": 2}",
		`"port" /* c */: 2}`, `"port": /* 1 */ 2}`, "\"port\": 2 // c\n}", "\"a\": 1 // c\n}",
	} {
		for _, data := range [][]byte{[]byte("{" + text), []byte("{" + padding + text + strings.Repeat(" ", 64))} {
			_, setErr := query.Set(data, 3, "port")
			_, deleteErr := query.Delete(data, "port")
			_, parseErr := query.Parse(data)
			errs := []error{query.Get(data, "port").Err(), setErr, deleteErr, parseErr}
			for _, v := range must(query.Compile(path{"port"}, path{"port", 0})).All(data) {
				errs = append(errs, v.Err())
			}
			for i, err := range errs {
				if cause(err) != errMalformed || !strings.Contains(err.Error(), "comment") {
					t.Errorf("%q, call %d: got %v", data, i, err)
				}
			}
		}
	}
}

func TestByteOrderMarkIsSkippedAndKept(t *testing.T) {
	const mark = "\uFEFF"
	data := []byte(mark + `{"a":1}`)
	for _, v := range must(query.Compile(path{"a"})).All(data) {
		checkSame(t, v, must(query.Parse(data)).Get("a"))
		checkValue(t, query.Get(data, "a"), decodeModel(t, v.Raw()), nil)
	}
	for _, c := range []editCase{{"member", string(data), path{"a"}, mark + `{"a":7}`}, {"root", string(data), nil, mark + `7`}} {
		c.check(t, func(data []byte) ([]byte, error) { return query.Set(data, 7, c.path...) },
			func(d *query.Document) error { return d.Set(7, c.path...) })
	}
	if got := must(query.Set([]byte(`[]`), must(query.Parse(data)), 0)); string(got) != `[{"a":1}]` {
		t.Errorf("got %q", got)
	}
}

func TestSetKeepsSpelling(t *testing.T) {
	data := []byte(`{"<a>":"lint && run > out"}`)
	for _, value := range []any{query.Get(data, "<a>"), "lint && run > out"} {
		if got := must(query.Set([]byte(`{}`), value, "<a>")); string(got) != string(data) {
			t.Errorf("got %s", got)
		}
	}
}
