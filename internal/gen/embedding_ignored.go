package gen

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/parser"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/tools/go/packages"
)

// checkIgnoredFiles looks for the same fault in the files that build constraints leave
// out, such as those of another platform. They have no types, so it goes by syntax.
func (c *embeddingCheck) checkIgnoredFiles(listed []*packages.Package, files []File) {
	receivers := map[string]bool{} // as "path.Name"
	packageNames := map[string]string{}
	for _, f := range files {
		if bytes.Contains(f.Content, []byte("\n//go:build ")) { // then the other build may well lack the methods
			continue
		}
		for _, pkg := range listed {
			if pkg.Dir != filepath.Dir(f.Path) {
				continue
			}
			for _, method := range methodLine.FindAllSubmatch(f.Content, -1) {
				receivers[pkg.PkgPath+"."+string(method[1])], packageNames[pkg.PkgPath] = true, pkg.Name
			}
		}
	}
	for _, pkg := range listed {
		if pkg.ID != pkg.PkgPath || len(pkg.IgnoredFiles) == 0 { // a test's copy has the same ones
			continue
		}
		ignored := c.parseFiles(pkg.IgnoredFiles)
		marshalers := marshalersIn(append(c.parseFiles(pkg.GoFiles), ignored...))
		for _, file := range ignored {
			paths := map[string]string{} // by the qualifier in this file
			if file.Name.Name == pkg.Name {
				paths[""] = pkg.PkgPath
			}
			for _, spec := range file.Imports {
				path, _ := strconv.Unquote(spec.Path.Value)
				if spec.Name != nil {
					paths[spec.Name.Name] = path
				} else if name := packageNames[path]; name != "" {
					paths[name] = path
				}
			}
			c.checkSyntax(file, marshalers, func(qualifier, name string) string {
				if path := paths[qualifier]; receivers[path+"."+name] {
					return packageNames[path] + "." + name
				}
				return ""
			})
		}
	}
}

// checkSyntax checks the structs of a file. If a type gets methods, receiver returns its full name.
func (c *embeddingCheck) checkSyntax(file *ast.File, marshalers map[string]bool, receiver func(qualifier, name string) string) {
	names := map[ast.Expr]string{}
	for node := range ast.Preorder(file) {
		if spec, ok := node.(*ast.TypeSpec); ok {
			names[spec.Type] = spec.Name.Name
		}
		s, ok := node.(*ast.StructType)
		if !ok || marshalers[names[s]] {
			continue
		}
		name := names[s]
		if name == "" {
			name = "a struct"
		}
		for _, field := range s.Fields.List {
			wrapper := len(s.Fields.List) == 1 && field.Tag == nil
			if embedded := receiver(typeName(field.Type)); embedded != "" && len(field.Names) == 0 && !wrapper {
				c.faults = append(c.faults, fmt.Sprintf("%s: %s embeds %s", c.fset.Position(s.Pos()), name, embedded))
			}
		}
	}
}

func (c *embeddingCheck) parseFiles(names []string) (files []*ast.File) {
	for _, name := range names {
		if !strings.HasSuffix(name, ".go") {
			continue
		}
		if file, err := parser.ParseFile(c.fset, name, nil, parser.SkipObjectResolution); err == nil {
			files = append(files, file)
		}
	}
	return files
}

// marshalersIn returns the names of the types that declare a MarshalJSON or UnmarshalJSON method.
func marshalersIn(files []*ast.File) map[string]bool {
	names := map[string]bool{}
	for _, file := range files {
		for _, decl := range file.Decls {
			f, ok := decl.(*ast.FuncDecl)
			if ok && f.Recv.NumFields() == 1 && (f.Name.Name == "MarshalJSON" || f.Name.Name == "UnmarshalJSON") {
				_, name := typeName(f.Recv.List[0].Type)
				names[name] = name != ""
			}
		}
	}
	return names
}

// typeName splits an expression such as *model.Page[T] into "model" and "Page".
func typeName(e ast.Expr) (qualifier, name string) {
	switch e := e.(type) {
	case *ast.Ident:
		return "", e.Name
	case *ast.SelectorExpr:
		_, qualifier = typeName(e.X)
		return qualifier, e.Sel.Name
	case *ast.StarExpr:
		return typeName(e.X)
	case *ast.IndexExpr:
		return typeName(e.X)
	case *ast.IndexListExpr:
		return typeName(e.X)
	}
	return "", ""
}
