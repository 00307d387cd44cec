package gobuild

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/saker-go/json"
)

// A Shim is a copy of saker that is named go, for scripts that call the go command
// themselves. A -toolexec in GOFLAGS could not serve them: it is not told the flags
// and packages of the build, which saker must be compiled with.
//
// The fields are saved in a file beside the copy.
type Shim struct {
	Go     string // the path of the real go command
	Keep   []string
	Verify bool
}

const shimFile = "saker-shim.json"

// putShimInPath makes a Shim with c's flags the "go" of this process and its children.
func (c *Command) putShimInPath() error {
	dir, err := c.installShim()
	if err != nil {
		return err
	}
	return os.Setenv("PATH", dir+string(filepath.ListSeparator)+os.Getenv("PATH"))
}

// installShim returns a folder that holds a Shim with c's flags.
func (c *Command) installShim() (string, error) {
	if err := c.setUp(); err != nil {
		return "", err
	}
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	program, err := os.ReadFile(self)
	if err != nil {
		return "", err
	}
	shim := Shim{Go: c.goPath, Keep: slices.Clone(c.Keep), Verify: c.Verify}
	for i, item := range shim.Keep {
		if isFolder(item) { // the script may change folders
			if shim.Keep[i], err = filepath.Abs(item); err != nil {
				return "", err
			}
		}
	}
	settings, err := json.Marshal(shim)
	if err != nil {
		return "", err
	}
	return cacheEntry(c.cacheDir, slices.Concat(program, settings), func(dir string) error {
		name := "go"
		if runtime.GOOS == "windows" {
			name += ".exe"
		}
		if err := os.WriteFile(filepath.Join(dir, name), program, 0o777); err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(dir, shimFile), settings, 0o666)
	})
}

// RunningShim returns the Shim that this process is, or nil.
func RunningShim() *Shim {
	self, err := os.Executable()
	if err != nil {
		return nil
	}
	return shimAt(self)
}

func shimAt(path string) *Shim {
	if strings.TrimSuffix(filepath.Base(path), ".exe") != "go" {
		return nil
	}
	text, err := os.ReadFile(filepath.Join(filepath.Dir(path), shimFile))
	if shim := new(Shim); err == nil && json.Unmarshal(text, shim) == nil {
		return shim
	}
	return nil
}

// findGo returns the path of the real go command, even if a Shim comes first in PATH.
func findGo() (string, error) {
	path, err := exec.LookPath("go")
	if err != nil {
		return "", fmt.Errorf("the go command is needed: %w", err)
	}
	if shim := shimAt(path); shim != nil {
		return shim.Go, nil
	}
	return filepath.Abs(path)
}

// Prepare returns the command line that does the work of "go args". It switches
// build, install, run and test, and leaves the other verbs as they are.
func (s *Shim) Prepare(args []string, stderr io.Writer) ([]string, error) {
	moved := withVerbFirst(args)
	if len(moved) == 0 || !slices.Contains([]string{"build", "install", "run", "test"}, moved[0]) {
		return append([]string{s.Go}, args...), nil
	}
	c, err := parse(moved, true)
	if err != nil {
		return nil, err
	}
	c.goPath, c.Keep, c.Verify, c.Stderr = s.Go, s.Keep, s.Verify, stderr
	return c.Prepare()
}
