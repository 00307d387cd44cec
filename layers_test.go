package json_test

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// layers lists the packages from the top down, without "internal/". Each may
// import only those on later lines. docs/design.md shows the same order.
var layers = []string{
	"cmd/saker",
	"gen gobuild dropin dropin/v2 dropin/kubernetes verify query schema cmd/saker/replace",
	". v2 codec",
	"config stream jsonpath",
	"explain",
	"decode encode partial",
	"jit/amd64/decoder jit/amd64/encoder",
	"jit/amd64/printer jit/amd64/utf8check",
	"jit jit/abi jit/amd64/x86",
	"plan arena jit/execmem",
	"token",
	"lex",
	"stdjson",
	"format jsonpointer",
	"fault jsonc quote number rfc3339 timefmt typemap iregexp",
	"scan rules",
	"simd",
}

// forTests are the packages that only tests use.
var forTests = []string{"exact/", "gen/fixture", "guard", "jit/jittest", "number/numbertest", "simd/simdtest"}

func TestImportsGoDown(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go command")
	}
	level := map[string]int{}
	for i, line := range layers {
		for name := range strings.FieldsSeq(line) {
			level[name] = i + 1
		}
	}
	const module = "github.com/saker-go/json"
	short := strings.NewReplacer(module+"/internal/", "", module+"/", "", module, ".", "internal/", "").Replace
	for _, arch := range []string{"amd64", "arm64"} {
		list := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")
		list.Env = append(os.Environ(), "GOARCH="+arch)
		out, err := list.Output()
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(out)) {
			paths := strings.Fields(line)
			name := short(paths[0])
			if slices.ContainsFunc(forTests, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
				continue
			}
			if level[name] == 0 {
				t.Errorf("%s is in no layer", name)
			}
			for _, path := range paths[1:] {
				switch imported := short(path); {
				case !strings.HasPrefix(path, module):
				case level[imported] <= level[name]:
					t.Errorf("%s imports %s, which is not below it", name, imported)
				case arch != "amd64" && strings.Contains(imported, "amd64") && !strings.Contains(name, "amd64"):
					t.Errorf("%s imports %s on %s", name, imported, arch)
				}
			}
		}
	}
}
