package gobuild

import (
	"maps"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/saker-go/json"
)

// A plan is what Prepare tells RunTool about one build.
type plan struct {
	Failure string // if not "", every tool fails with this message

	Switched    map[string]bool   // as program.switched
	OnlyInTests map[string]bool   // as program.onlyInTests
	Imports     map[string]string // as program.imports
	Stamp       string

	Verify        bool
	PrintsSummary map[string]bool // the test binaries, such as "x.test", that end with the summary of -verify

	// Archives has the files of the replacements and of all that they import, by import
	// path. There is a set for each main package that has a default.pgo of its own,
	// under its import path, and one under "" for all other packages.
	Archives map[string]map[string]string
	Modules  []*debug.Module // that hold those packages

	Toolexec []string // the user's -toolexec
	Gcflags  string   // the user's last -gcflags
}

// save writes p to the cache, and returns its path.
func (p *plan) save(cacheDir string) (string, error) {
	text, err := json.Marshal(p)
	if err != nil {
		return "", err
	}
	dir, err := cacheEntry(cacheDir, text, func(dir string) error {
		return os.WriteFile(filepath.Join(dir, "plan.json"), text, 0o666)
	})
	return filepath.Join(dir, "plan.json"), err
}

func loadPlan(path string) (*plan, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	p := new(plan)
	return p, json.Unmarshal(text, p)
}

// rowsFor returns the rows of Imports that apply to a switched package, whose imports are the keys of imported.
func (p *plan) rowsFor(path string, imported map[string]string) map[string]string {
	rows := maps.Clone(p.Imports)
	maps.DeleteFunc(rows, func(original, _ string) bool {
		return imported[original] == "" || original == kubernetesFork && path != kubernetesJSON
	})
	return rows
}

// archivesFor returns the set of archives for a value of TOOLEXEC_IMPORTPATH. For the
// main package m, that is "m", "m.test", "dep [m]" or "dep [m.test]".
func (p *plan) archivesFor(importPath string) map[string]string {
	if _, main, ok := strings.Cut(importPath, " ["); ok {
		importPath = strings.TrimSuffix(main, "]")
	}
	if archives, ok := p.Archives[strings.TrimSuffix(importPath, ".test")]; ok {
		return archives
	}
	return p.Archives[""]
}
