package main

import (
	"fmt"
	"go/format"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// inModule moves into a new module that has these files and uses this checkout as a tool.
func inModule(t *testing.T, files map[string]string) {
	t.Helper()
	if testing.Short() {
		t.Skip("runs the go command")
	}
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	files["go.sum"] = readText(t, "../../go.sum")
	files["go.mod"] = fmt.Sprintf(`module example.com/app

go 1.26

require github.com/saker-go/json v0.0.0

replace github.com/saker-go/json => %q

tool github.com/saker-go/json/cmd/saker
`, root)
	t.Chdir(t.TempDir())
	t.Setenv("GOWORK", "off")
	t.Setenv("GOFLAGS", "-mod=mod")
	t.Setenv("SAKER_JIT", "off")
	for name, text := range files {
		writeText(t, name, text)
	}
}

func readText(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func writeText(t *testing.T, name, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func goCommand(t *testing.T, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.Command("go", args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("go %s: %v\n%s%s", strings.Join(args, " "), err, out, &stderr)
	}
	return string(out)
}

// expectGen runs saker gen, whose error must hold the message.
func expectGen(t *testing.T, status int, message string, args ...string) {
	t.Helper()
	stdout, stderr, got := saker("", append([]string{"gen"}, args...)...)
	if got != status || stdout != "" || !strings.Contains(stderr, message) || message == "" && stderr != "" {
		t.Fatalf("saker gen %q: got %d, %q, %q; want %d, %q", args, got, stdout, stderr, status, message)
	}
}

// generated runs saker gen, and returns the file that it has written.
func generated(t *testing.T, args ...string) string {
	t.Helper()
	expectGen(t, exitOK, "", args...)
	text := readText(t, "saker_gen.go")
	if tidy, err := format.Source([]byte(text)); string(tidy) != text {
		t.Errorf("gofmt would change the file: %v", err)
	}
	return text
}

// expectFunctions compares the functions in a generated file with those named, without their prefix.
func expectFunctions(t *testing.T, text, want string) {
	t.Helper()
	var got []string
	for line := range strings.Lines(text) {
		if rest, ok := strings.CutPrefix(line, "func saker"); ok {
			got = append(got, rest[:strings.Index(rest, "(")])
		}
	}
	if !slices.Equal(got, strings.Fields(want)) {
		t.Errorf("got  %s\nwant %s", strings.Join(got, " "), want)
	}
}

// checker compares saker with encoding/json on the values in subjects, and prints
// for each the directions in which generated code has called a spy. Its tag hides it
// from saker gen, which is ten times as quick when it need not read the standard library.
const checker = `//go:build run

package main

import (
	std "encoding/json"
	"fmt"
	"reflect"
	"runtime/debug"
	"strings"

	"github.com/saker-go/json"
)

func report(word string) {
	if strings.Contains(string(debug.Stack()), "main.saker"+word) {
		fmt.Print(word)
	}
}

func main() {
	for _, v := range subjects {
		want, _ := std.Marshal(v)
		if got, err := json.Marshal(v); string(got) != string(want) {
			panic(fmt.Sprintf("got %s, %v; want %s", got, err, want))
		}
		a, b := reflect.New(reflect.TypeOf(v)).Interface(), reflect.New(reflect.TypeOf(v)).Interface()
		if json.Unmarshal(want, a) != std.Unmarshal(want, b) || !reflect.DeepEqual(a, b) {
			panic(fmt.Sprintf("got %+v, want %+v", a, b))
		}
		fmt.Print(";")
	}
}
`

const spy = `package main

type spy struct{}

func (spy) MarshalJSON() ([]byte, error) { report("Encode"); return []byte("0"), nil }
func (*spy) UnmarshalJSON([]byte) error  { report("Decode"); return nil }
`

func expectRun(t *testing.T, want string) {
	t.Helper()
	if got := goCommand(t, "run", "-tags=run", "."); got != want {
		t.Errorf("the program prints %q, want %q", got, want)
	}
}

func TestGenAsTool(t *testing.T) {
	inModule(t, map[string]string{
		"main.go":     checker,
		"spy.go":      spy,
		"generate.go": "package main\n\n//go:generate go tool saker gen -all\n",
		"types.go": `package main

import (
	"os"

	"example.com/app/lib"
)

// These have the names that the generated file would like to use.
var codec, unsafe, sakerDecodeUser int

type User struct {
	Spy    spy
	Public lib.Public
}

type Pair[K comparable, V any] struct {
	Key   K
	Value V
	Spy   spy
}

var subjects = []any{User{}, Pair[string, []User]{Key: "k"}}

func init() {
	type local struct{ N int }
	_ = Pair[int, local]{}
	_ = os.WriteFile("ran", nil, 0o666)
}
`,
		"lib/lib.go": `package lib

import "example.com/app/lib/internal/secret"

type Public struct {
	Secret  secret.Secret
	Unnamed struct {
		A int
		b int
	}
}
`,
		"lib/internal/secret/secret.go": "package secret\n\ntype Secret struct{ N int }\n",
	})
	goCommand(t, "list", "-deps", "tool") // completes go.mod, as go get -tool does
	goCommand(t, "generate")
	if _, err := os.Stat("ran"); err == nil {
		t.Error("the generator has run the package's code")
	}
	expectFunctions(t, readText(t, "saker_gen.go"), "DecodeLibPublic EncodeLibPublic DecodePairString EncodePairString DecodeUser2 EncodeUser")
	goCommand(t, "vet", "-tags=run", ".")
	expectRun(t, "EncodeDecode;EncodeDecode;")
}

func TestGenKeepsTagsAsText(t *testing.T) {
	var fields strings.Builder
	for i, name := range []string{`a"b`, "a`b", "a\nb", `a\b`, "*/ x /*", "%s%!", "`+panic(0)+`", "\xff", "\u2028", "\ufeff", "\u202e", "\x00", "\r"} {
		fmt.Fprintf(&fields, "F%d int %q\n", i, fmt.Sprintf("json:%q", name))
	}
	inModule(t, map[string]string{
		"main.go": checker,
		"spy.go":  spy,
		"types.go": fmt.Sprintf(`package main
type T struct { Spy spy; %s Unnamed struct { %[1]s } }
var subjects = []any{T{F1: 1, F5: 5}}`, &fields),
	})
	if text := generated(t, "-all"); strings.ContainsAny(text, "\u2028\ufeff\u202e\x00\r") {
		t.Error("the file has a character that cannot be seen")
	}
	expectRun(t, "EncodeDecode;")
}

func TestGenAfterChanges(t *testing.T) {
	const types = `package main
type Retagged struct { Spy spy; A int }
type Grown struct { Spy spy; A int }
type Swapped struct { Spy spy; A, B int }
type Omitting struct { Spy spy; A int "" }
type Methodical struct { Spy spy; A Level }
type Kept struct { Spy spy; Old int }
type Level int
var subjects = []any{Retagged{}, Grown{}, Swapped{A: 1}, Omitting{}, Methodical{}, Kept{}}
`
	inModule(t, map[string]string{"main.go": checker, "spy.go": spy, "types.go": types})
	expectGen(t, exitBadInput, "saker_gen.go is out of date", "-all", "-check")
	first := generated(t, "-all")
	writeText(t, "saker_gen.go", "\ufeff"+strings.ReplaceAll(first, "\n", "\r\n"))
	expectGen(t, exitOK, "", "-all", "-check")
	writeText(t, "saker_gen.go", first)

	changed := strings.NewReplacer(
		"Retagged struct { Spy spy; A int", "Retagged struct { Spy spy; A int `json:\"b\"`",
		"Grown struct { Spy spy; A", "Grown struct { Spy spy; A, B",
		"A, B int", "B, A int",
		`""`, "`json:\",omitempty\"`",
	).Replace(types) + `func (Level) MarshalText() ([]byte, error) { return []byte("high"), nil }
func (l *Level) UnmarshalText([]byte) error { *l = 9; return nil }
`
	writeText(t, "types.go", changed)
	expectRun(t, ";;;Decode;;EncodeDecode;")
	expectGen(t, exitBadInput, "saker_gen.go is out of date", "-all", "-check")
	if readText(t, "saker_gen.go") != first {
		t.Error("-check has changed the file")
	}

	writeText(t, "types.go", strings.Replace(changed, "Old", "New", 1))
	want := generated(t, "-all")
	for _, broken := range []string{
		first,
		first[:len(first)/2],
		"<<<<<<< HEAD\n" + first,
		strings.Replace(first, "package main", "package renamed", 1),
		strings.Replace(first, `"reflect"`, `"example.com/app/gone"`, 1),
		"",
	} {
		writeText(t, "saker_gen.go", broken)
		if generated(t, "-all") != want {
			t.Errorf("the result depends on the old file, which starts with %.200q", broken)
		}
	}
	expectRun(t, strings.Repeat("EncodeDecode;", 6))

	writeText(t, "types.go", "package main\nvar subjects []any\n")
	expectGen(t, exitOK, "saker_gen.go: removed", "-all")
	if _, err := os.Stat("saker_gen.go"); err == nil {
		t.Error("a file with nothing left to hold is still there")
	}
}

func TestGenChoosesTypes(t *testing.T) {
	inModule(t, map[string]string{"types.go": `package app

//saker:gen
type A struct{ Part *B; Left C }
type B struct{ N int }
//saker:skip
type C struct{ N int }

//easyjson:json
type List []D
type D struct{ N int }
//easyjson:skip
type E struct{ N int }

type (
	// F is left out. ffjson: skip
	F struct{ N int }
	// ffjson: noencoder
	G struct{ N int }
	/* ffjson: nodecoder */
	H struct{ N int }
)

// I only mentions saker:gen.
type I struct{ N int }
type Two[X, Y any] struct{ X X; Y Y }
type Number int
`})
	const marked = "DecodeA EncodeA DecodeB EncodeB DecodeD EncodeD "
	expectFunctions(t, generated(t), marked)
	expectFunctions(t, generated(t, "-all"), marked+"DecodeG EncodeH DecodeI EncodeI")
	expectFunctions(t, generated(t, "-no-decoder", "-type", "I, Two[int, B]"), "EncodeA EncodeB EncodeD EncodeI EncodeTwoIntB")
	goCommand(t, "vet", ".")
	expectGen(t, exitBadInput, "type Z not found", "-type", "Z")
	expectGen(t, exitBadInput, "Two has no instance", "-type", "Two")
	expectGen(t, exitBadInput, "is no instance", "-type", "Two[int]")
	expectGen(t, exitBadInput, "nothing to generate for Number", "-type", "Number")
	expectGen(t, exitBadInput, "types.go was not written by saker gen", "-o", "types.go")
}

func TestGenBuildTags(t *testing.T) {
	inModule(t, map[string]string{
		"types.go":       "package app\ntype Always struct { N int; Local; Handle Handle }\n",
		"local.go":       "//go:build !other\n\npackage app\ntype Local struct{ L int }\ntype Handle int\n",
		"local_other.go": "//go:build other\n\npackage app\ntype Local struct{ O int }\ntype Handle string\n",
		"extra.go":       "//go:build extra\n\npackage app\ntype Extra struct{ N int }\n",
	})
	expectFunctions(t, generated(t, "-all"), "DecodeAlways EncodeAlways")
	goCommand(t, "build", "-tags", "other", ".")

	for args, want := range map[string]string{
		"-all -tags extra":                "extra",
		"-type Local":                     "!other",
		"-all -tags extra -build a||!b":   "(a || !b) && extra",
		"-type Always,Extra -tags extra,": "extra",
	} {
		if text := generated(t, strings.Fields(args)...); !strings.Contains(text, "\n//go:build "+want+"\n") {
			t.Errorf("%s: want the constraint %s in\n%.200s", args, want, text)
		}
	}
}

func TestGenMethods(t *testing.T) {
	inModule(t, map[string]string{"lib/lib.go": "package lib\ntype Inner struct{ UserID int }\n", "types.go": `package main

import "example.com/app/lib"

type Inner = lib.Inner

type Outer struct {
	Inner
	HomeURL string
	Own     Own
}

type Locked struct {
	mu mutex
	N  int
}

//saker:skip
type mutex struct{ state int }

func (*mutex) Lock()   {}
func (*mutex) Unlock() {}

type Own struct{ N int }

func (Own) MarshalText() ([]byte, error) { return []byte("own"), nil }

//saker:gen
type List []Inner

var _ = (*Locked).MarshalJSON
`, "main.go": `//go:build run

package main

import (
	"encoding/json"
	"fmt"
)

// This is set before any init function runs.
var early, _ = json.Marshal(any(List{{UserID: 1}}))

func main() {
	text, _ := Outer{Inner: Inner{UserID: 1}}.MarshalJSON()
	var back Outer
	err := json.Unmarshal([]byte("{\"userId\":2,\"homeUrl\":\"u\",\"x\":0}"), &back)
	fmt.Println(string(early), string(text), back.UserID, back.HomeURL, err)
}
`})
	if text := generated(t, "-all"); strings.Contains(text, "MarshalJSON") {
		t.Error("there are methods without -methods")
	}
	args := strings.Fields("-all -methods -naming camel -omit-empty -reject-unknown")
	expectGen(t, exitBadInput, "Outer embeds lib.Inner", append(args, "./lib")...)
	generated(t, args...)
	expectGen(t, exitOK, "", append(args, "./lib")...)
	expectGen(t, exitBadInput, "Outer embeds lib.Inner", "-all")
	expectGen(t, exitOK, "", append(args, "-check", "./...")...)
	goCommand(t, "vet", "-tags=run", ".")
	expectRun(t, `[{"userId":1}] {"userId":1,"own":"own"} 2 u json: unknown field "x"`+"\n")
}

func TestGenMethodsRefuseToHideFields(t *testing.T) {
	inModule(t, map[string]string{
		"types.go": `package app

type Base struct{ ID int }
type Other struct{ N int }
type Stamp struct{}
type Chosen struct { Base; Role string }
type Generic[T any] struct { Base; Role T }
type Deep[T any] struct { Wrapper[T]; Role T }
type Wrapper[T any] struct { Base; hidden T }
type Pointing[T any] struct{ *Base }
type Both[T any] struct { Base; Other; Role T }
type Rival[T any] struct { Base; Stamp }
type Text struct{ Base }
type Own struct { Base; Role string }
//saker:skip
type Skipped struct { Base; Role string }

func (Stamp) MarshalJSON() ([]byte, error) { return nil, nil }
func (Text) MarshalText() ([]byte, error) { return nil, nil }
func (*Own) UnmarshalJSON([]byte) error { return nil }
func (o Own) MarshalJSON() ([]byte, error) { type plain Own; _ = plain(o); return nil, nil }

var unnamed struct { Other; Role string }
`,
		"user/other.go":  "//go:build other\n\npackage user\nimport a \"example.com/app\"\ntype Foreign struct{ *a.Base; N int }\n",
		"types_plan9.go": "package app\ntype Plan9 struct { Base; N int }\ntype Bare struct{ Base }\ntype Named struct{ B Base; N int }\n",
		"types_test.go":  "package app\ntype inTest struct { Base; Role string }\n",
		"user/user.go":   "package user\nimport \"example.com/app\"\ntype Tagged struct{ app.Base `json:\"base\"` }\n",
	})
	_, stderr, status := saker("", "gen", "-all", "-methods")
	var got []string
	for _, match := range regexp.MustCompile(`: ([\w ]+) embeds `).FindAllStringSubmatch(stderr, -1) {
		got = append(got, match[1])
	}
	slices.Sort(got)
	want := []string{"Deep", "Foreign", "Generic", "Plan9", "Pointing", "Rival", "Skipped", "Tagged", "Text", "a struct", "inTest", "plain"}
	if status != exitBadInput || !slices.Equal(got, want) {
		t.Errorf("got %d, %s\nwant a refusal of %q", status, stderr, want)
	}
	if _, err := os.Stat("saker_gen.go"); err == nil {
		t.Error("a file was written")
	}
}

func TestGenReusesRecordedFlags(t *testing.T) {
	inModule(t, map[string]string{
		"types.go":     "package app\ntype A struct{ UserID int }\ntype B struct{ N int }\n",
		"pro/types.go": "package pro\ntype Free struct{ N int }\n",
		"pro/pro.go":   "//go:build pro\n\npackage pro\ntype Pair[K, V any] struct{ K K; V V }\n",
	})
	expectGen(t, exitOK, "", "-type", "Pair[int, Free]", "-tags", "pro", "-build", "a || b", "./pro")
	first, pro := generated(t, "-all", "-naming", "snake"), readText(t, "pro/saker_gen.go")
	expectGen(t, exitOK, "", "-check", "./...")
	if generated(t, "./...") != first || readText(t, "pro/saker_gen.go") != pro {
		t.Error("a run without flags has changed a file")
	}
	if text := generated(t, "-omit-empty"); !strings.Contains(text, "\n// Flags: -all -naming=snake -omit-empty\n") {
		t.Errorf("a flag was not added to the recorded ones:\n%.200s", text)
	}
	if generated(t, "-omit-empty=false") != first {
		t.Error("a recorded flag cannot be turned off")
	}
	expectFunctions(t, generated(t, "-type", "B", "./..."), "DecodeB EncodeB")
	if readText(t, "pro/saker_gen.go") != pro {
		t.Error("-type has changed the file of a package without that type")
	}
	writeText(t, "types.go", "package app\ntype A struct{ UserID int }\n")
	expectGen(t, exitBadInput, "was written with -type B")
	writeText(t, "saker_gen.go", strings.Replace(first, "-all", "-future", 1))
	expectGen(t, exitBadInput, "its recorded flags: flag provided but not defined: -future")
}

func TestGenOverFileWithoutRecordedFlags(t *testing.T) {
	inModule(t, map[string]string{"types.go": "package app\ntype A struct{ UserID int }\ntype B struct{ N int }\n"})
	want := generated(t, "-type", "A", "-methods")
	old := regexp.MustCompile(`// Flags: .*\n`).ReplaceAllString(want, "")
	writeText(t, "saker_gen.go", old)
	expectGen(t, exitBadInput, "records no flags")
	expectGen(t, exitBadInput, "records no flags", "-check")
	if readText(t, "saker_gen.go") != old {
		t.Error("a refusal has changed the file")
	}
	if generated(t, "-type", "A", "-methods") != want {
		t.Error("the flags were not recorded")
	}
	expectGen(t, exitOK, "its methods are removed", "-all")
}

func TestGenSurvivesUpgradeOfDependency(t *testing.T) {
	inModule(t, map[string]string{
		"dep/go.mod": "module example.com/dep\n",
		"dep/dep.go": "package dep\ntype Meta struct{ Name string }\ntype Level int\n",
		"types.go": `package app

import "example.com/dep"

type Defined dep.Meta
type Level dep.Level
type T struct { dep.Meta; N int; Part *dep.Meta; Theirs dep.Level; Mine Level; Defined Defined }
`,
	})
	goCommand(t, "mod", "edit", "-require", "example.com/dep@v0.0.0", "-replace", "example.com/dep=./dep")
	expectFunctions(t, generated(t, "-all", "-deps"), "DecodeDefined EncodeDefined DecodeDepMeta EncodeDepMeta DecodeT EncodeT")
	expectFunctions(t, generated(t, "-all"), "DecodeT EncodeT")
	writeText(t, "dep/dep.go", "package dep\ntype Meta struct{ Title []string }\ntype Level string\n")
	goCommand(t, "build", ".")
}

func TestGenBadInput(t *testing.T) {
	inModule(t, map[string]string{
		"syntax/a.go":    "package a\ntype T struct {\n",
		"undefined/a.go": "package a\ntype T struct{ F Missing }\n",
		"imports/a.go":   "package a\nimport \"example.com/app/gone\"\ntype T struct{ F gone.T }\n",
		"unmarked/a.go":  "package a\ntype T struct{ F int }\n",
		"shadow/a.go":    "package a\ntype T struct{ F []int }\nfunc len() {}\n",
		"endless/a.go":   "package a\ntype T[P any] struct{ A *T[[]P]; B *T[*P] }\nvar v T[int] = 1\n",
	})
	t.Setenv("GOPROXY", "off")
	expectGen(t, exitBadInput, "a.go:2:", "-all", "./syntax")
	expectGen(t, exitBadInput, "a.go:2:18: undefined: Missing", "-all", "./undefined")
	expectGen(t, exitBadInput, "could not import example.com/app/gone", "-all", "./imports")
	expectGen(t, exitBadInput, "no type is chosen", "./unmarked")
	expectGen(t, exitBadInput, "needs the predeclared len", "-all", "./shadow")
	expectGen(t, exitBadInput, "instantiates itself without end", "-all", "./endless")
	expectGen(t, exitBadInput, "nowhere", "-all", "./nowhere")
	expectGen(t, exitBadInput, "not in a module of yours", "-all", "time")
	expectGen(t, exitBadInput, "not in a module of yours", "-all", "github.com/saker-go/json/token")
}

func TestGenBadUsage(t *testing.T) {
	for _, args := range []string{"-naming kebab", "-o a/b.go", "-o b.txt", "-o _b.go", "-o=", "-build a&", "-no-encoder -no-decoder", "-reject-unknown", "types.go"} {
		expectGen(t, exitBadUsage, "saker gen -h", strings.Fields(args)...)
	}
}
