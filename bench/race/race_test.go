package race

import (
	"bytes"
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"
)

func answering(entries map[string]Job) Case {
	return Case{"contest", "document", func() *Heat {
		h := &Heat{Size: 1, want: 42}
		for name, job := range entries {
			h.add(name, job)
		}
		return h
	}}
}

func right() (any, error) { return 42, nil }

// wrongOnceHot is right only at first, as a faulty JIT would be.
func wrongOnceHot() Job {
	answer := 41
	return func() (any, error) {
		answer++
		return answer, nil
	}
}

var briefly = Timing{Rounds: 2, Slice: time.Microsecond}

func TestPeersAreJudged(t *testing.T) {
	row, err := answering(map[string]Job{
		Subject:  right,
		"wrong":  func() (any, error) { return 7, nil },
		"later":  wrongOnceHot(),
		"error":  func() (any, error) { return 42, errors.New("no") },
		"panics": func() (any, error) { panic("no") },
	}).run(briefly, func(string) {})
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]Verdict{}
	for _, c := range row.Cells {
		got[c.Entry] = c.Verdict
	}
	want := map[string]Verdict{Subject: Same, "wrong": Differs, "later": Differs, "error": Fails, "panics": Fails}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOnlySlowPeersAreDropped(t *testing.T) {
	var lanes []*lane
	for name, times := range map[string][2]float64{Subject: {90, 80}, "fast": {30, 10}, "close": {14, 40}, "slow": {20, 16}} {
		lanes = append(lanes, &lane{Entry: Entry{Name: name, Job: right}, rounds: []Cell{{Nanoseconds: times[0]}, {Nanoseconds: times[1]}}})
	}
	dropLaggards(lanes)
	for _, l := range lanes {
		if l.dropped != (l.Name == "slow") || l.dropped && l.cell().Nanoseconds != 16 {
			t.Errorf("%s: dropped = %t, with %v", l.Name, l.dropped, l.cell())
		}
	}
}

func TestOnlyADoubtfulLeadIsRechecked(t *testing.T) {
	for lead, want := range map[float64]bool{0.5: true, 1.04: true, 1.06: false} {
		row := Row{Cells: []Cell{{Entry: Subject, Nanoseconds: 1}, {Entry: "peer", Nanoseconds: lead}}}
		if got := row.mayBeLost(); got != want {
			t.Errorf("a lead of %v: got %t", lead, got)
		}
	}
}

func TestWrongSubjectIsAnError(t *testing.T) {
	if _, err := answering(map[string]Job{Subject: wrongOnceHot()}).run(briefly, func(string) {}); err == nil {
		t.Error("a wrong result was timed")
	}
}

func TestLeadIsOverTheFastestPeerThatFinished(t *testing.T) {
	row := Row{Cells: []Cell{
		{Entry: Subject, Nanoseconds: 10},
		{Entry: "saker-Token", Nanoseconds: 1},
		{Entry: "slow", Nanoseconds: 90},
		{Entry: "inexact", Nanoseconds: 5, Verdict: Differs},
		{Entry: "broken", Verdict: Fails},
	}}
	if lead, ok := row.Lead(Subject); !ok || lead != 0.5 {
		t.Errorf("lead = %v, %v; want 0.5", lead, ok)
	}
}

func TestShufflingChangesOnlyTheOrder(t *testing.T) {
	text := []byte(courseText)
	shuffled := document{text: literal(courseText)}.shuffled().text()
	if bytes.Equal(shuffled, compact(text)) || !reflect.DeepEqual(must(meaning(shuffled)), must(meaning(text))) {
		t.Errorf("got %s", shuffled)
	}
}

func TestMissingCorpusDocumentIsNamed(t *testing.T) {
	if _, err := Cases(t.TempDir()); err == nil || !strings.Contains(err.Error(), "example.json.gz") {
		t.Errorf("got %v", err)
	}
}
