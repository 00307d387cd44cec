package json

import (
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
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
	versions := []string{""}
	if exec.Command("go", "list", "encoding/json/v2").Run() == nil {
		versions = append(versions, "/v2")
	}
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		file, err := exec.Command("go", "list", "-export", "-f={{.Export}}", path).Output()
		if err != nil {
			return nil, err
		}
		return os.Open(strings.TrimSpace(string(file)))
	})
	load := func(path string) map[string]bool {
		pkg, err := compiled.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		return api(pkg)
	}
	for _, version := range versions {
		standard, dropin, public := load("encoding/json"+version), load(root+"/internal/dropin"+version), load(root+version)
		if !maps.Equal(dropin, standard) {
			t.Errorf("got  %q\nwant %q", slices.Sorted(maps.Keys(dropin)), slices.Sorted(maps.Keys(standard)))
		}
		for name := range standard {
			if !public[name] {
				t.Errorf("%s lacks %s", root+version, name)
			}
		}
	}
}
