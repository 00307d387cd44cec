package gobuild_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// fixture is a program and a module that it depends on. Each package tells whose
// Decoder it was compiled with.
var fixture = map[string]string{
	"main.go": `package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"example.com/dep"
	"example.com/dep/legacy"
)

var version string

func main() {
	var item dep.Item
	err := dep.Read(json.NewDecoder(strings.NewReader("{\"N\":7}")), &item)
	fmt.Printf("main=%s dep=%s legacy=%s %v %v %s%s%q\n", dep.Maker(json.Decoder{}), dep.Library(), legacy.Library(), item, err, dep.Early, version, os.Args[1:])
	if len(os.Args) > 1 && os.Args[1] == "fail" {
		os.Exit(3)
	}
}
`,
	"main_test.go": `package main

import (
	"encoding/json"
	"flag"
	"strings"
	"testing"

	"example.com/dep"
)

var want = flag.String("want", "saker", "")

func TestLibrary(t *testing.T) {
	if err := dep.Read(json.NewDecoder(strings.NewReader("1")), new(int)); err != nil || dep.Library() != *want {
		t.Errorf("got %s, %v", dep.Library(), err)
	}
}

func FuzzValid(f *testing.F) {
	f.Fuzz(func(t *testing.T, data []byte) { json.Valid(data) })
}
`,
	"external_test.go": `package main_test

import (
	"encoding/json"
	"testing"

	"example.com/dep"
)

func TestExternal(t *testing.T) {
	if dep.Maker(json.Decoder{}) != dep.Library() {
		t.Error("the test is not switched as its imports are")
	}
}
`,
	"both/main.go": `package main

import (
	"fmt"
	"strings"

	"example.com/dep"
	"github.com/saker-go/json"
)

func main() {
	var n int
	err := dep.Read(json.NewDecoder(strings.NewReader("7")), &n)
	fmt.Println(n, err)
}
`,
	"logs/main.go": `package main

import (
	"log/slog"
	"os"
	"runtime/debug"
	"strconv"
	"strings"
)

type spy struct{}

func (spy) MarshalJSON() ([]byte, error) {
	return strconv.AppendBool(nil, strings.Contains(string(debug.Stack()), "saker-go/json")), nil
}

func main() { slog.New(slog.NewJSONHandler(os.Stdout, nil)).Info("", "saker", []spy{{}}) }
`,
	"plain/main.go": "package main\n\nfunc main() {}\n",
	"dep/go.mod":    "module example.com/dep\n\ngo 1.16\n",
	"dep/dep.go": `package dep

import (
	. "encoding/json"
	"reflect"
)

// Config would clash with a name of saker's.
type Config struct{}

type Item struct{ N int }

var Early, _ = Marshal(Item{1})

func Read(d *Decoder, v interface{}) error { return d.Decode(v) }

func Library() string { return Maker(Decoder{}) }

func Maker(v interface{}) string {
	if reflect.TypeOf(v).PkgPath() == "encoding/json" {
		return "std"
	}
	return "saker"
}
`,
	"dep/legacy/legacy.go": `package legacy

import (
	"encoding/json"
	"reflect"
)

func Library() string {
	if reflect.TypeOf(json.Decoder{}).PkgPath() == "encoding/json" {
		return "std"
	}
	return "saker"
}
`,
}

// What the fixture's program prints first.
const (
	allSaker = `main=saker dep=saker legacy=saker {7} <nil> {"N":1}`
	allStd   = `main=std dep=std legacy=std {7} <nil> {"N":1}`
)

var commandDir string

func TestMain(m *testing.M) {
	m.Run()
	os.RemoveAll(commandDir)
}

var buildCommand = sync.OnceValues(func() (path string, err error) {
	commandDir, err = os.MkdirTemp("", "saker's command")
	if err != nil { // the name needs quotes in -toolexec
		return "", err
	}
	if out, err := exec.Command("go", "build", "-ldflags=-s", "-o", commandDir, "../../cmd/saker").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, out)
	}
	return exec.LookPath(filepath.Join(commandDir, "saker"))
})

// A module is a copy of the fixture that requires this checkout.
type module struct {
	*testing.T
	dir, saker, checkout string
	env                  []string
}

func newModule(t *testing.T) *module {
	t.Helper()
	if testing.Short() {
		t.Skip("runs the go command")
	}
	t.Parallel()
	m := &module{T: t, dir: t.TempDir(), env: []string{"GOWORK=off", "GOFLAGS=-buildvcs=false", "GOPROXY=off"}}
	m.saker = must(buildCommand())(t)
	m.checkout = must(filepath.Abs("../.."))(t)
	for name, text := range fixture {
		m.write(name, text)
	}
	_, requirements, _ := strings.Cut(string(must(os.ReadFile("../../go.mod"))(t)), "\n")
	m.write("go.sum", string(must(os.ReadFile("../../go.sum"))(t)))
	m.write("go.mod", fmt.Sprintf(`module example.com/app
%s
require example.com/dep v0.0.0
require github.com/saker-go/json v0.0.0
replace example.com/dep => ./dep
replace github.com/saker-go/json => %q
`, requirements, m.checkout))
	return m
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func (m *module) write(name, text string) {
	m.Helper()
	path := filepath.Join(m.dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
		m.Fatal(err)
	}
}

// command returns a command in the module's folder. Words are split at spaces, and ~ stands for a space.
func (m *module) command(line string) *exec.Cmd {
	args := strings.Fields(line)
	for i := range args {
		args[i] = strings.ReplaceAll(args[i], "~", " ")
	}
	if args[0] == "saker" {
		args[0] = m.saker
	}
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = m.dir
	cmd.Env = append(cmd.Environ(), m.env...)
	return cmd
}

// expect runs a command, whose output must hold each of the texts. It returns that output.
func (m *module) expect(status int, line string, texts ...string) string {
	m.Helper()
	cmd := m.command(line)
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != status {
		m.Fatalf("%s: got %v, want status %d\n%s", line, err, status, out)
	}
	for _, text := range texts {
		if !strings.Contains(string(out), text) {
			m.Errorf("%s: want %q in\n%s", line, text, out)
		}
	}
	return string(out)
}

// expectOnly runs a command that must succeed with exactly this output.
func (m *module) expectOnly(line, want string) {
	m.Helper()
	if got := m.expect(0, line); got != want {
		m.Errorf("%s: got\n%s\nwant\n%s", line, got, want)
	}
}
