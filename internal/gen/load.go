package gen

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/tools/go/packages"
)

// A program is the packages to generate code for, and all that they import.
type program struct {
	fset         *token.FileSet
	packageOf    map[*job]*packages.Package
	packages     map[*types.Package]*packages.Package
	declarations map[*types.Package]map[string]declaration // by type name; filled on demand
	conditions   map[string]condition                      // by file name; filled on demand

	importsMethods atomic.Bool // an imported package has generated methods; set by concurrent parsers
}

// withTypes is the mode that takes everything from source, so that nothing is built.
const withTypes = packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps |
	packages.NeedModule | packages.NeedSyntax | packages.NeedTypes | packages.NeedTypesInfo

// ignoredFile takes the place of a generated file that must not be seen.
const ignoredFile = "//go:build ignore\n\npackage ignored\n"

func (o *Options) loadConfig(mode packages.LoadMode) *packages.Config {
	config := &packages.Config{Mode: mode, Dir: o.Dir, Fset: token.NewFileSet(), Overlay: map[string][]byte{}}
	if len(o.Tags) > 0 { // otherwise GOFLAGS may set them
		config.BuildFlags = []string{"-tags=" + strings.Join(o.Tags, ",")}
	}
	return config
}

// findJobs returns a job for each package that the patterns match.
func findJobs(o *Options, patterns []string) (jobs []*job, err error) {
	listed, err := packages.Load(o.loadConfig(packages.NeedName|packages.NeedFiles|packages.NeedModule), patterns...)
	if err != nil {
		return nil, err
	}
	if len(listed) == 0 {
		return nil, fmt.Errorf("%s matches no package", strings.Join(patterns, " "))
	}
	slices.SortFunc(listed, func(a, b *packages.Package) int { return strings.Compare(a.PkgPath, b.PkgPath) })
	for _, pkg := range listed {
		if pkg.Dir == "" {
			return nil, loadError(pkg)
		}
		j, err := newJob(filepath.Join(pkg.Dir, o.Output), o)
		if err != nil {
			return nil, err
		}
		jobs = append(jobs, j)
	}
	return jobs, nil
}

// load reads the packages of jobs that have the same build tags. It reads them as
// if their generated files were not there, since those may no longer compile.
func load(jobs []*job) (*program, error) {
	config := jobs[0].options.loadConfig(withTypes)
	p := &program{
		fset:         config.Fset,
		packageOf:    map[*job]*packages.Package{},
		packages:     map[*types.Package]*packages.Package{},
		declarations: map[*types.Package]map[string]declaration{},
		conditions:   map[string]condition{},
	}
	jobIn := map[string]*job{}
	for _, j := range jobs {
		jobIn[filepath.Dir(j.path)] = j
		if j.old != nil {
			config.Overlay[j.path] = []byte(ignoredFile)
		}
	}
	config.ParseFile = func(fset *token.FileSet, name string, text []byte) (*ast.File, error) {
		file, err := parser.ParseFile(fset, name, text, parser.ParseComments|parser.SkipObjectResolution)
		if file != nil && jobIn[filepath.Dir(name)] == nil {
			dropBodies(file)
			// Generated methods are hidden as well, so that a struct which embeds
			// such a type gets its own, and it does not matter which package came first.
			if ast.IsGenerated(file) && isOurs(text) {
				file.Decls = nil
				p.importsMethods.CompareAndSwap(false, hasMethods(text))
			}
		}
		return file, err
	}
	roots, err := packages.Load(config, slices.Sorted(maps.Keys(jobIn))...)
	if err != nil {
		return nil, err
	}
	for pkg := range packages.Postorder(roots) {
		p.packages[pkg.Types] = pkg
	}
	for _, pkg := range roots {
		if err := loadError(pkg); err != nil {
			return nil, err
		}
		p.packageOf[jobIn[pkg.Dir]] = pkg
	}
	return p, nil
}

// dropBodies spares the type checker most of its work on an imported package.
func dropBodies(file *ast.File) {
	for _, decl := range file.Decls {
		if function, ok := decl.(*ast.FuncDecl); ok {
			function.Body = nil
		}
	}
}

// loadError returns what keeps the types of pkg from being known. Type errors in
// functions and values pass, since these may use methods that are yet to be generated.
func loadError(pkg *packages.Package) error {
	for _, err := range pkg.Errors {
		if err.Kind == packages.TypeError {
			continue
		}
		if err.Pos == "" {
			return errors.New(err.Msg)
		}
		return err
	}
	for _, err := range pkg.TypeErrors {
		for _, file := range pkg.Syntax {
			for _, decl := range file.Decls {
				d, ok := decl.(*ast.GenDecl)
				if ok && d.Pos() <= err.Pos && err.Pos < d.End() &&
					(d.Tok == token.TYPE || d.Tok == token.IMPORT && !err.Soft) {
					return withImportError(pkg, err)
				}
			}
		}
	}
	if pkg.Module == nil || !pkg.Module.Main {
		return fmt.Errorf("%s is not in a module of yours: choose a type of your own that leads to its types", pkg.PkgPath)
	}
	return nil
}

// withImportError adds the go command's reason if an import could not be found.
func withImportError(pkg *packages.Package, err error) error {
	for imported := range packages.Postorder([]*packages.Package{pkg}) {
		if len(imported.Errors) > 0 && imported.Errors[0].Kind == packages.ListError {
			return fmt.Errorf("%w\n%s", err, imported.Errors[0].Msg)
		}
	}
	return err
}

// isStandard reports whether pkg is part of Go, and so differs between toolchains.
func (p *program) isStandard(pkg *types.Package) bool {
	return p.packages[pkg] == nil || p.packages[pkg].Module == nil
}

// isDependency reports whether pkg can change with the version of another module.
func (p *program) isDependency(pkg *types.Package) bool {
	return !p.isStandard(pkg) && !p.packages[pkg].Module.Main
}
