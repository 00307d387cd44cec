package gobuild

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
)

// verifyTag is the build tag under which the replacements compare their results.
const verifyTag = "sakerverify"

// sakerBuild is the replacements and all that they import, compiled.
type sakerBuild struct {
	archives map[string]map[string]string // as plan.Archives
	modules  []*debug.Module
	buildIDs []string
	named    []string // the packages that are both saker's imports and on the command line
}

// buildSaker has the go command compile the replacements that p needs.
//
// The linker refuses a package that was compiled against another build of one of
// its imports ("fingerprint mismatch"). So each of these packages must get the flags
// that it would get as an ordinary import of the program.
func (c *Command) buildSaker(p *program) (*sakerBuild, error) {
	if len(p.imports) == 0 {
		return new(sakerBuild), nil
	}
	targets := append([]string{"-deps", "--"}, slices.Sorted(maps.Values(p.imports))...)
	if c.Verify {
		tags := strings.FieldsFunc(c.value("tags"), func(r rune) bool { return strings.ContainsRune(`,'" `, r) })
		targets = append([]string{"-tags=" + strings.Join(append(tags, verifyTag), ",")}, targets...)
	}
	packages, err := goList[listedPackage](c, append([]string{packageFields}, targets...)...)
	if err != nil {
		return nil, fmt.Errorf("cannot load saker from your module:\n%v\nTo add or update all that it needs (then go mod vendor, if you vendor):\n\t%s", err, addCommand)
	}
	var named []string
	for _, pkg := range packages {
		if slices.ContainsFunc(p.roots, func(root *listedPackage) bool { return root.ImportPath == pkg.ImportPath }) {
			named = append(named, pkg.ImportPath)
		}
	}
	if err := p.checkTestCycles(named); err != nil {
		return nil, err
	}
	flags := slices.Concat([]string{"-export", "-json=ImportPath,Export,BuildID"}, c.perPackageFlags(named), c.coverFlags(named))

	b := &sakerBuild{archives: map[string]map[string]string{}, modules: modulesOf(packages), named: named}
	profiles := c.profiles(p)
	for _, main := range slices.Sorted(maps.Keys(profiles)) {
		if profiles[main] != "off" {
			// go list ignores a profile unless a build has left its digested form in the
			// cache. Any package will do, and this one has no imports.
			if _, err := c.withSharedFlags("build", "-buildmode=default", "-pgo="+profiles[main], "cmp"); err != nil {
				return nil, err
			}
		}
		compiled, err := goList[listedPackage](c, slices.Concat(flags, []string{"-pgo=" + profiles[main]}, targets)...)
		if _, failed := err.(*goError); failed {
			return nil, fmt.Errorf("cannot compile saker with these flags:\n%v", err)
		} else if err != nil {
			return nil, err
		}
		b.archives[main] = map[string]string{}
		for _, pkg := range compiled {
			if pkg.Export != "" { // package unsafe has none
				b.archives[main][pkg.ImportPath] = pkg.Export
				b.buildIDs = append(b.buildIDs, pkg.BuildID)
			}
		}
	}
	return b, nil
}

// checkTestCycles refuses to test one of saker's own imports with switched code.
// The go command compiles such a package anew with its tests, but not saker.
func (p *program) checkTestCycles(sakerImports []string) error {
	byPath := map[string]*listedPackage{}
	for _, pkg := range p.packages {
		byPath[pkg.ImportPath] = pkg
	}
	for _, tested := range sakerImports {
		seen := map[string]bool{}
		for queue := []string{tested + ".test"}; len(queue) > 0; queue = queue[1:] {
			pkg := byPath[queue[0]]
			if pkg == nil || seen[pkg.ImportPath] {
				continue
			}
			if p.switched[pkg.path()] {
				return fmt.Errorf("%s cannot be switched in the tests of %s, which saker itself imports: add -keep %[1]s", pkg.owner(), tested)
			}
			seen[pkg.ImportPath], queue = true, append(queue, pkg.Imports...)
		}
	}
	return nil
}

// perPackageFlags returns -gcflags and -asmflags. A value without a pattern is for
// the packages on the user's command line, not for those on go list's.
func (c *Command) perPackageFlags(named []string) (flags []string) {
	for _, name := range []string{"gcflags", "asmflags"} {
		for _, value := range c.values(name) {
			if pattern, text := cutPattern(value); pattern != "" {
				flags = append(flags, goFlag{name, value}.String())
			} else {
				for _, path := range named {
					flags = append(flags, goFlag{name, path + "=" + text}.String())
				}
			}
		}
	}
	return flags
}

// coverFlags instruments those of saker's packages that the build would:
//
//   - with -coverpkg, the ones that match;
//   - otherwise in go test, none, since each test covers only its own package;
//   - otherwise, the ones on the command line or in a main module, as saker is in some workspaces.
func (c *Command) coverFlags(named []string) (flags []string) {
	patterns := c.value("coverpkg")
	if patterns == "" && c.Verb != "test" && (c.isOn("cover") || c.value("covermode") != "") {
		patterns = strings.Join(append([]string{"work"}, named...), ",")
	}
	if patterns == "" {
		return nil
	}
	if mode := c.value("covermode"); mode != "" {
		flags = append(flags, "-covermode="+mode)
	}
	return append(flags, "-coverpkg="+patterns)
}

// profiles returns the values of -pgo, by the keys of plan.Archives. By default each
// main package is built with its own default.pgo, down to the standard library.
func (c *Command) profiles(p *program) map[string]string {
	profiles := map[string]string{"": "off"}
	if c.Verb == "run" && len(c.patterns) > 0 && strings.HasSuffix(c.patterns[0], ".go") {
		return profiles // go run ignores -pgo for a list of files
	}
	if value := cmp.Or(c.value("pgo"), "auto"); value != "auto" {
		return map[string]string{"": value}
	}
	for _, root := range p.roots {
		file := filepath.Join(root.Dir, "default.pgo")
		if _, err := os.Stat(file); err != nil || root.Name != "main" {
			continue
		}
		if len(p.roots) == 1 {
			return map[string]string{"": file}
		}
		profiles[root.ImportPath] = file
	}
	return profiles
}

// stamp returns a hash of all that decides what a switched package compiles and links to.
// With -trimpath it is the same on every machine, so builds stay reproducible.
func (b *sakerBuild) stamp(p *program) string {
	const version = 2 // of what RunTool does
	info := debug.BuildInfo{Deps: b.modules}
	return shortHash(fmt.Appendf(nil, "%d %q %q %s", version, p.keep, b.buildIDs, &info))
}

func shortHash(content []byte) string {
	sum := sha256.Sum256(content)
	return fmt.Sprintf("%x", sum[:16])
}
