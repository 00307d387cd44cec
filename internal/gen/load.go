package gen

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// A program is the packages to generate code for, and all that they import.
type program struct {
	fset       *token.FileSet
	roots      []*packages.Package
	packages   map[*types.Package]*packages.Package
	directives map[*types.Package]map[string]directives // by type name; filled on demand
	conditions map[string]condition                     // by file name; filled on demand
}

// load reads the packages as if their generated files were not there, since
// those may no longer compile. It takes everything from source, so nothing is built.
func load(o *Options, patterns []string) (*program, error) {
	config := &packages.Config{
		Mode:       packages.NeedName | packages.NeedFiles,
		Dir:        o.Dir,
		Fset:       token.NewFileSet(),
		Overlay:    map[string][]byte{},
		BuildFlags: tagFlags(o.Tags),
	}
	listed, err := packages.Load(config, patterns...)
	if err != nil {
		return nil, err
	}
	rootDirs := map[string]bool{}
	for _, pkg := range listed {
		rootDirs[pkg.Dir] = true
		path := filepath.Join(pkg.Dir, o.Output)
		if old, err := os.ReadFile(path); err == nil && pkg.Dir != "" && isOurs(old) {
			config.Overlay[path] = []byte("//go:build ignore\n\npackage ignored\n")
		}
	}

	config.Mode |= packages.NeedImports | packages.NeedDeps | packages.NeedModule |
		packages.NeedSyntax | packages.NeedTypes | packages.NeedTypesInfo
	config.ParseFile = func(fset *token.FileSet, name string, text []byte) (*ast.File, error) {
		file, err := parser.ParseFile(fset, name, text, parser.ParseComments|parser.SkipObjectResolution)
		if file != nil && !rootDirs[filepath.Dir(name)] {
			dropBodies(file)
			// Generated methods are hidden as well, so that a struct which embeds
			// such a type gets its own, and it does not matter which package came first.
			if ast.IsGenerated(file) && isOurs(text) {
				file.Decls = nil
			}
		}
		return file, err
	}
	roots, err := packages.Load(config, patterns...)
	if err != nil {
		return nil, err
	}
	if len(roots) == 0 {
		return nil, fmt.Errorf("%s matches no package", strings.Join(patterns, " "))
	}

	p := &program{
		fset:       config.Fset,
		roots:      roots,
		packages:   map[*types.Package]*packages.Package{},
		directives: map[*types.Package]map[string]directives{},
		conditions: map[string]condition{},
	}
	for pkg := range packages.Postorder(roots) {
		p.packages[pkg.Types] = pkg
	}
	slices.SortFunc(p.roots, func(a, b *packages.Package) int { return strings.Compare(a.PkgPath, b.PkgPath) })
	for _, pkg := range p.roots {
		if err := faultOf(pkg); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// tagFlags leaves -tags out if there are none, so that GOFLAGS can still set it.
func tagFlags(tags []string) []string {
	if len(tags) == 0 {
		return nil
	}
	return []string{"-tags=" + strings.Join(tags, ",")}
}

// dropBodies spares the type checker most of its work on an imported package.
func dropBodies(file *ast.File) {
	for _, decl := range file.Decls {
		if function, ok := decl.(*ast.FuncDecl); ok {
			function.Body = nil
		}
	}
}

// faultOf returns what keeps the types of pkg from being known. Type errors in
// functions and values pass, since these may use methods that are yet to be generated.
func faultOf(pkg *packages.Package) error {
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
					return withImportFault(pkg, err)
				}
			}
		}
	}
	if pkg.Module == nil || !pkg.Module.Main {
		return fmt.Errorf("%s is not in a module of yours: choose a type of your own that leads to its types", pkg.PkgPath)
	}
	return nil
}

// withImportFault adds the go command's reason if an import could not be found.
func withImportFault(pkg *packages.Package, err error) error {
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
