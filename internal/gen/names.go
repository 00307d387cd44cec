package gen

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

func (g *packageGenerator) canSee(o types.Object) bool { return o.Exported() || o.Pkg() == g.pkg.Types }

// canSpell reports whether the generated file can write t down.
func (g *packageGenerator) canSpell(t types.Type) bool {
	switch t := t.(type) {
	case *types.Basic:
		return t.Kind() != types.Invalid && g.pkg.Types.Scope().Lookup(t.Name()) == nil
	case interface { // a defined type or an alias
		Obj() *types.TypeName
		TypeArgs() *types.TypeList
	}:
		for arg := range t.TypeArgs().Types() {
			if !g.canSpell(arg) {
				return false
			}
		}
		return g.canName(t.Obj())
	case *types.Map:
		return g.canSpell(t.Key()) && g.canSpell(t.Elem())
	case container:
		return g.canSpell(t.Elem())
	case *types.Struct:
		for f := range t.Fields() {
			if !g.canSee(f) || !g.canSpell(f.Type()) {
				return false
			}
		}
		return true
	case *types.Interface:
		return t.NumEmbeddeds() == 0 && t.Empty()
	}
	return false
}

func (g *packageGenerator) canName(name *types.TypeName) bool {
	pkg := name.Pkg()
	if pkg == nil { // predeclared
		return g.pkg.Types.Scope().Lookup(name.Name()) == nil
	}
	if name.Parent() != pkg.Scope() || !g.canSee(name) || !g.mayMentionType(name) {
		return false
	}
	path := "/" + pkg.Path() + "/"
	i := strings.LastIndex(path, "/internal/")
	return i < 0 || i > 0 && strings.HasPrefix("/"+g.pkg.PkgPath+"/", path[:i+1])
}

// identifierFor returns a word for a declared type, such as PageUser for Page[User], or "".
func (g *packageGenerator) identifierFor(t types.Type) string {
	declared, ok := t.(interface {
		Obj() *types.TypeName
		TypeArgs() *types.TypeList
	})
	if !ok {
		return ""
	}
	word := capitalized(declared.Obj().Name())
	if pkg := declared.Obj().Pkg(); pkg != nil && pkg != g.pkg.Types {
		word = capitalized(pkg.Name()) + word
	}
	for arg := range declared.TypeArgs().Types() {
		if basic, ok := arg.(*types.Basic); ok {
			word += capitalized(basic.Name())
		}
		word += g.identifierFor(arg)
	}
	return word
}

func capitalized(word string) string {
	first, size := utf8.DecodeRuneInString(word)
	return string(unicode.ToUpper(first)) + word[size:]
}

// locals are the variables of generated functions.
const locals = "cdeikptv"

func isLocal(name string) bool { return len(name) == 1 && strings.Contains(locals, name) }

// predeclared are the names that generated functions take from the universe.
var predeclared = strings.Fields("any bool byte error float64 int int64 len nil string true")

// A namer hands out the names that a generated file declares and imports.
type namer struct {
	pkg     *types.Package
	taken   map[string]bool
	imports map[string]imported // by path
}

// An imported package has a name in the file, which may not be the one it declares.
type imported struct{ name, declared string }

func (g *packageGenerator) newNamer() (*namer, error) {
	n := &namer{pkg: g.pkg.Types, taken: map[string]bool{}, imports: map[string]imported{}}
	for _, name := range predeclared {
		if o := n.pkg.Scope().Lookup(name); o != nil && !types.Identical(o.Type(), types.Universe.Lookup(name).Type()) {
			return nil, fmt.Errorf("%s: generated code needs the predeclared %s", g.fset.Position(o.Pos()), name)
		}
	}
	for _, name := range append(types.Universe.Names(), strings.Split(locals, "")...) {
		n.taken[name] = true
	}
	// Tests, and files for other platforms, share the package's names too.
	entries, err := os.ReadDir(g.pkg.Dir)
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, ".go") && name != g.options.Output {
			n.takeNamesOf(filepath.Join(g.pkg.Dir, name))
		}
	}
	return n, err
}

func (n *namer) takeNamesOf(path string) {
	file, _ := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
	if file == nil || file.Name.Name != n.pkg.Name() {
		return
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.File, *ast.GenDecl:
			return true
		case *ast.FuncDecl:
			n.taken[node.Name.Name] = n.taken[node.Name.Name] || node.Recv == nil
		case *ast.TypeSpec:
			n.taken[node.Name.Name] = true
		case *ast.ValueSpec:
			for _, name := range node.Names {
				n.taken[name.Name] = true
			}
		}
		return false
	})
}

// uniqueName returns the wanted name, with a number if it is taken.
func (n *namer) uniqueName(wanted string) string {
	name := wanted
	for i := 2; n.taken[name]; i++ {
		name = wanted + strconv.Itoa(i)
	}
	n.taken[name] = true
	return name
}

// use imports a package, and returns its name in the file.
func (n *namer) use(path, name string) string {
	if n.imports[path] == (imported{}) {
		n.imports[path] = imported{n.uniqueName(name), name}
	}
	return n.imports[path].name
}

// spell returns t as source, and imports what it mentions.
func (n *namer) spell(t types.Type) string {
	return types.TypeString(t, func(pkg *types.Package) string {
		if pkg == n.pkg {
			return ""
		}
		return n.use(pkg.Path(), pkg.Name())
	})
}

// literal returns text as a Go string. Whatever cannot be seen is escaped.
func literal(text string) string {
	if strconv.CanBackquote(text) && !strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}
