package gobuild

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/saker-go/json"
)

// addCommand puts saker into go.mod. As a tool it survives go mod tidy, though no file imports it.
const addCommand = "go get -tool " + modulePath + "/cmd/saker\n" +
	"Or, if go.mod replaces saker with a folder:\n\tgo mod edit -tool " + modulePath + "/cmd/saker && go mod tidy"

// Prepare returns the command line that does c's work. An error is a refusal, and
// none of the program has been built. For exec, it also changes this process's PATH.
func (c *Command) Prepare() ([]string, error) {
	if c.Verb == "exec" {
		return c.patterns, c.putShimInPath()
	}
	if outside := c.versionedPattern(); outside != "" {
		if !c.viaShim {
			return nil, fmt.Errorf("%s is built without your go.mod, and so without saker: add it with go get -tool, and leave out the version", outside)
		}
		// A Makefile installs its tools this way. They are not the user's program.
		fmt.Fprintf(c.Stderr, "saker go: %s is not switched, since it is built without your go.mod\n", outside)
		return c.commandLine(), nil
	}
	args, err := c.prepare()
	if failure, ok := err.(*goError); ok {
		// The fault is in the flags or in go.mod, so the build will stop at it too, with
		// the usual words and status. Should it get as far as a tool, that fails.
		return c.commandLineFor(&plan{Failure: failure.stderr})
	}
	return args, err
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

func (c *Command) prepare() ([]string, error) {
	if err := c.setUp(); err != nil {
		return nil, err
	}
	if err := c.checkFlags(); err != nil {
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
	if len(p.imports) == 0 {
		return c.commandLine(), nil
	}
	built, err := c.buildSaker(p)
	if err != nil {
		return nil, err
	}
	toolexec, err := splitQuoted(c.value("toolexec"))
	if err != nil {
		return nil, err
	}
	var stamps []string
	for _, standard := range slices.Sorted(maps.Keys(p.imports)) {
		stamps = append(stamps, fmt.Sprintf("-gcflags=%s=%s %s%s", standard, c.gcflagsOf(p, standard), stampFlag, built.stamp(p)))
	}
	return c.commandLineFor(&plan{
		Switched: p.switched,
		Imports:  p.imports,
		Archives: built.archives,
		Modules:  built.modules,
		Toolexec: toolexec,
		Gcflags:  c.value("gcflags"),
	}, stamps...)
}

// setUp finds the go command and reads its settings.
func (c *Command) setUp() (err error) {
	if c.goPath == "" {
		if c.goPath, err = findGo(); err != nil {
			return err
		}
	}
	text, err := c.output("", "env", "-json", "GOCACHE", "GOFLAGS", "GOMOD", "GOWORK")
	if err != nil {
		return errors.New(err.Error()) // no goError, since a plan needs GOCACHE
	}
	var env struct{ GOCACHE, GOFLAGS, GOMOD, GOWORK string }
	if err := json.Unmarshal(text, &env); err != nil {
		return fmt.Errorf("reading the output of go env: %w", err)
	}
	c.cacheDir = filepath.Join(env.GOCACHE, "saker")
	switch {
	case !filepath.IsAbs(env.GOCACHE):
		return errors.New("the go command has no build cache: set GOCACHE to an absolute path")
	case c.Verb == "exec":
	case env.GOMOD == "", env.GOMOD == os.DevNull && !filepath.IsAbs(env.GOWORK):
		return fmt.Errorf("saker's version comes from go.mod, and no module is in use here. In a module, run:\n\t%s", addCommand)
	}
	return c.addGOFLAGS(env.GOFLAGS)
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

// commandLineFor saves a plan, and returns the go command line that follows it.
func (c *Command) commandLineFor(p *plan, flags ...string) ([]string, error) {
	path, err := p.save(c.cacheDir)
	if err != nil {
		return nil, err
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	toolexec, err := joinQuoted(self, ToolArgument, path)
	if err != nil {
		return nil, err
	}
	return c.commandLine(append(flags, "-toolexec="+toolexec)...), nil
}
