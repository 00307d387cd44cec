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
	"reflect"
	"regexp"
	"slices"
	"sync"

	"golang.org/x/tools/go/packages"
)

// importBlock matches a generated file's imports. Only its methods' names matter here,
// and reading the library would take most of the time.
var importBlock = regexp.MustCompile(`(?ms)^import \($.*?^\)$`)

// checkEmbedding refuses files whose methods would change the JSON of another
// type. Go promotes the methods of an embedded field, so with a MarshalJSON on Base,
//
//	struct{ Base; Role string }
//
// is written without its Role. This reads the main modules as they would be with
// the new files, tests included, and names each such struct.
func checkEmbedding(o *Options, files []File) error {
	c := embeddingCheck{written: map[string]bool{}}
	config := o.loadConfig(packages.NeedName | packages.NeedFiles | packages.NeedImports)
	config.Tests = true
	for _, f := range files {
		c.written[filepath.Dir(f.Path)] = true
		if f.Content != nil {
			config.Overlay[f.Path] = importBlock.ReplaceAll(f.Content, nil)
		} else if !f.Current {
			config.Overlay[f.Path] = []byte(ignoredFile)
		}
	}
	listed, err := packages.Load(config, "work")
	if err != nil {
		return err
	}
	dirs := c.importers(listed)
	for _, pkg := range listed {
		path := filepath.Join(pkg.Dir, o.Output)
		if text, err := os.ReadFile(path); err == nil && !c.written[pkg.Dir] && isOurs(text) {
			config.Overlay[path] = importBlock.ReplaceAll(text, nil)
		}
	}

	config.Mode, c.fset = withTypes, config.Fset
	c.checkIgnoredFiles(listed, files)
	config.ParseFile = func(fset *token.FileSet, name string, text []byte) (*ast.File, error) {
		file, err := parser.ParseFile(fset, name, text, parser.ParseComments|parser.SkipObjectResolution)
		if file != nil && ast.IsGenerated(file) && isOurs(text) {
			c.generated.Store(name, true)
		}
		if _, checked := slices.BinarySearch(dirs, filepath.Dir(name)); file != nil && !checked {
			dropBodies(file)
		}
		return file, err
	}
	loaded, err := packages.Load(config, dirs...)
	if err != nil {
		return err
	}
	for _, pkg := range loaded {
		for _, file := range pkg.Syntax {
			c.checkFile(pkg, file)
		}
	}
	if len(c.faults) == 0 {
		return nil
	}
	slices.Sort(c.faults) // a package is loaded once more with its tests
	var errs []error
	for _, fault := range slices.Compact(c.faults) {
		errs = append(errs, errors.New(fault))
	}
	return fmt.Errorf("generated methods would be promoted to other structs, and change their JSON:\n%w\n"+
		"Give each struct methods too (choose it, in this run or an earlier one), name its embedded field, "+
		"or mark the embedded type //saker:skip", errors.Join(errs...))
}

type embeddingCheck struct {
	fset      *token.FileSet
	written   map[string]bool // the folders that get a file in this run
	generated sync.Map        // the names of all files that saker gen wrote; filled by concurrent parsers
	faults    []string
}

// importers returns, in order, the folders of the packages that get a file or
// that lead to one by imports.
func (c *embeddingCheck) importers(listed []*packages.Package) (dirs []string) {
	affected := map[*packages.Package]bool{}
	for pkg := range packages.Postorder(listed) {
		affected[pkg] = c.written[pkg.Dir]
		for _, imported := range pkg.Imports {
			affected[pkg] = affected[pkg] || affected[imported]
		}
	}
	for _, pkg := range listed {
		if affected[pkg] && pkg.Dir != "" {
			dirs = append(dirs, pkg.Dir)
		}
	}
	for dir := range c.written { // a pattern passes over testdata
		dirs = append(dirs, dir)
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

func (c *embeddingCheck) isGenerated(pos token.Pos) bool {
	_, ok := c.generated.Load(c.fset.PositionFor(pos, false).Filename)
	return ok
}

// checkFile checks every struct of a file: declared, generic, local or unnamed.
func (c *embeddingCheck) checkFile(pkg *packages.Package, file *ast.File) {
	if c.isGenerated(file.Package) {
		return
	}
	var declared ast.Expr // the B of the last "type A B", which has A's methods
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.TypeSpec:
			if name := pkg.TypesInfo.Defs[node.Name]; name != nil && !node.Assign.IsValid() {
				declared = node.Type
				c.checkType(pkg, name.Type(), name.Name(), node.Pos())
			}
		case *ast.StructType:
			if t := pkg.TypesInfo.TypeOf(node); t != nil && node != declared {
				c.checkType(pkg, t, "a struct", node.Pos())
			}
		}
	}
}

func (c *embeddingCheck) checkType(pkg *packages.Package, t types.Type, name string, pos token.Pos) {
	if kindOf(t) != reflect.Struct {
		return
	}
	for _, method := range []string{"MarshalJSON", "UnmarshalJSON"} {
		if _, index, _ := types.LookupFieldOrMethod(t, true, nil, method); len(index) < 2 || isWrapper(t, index[0]) {
			continue // it has no such method, or its own, or nothing to lose
		}
		rivals := promotedMethods(t, method, map[types.Type]bool{})
		generated := slices.DeleteFunc(slices.Clone(rivals), func(m types.Object) bool { return !c.isGenerated(m.Pos()) })
		if len(generated) > 1 && len(generated) == len(rivals) {
			continue // they cancel out
		}
		for _, m := range generated {
			// Faults between other packages are for the runs on those.
			if c.written[pkg.Dir] || c.written[filepath.Dir(c.fset.Position(m.Pos()).Filename)] {
				receiver := m.(*types.Func).Signature().Recv().Type()
				if pointer, ok := receiver.(*types.Pointer); ok {
					receiver = pointer.Elem()
				}
				c.faults = append(c.faults, fmt.Sprintf("%s: %s embeds %s", c.fset.Position(pos), name,
					types.TypeString(receiver, (*types.Package).Name)))
			}
		}
	}
}

// promotedMethods returns what a name selects in t or, where that is ambiguous, all
// that it could.
func promotedMethods(t types.Type, name string, seen map[types.Type]bool) (list []types.Object) {
	if object := selection(t, name); object != nil {
		return []types.Object{object}
	}
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if s, ok := t.Underlying().(*types.Struct); ok && !seen[t] {
		seen[t] = true
		for f := range s.Fields() {
			if f.Embedded() {
				list = append(list, promotedMethods(f.Type(), name, seen)...)
			}
		}
	}
	return list
}

// isWrapper reports whether the JSON of the struct t is just that of its field i.
func isWrapper(t types.Type, i int) bool {
	s := t.Underlying().(*types.Struct)
	inner := s.Field(i).Type()
	if kindOf(inner) != reflect.Struct || (methodsOf(t) &^ methodsOf(inner)).Has(writers|readers) {
		return false
	}
	for j := range s.NumFields() {
		f, tag := s.Field(j), reflect.StructTag(s.Tag(j)).Get("json")
		if j == i && tag != "" || j != i && tag != "-" && (f.Exported() || f.Embedded()) {
			return false
		}
	}
	return true
}
