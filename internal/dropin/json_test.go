package json

import (
	"go/types"
	"maps"
	"slices"
	"testing"

	"golang.org/x/tools/go/packages"
)

// api returns the exported names of a package and of its types' methods, with the functions' parameters.
func api(pkg *types.Package) map[string]bool {
	names := map[string]bool{}
	add := func(prefix string, object types.Object) {
		if !object.Exported() {
			return
		}
		text := prefix + object.Name()
		if f, ok := object.(*types.Func); ok {
			for v := range f.Signature().Params().Variables() {
				text += " " + types.TypeString(v.Type(), func(*types.Package) string { return "" })
			}
		}
		names[text] = true
	}
	for _, name := range pkg.Scope().Names() {
		object := pkg.Scope().Lookup(name)
		add("", object)
		if _, isType := object.(*types.TypeName); isType && object.Exported() {
			for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
				add(name+".", method.Obj())
			}
		}
	}
	return names
}

// TestAPI fails when a new Go adds to encoding/json, or saker to its Decoder or Encoder.
func TestAPI(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go command")
	}
	const root = "github.com/saker-go/json"
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, "encoding/json", root, ".")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("cannot load the packages: ", err)
	}
	apis := map[string]map[string]bool{}
	for _, pkg := range loaded {
		apis[pkg.PkgPath] = api(pkg.Types)
	}
	standard, dropin := apis["encoding/json"], apis[root+"/internal/dropin"]
	if !maps.Equal(dropin, standard) {
		t.Errorf("got  %q\nwant %q", slices.Sorted(maps.Keys(dropin)), slices.Sorted(maps.Keys(standard)))
	}
	for name := range standard {
		if !apis[root][name] {
			t.Errorf("%s lacks %s", root, name)
		}
	}
}
