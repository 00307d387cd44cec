package main

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/saker-go/json/internal/lex"
)

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = io.WriteString(w, text) // a Buffer does not fail
	_ = w.Close()
	return packed.String()
}

var readingVerbs = []string{"check", "check -duplicates", "fmt", "get /a", "get $.*", "get $..a", "get -where @.a /a", "set /a 2", "patch {}"}

// Two streams in one file are what cat and log rotation leave.
func TestGzipReadsLikeThePlainFile(t *testing.T) {
	for name, text := range map[string]string{
		"a.json":   `{"a": [1]}`,
		"a.jsonl":  "{\"a\": [1]}\nbad\n{\"a\": 2}\n",
		"a.JSONC":  "// c\n{\"a\": 1,}\n",
		"16.jsonl": savedForms["UTF-16 LE"]("{\"a\": \"é\"}\n"),
	} {
		writeFiles(t, map[string]string{name: text, name + ".Gz": gzipped(text[:3]) + gzipped(text[3:])})
		for _, args := range readingVerbs {
			wantOut, wantErr, wantStatus := saker("", append(strings.Fields(args), name)...)
			stdout, stderr, status := saker("", append(strings.Fields(args), name+".Gz")...)
			if got := strings.ReplaceAll(stdout+stderr, ".Gz", ""); got != wantOut+wantErr || status != wantStatus {
				t.Errorf("saker %s %s: got %q, want %q", args, name, got, wantOut+wantErr)
			}
		}
	}
}

func TestDamagedGzipIsOneError(t *testing.T) {
	good := gzipped(`{"a": [12345, 678]}` + "\n")
	const header, trailer = 10, 8
	damaged := map[string]string{
		good[:len(good)-trailer] + "xxxx" + good[len(good)-4:]: "checksum is wrong",
		good[:header] + "\xff" + good[header+1:]:               "damaged",
		good + "more than a header":                            "followed by something else",
		`{"a": "plain"}`:                                       "not compressed",
	}
	for length := 0; length < len(good); length += 4 {
		damaged[good[:length]] = "cut short"
	}
	for text, cause := range damaged {
		files := map[string]string{"a.json.gz": text, "a.jsonl.gz": text, "a.jsonc.gz": text}
		writeFiles(t, files)
		for name := range files {
			for _, args := range readingVerbs {
				stdout, stderr, status := saker("", append(strings.Fields(args), name)...)
				if out := stdout + stderr; status != exitBadInput || strings.Count(out, name) != 1 || !strings.Contains(out, cause) {
					t.Fatalf("saker %s %s on %q: got %q, want %q", args, name, text, out, cause)
				}
			}
		}
	}
}

func TestGzipOnStandardInputIsOneError(t *testing.T) {
	for _, args := range readingVerbs {
		for _, syntax := range []string{"", " -lines", " -jsonc"} {
			stdout, stderr, status := saker(gzipped(logText), strings.Fields(args+syntax)...)
			if out := stdout + stderr; status != exitBadInput || strings.Count(out, "\n") != 1 || !strings.Contains(out, "compressed with gzip") {
				t.Errorf("saker %s%s: got %q", args, syntax, out)
			}
		}
	}
}

func TestGzipIsNotRewritten(t *testing.T) {
	text := gzipped("{ }")
	for _, args := range []string{"fmt", "set /a 1", `patch {"a":1}`} {
		if got, stderr, status := rewritten(t, "a.json.gz", text, strings.Fields(args)...); got != text || status != exitBadInput || !strings.Contains(stderr, "gzip") {
			t.Errorf("saker %s: got %q, %s", args, got, stderr)
		}
	}
}

func TestGzipHasTheLimitOfAPipe(t *testing.T) {
	writeFiles(t, map[string]string{"a.gz": gzipped("1")})
	if err := os.Truncate("a.gz", lex.DefaultLimit); err != nil {
		t.Skip(err)
	}
	limit := 0
	fileRunner{errors: io.Discard}.each([]string{"a.gz"}, func(in *input) error {
		limit = in.longest
		return nil
	})
	if limit != lex.DefaultLimit {
		t.Errorf("got %d", limit)
	}
}
