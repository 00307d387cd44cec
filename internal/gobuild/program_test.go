package gobuild

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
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
	run := toolRun{&plan{Imports: replacements}, "x/new"}
	if _, err := run.forCompiler("packagefile encoding/json=a\n"); err == nil {
		t.Error("a package is left on encoding/json without a word")
	}
}

func TestIdleCacheEntriesAreRemoved(t *testing.T) {
	cache := t.TempDir()
	save := func(failure string) string {
		path, err := (&plan{Failure: failure}).save(cache)
		if err != nil {
			t.Fatal(err)
		}
		return path
	}
	idle, reused, old := save("idle"), save("reused"), time.Now().Add(-2*maxIdle)
	for _, path := range []string{idle, reused} {
		if err := os.Chtimes(filepath.Dir(path), old, old); err != nil {
			t.Fatal(err)
		}
	}
	save("reused")
	save("new")
	if _, err := loadPlan(idle); err == nil {
		t.Error("an idle entry is still there")
	}
	if p, err := loadPlan(reused); err != nil || p.Failure != "reused" {
		t.Errorf("got %v, %v", p, err)
	}
}
