package gobuild

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// checkBoundary refuses a -keep that would part two packages which pass each other a
// *json.Decoder or *json.Encoder. Those are the only types that saker does not share
// with encoding/json. The result would be a compiler's error in someone else's code or,
// worse, a method that silently no longer satisfies an interface.
//
// It goes by syntax, since types would cost a build: one package uses these types and
// mentions a name by which one of its imports, on the other side, exposes them.
func (p *program) checkBoundary() error {
	var kept, switched []*source
	names := map[string]string{}
	for _, pkg := range p.packages {
		names[pkg.path()] = pkg.Name
		if p.switched[pkg.path()] {
			switched = append(switched, &source{listedPackage: pkg, packageNames: names})
		} else if p.kept[pkg.owner()] {
			kept = append(kept, &source{listedPackage: pkg, packageNames: names})
		}
	}
	for _, k := range kept {
		for _, s := range switched {
			for _, pair := range [][2]*source{{k, s}, {s, k}} {
				user, provider := pair[0], pair[1]
				if !k.read().usesCoders || !slices.Contains(user.Deps, provider.ImportPath) {
					continue
				}
				for _, name := range slices.Sorted(maps.Keys(provider.read().exposed)) {
					if user.read().usesCoders && user.mentions[name] {
						return fmt.Errorf("%s cannot be kept while %s is switched: they share a json.Decoder or json.Encoder through %s. Keep both, or neither",
							k.owner(), s.owner(), provider.Name+"."+name[strings.LastIndex(name, ".")+1:])
					}
				}
			}
		}
	}
	return nil
}

// A source is what a package's files say about coders, which are json.Decoder and
// json.Encoder. In its sets, a package-level name is "path.Name", and a field or method "Name".
type source struct {
	*listedPackage
	packageNames map[string]string // by import path

	usesCoders bool
	exposed    map[string]bool // the exported names whose type names a coder
	mentions   map[string]bool // nil until the files are read
}

func (s *source) read() *source {
	if s.mentions != nil {
		return s
	}
	s.exposed, s.mentions = map[string]bool{}, map[string]bool{}
	var files []sourceFile
	for _, name := range slices.Concat(s.GoFiles, s.CgoFiles) {
		// The build reports a file that is broken.
		if file, _ := parser.ParseFile(token.NewFileSet(), filepath.Join(s.Dir, name), nil, parser.SkipObjectResolution); file != nil {
			files = append(files, s.newFile(file))
		}
	}
	for _, file := range files {
		file.findMentions()
	}
	for _, name := range []string{"Decoder", "Encoder", "NewDecoder", "NewEncoder"} {
		s.usesCoders = s.usesCoders || s.mentions["encoding/json."+name]
	}
	// After "type Option func(*json.Decoder)", "func Read(...Option)" exposes a coder too.
	for before := -1; s.usesCoders && len(s.exposed) > before; {
		before = len(s.exposed)
		for _, file := range files {
			file.findExposed()
		}
	}
	return s
}

type sourceFile struct {
	*source
	syntax   *ast.File
	imported map[string][]string // import paths by their name in the file, which may be "."
}

func (s *source) newFile(syntax *ast.File) sourceFile {
	f := sourceFile{s, syntax, map[string][]string{".": {s.path()}}}
	for _, spec := range syntax.Imports {
		path, _ := strconv.Unquote(spec.Path.Value)
		name := s.packageNames[path]
		if spec.Name != nil {
			name = spec.Name.Name
		}
		f.imported[name] = append(f.imported[name], path)
	}
	return f
}

// namesIn calls found with all that each identifier under root may refer to.
func (f sourceFile) namesIn(root ast.Node, found func(name string)) {
	qualified := func(qualifier, name string) {
		for _, path := range f.imported[qualifier] {
			found(path + "." + name)
		}
	}
	ast.Inspect(root, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			if x, ok := node.X.(*ast.Ident); ok && f.imported[x.Name] != nil {
				qualified(x.Name, node.Sel.Name)
				return false
			}
		case *ast.Ident:
			found(node.Name)
			qualified(".", node.Name)
		}
		return true
	})
}

func (f sourceFile) findMentions() {
	f.namesIn(f.syntax, func(name string) { f.mentions[name] = true })
}

func (f sourceFile) findExposed() {
	expose := func(prefix string, typ ast.Expr, names ...*ast.Ident) {
		f.namesIn(typ, func(mentioned string) {
			if mentioned == "encoding/json.Decoder" || mentioned == "encoding/json.Encoder" ||
				strings.Contains(mentioned, ".") && f.exposed[mentioned] {
				for _, name := range names {
					f.exposed[prefix+name.Name] = true
				}
			}
		})
	}
	packageLevel := f.path() + "."
	ast.Inspect(f.syntax, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if node.Recv == nil {
				expose(packageLevel, node.Type, node.Name)
			} else if node.Name.IsExported() {
				expose("", node.Type, node.Name)
			}
			return false
		case *ast.ValueSpec:
			if node.Type != nil {
				expose(packageLevel, node.Type, node.Names...)
			}
			return false
		case *ast.TypeSpec:
			var members *ast.FieldList
			switch typ := node.Type.(type) {
			case *ast.StructType:
				members = typ.Fields
			case *ast.InterfaceType:
				members = typ.Methods
			default:
				expose(packageLevel, typ, node.Name)
				return false
			}
			for _, member := range members.List {
				if len(member.Names) == 0 { // embedded
					expose(packageLevel, member.Type, node.Name)
				}
				expose("", member.Type, slices.DeleteFunc(slices.Clone(member.Names), func(name *ast.Ident) bool { return !name.IsExported() })...)
			}
			return false
		}
		return true
	})
}
