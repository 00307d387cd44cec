package json_test

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"reflect"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"

	"github.com/saker-go/json"
	"github.com/saker-go/json/token"
)

// A repeatReader gives its unit for ever.
type repeatReader struct {
	unit string
	at   int
}

func (r *repeatReader) Read(p []byte) (n int, _ error) {
	for n < len(p) {
		copied := copy(p[n:], r.unit[r.at:])
		n, r.at = n+copied, (r.at+copied)%len(r.unit)
	}
	return n, nil
}

func repeatedText(unit string, times int64) io.Reader {
	return io.LimitReader(&repeatReader{unit: unit}, times*int64(len(unit)))
}

// transcript gives each value, or the place of each error.
func transcript[T any](seq iter.Seq2[T, error]) string {
	var out []string
	for v, err := range seq {
		if e, ok := err.(*json.Error); ok {
			out = append(out, fmt.Sprintf("!%d:%d%s", e.Line, e.Column, e.Pointer))
		} else {
			out = append(out, fmt.Sprint(v))
		}
	}
	return strings.Join(out, " ")
}

// everyWay checks that the transcript depends neither on the reads nor on the workers.
func everyWay(t *testing.T, text, want string, run func(io.Reader, json.Option) string) {
	t.Helper()
	for _, piece := range []int{1, 5, 1 << 30} {
		for _, workers := range []int{1, 3} {
			src := &choppedReader{text: text, piece: piece, end: io.EOF, endWithData: piece == 5}
			if got := run(src, json.Workers(workers)); got != want {
				t.Fatalf("%.200q in pieces of %d, %d workers:\n got %.200s\nwant %.200s", text, piece, workers, got, want)
			}
		}
	}
}

func TestElements(t *testing.T) {
	for _, c := range []struct {
		text, pointer, want string
		option              json.Option
	}{
		{text: ` [ [1] , [] ,null] `, want: "[1] [] []"},
		{text: `[]`},
		{text: `{"a":null}`, pointer: "/a"},
		{text: `{"x":{"a/b":[[0]]},"a\u002fb":[0,{"~":[[1]]}],"z":[{}]}`, pointer: "/a~1b/1/~0", want: "[1]"},
		{text: `{"":[[1]]}`, pointer: "/", want: "[1]"},
		{text: "[[1],\n\"x\",[2,true],[3]]", want: "[1] !2:1/1 !2:8/2/1 [3]"},
		{text: `[[1],[2,x],[3]]`, want: "[1] !1:9/1"},
		{text: `[[1]`, want: "[1] !1:5/0"},
		{text: `{"a":[[1]],"b":[`, pointer: "/a", want: "[1] !1:17/b"},
		{text: `{"b":[x],"a":[[1]]}`, pointer: "/a", want: "!1:7/b"},
		{text: `{"a":{"c":1}}`, pointer: "/a/b", want: "!1:6/a"},
		{text: `[[[1]]]`, pointer: "/00", want: "!1:1"},
		{text: `{"a":1}`, pointer: "/a/b", want: "!1:6/a"},
		{text: `{"a":{}}`, pointer: "/a", want: "!1:6/a"},
		{text: `{"a":[]}`, pointer: "a", want: "!0:0"},
		{text: `{"a":[]}`, pointer: "/~", want: "!0:0"},
		{text: ``, want: "!1:1"},
		{text: `[[1,2],[1,23],[3]]`, option: json.MaxValueBytes(5), want: "[1 2] !1:8/1"},
		{text: `[[1],[[2]],[3]]`, option: json.MaxDepth(1), want: "[1] !1:7/1"},
		{text: "\uFEFF[/*é*/[1,],0, // x\n[2],]", option: json.AllowComments(true), want: "[1] !1:12/1 [2]"},
	} {
		everyWay(t, c.text, c.want, func(r io.Reader, workers json.Option) string {
			return transcript(json.Elements[[]int](r, c.pointer, c.option, workers))
		})
	}
}

func TestLines(t *testing.T) {
	for _, c := range []struct {
		text, want string
		option     json.Option
	}{
		{text: ""},
		{text: "\uFEFF[1]\r\n\r\n  \n\uFEFF[2]\n[3]", want: "[1] [2] [3]"},
		{text: "[1]\n[2\n[true]\n[3] [4]\n\xff\n[5]\n[6", want: "[1] !2:3/0 !3:2/0 !4:5 !5:1 [5] !7:3/0"},
		{text: "[1,2]\r\n[1,2,3,4,5]\n[1,23]\n[3]\n[1,2,3,4]", option: json.MaxValueBytes(5), want: "[1 2] !2:1 !3:1 [3] !5:1"},
		{text: "// head\n[1,] // x\n\"\n[2]", option: json.AllowComments(true), want: "[1] !3:2 [2]"},
	} {
		everyWay(t, c.text, c.want, func(r io.Reader, workers json.Option) string {
			return transcript(json.Lines[[]int](r, c.option, workers))
		})
	}
}

func TestRecordsKeepOrderAcrossWindows(t *testing.T) {
	var lines, want []string
	for i := range 20_000 {
		lines, want = append(lines, strconv.Quote("é"+strconv.Itoa(i))), append(want, "é"+strconv.Itoa(i))
		if i%999 == 0 {
			lines[i], want[i] = "0", fmt.Sprintf("!%d:1/%d", i+1, i)
		}
	}
	text := strings.Join(lines, ",\n")
	for _, comments := range []bool{false, true} {
		everyWay(t, "["+text+"]", strings.Replace(strings.Join(want, " "), "!1:1", "!1:2", 1), func(r io.Reader, workers json.Option) string {
			if chopped := r.(*choppedReader); chopped.piece < 100 {
				chopped.piece *= 1000
			}
			return transcript(json.Elements[string](r, "", workers, json.Fastest(), json.AllowComments(comments)))
		})
	}
}

func TestRecordsReportTheReadersError(t *testing.T) {
	for _, workers := range []json.Option{nil, json.Workers(2)} {
		broken := func(text string) io.Reader {
			return io.MultiReader(strings.NewReader(text), iotest.ErrReader(io.ErrClosedPipe))
		}
		for _, err := range []error{
			firstError(json.Lines[int](broken("1\n2"), workers)),
			firstError(json.Elements[int](broken("[1,2"), "", workers)),
			firstError(json.Elements[int](broken("[1] "), "", workers)),
		} {
			if !errors.Is(err, io.ErrClosedPipe) {
				t.Errorf("got %v", err)
			}
		}
	}
}

// A bubble fails if its goroutines deadlock or outlive it.
func TestLinesArriveAtOnceAndWorkersStop(t *testing.T) {
	for _, workers := range []json.Option{nil, json.Workers(4)} {
		synctest.Test(t, func(t *testing.T) {
			r, w := io.Pipe()
			defer r.Close()
			go func() { _, _ = io.WriteString(w, "1\n") }()
			for v, err := range json.Lines[int](r, workers) {
				if err != nil || v == 3 {
					break
				}
				go fmt.Fprintln(w, v+1)
			}
			for v, err := range json.Lines[int](&repeatReader{unit: "7\n"}, workers) {
				if v != 7 || err != nil {
					t.Errorf("got %d, %v", v, err)
				}
				break
			}
		})
	}
}

func TestWorkersPassOnPanics(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "user's panic" {
			t.Errorf("recovered %v", cause)
		}
	}()
	transcript(json.Lines[panicsOnDecode](strings.NewReader("1\n"), json.Workers(2)))
}

func TestEndlessRecordIsRefused(t *testing.T) {
	limit := json.MaxValueBytes(1 << 20)
	if os.Getenv("SAKER_TEST_STREAM_MB") != "" {
		limit = nil
	}
	endless := func() io.Reader {
		return io.MultiReader(strings.NewReader(`["`), &repeatReader{unit: strings.Repeat("x", 4096)})
	}
	for _, err := range []error{firstError(json.Lines[any](endless(), limit)), firstError(json.Elements[any](endless(), "", limit))} {
		if !errors.Is(err, token.ErrTooLong) {
			t.Errorf("got %v", err)
		}
	}
}

func FuzzRecords(f *testing.F) {
	for _, c := range mistakes {
		f.Add(`{"servers":[{},` + "\n" + c.text)
	}
	f.Add(`[1,"a",{"b":[]}]`)
	f.Fuzz(func(t *testing.T, text string) {
		lines := func(r io.Reader, workers json.Option) string { return transcript(json.Lines[[]int](r, workers)) }
		everyWay(t, text, lines(strings.NewReader(text), nil), lines)
		nested := func(r io.Reader, workers json.Option) string {
			return transcript(json.Elements[endpoint](r, "/servers", workers, json.AllowComments(true)))
		}
		everyWay(t, text, nested(strings.NewReader(text), nil), nested)

		want, wantErr := json.Parse[[]any]([]byte(text))
		var got []any
		var gotErr error
		for v, err := range json.Elements[any](strings.NewReader(text), "") {
			got, gotErr = append(got, v), errors.Join(gotErr, err)
		}
		if (gotErr == nil) != (wantErr == nil) || gotErr == nil && len(got)+len(want) > 0 && !reflect.DeepEqual(got, want) {
			t.Fatalf("Elements gave %v, %v; Parse gave %v, %v", got, gotErr, want, wantErr)
		}
	})
}

// A heapGauge notes the size of the heap after each megabyte that is read.
type heapGauge struct {
	src      io.Reader
	liveOnly bool
	read     int
	peak     uint64
}

func (g *heapGauge) Read(p []byte) (int, error) {
	n, err := g.src.Read(p)
	g.read += n
	if g.read >= 1<<20 {
		g.read, g.peak = 0, max(g.peak, heapSize(g.liveOnly))
	}
	return n, err
}

func heapSize(liveOnly bool) uint64 {
	if liveOnly { // one round would keep the pools, and all that workers allocate during it
		runtime.GC()
		runtime.GC()
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

// TestStreamsOfAnySize reads 16 MB, or as many as SAKER_TEST_STREAM_MB says. The
// short run counts live memory only, so that its bound is below the input's size.
func TestStreamsOfAnySize(t *testing.T) {
	megabytes, bound, liveOnly := int64(16), uint64(3<<20), true
	if n, err := strconv.ParseInt(os.Getenv("SAKER_TEST_STREAM_MB"), 10, 64); err == nil {
		megabytes, bound, liveOnly = n, 32<<20, false
	}
	record := `{"host":"` + strings.Repeat("h", 200) + `","port":80}`
	count := megabytes << 20 / int64(len(record)+1)
	document := func() io.Reader {
		return io.MultiReader(strings.NewReader(`{"before":[`), repeatedText(record+",", count/4),
			strings.NewReader(`0],"items":[`), repeatedText(record+",", count-1), strings.NewReader(record+"]}"))
	}
	written := func() io.Reader {
		r, w := io.Pipe()
		records := func(yield func(endpoint) bool) {
			v := endpoint{Host: strings.Repeat("h", 200), Port: 80}
			for i := int64(0); i < count && yield(v); i++ {
			}
		}
		go func() { w.CloseWithError(json.Write(w, iter.Seq[endpoint](records))) }()
		return r
	}
	for _, workers := range []int{1, 2} {
		gauge := new(heapGauge)
		if liveOnly && workers > 1 {
			bound += 3 << 20 // for the batches in flight
		}
		for name, c := range map[string]struct {
			open func() io.Reader
			seq  iter.Seq2[endpoint, error]
		}{
			"Elements": {document, json.Elements[endpoint](gauge, "/items", json.Workers(workers))},
			"Write":    {written, json.Elements[endpoint](gauge, "", json.Workers(workers))},
			"Lines":    {func() io.Reader { return repeatedText(record+"\n", count) }, json.Lines[endpoint](gauge, json.Workers(workers))},
		} {
			before, seen := heapSize(true), int64(0)
			*gauge = heapGauge{src: c.open(), liveOnly: liveOnly, peak: before}
			for v, err := range c.seq {
				if err != nil || v.Port != 80 {
					t.Fatalf("%s: record %d is %v, %v", name, seen, v, err)
				}
				seen++
			}
			t.Logf("%s, %d workers: the heap grew by at most %d KB", name, workers, (gauge.peak-before)>>10)
			if seen != count || gauge.peak-before > bound {
				t.Errorf("%s, %d workers: %d of %d records, in a heap that may grow by %d KB", name, workers, seen, count, bound>>10)
			}
		}
	}
}

func TestElementsYieldNoPartOfANumber(t *testing.T) {
	for text, want := range map[string]string{`[1,23`: "1 !1:6/1", `[1,0x50]`: "1 !1:5/1", `[1,007]`: "1 !1:5/1", `[1,23 `: "1 23 !1:7/1", `[1,23]`: "1 23"} {
		everyWay(t, text, want, func(r io.Reader, workers json.Option) string { return transcript(json.Elements[int](r, "", workers)) })
	}
}
