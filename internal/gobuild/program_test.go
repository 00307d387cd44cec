package gobuild

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestBoundary(t *testing.T) {
	const usesDecoder = "; var _ = json.NewDecoder(nil)"
	for _, tt := range []struct{ name, provider, user, through string }{
		{"parameter", "func Read(*json.Decoder)", "var _ = other.Read" + usesDecoder, "lib.Read"},
		{"field", "type T struct{ Out *json.Encoder }", "var _ = other.T{Out: json.NewEncoder(nil)}", "lib.Out"},
		{"interface", "type I interface{ Load(*json.Decoder) }", "func (T) Load(*json.Decoder)", "lib.Load"},
		{"function type", "func Do(...option); type option func(*json.Decoder)", "var _ = other.Do(func(*json.Decoder) {})", "lib.Do"},
		{"embedded", "type T struct{ *json.Decoder }", "var _ = other.T{json.NewDecoder(nil)}", "lib.T"},
		{"the user has no coder", "func Read(*json.Decoder)", "var _ = other.Read; var _ json.Number", ""},
		{"another package's name", "func New(*json.Decoder); func Other()", "var _, _ = errors.New, other.Other" + usesDecoder, ""},
		{"only in a body", "func Read() { json.NewDecoder(nil) }", "var _ = other.Read" + usesDecoder, ""},
		{"private field", "type T struct{ d *json.Decoder }", "var d other.T" + usesDecoder, ""},
	} {
		t.Run(tt.name, func(t *testing.T) {
			dir := t.TempDir()
			for name, text := range map[string]string{
				"lib.go": `package lib; import "encoding/json"; ` + tt.provider,
				"app.go": `package app; import ("encoding/json"; "errors"; other "x/lib"); ` + tt.user,
			} {
				if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			imports := []string{"encoding/json"}
			packages := []*listedPackage{
				{ImportPath: "errors", Name: "errors", Standard: true},
				{ImportPath: "encoding/json", Name: "json", Standard: true},
				{ImportPath: "x/lib", Name: "lib", Dir: dir, GoFiles: []string{"lib.go"}, Imports: imports},
				{ImportPath: "x/app", Name: "app", Dir: dir, GoFiles: []string{"app.go"}, Imports: imports, Deps: []string{"x/lib"}},
			}
			for keep, refused := range map[string]bool{"x/lib": tt.through != "", "x/app": tt.through != "", "x/...": false} {
				err := newProgram(packages, map[string][]string{keep: {keep}}).checkBoundary()
				if (err != nil) != refused || refused && !strings.Contains(err.Error(), "through "+tt.through+".") {
					t.Errorf("-keep %s: got %v", keep, err)
				}
			}
		})
	}
}

func TestTestsOfSakersImports(t *testing.T) {
	p := newProgram([]*listedPackage{
		{ImportPath: "helper", DepOnly: true, Imports: []string{"encoding/json"}},
		{ImportPath: "x/sys [x/sys.test]", ForTest: "x/sys", Imports: []string{"helper"}},
		{ImportPath: "x/sys.test", Name: "main", Imports: []string{"x/sys [x/sys.test]"}},
	}, nil)
	if err := p.checkTestCycles([]string{"x/text"}); err != nil {
		t.Error(err)
	}
	if err := p.checkTestCycles([]string{"x/sys"}); err == nil || !strings.HasSuffix(err.Error(), "add -keep helper") {
		t.Errorf("got %v", err)
	}
}

func TestUnlistedImporterFails(t *testing.T) {
	run := toolRun{plan: new(plan), importPath: "x/new"}
	if _, err := run.replacementsFor(packageFiles("packagefile encoding/json=a\n")); err == nil {
		t.Error("a package is left on encoding/json without a word")
	}
}

func TestWhichPackagesAreSwitched(t *testing.T) {
	imports := []string{"encoding/json"}
	packages := []*listedPackage{
		{ImportPath: "encoding/json", Standard: true},
		{ImportPath: "expvar", Standard: true, Imports: imports},
		{ImportPath: "log/slog", Standard: true, Imports: imports},
		{ImportPath: "x/always", Imports: imports},
		{ImportPath: "x/always [x/always.test]", ForTest: "x/always", Imports: imports},
		{ImportPath: "x/tested"},
		{ImportPath: "x/tested [x/tested.test]", ForTest: "x/tested", Imports: imports},
	}
	p := newProgram(packages, nil)
	if want := map[string]bool{"log/slog": true, "x/always": true, "x/tested": true}; !maps.Equal(p.switched, want) {
		t.Errorf("switched: %v", p.switched)
	}
	if !maps.Equal(p.onlyInTests, map[string]bool{"x/tested": true}) {
		t.Errorf("only in tests: %v", p.onlyInTests)
	}
	p = newProgram(packages, map[string][]string{"log/slog": {"log/slog"}})
	if p.switched["log/slog"] {
		t.Error("-keep does not leave log/slog")
	}
}
