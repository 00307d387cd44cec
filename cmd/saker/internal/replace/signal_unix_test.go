//go:build linux || darwin

package replace

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// TestSignalLeavesAWholeFile runs itself as a child, which is sent SIGTERM while it
// produces the new text, or as soon as the old file starts to change.
func TestSignalLeavesAWholeFile(t *testing.T) {
	const pathVariable, stageVariable = "REPLACE_TEST_PATH", "REPLACE_TEST_STAGE"
	newText := strings.Repeat("new ", 1<<20)
	if path := os.Getenv(pathVariable); path != "" {
		terminateDuring(os.Getenv(stageVariable), path, newText)
	}
	for stage, want := range map[string]string{"producing": "the old text", "copying": newText} {
		path := oldFile(t)
		check(t, os.Link(path, filepath.Join(t.TempDir(), "link")))
		child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), pathVariable+"="+path, stageVariable+"="+stage)
		out, err := child.CombinedOutput()
		if child.ProcessState == nil {
			t.Skip(err) // under an emulator
		}
		if status := child.ProcessState.Sys().(syscall.WaitStatus); status.Signal() != syscall.SIGTERM {
			t.Errorf("%s: got %v, %s", stage, err, out)
		}
		got, _ := os.ReadFile(path)
		if left, _ := os.ReadDir(filepath.Dir(path)); string(got) != want || len(left) != 1 {
			t.Errorf("%s: got %d bytes among %v", stage, len(got), left)
		}
	}
}

// terminateDuring does not return.
func terminateDuring(stage, path, newText string) {
	write := func(io.Writer) error {
		_ = syscall.Kill(os.Getpid(), syscall.SIGTERM)
		select {}
	}
	if stage == "copying" {
		write = writing(newText)
		go func() {
			for text := []byte(nil); !strings.HasPrefix(string(text), "new"); {
				text, _ = os.ReadFile(path)
			}
			_ = syscall.Kill(os.Getpid(), syscall.SIGTERM)
		}()
	}
	if err := File(path, write); err != nil {
		panic(err)
	}
	select {}
}
