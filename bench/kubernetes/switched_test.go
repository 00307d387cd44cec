//go:build slow

package kubernetes

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"

	original "sigs.k8s.io/json"
)

// This file builds its own package through saker go: go test -tags slow ./kubernetes

type spy bool

func (s *spy) UnmarshalJSON([]byte) error {
	*s = spy(strings.Contains(string(debug.Stack()), "saker-go/json/internal/decode"))
	return nil
}

// TestProgram is the program that TestSwitching builds.
func TestProgram(t *testing.T) {
	var switched spy
	strict, err := original.UnmarshalStrict([]byte(`{"name":"a","typo":1}`), new(port))
	if err != nil || len(strict) != 1 || original.UnmarshalCaseSensitivePreserveInts([]byte("1"), &switched) != nil {
		t.Errorf("got %v, %v", strict, err)
	}
	err = original.NewDecoderCaseSensitivePreserveInts(strings.NewReader("[1]")).Decode(new(any))
	if isSyntax, _ := original.SyntaxErrorOffset(original.UnmarshalCaseSensitivePreserveInts(nil, new(any))); err != nil || !isSyntax {
		t.Errorf("got %v, %v", err, isSyntax)
	}
	t.Log("switched:", switched)
}

func TestSwitching(t *testing.T) {
	command := filepath.Join(t.TempDir(), "saker.exe")
	if out, err := exec.Command("go", "build", "-C", "../..", "-o", command, "./cmd/saker").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for flag, want := range map[string]string{
		"-verify=false":          "switched: true",
		"-keep=sigs.k8s.io/json": "switched: false",
		"-verify":                "3 calls compared; 1 not compared",
	} {
		// The other files import the stand-in themselves, which a program never does.
		cmd := exec.Command(command, "go", "test", flag, "-v", "-run=TestProgram", "switched_test.go", "types_test.go")
		cmd.Stderr = os.Stderr
		if out, err := cmd.Output(); err != nil || !strings.Contains(string(out), want) {
			t.Errorf("%s: got %v, want %q in\n%s", flag, err, want, out)
		}
	}
}
