package main

import (
	"io"
	"os"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"
)

// writeFiles changes to a new folder that has the given files.
func writeFiles(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// allocatedSoFar returns the number of bytes that the process has allocated.
func allocatedSoFar() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.TotalAlloc
}

func TestNameMeansJSONLinesToEveryVerb(t *testing.T) {
	const records = "{\"a\": [1]}\n{\"a\": [2]}\n"
	writeFiles(t, map[string]string{"a.jsonl": records, "a.NDJSON": records, "spread.jsonl": "[\n"})
	for args, want := range map[string]string{
		"check":    "",
		"fmt":      "{\"a\":[1]}\n{\"a\":[2]}\n",
		"get /a":   "[1]\n[2]\n",
		"get $.a":  "[1]\n[2]\n",
		"set /a 0": "{\"a\": 0}\n{\"a\": 0}\n",
		"patch {}": records,
	} {
		for _, name := range []string{"a.jsonl", "a.NDJSON"} {
			if stdout, stderr, status := saker("", append(strings.Fields(args), name)...); stdout != want || status != exitOK {
				t.Errorf("saker %s %s: got %q, %s", args, name, stdout, stderr)
			}
		}
	}
	if stdout, _, _ := saker("", "check", "spread.jsonl"); !strings.Contains(stdout, "the file's name means JSON Lines") {
		t.Errorf("got %q", stdout)
	}
}

func TestEveryLineEndingCountsOnce(t *testing.T) {
	for _, ending := range []string{"\n", "\r\n", "\r"} {
		text := strings.ReplaceAll("{\n\n  \"a\": 1,\n  \"b\": ?\n}\n", "\n", ending)
		for _, args := range []string{"check", "check -jsonc", "fmt", "get /b", "get $.*", "set /a 1"} {
			for _, src := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
				var out strings.Builder
				run(strings.Fields(args), src, &out, &out)
				if !strings.Contains(out.String(), "<stdin>:4:8: /b: ") {
					t.Errorf("saker %s < %q: got %q", args, text, &out)
				}
			}
		}
	}
}

func TestReportOfADuplicateCostsTheSameAtAnyDepth(t *testing.T) {
	const n = 1000
	repeats := "{" + strings.Repeat(`"a":1,`, n) + `"a":1}`
	for name, text := range map[string]string{
		"deep":     strings.Repeat(`{"a":[`, 4000) + repeats + strings.Repeat("]}", 4000),
		"long key": `{"` + strings.Repeat("k", 50_000) + `":` + repeats + "}",
	} {
		for _, args := range []string{"check -duplicates", "check -duplicates -lines"} {
			before := allocatedSoFar()
			stdout, _, _ := saker(text, strings.Fields(args)...)
			used := allocatedSoFar() - before
			if reports := strings.Count(stdout, "…: duplicate key"); reports != n || used > 10<<20 {
				t.Errorf("saker %s, %s: %d reports for %d bytes", args, name, reports, used)
			}
		}
	}
}
