package gen

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"os"
	"strconv"
	"strings"
	"testing"
)

// TestFixtureIsCurrent also shows that every toolchain generates the same file.
func TestFixtureIsCurrent(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go command")
	}
	files, err := Generate(&Options{All: true, Output: DefaultOutput}, "./fixture")
	if err != nil {
		t.Fatal(err)
	}
	if !files[0].Current {
		t.Errorf("%s is out of date: run go generate", files[0].Path)
	}
}

func TestFormat1IsFrozen(t *testing.T) {
	for name, want := range map[string]string{
		"frozen.go": "b5b85629f7e70083fd3b5784ab587513c49ddc9e3a0b2d4e533060932d5ea036",
		"plain.go":  "88c67f86c88fd2da2cbf6ea8dcd303fa2455a69f761330de0a1dd8cac83efd6c",
	} {
		text, err := os.ReadFile("fixture/format1/" + name)
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprintf("%x", sha256.Sum256([]byte(strings.ReplaceAll(string(text), "\r", "")))); got != want {
			t.Errorf("%s has changed. Users have files like the old one: restore it, and make the library fit.", name)
		}
	}
}

func TestConditionOfName(t *testing.T) {
	for name, want := range map[string]string{
		"user.go":             "<nil>",
		"linux.go":            "<nil>",
		"user_list.go":        "<nil>",
		"user_linux_list.go":  "<nil>",
		"user_windows.go":     "windows",
		"user_list_arm64.go":  "arm64",
		"user_linux_arm64.go": "linux && arm64",
		"user_darwin.pb.go":   "darwin",
	} {
		if got := fmt.Sprint(conditionOfName(name)); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func FuzzLiteral(f *testing.F) {
	for _, text := range []string{`"a":`, "`", "\r\n", "\xff", "\ufeff", "\u202e"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		source := literal(text)
		if back, err := strconv.Unquote(source); back != text || err != nil || strings.Contains(source, "\n") {
			t.Errorf("%q becomes %s", text, source)
		}
	})
}

func FuzzDirectives(f *testing.F) {
	for _, text := range []string{"saker:gen", " easyjson:skip", "see ffjson:  noencoder", "saker:generic"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		set := parseDirectives(&ast.CommentGroup{List: []*ast.Comment{{Text: "//" + text}}})
		if set != 0 && !strings.Contains(text, "saker:") && !strings.Contains(text, "json:") {
			t.Errorf("%q gives the directives %b", text, set)
		}
	})
}

func FuzzRecordedFlags(f *testing.F) {
	for _, text := range []string{"linux && !cgo", `-all -type="Pair[K, V]"`, `a"b\`, "a\n// Flags: -all", "true"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_ = new(Options).parseCommandLine(text) // must not panic
		written := Options{All: true, Build: text}
		line, _ := recordedFlags([]byte("// Flags: " + written.commandLine() + "\n"))
		var read Options
		if err := read.parseCommandLine(line); err != nil || !read.All || read.Build != text {
			t.Errorf("%q is recorded as %s, and read as %+v, %v", text, line, read, err)
		}
	})
}
