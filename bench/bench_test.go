package main

import (
	"os"
	"runtime"
	"testing"

	"github.com/saker-go/json/bench/race"
)

func TestMain(m *testing.M) {
	race.AnswerProbe()
	os.Exit(m.Run())
}

// BenchmarkRace runs every case as Race/contest/document/entry. An entry whose
// result is not encoding/json's has the metric "differs".
func BenchmarkRace(b *testing.B) {
	cases, err := race.Cases(*corpus)
	if err != nil {
		b.Fatal(err)
	}
	defer runtime.KeepAlive(race.LiveHeap())
	for _, c := range cases {
		b.Run(c.Name(), func(b *testing.B) {
			if c.Prepare == nil {
				b.Skip("needs -tags realtypes, or Go 1.27")
			}
			heat := c.Prepare()
			defer heat.Close()
			for _, e := range heat.Entries {
				b.Run(e.Name, func(b *testing.B) {
					if e.Job == nil {
						benchmarkProbe(b, e)
					} else {
						benchmarkJob(b, heat, e)
					}
				})
			}
		})
	}
}

func benchmarkJob(b *testing.B, heat *race.Heat, e race.Entry) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	e.UseCores()
	verdict, err := heat.Check(e)
	judge(b, e, verdict, err)
	if err := heat.Warm(e); err != nil {
		b.Fatal(err)
	}
	b.SetBytes(int64(heat.Size))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := e.Job(); err != nil {
			b.Fatal(err)
		}
	}
	verdict, err = heat.Check(e)
	judge(b, e, verdict, err)
}

func benchmarkProbe(b *testing.B, e race.Entry) {
	var total float64
	var verdict race.Verdict
	for b.Loop() {
		cell, err := e.Probe()
		if err != nil {
			b.Fatal(err)
		}
		total, verdict = total+cell.Nanoseconds, cell.Verdict
	}
	b.ReportMetric(total/float64(b.N), "ns/op") // the call alone, without the start of its process
	judge(b, e, verdict, nil)
}

func judge(b *testing.B, e race.Entry, verdict race.Verdict, err error) {
	switch {
	case verdict == race.Same:
	case !race.IsPeer(e.Name):
		b.Fatal(verdict, err)
	case verdict == race.Fails:
		b.Skip(err)
	default:
		b.ReportMetric(1, "differs")
	}
}
