package migrating

import (
	"bytes"
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"testing"

	"github.com/mailru/easyjson/gen"
	"github.com/mailru/easyjson/opt"

	"github.com/saker-go/json"
)

func TestEasyjsonNames(t *testing.T) {
	page, err := os.ReadFile("../../docs/generate.md")
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := bytes.Cut(page, []byte("### Names"))
	const theirs, ours = " `(\\w+)` \\|", " (?:`(\\w+)`|The same) \\|"
	rows := regexp.MustCompile(theirs+theirs+ours+theirs+ours).FindAllStringSubmatch(string(table), -1)
	if len(rows) < 7 {
		t.Fatalf("found %d rows", len(rows))
	}
	for _, row := range rows {
		field := reflect.StructField{Name: row[1]}
		got := [...]string{
			gen.SnakeCaseFieldNamer{}.GetJSONFieldName(nil, field), json.SnakeCase(field.Name),
			gen.LowerCamelCaseFieldNamer{}.GetJSONFieldName(nil, field), json.CamelCase(field.Name),
		}
		if want := [...]string{row[2], cmp.Or(row[3], row[2]), row[4], cmp.Or(row[5], row[4])}; got != want {
			t.Errorf("%s: got %q, the page says %q", field.Name, got, want)
		}
	}
}

// easyjsonRoundTrip decodes recordText and encodes it again with easyjson's generated code.
func easyjsonRoundTrip(t *testing.T) string {
	types, err := os.ReadFile("easyjson_types_test.go")
	if err != nil {
		t.Fatal(err)
	}
	// The generator prints its header to standard output, and writes only the rest.
	generated := bytes.NewBufferString(`package main
import ("github.com/mailru/easyjson/jlexer"; "github.com/mailru/easyjson/jwriter")
`)
	g := gen.NewGenerator("generated.go")
	g.SetPkg("main", reflect.TypeFor[Record]().PkgPath())
	g.Add(Record{})
	if err := g.Run(generated); err != nil {
		t.Fatal(err)
	}
	dir, args := t.TempDir(), []string{"run"}
	for name, text := range map[string][]byte{
		"generated.go": generated.Bytes(),
		"types.go":     bytes.Replace(types, []byte("package migrating"), []byte("package main"), 1),
		"main.go": []byte(`package main
func main() {
	var r Record
	r.UnmarshalJSON([]byte(recordText))
	text, _ := r.MarshalJSON()
	print(string(text))
}`),
	} {
		args = append(args, filepath.Join(dir, name))
		if err := os.WriteFile(filepath.Join(dir, name), text, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	out, err := exec.Command("go", args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return string(out)
}

func TestEasyjsonOptionalAndUnknownFields(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go command")
	}
	const want = `{"name":"","NAME":"a"}`
	if got := easyjsonRoundTrip(t); got != want {
		t.Errorf("easyjson gives %s, want %s", got, want)
	}
	if got := roundTrip[Record](recordText)(json.New()); got != `{"age":null,"name":"a"}` {
		t.Errorf("the same type gives %s", got)
	}
	type migrated struct {
		Age   opt.Int                    `json:"age,omitzero"`
		Name  string                     `json:"name"`
		Extra map[string]json.RawMessage `json:",unknown"`
	}
	if got := roundTrip[migrated](recordText)(json.New(json.ExtendedTags(true), json.CaseSensitive(true))); got != want {
		t.Errorf("the migrated type gives %s, want %s", got, want)
	}
}
