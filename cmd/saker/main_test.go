package main

import (
	"bytes"
	std "encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/saker-go/json"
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
		{"check", "{\n \"é\": [1, 2,]}", "<stdin>:2:13: /é: a trailing comma is not allowed in JSON (-jsonc accepts it)\n", "", 1},
		{"check", `{"a":["caf` + "\xe9" + `"]}`, "<stdin>:1:11: /a/0: the text is not UTF-8 (save it as UTF-8)\n", "", 1},
		{"check", "", "<stdin>:1:1: the input is empty: expected a JSON value\n", "", 1},
		{"check", "{}\n{}", "<stdin>:2:1: several documents where one was expected (-lines reads JSON Lines)\n", "", 1},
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
		{"check", "// c\n1", "<stdin>:1:1: a comment is not allowed in JSON (-jsonc accepts // and /* */)\n", "", 1},
		{"check -jsonc", "// c\n[1,]", "", "", 0},
		{"check -duplicates", `{"a":{"a":1},"b":[{"é":1,"\u00e9":2}],"a":3}`, "<stdin>:1:26: /b/0/é: duplicate key \"é\"\n<stdin>:1:39: /a: duplicate key \"a\"\n", "", 1},
		{"check -duplicates -lines", "{\"a\":1}\n{\"a\":1,\"a\":2,\"a\":3}", "<stdin>:2:8: /a: duplicate key \"a\"\n<stdin>:2:14: /a: duplicate key \"a\"\n", "", 1},
		{"fmt -compact", "{\n}[1]\n\uFEFF2 true\n", "{}\n[1]\n2\ntrue\n", "", 0},
		{"fmt", "007", "", "<stdin>:1:2: a number has a leading zero, or a comma is missing before this\n", 1},
		{"fmt", " ", "", "<stdin>:1:2: the input is empty: expected a JSON value\n", 1},
		{"fmt -jsonc", "[1,// é\r\n2,]", "[\n  1, // é\n  2,\n]\n", "", 0},
		{"fmt -jsonc -lines", "1 // c", "", "<stdin>: the comments of JSON Lines cannot be kept\n", 1},
		{"get /a", `{"a":1} [2] {} {"a":3}`, "1\n3\n", "<stdin>:1:9: path \"/a\" not found: this array has no \"a\"\n<stdin>:1:13: path \"/a\" not found: this object has no \"a\"\n", 1},
		{"get /a", `{"b":[x]} {"a":1}`, "", "<stdin>:1:7: /b: invalid character 'x' looking for beginning of value\n", 1},
		{"get -r /a", `{"a":"x\n\"\u00e9"}{"a":["y"]}`, "x\n\"é\n[\n  \"y\"\n]\n", "", 0},
		{"get -jsonc /a", "{// \"a\":0\n\"a\":[1,]}", "[\n  1\n]\n", "", 0},
		{"get -r $..a", `{"b":{"a":"x"},"a":[1]} 2`, "[\n  1\n]\nx\n", "", 0},
		{"get -lines $[?@>1]", "[1,2,3]\n[\n[0]", "2\n3\n", "<stdin>:2:2: unexpected end of the line: the value is truncated, or spread over several lines (leave out -lines for one document)\n", 1},
		{"get $.a", `{"a":1,}`, "", "<stdin>:1:8: a trailing comma is not allowed in JSON (-jsonc accepts it)\n", 1},
		{"set /b/c -1.0", "{\n\t\"a\": 1\n}\n", "{\n\t\"a\": 1,\n\t\"b\": {\n\t\t\"c\": -1.0\n\t}\n}\n", "", 0},
		{"set -string /- 1&2", `[0, 1]`, `[0, 1, "1&2"]`, "", 0},
		{"set /a/-/0/80 1", `{}`, `{"a":[[{"80":1}]]}`, "", 0},
		{"set /0/- 1", `{"0":{}}`, `{"0":{"-":1}}`, "", 0},
		{"set -jsonc /a 1", "// c", "// c\n{\n  \"a\": 1\n}\n", "", 0},
		{"check -jsonc", "// c", "", "", 0},
		{"check -jsonc", "[/* c", "<stdin>:1:2: the comment is not closed\n", "", 1},
		{"check -jsonc -duplicates", `{"a":1,/*é*/"a":2}`, "<stdin>:1:13: /a: duplicate key \"a\"\n", "", 1},
		{"set /a/b/c 1", `{"a":2}`, "", "<stdin>: /a: wrong type: have number, want object\n", 1},
		{"set /a/2 1", `{"a":[]}`, "", "<stdin>: /a/2: not found\n", 1},
		{"set /a 1", `{} {}`, "", "<stdin>:1:4: several documents where one was expected (-lines reads JSON Lines)\n", 1},
		{"set -lines /a 1", "{}\n\n{\"a\": 0}\n2\n", "{\"a\":1}\n\n{\"a\": 1}\n", "<stdin>:4:1: wrong type: have number, want object\n", 1},
		{`patch {"a":null,"b":[1]}`, `{"a": 1}`, `{"b": [1]}`, "", 0},
		{`patch [{"op":"add","path":"/0","value":0}]`, `[1, 2]`, `[0, 1, 2]`, "", 0},
		{`patch [{"op":"test","path":"/0","value":0}]`, `[1]`, "", "<stdin>: operation 0 (test \"/0\"): test failed: have 1, want 0\n", 1},
		{`patch [{"op":"add","path":"/0"}]`, `[1]`, "", "<patch>: operation 0: invalid patch: \"value\" is missing\n", 1},
		{`patch {"op":"remove","path":"/a"}`, `{}`, "", "<patch>: an operation of a JSON Patch must be inside an array (-merge takes this as a merge patch)\n", 1},
		{`patch -merge {"a":1}`, `[1]`, `{"a":1}`, "", 0},
		{`patch {"a":1}`, `null`, `{"a":1}`, "", 0},
		{"set -lines /a 1", "\uFEFF{}\r\n\uFEFF{}", "{\"a\":1}\r\n{\"a\":1}\n", "", 0},
		{"patch -merge [1]", `{}`, `[1]`, "", 0},
		{"bench -", "[1,]", "", "<stdin>:1:4: a trailing comma is not allowed in JSON (-jsonc accepts it)\n", 1},
	} {
		stdout, stderr, status := saker(tt.stdin, strings.Fields(tt.args)...)
		if stdout != tt.stdout || stderr != tt.stderr || status != tt.status {
			t.Errorf("saker %s < %q:\n got %q, %q, %d\nwant %q, %q, %d", tt.args, tt.stdin, stdout, stderr, status, tt.stdout, tt.stderr, tt.status)
		}
	}
}

func TestBadUsage(t *testing.T) {
	for _, args := range []string{
		"", "nope", "check -x", "fmt -w", "fmt -w -", "get", "get a", "get /~2", "get $[", "set /a", "set a 1", "set /a text", "set -w /a 1", "patch", "patch -", "version 1",
		"bench -time 0s",
	} {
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
		for _, args := range []string{"bench", "check", "check -lines", "fmt", "fmt -w", "get /a", "get $", "set /a 1", "patch {}", "patch"} {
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
	before := allocatedSoFar()
	status := run([]string{"fmt"}, io.MultiReader(append(readers, strings.NewReader("0]"))...), io.Discard, io.Discard)
	if used := allocatedSoFar() - before; status != exitOK || used > 2<<20 {
		t.Errorf("status %d after allocating %d bytes", status, used)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("disk full") }

func TestWriteErrorsAreReported(t *testing.T) {
	for _, args := range []string{"fmt", "fmt -lines", "fmt -jsonc", "get $", "set -lines /a 1", "patch {}"} {
		var stderr strings.Builder
		if status := run(strings.Fields(args), strings.NewReader("{}\n"), fullDisk{}, &stderr); status != exitBadInput || stderr.String() != "<stdin>: disk full\n" {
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

func TestBenchTakesJSONLines(t *testing.T) {
	if stdout, stderr, _ := saker("{\"a\":1}\r\n[2]\r\n", "bench", "-time", "1ms", "-"); !strings.Contains(stdout, "2 values, 10 bytes") {
		t.Errorf("got %s%s", stdout, stderr)
	}
}

func TestVersion(t *testing.T) {
	if stdout, _, status := saker("", "version"); status != exitOK || !strings.Contains(stdout, json.Backend()) {
		t.Errorf("got %q, %d", stdout, status)
	}
}

func TestBenchNoticesADifference(t *testing.T) {
	tasks, err := codecTasks([][]byte{[]byte("[1]")}, "any", func() any { return new(any) })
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
