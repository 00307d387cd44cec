package gobuild

import (
	"strings"
	"testing"
)

func TestReport(t *testing.T) {
	imports := []string{"encoding/json"}
	packages := []*listedPackage{
		{ImportPath: "encoding/json", Standard: true, Imports: []string{"encoding/json/v2"}},
		{ImportPath: "expvar", Standard: true, Imports: imports},
		{ImportPath: modulePath, Module: &listedModule{Path: modulePath}, Imports: imports},
		{ImportPath: "github.com/mailru/easyjson/jlexer"},
		{ImportPath: "github.com/json-iterator/go", Imports: imports},
		{ImportPath: kubernetesJSON, Imports: imports},
		{ImportPath: "x/legacy", Imports: imports},
		{ImportPath: "x/quiet", Imports: []string{"github.com/mailru/easyjson/jlexer", "github.com/json-iterator/go"}},
		{ImportPath: "x/app_test [x/app.test]", ForTest: "x/app", Imports: imports},
	}
	want := map[string]string{
		"expvar":                      "not switched: of the standard library",
		modulePath:                    "not switched: it is part of saker",
		"github.com/mailru/easyjson":  "not switched: it is another JSON library, which x/quiet imports; remove",
		"github.com/json-iterator/go": "not switched: it is another JSON library, which x/quiet imports; have",
		kubernetesJSON:                "not switched: saker has not been tested against this version",
		"x/legacy":                    "not switched: -keep",
		"x/app":                       "switched",
	}
	got := newProgram(packages, map[string][]string{"x/legacy": {"x/legacy"}}).report()
	if len(got) != len(want) {
		t.Errorf("got %q", got)
	}
	for path, start := range want {
		if !strings.HasPrefix(got[path], start) {
			t.Errorf("%s: got %q, want %q", path, got[path], start)
		}
	}
}

func TestHashOfSources(t *testing.T) {
	dir := t.TempDir()
	source, windows, patched := writeFile(t, dir, "a.go", "a\nb\n"), writeFile(t, dir, "b.go", "a\r\nb\r\n"), writeFile(t, dir, "c.go", "a\nc\n")
	writeFile(t, dir, "overlay.json", `{"Replace": {"a.go": "c.go"}}`)
	hash := func(c *Command, file string) string {
		sum, err := hashSources(c.overlaid([]string{file}))
		if err != nil {
			t.Fatal(err)
		}
		return sum
	}
	plain, overlaid := new(Command), &Command{flags: []goFlag{{"C", dir}, {"overlay", "overlay.json"}}}
	if hash(plain, source) != hash(plain, windows) || hash(plain, source) == hash(plain, patched) {
		t.Error("the hash must depend on the text, and not on its line breaks")
	}
	if hash(overlaid, source) != hash(plain, patched) {
		t.Error("-overlay is ignored")
	}
}
