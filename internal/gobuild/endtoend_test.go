package gobuild_test

import (
	"bufio"
	"fmt"
	"go/build"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// These tests compile only the fixture and what leads from it to encoding/json. Those
// that compile the standard library anew are in variants_test.go.

func TestBuild(t *testing.T) {
	m := newModule(t)
	m.expectOnly("saker go build -o app.exe -ldflags -s~-X~main.version=v9 .", "")
	m.expect(0, "./app.exe", allSaker+"v9")
	info := m.expect(0, "go version -m app.exe", "dep\tgithub.com/saker-go/json\tv0.0.0\n\t=>\t"+m.checkout, "dep\tgolang.org/x/text\tv", "\th1:", "-ldflags=",
		"\tbuild\tsaker=switched\n")
	if strings.Contains(info, "gcflags") {
		t.Errorf("the build information has a flag that was not given:\n%s", info)
	}
	if steps := m.expect(0, "saker go build -x -o app.exe -ldflags -s~-X~main.version=v9 ."); strings.Contains(steps, "-importcfg") {
		t.Errorf("a second build is not incremental:\n%s", steps)
	}

	// Each kind of build finds the others' results in the cache and in app.exe.
	for _, step := range [][2]string{
		{"go build", allStd},
		{"saker go build -keep example.com/dep/leg...", "main=saker dep=saker legacy=std"},
		{"saker go build", allSaker},
	} {
		m.expectOnly(step[0]+" -o app.exe", "")
		m.expect(0, "./app.exe", step[1])
	}
}

func TestRunAndInstall(t *testing.T) {
	m := newModule(t)
	m.expect(1, "saker go run main.go fail -verify", allSaker+`["fail" "-verify"]`, "exit status 3")
	m.expectOnly("saker go run -C both -gcflags -N~-l .", "7 <nil>\n")
	m.env = append(m.env, "GOBIN="+m.dir+"/bin")
	m.expectOnly("saker go install . ./plain", "")
	m.expect(0, "bin/app", allSaker)
	if info := m.expect(0, "go version -m bin"); strings.Count(info, "dep\tgithub.com/saker-go/json") != 1 || strings.Count(info, "saker=") != 1 {
		t.Errorf("only one of the programs has saker:\n%s", info)
	}
}

func TestTest(t *testing.T) {
	m := newModule(t)
	m.expect(0, "saker go test -vet=all -cover . -run Test -v", "PASS: TestLibrary", "PASS: TestExternal", "coverage:")
	m.expect(1, "saker go test . -want std", "got saker")
	m.expect(0, "saker go test -v . -keep ./...,example.com/dep -want std", "PASS: TestExternal")
}

func TestList(t *testing.T) {
	m := newModule(t)
	m.expectOnly("saker go list", "example.com/app\nexample.com/dep\nexample.com/dep/legacy\n")
	m.expectOnly("saker go list -keep example.com/dep/legacy", "example.com/app\nexample.com/dep\nexample.com/dep/legacy is kept on encoding/json\n")
	m.expect(0, "saker go list -keep all", "example.com/app is kept", "example.com/dep is kept")
	m.expectOnly("saker go list -keep typo ./plain", "saker go: warning: -keep typo matches no package that would be switched\n")
	m.write("plain/a_test.go", "package main_test\n\nimport _ \"encoding/json\"\n")
	m.expectOnly("saker go list -test ./plain", "example.com/app/plain\n")
	m.expect(1, "saker go list ./nowhere", "nowhere")
	m.expectOnly("saker go list ./logs", "")
	m.expectOnly("saker go report ./logs", "log/slog  switched\n")
	m.expect(0, "saker go report -keep log/slog . ./logs", "example.com/dep         switched\n", "log/slog                not switched: -keep")
}

func TestRefusals(t *testing.T) {
	m := newModule(t)
	m.expect(1, "saker go build -keep example.com/dep", "example.com/dep cannot be kept while example.com/app is switched", "dep.Read")
	m.expect(1, "saker go build -keep .", "example.com/app cannot be kept while example.com/dep is switched")
	m.expect(1, "saker go install example.com/tool@v1.0.0", "example.com/tool@v1.0.0 is built without your go.mod")
	m.expect(1, "saker go build -compiler gccgo", "gccgo cannot be switched")
	m.expect(1, "saker go build -linkshared", "-linkshared cannot be switched")
	m.expect(1, "saker go build -C dep", "is not in go.mod", "go get -tool github.com/saker-go/json/cmd/saker")
	m.expect(2, "saker go vet", "saker go -h")
	m.write("go.sum", "")
	m.expect(1, "saker go build", "missing go.sum entry", "go get -tool")
}

func TestFailuresAreTheGoCommands(t *testing.T) {
	m := newModule(t)
	m.write("broken/a.go", "package a\n\nimport \"encoding/json\"\n\nvar _ = json.Strict\n")
	for line, status := range map[string]int{"build -bogus": 2, "build -bogus x .": 2, "build -mod=bogus": 1, "build ./nowhere": 1, "build ./broken": 1, "build -gcflags=all": 2, "run": 1} {
		m.expect(status, "saker go "+line, m.expect(status, "go "+line))
	}
}

func TestUsersOverlayAndToolexec(t *testing.T) {
	m := newModule(t)
	if runtime.GOOS == "windows" {
		t.Skip("needs sh")
	}
	m.write("other.txt", "package main\n\nimport \"encoding/json\"\n\nfunc main() { println(json.Valid(nil)) }\n")
	m.write("overlay.json", `{"Replace": {"plain/main.go": "other.txt"}}`)
	m.write("log.sh", `echo "$TOOLEXEC_IMPORTPATH" >> "$(dirname "$0")/log"; exec "$@"`)
	m.env = append(m.env, "GOFLAGS=-buildvcs=false -overlay=overlay.json '-toolexec=sh "+m.dir+"/log.sh'")
	m.expectOnly("saker go build -o app ./plain", "")
	m.expect(0, "go version -m app", "dep\tgithub.com/saker-go/json")
	m.expect(0, "cat log", "example.com/app/plain")
}

func TestExec(t *testing.T) {
	m := newModule(t)
	if runtime.GOOS == "windows" {
		t.Skip("needs sh")
	}
	m.write("build.sh", "set -e\ngo list\ngo -C . run .\n\"$1\" go run .\nexit 7\n")
	m.expect(7, "saker go exec -keep example.com/dep/legacy sh build.sh "+strings.ReplaceAll(m.saker, " ", "~"),
		"example.com/app\nmain=saker dep=saker legacy=std", allSaker)
	m.expect(1, "saker go exec go install example.com/tool@v1.0.0", "is not switched", "GOPROXY=off")
}

// The go command puts its own folder first in the PATH of what it runs.
func TestExecReachesProgramsThatGoRuns(t *testing.T) {
	m := newModule(t)
	m.write("builder/main.go", `package main

import ("os"; "os/exec")

`+"//go:"+`generate go run .

func main() {
	cmd := exec.Command("go", "run", "example.com/app")
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	cmd.Run()
}
`)
	m.expect(0, "saker go exec go run ./builder", allSaker)
	m.expect(0, "saker go exec go -C builder generate", allSaker)
	realGo := filepath.Join(strings.TrimSpace(m.expect(0, "go env GOROOT")), "bin", "go")
	m.expect(0, "saker go exec "+strings.ReplaceAll(realGo, " ", "~")+" run .", allSaker)
	if runtime.GOOS != "windows" {
		m.expect(1, "saker go exec env PATH= "+strings.ReplaceAll(realGo, " ", "~")+" run .", "cannot find", "saker")
	}
}

func TestSlog(t *testing.T) {
	m := newModule(t)
	m.expect(0, "saker go run ./logs", `"saker":[true]`)
}

// A command line of more than 30 KB reaches a tool in a response file.
func TestLongCommandLine(t *testing.T) {
	m := newModule(t)
	if runtime.GOOS == "windows" {
		t.Skip("cannot give the go command so long an argument")
	}
	version := strings.Repeat(`a\n"$`, 7<<10)
	m.expect(0, "saker go run -ldflags -X=main.version="+version+" .", allSaker+version)
}

// laterGo stands for a go command that differs from today's. It passes its arguments
// through the body of a shell loop, in which "continue" drops $arg.
func (m *module) laterGo(body string) {
	if runtime.GOOS == "windows" {
		m.Skip("needs sh")
	}
	m.write("later/go", fmt.Sprintf("#!/bin/sh\nfor arg; do shift\n%s\nset -- \"$@\" \"$arg\"; done\nexec '%s' \"$@\"\n", body, must(exec.LookPath("go"))(m.T)))
	if err := os.Chmod(m.dir+"/later/go", 0o777); err != nil {
		m.Fatal(err)
	}
	m.env = append(m.env, "PATH="+m.dir+"/later:"+os.Getenv("PATH"))
}

func TestLinkFailsIfTheCacheKeysChange(t *testing.T) {
	m := newModule(t)
	m.expectOnly("go build -o app.exe", "")
	m.laterGo(`case $arg in *sakerstamp*) continue; esac`)
	m.expect(1, "saker go build -o app.exe", "example.com/app is not switched")
}

func TestFlagsOfALaterGo(t *testing.T) {
	m := newModule(t)
	m.laterGo(`case $arg in -valued*) arg=-tags${arg#-valued};; -bare*) arg=-modcacherw${arg#-bare}; esac`)
	m.expect(0, "saker go run -valued x -bare -keep example.com/dep/legacy .", "main=saker dep=saker legacy=std")
}

func TestSignalsReachTheGoCommand(t *testing.T) {
	m := newModule(t)
	if runtime.GOOS == "windows" {
		t.Skip("has no signals")
	}
	m.write("wait/main.go", `package main
import ("encoding/json"; "os")
func main() { json.NewEncoder(os.Stdout).Encode(1); os.Stdin.Read(make([]byte, 1)) }`)
	m.env = append(m.env, "GOTMPDIR="+t.TempDir()) // which a killed go command leaves behind
	cmd := m.command("saker go run ./wait")
	stdin, stdout := must(cmd.StdinPipe())(t), must(cmd.StdoutPipe())(t)
	defer stdin.Close()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	must(bufio.NewReader(stdout).ReadString('\n'))(t)
	if err := cmd.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); err == nil || err.Error() != "signal: terminated" {
		t.Errorf("got %v", err)
	}
}

func TestVerify(t *testing.T) {
	m := newModule(t)
	// encoding/json ignores EncodeJSON, so this type shows a true difference.
	m.write("differs/main.go", `package main

import (
	"encoding/json"

	"github.com/saker-go/json/token"
)

type Odd struct{ Secret string }

func (Odd) EncodeJSON(w *token.Writer) error { return w.Null() }

func main() {
	for range 2 {
		json.Marshal(Odd{"hunter2"})
		json.Unmarshal([]byte("{}"), new(Odd))
	}
}
`)
	m.write("differs/main_test.go", "package main\n\nimport \"testing\"\n\nfunc TestIt(*testing.T) { main() }\n")
	const report = "differs/main.go:15: Marshal of main.Odd: the output differs\n"
	m.expectOnly("saker go build -verify -tags other -o app.exe ./differs", "")
	m.expect(0, "go version -m app.exe", "\tbuild\tsaker=verify\n")
	if out := m.expect(0, "./app.exe", report); strings.Count(out, "\n") != 1 || strings.Contains(out, "hunter2") {
		t.Errorf("want one report, without data:\n%s", out)
	}
	m.expect(1, "saker go test -vet=off ./differs -verify", report+"saker: verify: 1 calls compared\n", "FAIL")
	m.write("plain/main_test.go", `package main

import ("os"; "testing")

func TestMain(m *testing.M) { os.Exit(m.Run()) }
func TestNoJSON(*testing.T) {}
`)
	m.expect(0, "saker go test -vet=off -verify -v . ./plain", "PASS\nsaker: verify: 2 calls compared\n", "PASS\nsaker: verify: 0 calls compared\n")
	m.expectOnly("saker go build -o app.exe ./differs", "")
	m.expectOnly("./app.exe", "")
	if strings.Contains(string(must(os.ReadFile(m.dir+"/app.exe"))(t)), "internal/verify") {
		t.Error("the checks are linked without -verify")
	}
}

func TestGo127(t *testing.T) {
	m := newModule(t)
	if !slices.Contains(build.Default.ReleaseTags, "go1.27") {
		t.Skip("needs Go 1.27")
	}
	m.write("mixed/main.go", `//go:build go1.27

package main

import (
	v1 "encoding/json"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"runtime/debug"
	"strings"
)

type spy struct{}

func (spy) MarshalJSONTo(e *jsontext.Encoder) error {
	return e.WriteToken(jsontext.Bool(strings.Contains(string(debug.Stack()), "saker-go/json")))
}

func main() {
	var options v1.Options = json.JoinOptions(v1.DefaultOptionsV1(), v1.FormatByteArrayAsArray(false))
	a, _ := json.Marshal([1]byte{1}, options)
	b, _ := v1.Marshal(spy{})
	c, _ := json.Marshal(spy{})
	merged := map[string]any{"a": map[string]any{"b": 1.0}}
	err := json.Unmarshal([]byte("{\"a\":{\"c\":2}}"), &merged)
	json.Marshal(merged)
	fmt.Println(v1.RawMessage(a), jsontext.Value(b), jsontext.Value(c), merged, err)
}
`)
	const merged = " map[a:map[b:1 c:2]] <nil>\n"
	m.expectOnly("saker go run ./mixed", `"AQ==" true true`+merged)
	m.expectOnly("saker go run -verify ./mixed", `"AQ==" true true`+merged)
	m.expectOnly("go run ./mixed", `"AQ==" false false`+merged)
}
