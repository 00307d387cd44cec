//go:build slow

package gobuild_test

import (
	"os"
	"runtime"
	"strings"
	"testing"
)

// These tests compile saker or the standard library with other flags or from another
// folder, which takes minutes on a cold cache: go test -tags slow ./internal/gobuild

func TestVariantVendor(t *testing.T) {
	m := newModule(t)
	m.expect(0, "go mod tidy -e") // only ./both needs saker, and no file needs its command
	m.expect(0, "go mod vendor")
	m.expect(0, "saker go run -verify .", allSaker)
	m.expectOnly("saker go build -o app.exe", "")
	m.expect(0, "go version -m app.exe", "dep\tgithub.com/saker-go/json")
}

func TestVariantWorkspace(t *testing.T) {
	m := newModule(t)
	m.write("go.mod", "module example.com/app\n\ngo 1.26\n")
	m.write("go.work", "go 1.26\n\nuse .\nuse ./dep\nuse \""+m.checkout+"\"\n")
	m.env = append(m.env, "GOWORK=auto", "GOCOVERDIR="+t.TempDir())
	m.expect(0, "saker go test . ./dep/...", "ok")
	m.expect(0, "saker go run -cover .", allSaker) // which instruments saker, as a main module
	m.expect(0, "saker go run -cover ./both", "7 <nil>")
}

func TestVariantRaceAndCgo(t *testing.T) {
	m := newModule(t)
	if m.expect(0, "go env CGO_ENABLED") != "1\n" {
		t.Skip("needs cgo")
	}
	m.write("c/c.go", `package c

// static int seven(void) { return 7; }
import "C"
import "encoding/json"

func Write(e *json.Encoder) error { return e.Encode(C.seven()) }
`)
	m.write("c/c_test.go", `package c

import ("encoding/json"; "fmt"; "os"; "example.com/dep")

func Example() {
	fmt.Println(Write(json.NewEncoder(os.Stdout)), dep.Maker(json.Encoder{}))
	// Output: 7
	// <nil> saker
}
`)
	m.expect(0, "saker go test -race -cover . ./c")
}

func TestVariantCrossCompile(t *testing.T) {
	m := newModule(t)
	m.env = append(m.env, "GOOS=linux", "GOARCH=arm64")
	m.expectOnly("saker go build -o app", "")
	m.expect(0, "go version -m app", "GOARCH=arm64", "dep\tgithub.com/saker-go/json")
}

func TestVariantTrimpathIsReproducible(t *testing.T) {
	m := newModule(t)
	m.expectOnly("saker go build -trimpath -o one.exe", "")
	m.expect(0, "./one.exe", allSaker)
	one, moved := must(os.ReadFile(m.dir+"/one.exe"))(t), t.TempDir()
	if err := os.CopyFS(moved, os.DirFS(m.dir)); err != nil {
		t.Fatal(err)
	}
	m.dir = moved
	m.expectOnly("saker go build -trimpath -o two.exe", "")
	if string(one) != string(must(os.ReadFile(moved+"/two.exe"))(t)) {
		t.Error("the program depends on its folder")
	}
}

func TestVariantGcflagsForAll(t *testing.T) {
	m := newModule(t)
	m.expectOnly("saker go build -o app.exe -gcflags all=-N~-l", "")
	m.expect(0, "./app.exe", allSaker)
	m.expect(0, "go version -m app.exe", `-gcflags="all=-N -l"`)
}

func TestVariantCoverEverything(t *testing.T) {
	newModule(t).expect(0, "saker go test -vet=off -coverpkg=all -covermode=atomic", "coverage:")
}

func TestVariantFuzz(t *testing.T) {
	newModule(t).expect(0, "saker go test -vet=off -fuzz Valid -fuzztime 10x", "PASS")
}

func TestVariantPIE(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("is the default, or is not supported")
	}
	newModule(t).expect(0, "saker go run -buildmode=pie .", allSaker)
}

func TestVariantProfile(t *testing.T) {
	m := newModule(t)
	m.write("profile_test.go", `package main

import ("encoding/json"; "testing")

func BenchmarkIt(b *testing.B) {
	for b.Loop() {
		var v any
		json.Unmarshal([]byte("[1.5,{\"a\":\"b\"}]"), &v)
		json.Marshal(v)
	}
}
`)
	m.expect(0, "saker go test -bench . -cpuprofile cpu.out")
	m.write("default.pgo", string(must(os.ReadFile(m.dir+"/cpu.out"))(t)))
	m.expect(0, "saker go run .", allSaker)
	m.expect(0, "saker go run main.go", allSaker)
	m.expectOnly("saker go build -o bin/ . ./both", "") // with the profile, and without
	m.expect(0, "bin/app", allSaker)
	if info := m.expect(0, "go version -m bin"); strings.Count(info, "-pgo=") != 1 {
		t.Errorf("only one of the programs has a profile:\n%s", info)
	}
	m.expect(0, "saker go test -vet=off . ./plain")
}

func TestVariantKeepSlog(t *testing.T) {
	newModule(t).expect(0, "saker go run -keep log/slog ./logs", `"saker":[false]`)
}

func TestVariantExecReachesToolsAndTests(t *testing.T) {
	m := newModule(t)
	m.write("builder/main.go", `package main

import ("fmt"; "os/exec")

func main() {
	out, err := exec.Command("go", "run", "example.com/app").CombinedOutput()
	fmt.Println(string(out), err)
}
`)
	m.write("builder/main_test.go", "package main\n\nimport \"testing\"\n\nfunc TestIt(*testing.T) { main() }\n")
	m.expectOnly("go mod edit -tool example.com/app/builder", "")
	m.expect(0, "saker go exec go tool builder", allSaker)
	m.expect(0, "saker go exec go test -v -count=1 ./builder", allSaker)
}

// A file that only a test has makes the package switched in that test, and in no other.
func TestVariantImportOnlyInTests(t *testing.T) {
	m := newModule(t)
	m.write("lib/lib.go", "package lib\n")
	m.write("lib/lib_test.go", "package lib\n\nimport _ \"encoding/json\"\n")
	m.write("plain/main_test.go", "package main\n\nimport _ \"example.com/app/lib\"\n")
	m.expect(0, "saker go test ./lib ./plain")
}

// The go command appends the objects of C files to an archive after its stamp.
func TestVariantVerifyWithCoverageAndCgo(t *testing.T) {
	m := newModule(t)
	if m.expect(0, "go env CGO_ENABLED") != "1\n" {
		t.Skip("needs cgo")
	}
	m.write("c/c.go", "package c\n\nimport \"C\"\nimport \"encoding/json\"\n\nvar _, _ = json.Marshal(C.int(7))\n")
	m.write("c/c_test.go", "package c\n")
	m.expect(0, "saker go test -verify -cover -v ./c", "saker: verify: 1 calls compared")
}
