package gobuild

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/saker-go/json"
)

// addCommand puts saker into go.mod. As a tool it survives go mod tidy, though no file imports it.
const addCommand = "go get -tool " + modulePath + "/cmd/saker\n" +
	"Or, if go.mod replaces saker with a folder:\n\tgo mod edit -tool " + modulePath + "/cmd/saker && go mod tidy"

// Prepare returns the command line that does c's work. An error is a refusal, and
// none of the program has been built. It may change this process's environment,
// which that command must inherit.
func (c *Command) Prepare() ([]string, error) {
	if err := c.setUp(); err != nil {
		return nil, err
	}
	if err := c.chooseCache(); err != nil {
		return nil, err
	}
	if c.Verb == "exec" {
		return c.patterns, c.enterNewShim()
	}
	flags, err := c.switchingFlags()
	if failure, ok := err.(*goError); ok {
		// The fault is in the flags or in go.mod, so the build will stop at it too, with
		// the usual words and status. Should it get as far as a tool, that fails.
		flags, err = c.flagsFor(&plan{Failure: failure.stderr})
	}
	if err != nil {
		return nil, err
	}
	if c.shim != nil {
		return c.shim.commandLine(c, flags)
	}
	return c.commandLine(flags...), nil
}

// switchingFlags compiles saker, and returns the flags that make the go command use it.
func (c *Command) switchingFlags() ([]string, error) {
	if outside := c.versionedPattern(); outside != "" {
		if !c.viaShim {
			return nil, fmt.Errorf("%s is built without your go.mod, and so without saker: add it with go get -tool, and leave out the version", outside)
		}
		// A Makefile installs its tools this way. They are not the user's program.
		fmt.Fprintf(c.Stderr, "saker go: %s is not switched, since it is built without your go.mod\n", outside)
		return nil, nil
	}
	if err := errors.Join(c.checkFlags(), c.checkModuleMode()); err != nil {
		return nil, err
	}
	modules, err := goList[listedModule](c, "-m", "-e", "-json", modulePath)
	if err != nil {
		return nil, err
	}
	if len(modules) != 1 || modules[0].Error != nil {
		return nil, fmt.Errorf("%s is not in go.mod. To add it:\n\t%s", modulePath, addCommand)
	}
	p, err := c.loadProgram()
	if err != nil {
		return nil, err
	}
	// Even a program that seems to have no JSON is built with stamps and a plan. So if
	// the go command finds an importer that saker has missed, the build fails.
	stamped := slices.Sorted(maps.Keys(replacements))
	summarizes := c.Verify && c.Verb == "test"
	if summarizes {
		p.imports["encoding/json"] = replacements["encoding/json"] // which brings package verify
		stamped = append(stamped, testHarness)
	}
	built, err := c.buildSakerInAnyCache(p)
	if err != nil {
		return nil, err
	}
	plan := &plan{
		Switched:      p.switched,
		OnlyInTests:   p.onlyInTests,
		Imports:       p.imports,
		Stamp:         built.stamp(p),
		Verify:        c.Verify,
		PrintsSummary: map[string]bool{},
		Archives:      built.archives,
		Modules:       built.modules,
		Gcflags:       c.value("gcflags"),
	}
	plan.Toolexec, err = splitQuoted(c.value("toolexec"))
	if err != nil {
		return nil, err
	}
	for _, root := range p.roots {
		if summarizes && !slices.Contains(built.named, root.ImportPath) { // whose tests cannot link saker
			plan.PrintsSummary[root.ImportPath+".test"] = true
		}
	}
	flags, err := c.flagsFor(plan)
	for _, path := range stamped {
		flags = append(flags, fmt.Sprintf("-gcflags=%s=%s %s%s", path, c.gcflagsOf(p, path), stampFlag, plan.Stamp))
	}
	return flags, err
}

// versionedPattern returns an argument such as example.com/tool@v1.2.3, or "".
func (c *Command) versionedPattern() string {
	for _, pattern := range c.patterns {
		if (c.Verb == "install" || c.Verb == "run") && strings.Contains(pattern, "@") &&
			!isFolder(pattern) && !strings.HasSuffix(pattern, ".go") {
			return pattern
		}
	}
	return ""
}

// A goEnv holds the settings that saker needs of go env.
type goEnv struct {
	GOCACHE, GOFLAGS, GOMOD, GOWORK, GOROOT, GOVERSION string
	GOOS, GOARCH, GOHOSTOS, GOHOSTARCH                 string
}

// setUp finds the go command, and reads its settings and the flags that only it knows.
func (c *Command) setUp() (err error) {
	if c.goPath == "" {
		c.shim = leaveShim()
		c.goPath, err = findGo("go")
		if err != nil {
			return err
		}
	}
	if err := c.readGoEnv(); err != nil {
		return err
	}
	if err := c.learnFlags(); err != nil {
		return err
	}
	return c.addGOFLAGS(c.goEnv.GOFLAGS)
}

func (c *Command) readGoEnv() error {
	args := []string{"-json"}
	for field := range reflect.TypeFor[goEnv]().Fields() {
		args = append(args, field.Name)
	}
	text, err := c.output("", "env", args...)
	if err != nil {
		return errors.New(err.Error()) // no goError, since a plan needs GOCACHE
	}
	if err := json.Unmarshal(text, &c.goEnv); err != nil {
		return fmt.Errorf("reading the output of go env: %w", err)
	}
	return nil
}

func (c *Command) checkModuleMode() error {
	if env := c.goEnv; env.GOMOD == "" || env.GOMOD == os.DevNull && !filepath.IsAbs(env.GOWORK) {
		return fmt.Errorf("saker's version comes from go.mod, and no module is in use here. In a module, run:\n\t%s", addCommand)
	}
	return nil
}

func (c *Command) checkFlags() error {
	switch {
	case c.value("compiler") == "gccgo":
		return errors.New("-compiler=gccgo cannot be switched: saker needs the gc compiler")
	case c.isOn("linkshared"):
		return errors.New("-linkshared cannot be switched: the shared library was built without saker")
	case c.value("buildmode") == "shared":
		return errors.New("-buildmode=shared cannot be switched: the library would lack saker's packages")
	}
	return nil
}

// gcflagsOf returns what the user's -gcflags give to a standard package. The last
// value that matches is the only one that counts, so the stamp must join it.
func (c *Command) gcflagsOf(p *program, path string) (flags string) {
	named := slices.ContainsFunc(p.roots, func(root *listedPackage) bool { return root.ImportPath == path })
	for _, value := range c.values("gcflags") {
		pattern, text := cutPattern(value)
		if pattern == "" && named || pattern == "all" || pattern == "std" || compilePattern(pattern)(path) {
			flags = text
		}
	}
	return flags
}

// flagsFor saves a plan, and returns the flag that has the go command follow it.
func (c *Command) flagsFor(p *plan) ([]string, error) {
	path, err := p.save(c.cacheDir)
	if err != nil {
		return nil, err
	}
	dir, err := c.copySelf([]string{toolexecName}, nil)
	if err != nil {
		return nil, err
	}
	toolexec, err := joinQuoted(executable(dir, toolexecName), toolArgument, path)
	return []string{"-toolexec=" + toolexec}, err
}
