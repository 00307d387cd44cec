package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A build is one way to compile saker and its peers.
type build struct {
	name     string
	env      []string
	tags     string
	generate bool
	switched bool     // saker runs in a second program, which saker go builds
	matrix   bool     // the cases are those of the matrix
	contests []string // nil for all that Go 1.26 can run
	skip     []string // entries that sit out
}

// To save time, the slower libraries sit out most builds.
var trailing = []string{"jsoniter", "ugorji", "gjson", "fastjson"}

var builds = []build{
	{name: "default", tags: "realtypes"},
	{name: "switched", tags: "realtypes", switched: true, contests: []string{"real-decode", "real-encode"}},
	{name: "matrix", matrix: true},
	{
		name: "go1.27", env: []string{"GOTOOLCHAIN=go1.27.3"}, tags: "realtypes", skip: trailing,
		contests: []string{"real-decode", "real-encode", "decode", "encode", "decode-any", "encode-any", "valid", "tokens", "v2-decode", "v2-encode"},
	},
	{name: "generated", tags: "nojit", generate: true, contests: []string{"decode", "encode"}, skip: trailing},
	{name: "nojit", tags: "nojit,realtypes", contests: []string{"real-decode", "real-encode", "decode", "encode"}, skip: trailing},
	{name: "purego", tags: "purego", contests: []string{"decode", "encode", "valid"}, skip: trailing},
}

func buildNames() string {
	var names []string
	for _, b := range builds {
		names = append(names, b.name)
	}
	return strings.Join(names, ",")
}

// The suffix is needed on Windows and harmless elsewhere.
const (
	runnerName         = "runner.exe"
	switchedRunnerName = "switched.exe"
)

// compile copies this module to dir and builds the runner there.
func (b build) compile(dir string) error {
	library, err := filepath.Abs(project)
	if err != nil {
		return err
	}
	if _, err := os.Stat("runner"); err != nil {
		return fmt.Errorf("run this command in the bench folder: %w", err)
	}
	if err := os.CopyFS(dir, os.DirFS(".")); err != nil {
		return err
	}
	if err := goIn(dir, nil, "mod", "edit", "-replace", "github.com/saker-go/json="+library); err != nil {
		return err
	}
	if b.generate {
		if err := generate(dir); err != nil {
			return err
		}
	}
	// Without -trimpath, each scratch folder would miss the build cache.
	flags := []string{"build", "-trimpath", "-tags", b.tags, "-o"}
	if err := goIn(dir, b.env, slices.Concat(flags, []string{runnerName, b.program()})...); err != nil || !b.switched {
		return err
	}
	return goIn(dir, b.env, slices.Concat([]string{"tool", "saker", "go"}, flags, []string{switchedRunnerName, b.program()})...)
}

// has reports whether the build runs the contest.
func (b build) has(contest string) bool {
	if b.contests == nil {
		return !strings.HasPrefix(contest, "v2-") // these need Go 1.27
	}
	return slices.Contains(b.contests, contest)
}

func (b build) program() string {
	if b.matrix {
		return "./matrix"
	}
	return "./runner"
}

// goIn runs the go command in dir, and shows its output only if it fails.
func goIn(dir string, env []string, args ...string) error {
	cmd := exec.Command("go", args...)
	cmd.Dir = dir
	cmd.Env = append(append(cmd.Environ(), "GOWORK=off"), env...)
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("go %s: %w\n%s", strings.Join(args, " "), err, out)
	}
	return nil
}
