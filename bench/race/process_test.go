package race

import (
	"os"
	"reflect"
	"strings"
	"testing"
)

func TestMain(m *testing.M) {
	AnswerOrder(func(string) ([]Case, error) {
		exits := func() (any, error) {
			os.Exit(3)
			return nil, nil
		}
		var cases []Case
		for name, entries := range map[string]map[string]Job{
			"peer-crashes":  {Subject: right, "peer": exits},
			"saker-crashes": {Subject: exits, "peer": right},
			"saker-wrong":   {Subject: wrongOnceHot(), "peer": right},
			"fine":          {Subject: right, "peer": right},
		} {
			c := answering(entries)
			c.Document = name
			cases = append(cases, c)
		}
		return cases, nil
	})
	os.Exit(m.Run())
}

func TestCrashesDoNotEndTheRun(t *testing.T) {
	var run Run
	got := map[string]Verdict{}
	order := Order{Timing: briefly, Cases: []string{"contest/peer-crashes", "contest/saker-crashes", "contest/saker-wrong", "contest/fine"}}
	err := run.Measure(must(os.Executable()), order, func(row Row) {
		for _, c := range row.Cells {
			got[row.Document+" "+c.Entry] = c.Verdict
		}
	})
	want := map[string]Verdict{"peer-crashes saker": Same, "peer-crashes peer": Fails, "fine saker": Same, "fine peer": Same}
	if !reflect.DeepEqual(got, want) || len(run.Rows) != 2 {
		t.Errorf("got %v in %d rows, want %v", got, len(run.Rows), want)
	}
	for _, fault := range []string{"saker-crashes: saker crashed", "saker-wrong: saker: wrong result"} {
		if err == nil || !strings.Contains(err.Error(), fault) {
			t.Errorf("%q is not in the error %v", fault, err)
		}
	}
}
