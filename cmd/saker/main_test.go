package main

import (
	"bytes"
	std "encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"
	"time"
)

// saker runs a command line in this process.
func saker(stdin string, args ...string) (stdout, stderr string, status int) {
	var out, errs strings.Builder
	status = run(args, strings.NewReader(stdin), &out, &errs)
	return out.String(), errs.String(), status
}

func TestCommands(t *testing.T) {
	const doc = `{"a":[1.0,{"b/c":"<é\u00e9>"},[]],"a":2}`
	for _, tt := range []struct {
		args, stdin, stdout, stderr string
		status                      int
	}{
		{"check", doc, "", "", 0},
		{"check", "\uFEFF{\r\n\"a\": 1\r\n}\r\n", "", "", 0},
		{"check", "{\n \"é\": [1, 2,]}", "<stdin>:2:13: /é: a trailing comma is not allowed in JSON\n", "", 1},
		{"check", `{"a":["caf` + "\xe9" + `"]}`, "<stdin>:1:11: /a/0: the text is not UTF-8 (save it as UTF-8)\n", "", 1},
		{"check", "", "<stdin>:1:1: the input is empty: expected a JSON value\n", "", 1},
		{"check", "{}\n{}", "<stdin>:2:1: several documents where one was expected (check, fmt and get read JSON Lines with -lines)\n", "", 1},
		{"check -lines", "1\r\n\r\n[\r\n2\nNaN", "<stdin>:3:2: unexpected end of the line: the value is truncated, or spread over several lines (leave out -lines for one document)\n" +
			"<stdin>:5:1: NaN and Infinity are not JSON numbers (use null or a string)\n", "", 1},
		{"fmt", `{"z":[1e3,{}],"a":"<"}`, "{\n  \"z\": [\n    1e3,\n    {}\n  ],\n  \"a\": \"<\"\n}\n", "", 0},
		{"fmt - -compact", " [ 1 ,\n2 ] ", "[1,2]\n", "", 0},
		{"fmt -compact", "\xff\xfe[\x00\"\x00\xe9\x00\"\x00]\x00", "[\"é\"]\n", "", 0},
		{"fmt", "12", "12\n", "", 0},
		{"check -lines", "1 2\n{},", "<stdin>:1:3: several documents on one line\n" +
			"<stdin>:2:3: a trailing comma is not allowed after a line's value (leave out -lines for an array)\n", "", 1},
		{"fmt", "[1", "", "<stdin>:1:3: /0: unexpected end of input: the JSON is truncated\n", 1},
		{"fmt -lines", "[ 1 ]\n\nnull\n'a'\n2", "[1]\nnull\n2\n", "<stdin>:4:1: single quotes are not allowed in JSON (use double quotes)\n", 1},
		{"get /a/1/b~1c", doc, `"<é\u00e9>"` + "\n", "", 0},
		{"get -compact /a", doc, `[1.0,{"b/c":"<é\u00e9>"},[]]` + "\n", "", 0},
		{"get /a/3", doc, "", "<stdin>:1:6: /a: path \"/a/3\" not found: this array has no \"3\"\n", 1},
		{"get /a", `{"a":1,"b":[`, "", "<stdin>:1:13: /b: unexpected end of input: the JSON is truncated\n", 1},
		{"get -lines /a", "{\"a\":[1, 2]}\n{}\n{\"a\":null}", "[1,2]\nnull\n", "<stdin>:2:1: path \"/a\" not found\n", 1},
		{"bench -", "[1,]", "", "<stdin>:1:4: a trailing comma is not allowed in JSON\n", 1},
	} {
		stdout, stderr, status := saker(tt.stdin, strings.Fields(tt.args)...)
		if stdout != tt.stdout || stderr != tt.stderr || status != tt.status {
			t.Errorf("saker %s < %q:\n got %q, %q, %d\nwant %q, %q, %d", tt.args, tt.stdin, stdout, stderr, status, tt.stdout, tt.stderr, tt.status)
		}
	}
}

func TestBadUsage(t *testing.T) {
	for _, args := range []string{"", "nope", "check -x", "fmt -w", "fmt -w -", "get", "get a", "get /~2", "get /a b c", "bench -time 0s"} {
		if stdout, stderr, status := saker("", strings.Fields(args)...); status != exitBadUsage || stdout != "" || stderr == "" {
			t.Errorf("saker %s: got %q, %q, %d", args, stdout, stderr, status)
		}
	}
}

func TestHelpShowsExamples(t *testing.T) {
	for _, c := range commands {
		if stdout, stderr, status := saker("", "help", c.name); status != exitOK || !strings.Contains(stdout+stderr, "Example") {
			t.Errorf("saker help %s: got %q, %q, %d", c.name, stdout, stderr, status)
		}
	}
}

func TestUnreadableFiles(t *testing.T) {
	for _, name := range []string{filepath.Join(t.TempDir(), "missing.json"), t.TempDir()} {
		for _, args := range []string{"bench", "check", "check -lines", "fmt", "fmt -w", "get /a"} {
			stdout, stderr, status := saker("", append(strings.Fields(args), name)...)
			if out := stdout + stderr; status != exitBadInput || strings.Count(out, "\n") != 1 || !strings.HasPrefix(out, name+": ") {
				t.Errorf("saker %s %s: got %q, %d", args, name, out, status)
			}
		}
	}
}

func TestFmtReplacesOnlyGoodFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	files := map[string][2]string{"bad": {"[ 1 ]\n[", "[ 1 ]\n["}, "good": {"[ 1 ]\r\n", "[1]\r\n"}}
	for _, mode := range []string{"-compact", "-lines"} {
		for name, text := range files {
			if err := os.WriteFile(name, []byte(text[0]), 0o640); err != nil {
				t.Fatal(err)
			}
		}
		before, _ := os.Stat("good")
		if _, _, status := saker("", "fmt", "-w", mode, "bad", "good"); status != exitBadInput {
			t.Errorf("status %d", status)
		}
		for name, text := range files {
			if got, _ := os.ReadFile(name); string(got) != text[1] {
				t.Errorf("%s: %s holds %q", mode, name, got)
			}
		}
		after, _ := os.Stat("good")
		if left, _ := os.ReadDir("."); len(left) != len(files) || after.Mode() != before.Mode() {
			t.Errorf("left %v, with mode %v", left, after.Mode())
		}
	}
}

func TestFmtMatchesIndentHoweverInputArrives(t *testing.T) {
	var got, want bytes.Buffer
	if err := std.Indent(&want, sampleDocument(), "", defaultIndent); err != nil {
		t.Fatal(err)
	}
	status := run([]string{"fmt"}, iotest.OneByteReader(bytes.NewReader(sampleDocument())), &got, io.Discard)
	if status != exitOK || got.String() != want.String()+"\n" {
		t.Errorf("status %d, and %d bytes for %d", status, got.Len(), want.Len()+1)
	}
}

func TestFmtStreams(t *testing.T) {
	piece := string(sampleDocument()) + ","
	readers := []io.Reader{strings.NewReader("[")}
	for range (16 << 20) / len(piece) {
		readers = append(readers, strings.NewReader(piece))
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	status := run([]string{"fmt"}, io.MultiReader(append(readers, strings.NewReader("0]"))...), io.Discard, io.Discard)
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; status != exitOK || used > 2<<20 {
		t.Errorf("status %d after allocating %d bytes", status, used)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("disk full") }

func TestWriteErrorsAreReported(t *testing.T) {
	for _, args := range []string{"fmt", "fmt -lines"} {
		var stderr strings.Builder
		if status := run(strings.Fields(args), strings.NewReader("1\n"), fullDisk{}, &stderr); status != exitBadInput || stderr.String() != "<stdin>: disk full\n" {
			t.Errorf("saker %s: got %q, %d", args, &stderr, status)
		}
	}
}

func TestBench(t *testing.T) {
	stdout, stderr, status := saker("", "bench", "-time", "1ms")
	for _, want := range []string{"decode struct", "encode struct", "decode any", "encode any", "validate", "are equal"} {
		if status != exitOK || !strings.Contains(stdout, want) {
			t.Fatalf("no %q in %s%s", want, stdout, stderr)
		}
	}
}

func TestBenchNoticesADifference(t *testing.T) {
	tasks, err := codecTasks([]byte("[1]"), "any", func() any { return new(any) })
	if err != nil {
		t.Fatal(err)
	}
	defer func(l library) { sakerLibrary = l }(sakerLibrary)
	sakerLibrary.marshal = func(any) ([]byte, error) { return []byte("[2]"), nil }
	sakerLibrary.unmarshal = func([]byte, any) error { return nil }
	for _, task := range tasks {
		if task.compare() == nil {
			t.Errorf("%s passed", task.name)
		}
	}
}

func TestProgress(t *testing.T) {
	var terminal strings.Builder
	p := &progress{terminal: &terminal}
	p.start("dir/big.json", strings.NewReader("12"), 4)
	p.due = time.Time{}
	if _, err := p.Read(make([]byte, 2)); err != nil {
		t.Fatal(err)
	}
	p.clear()
	if want := "\rbig.json: 0 MB (50%)\r" + strings.Repeat(" ", 20) + "\r"; terminal.String() != want {
		t.Errorf("got %q, want %q", &terminal, want)
	}
}
