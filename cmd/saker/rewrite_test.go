package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// savedForms are the ways in which editors and Windows save a text.
var savedForms = map[string]func(string) string{
	"plain":     func(text string) string { return text },
	"mark":      func(text string) string { return byteOrderMark + text },
	"CRLF":      crlf,
	"UTF-16 LE": func(text string) string { return utf16(unicode.LittleEndian, crlf(text)) },
	"UTF-16 BE": func(text string) string { return utf16(unicode.BigEndian, text) },
}

func crlf(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }

func utf16(order unicode.Endianness, text string) string {
	encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

// rewritten runs a command with -w on a file, and returns what that then holds.
func rewritten(t *testing.T, name, text string, args ...string) (after, stderr string, status int) {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	_, stderr, status = saker("", append(args, "-w", path)...)
	got, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(got), stderr, status
}

func TestRewritingKeepsHowAFileWasSaved(t *testing.T) {
	for _, tt := range []struct{ args, name, before, after string }{
		{"fmt", "a.json", "{\n\"é\":\"😀\"}\n", "{\n  \"é\": \"😀\"\n}\n"},
		{"fmt -lines", "a.log", "[ 1 ]\n[ 2 ]\n", "[1]\n[2]\n"},
		{"fmt", "a.jsonl", "[ 1 ]\n", "[1]\n"},
		{"fmt", "a.json", "[\n1] {}\n", "[\n  1\n]\n{}\n"},
		{"fmt", "a.JSONC", "/* a\nb */\n[1, // é\n]", "/* a\nb */\n[\n  1, // é\n]\n"},
		{"set -jsonc /b [1]", "a.json", "{\n\t\"a\": 1 // é\n}", "{\n\t\"a\": 1, // é\n\t\"b\": [\n\t\t1\n\t]\n}"},
		{`patch {"a":2}`, "a.ndjson", "{}\n{\"a\": 1}\n", "{\"a\":2}\n{\"a\": 2}\n"},
	} {
		for form, save := range savedForms {
			if got, stderr, _ := rewritten(t, tt.name, save(tt.before), strings.Fields(tt.args)...); got != save(tt.after) || stderr != "" {
				t.Errorf("saker %s on %s: got %q, %s", tt.args, form, got, stderr)
			}
		}
	}
}

func TestEditsKeepWhatLiesBetweenRecords(t *testing.T) {
	for _, text := range []string{
		"{\"n\":1}\n{\"n\":1}",
		"{\"n\":1}\n{\"n\":1}\r\n{\"n\":1}\n{\"n\":1}\r",
		"\r\n \t\n {\"n\":1} \n\r\n\n{\"n\":1}\n\n  ",
		"\uFEFF{\"n\":1}\n\uFEFF\n\uFEFF{\"n\":1}\n",
		"\uFEFF\n\n",
	} {
		for _, args := range []string{"set /n 2", `patch {"n":2}`} {
			if got, stderr, _ := rewritten(t, "a.jsonl", text, strings.Fields(args)...); got != strings.ReplaceAll(text, "1", "2") {
				t.Errorf("saker %s on %q: got %q, %s", args, text, got, stderr)
			}
		}
	}
}

func TestRewritingKeepsLoneCarriageReturns(t *testing.T) {
	loneCR := strings.NewReplacer("\n", "\r").Replace
	for _, tt := range []struct{ args, name, before, after string }{
		{"fmt", "a.json", "{\n\"a\":1\n}\n", "{\n  \"a\": 1\n}\n"},
		{"fmt", "a.jsonc", "[1,\n\n// two\n2 /* a\nb */\n]", "[\n  1,\n\n  // two\n  2 /* a\nb */\n]\n"},
		{"set /b [1]", "a.jsonc", "{\n\t\"a\": 1 // one\n\t// end\n}\n", "{\n\t\"a\": 1, // one\n\t\"b\": [\n\t\t1\n\t]\n\t// end\n}\n"},
		{"set /a 1", "a.jsonc", "// none\n", "// none\n{\n  \"a\": 1\n}\n"},
	} {
		if got, stderr, _ := rewritten(t, tt.name, loneCR(tt.before), strings.Fields(tt.args)...); got != loneCR(tt.after) {
			t.Errorf("saker %s on %q: got %q, %s", tt.args, tt.before, got, stderr)
		}
	}
}

func TestRewritingLeavesAFileThatItWouldHarm(t *testing.T) {
	for _, tt := range []struct{ args, text, cause string }{
		{"fmt", "\xff\xfe\"\x00\x00\xd8\"\x00", "UTF-16"},
		{"fmt", "{\"a\":1}\n{\"a\":2}\n", "-lines"},
		{"fmt", "{\"a\":1}\r{\"a\":2}\r", "-lines"},
		{"fmt -lines", "{\"a\":1}\r{\"a\":2}\r", "carriage return"},
		{"set -lines /a 1", "{}\r{}\r", "carriage return"},
		{"patch {}", "[1]", "whole array (-merge"},
		{`patch {"a":1}`, `"text"`, "whole string (-merge"},
		{"patch -lines {}", "{}\n[1]\n", ":2:1: an object as the patch"},
		{"set /a 1", "{} // c", "-jsonc"},
		{"set -lines /a 1", "{}\n[]\n", "wrong type"},
		{`patch [{"op":"remove","path":"/0"},{"op":"remove","path":"/0"}]`, "[1]", "operation 1"},
	} {
		got, stderr, status := rewritten(t, "a.json", tt.text, strings.Fields(tt.args)...)
		if got != tt.text || status != exitBadInput || !strings.Contains(stderr, tt.cause) {
			t.Errorf("saker %s: got %q, %s", tt.args, got, stderr)
		}
	}
}
