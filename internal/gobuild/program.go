package gobuild

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

const modulePath = "github.com/saker-go/json"

// replacements maps each standard package that is switched to the one that its
// importers get. That has the same exported names and no others.
var replacements = map[string]string{
	"encoding/json":    modulePath + "/internal/dropin",
	"encoding/json/v2": modulePath + "/internal/dropin/v2",
}

// slogPath is the one package of the standard library that is switched. No part of its API
// has an Encoder, and neither saker nor the go command's test harness imports it.
const slogPath = "log/slog"

// A program is the packages of one command line, with all that they import.
type program struct {
	packages []*listedPackage
	roots    []*listedPackage // named on the command line; without the copies made for tests
	keep     []string         // Command.Keep, as patterns of import paths

	// switched has every package that imports a key of replacements, by import path. Of
	// the standard library it has only log/slog. It is false for saker's own packages,
	// and for those that are kept.
	switched    map[string]bool
	onlyInTests map[string]bool // those for which the import is only in the package's test files
	kept        map[string]bool

	// imports has the rows of replacements that a switched package needs, and a row for
	// kubernetesFork if that is switched.
	imports map[string]string
}

// loadProgram lists c's packages. It leaves their errors for the build to report.
func (c *Command) loadProgram() (*program, error) {
	fields := packageFields + ",GoFiles"
	if len(c.Keep) > 0 {
		fields += ",Deps,CgoFiles"
	}
	withTests := fmt.Sprint("-test=", c.Verb == "test" || c.onlyPrints() && c.isOn("test"))
	packages, err := goList[listedPackage](c, append([]string{"-e", "-deps", withTests, fields, "--"}, c.patterns...)...)
	if err != nil {
		return nil, err
	}
	keep, err := c.keepPatterns()
	if err != nil {
		return nil, err
	}
	p := newProgram(packages, keep)
	if p.switched[kubernetesJSON] && c.knowsKubernetesJSON(p) {
		p.imports[kubernetesFork] = kubernetesStandIn
	}
	if !c.viaShim { // whose patterns serve many builds
		for _, pattern := range c.Keep {
			if !slices.ContainsFunc(keep[pattern], p.keepsAny) {
				fmt.Fprintf(c.Stderr, "saker go: warning: -keep %s matches no package that would be switched\n", pattern)
			}
		}
	}
	return p, p.checkBoundary()
}

// keepPatterns returns the patterns of import paths that each item of c.Keep stands for.
func (c *Command) keepPatterns() (map[string][]string, error) {
	patterns := map[string][]string{}
	for _, item := range c.Keep {
		if item == "all" {
			patterns[item] = []string{"..."}
			continue
		}
		if !isFolder(item) {
			patterns[item] = []string{item}
			continue
		}
		packages, err := goList[listedPackage](c, "-e", "-find", "-json=ImportPath", "--", item)
		if err != nil {
			return nil, err
		}
		for _, pkg := range packages {
			patterns[item] = append(patterns[item], pkg.ImportPath)
		}
	}
	return patterns, nil
}

func newProgram(packages []*listedPackage, keep map[string][]string) *program {
	p := &program{packages: packages, switched: map[string]bool{}, kept: map[string]bool{}, imports: map[string]string{}}
	p.onlyInTests = map[string]bool{}
	outsideTests := map[string]bool{}
	p.keep = slices.Concat(slices.Collect(maps.Values(keep))...)
	slices.Sort(p.keep)
	var matchers []func(string) bool
	for _, pattern := range p.keep {
		matchers = append(matchers, compilePattern(pattern))
	}
	exists := map[string]bool{} // encoding/json/v2 does not in Go 1.26
	for _, pkg := range packages {
		exists[pkg.path()] = pkg.Standard && pkg.Error == nil
	}
	for _, pkg := range packages {
		if !pkg.DepOnly && pkg.ForTest == "" && (pkg.Name != "main" || !strings.HasSuffix(pkg.ImportPath, ".test")) {
			p.roots = append(p.roots, pkg)
		}
		for standard, replacement := range replacements {
			switch {
			case pkg.Standard && pkg.path() != slogPath, !pkg.imports(standard):
			case pkg.Module != nil && pkg.Module.Path == modulePath:
				p.switched[pkg.path()] = false
			case slices.ContainsFunc(matchers, func(match func(string) bool) bool { return match(pkg.owner()) }):
				p.switched[pkg.path()], p.kept[pkg.owner()] = false, true
			default:
				p.switched[pkg.path()] = true
				outsideTests[pkg.path()] = outsideTests[pkg.path()] || pkg.ForTest != pkg.path()
				if exists[standard] {
					p.imports[standard] = replacement
				}
			}
		}
	}
	for path, outside := range outsideTests {
		if !outside {
			p.onlyInTests[path] = true
		}
	}
	return p
}

// owner returns the path by which users know p: that of package x for x_test.
func (p *listedPackage) owner() string {
	if p.path() == p.ForTest+"_test" {
		return p.ForTest
	}
	return p.path()
}

func (p *program) keepsAny(pattern string) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(p.kept)), compilePattern(pattern))
}
