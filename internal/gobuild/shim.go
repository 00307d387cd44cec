package gobuild

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/saker-go/json"
)

// A Shim is a copy of saker that stands in for the go command, for scripts that call
// that themselves. A -toolexec in GOFLAGS could not serve them: it is not told the flags
// and packages of the build, which saker must be compiled with.
//
// A script reaches it in two ways:
//
//   - as the first "go" in its PATH;
//   - as the toolchain that GOTOOLCHAIN names. Every real go command hands its work to
//     that, so it does not matter that go run, go generate and many scripts put the real
//     one first in PATH, or call it by its full path.
//
// The exported fields are saved in a file beside the copy.
type Shim struct {
	Go     string // the path of the real go command
	Keep   []string
	Verify bool

	dir string
}

const (
	shimFile = "saker-shim.json"

	// toolchainName is a Shim's second name. Its version outranks that of any go.mod. If a
	// script loses the Shim's folder, the go command fails because it cannot find this name.
	toolchainName = "go1.999.0-saker-go-exec"
	shimToolchain = toolchainName + "+path" // the value of GOTOOLCHAIN: look in PATH, and never download

	// usersToolchain is the variable that keeps the value that GOTOOLCHAIN had.
	usersToolchain = "SAKER_GOTOOLCHAIN"

	// chosenToolchain is the variable by which one go command tells the next that it is the
	// chosen toolchain, and must not hand on again. Its children do not inherit it.
	chosenToolchain = "GOTOOLCHAIN_INTERNAL_SWITCH_VERSION"

	// programArgument is a Shim's first argument when go run starts it for -exec.
	programArgument = "-run-program"
)

// enterNewShim makes a Shim with c's flags the go command of this process and its children.
func (c *Command) enterNewShim() (err error) {
	shim := &Shim{Go: c.goPath, Keep: slices.Clone(c.Keep), Verify: c.Verify}
	for i, item := range shim.Keep {
		if isFolder(item) { // the script may change folders
			shim.Keep[i], err = filepath.Abs(item)
			if err != nil {
				return err
			}
		}
	}
	settings, err := json.Marshal(shim)
	if err != nil {
		return err
	}
	shim.dir, err = c.copySelf([]string{"go", toolchainName}, settings)
	if err != nil {
		return err
	}
	return shim.enter()
}

// enter sets the variables that lead to s.
func (s *Shim) enter() error {
	return errors.Join(
		os.Setenv("PATH", s.dir+string(filepath.ListSeparator)+os.Getenv("PATH")),
		os.Setenv(usersToolchain, os.Getenv("GOTOOLCHAIN")),
		os.Setenv("GOTOOLCHAIN", shimToolchain))
}

// leaveShim gives GOTOOLCHAIN the user's value back, so that a real go command does its
// own work. It returns the Shim that this process runs under, or nil.
func leaveShim() *Shim {
	if os.Getenv("GOTOOLCHAIN") == shimToolchain {
		_ = os.Setenv("GOTOOLCHAIN", os.Getenv(usersToolchain)) // the value comes from the environment, so it is valid
		_ = os.Unsetenv(chosenToolchain)
	}
	path, _ := exec.LookPath(toolchainName)
	return shimAt(path)
}

// RunningShim returns the Shim that this process is, or nil.
func RunningShim() *Shim {
	self, _ := os.Executable()
	return shimAt(self)
}

// shimAt returns the Shim whose program has the given path, or nil.
func shimAt(path string) *Shim {
	if name := programName(path); name != "go" && name != toolchainName {
		return nil
	}
	shim := &Shim{dir: filepath.Dir(path)}
	text, err := os.ReadFile(filepath.Join(shim.dir, shimFile))
	if err != nil || json.Unmarshal(text, shim) != nil {
		return nil
	}
	return shim
}

// findGo returns the path of the real go command that a name stands for, even if it leads to a Shim.
func findGo(name string) (string, error) {
	path, err := exec.LookPath(name)
	if err != nil {
		return "", fmt.Errorf("the go command is needed: %w", err)
	}
	if shim := shimAt(path); shim != nil {
		return shim.Go, nil
	}
	return filepath.Abs(path)
}

// Prepare returns the command line that does the work of "go args". It switches
// build, install, run and test, and leaves the other verbs as they are. It changes
// this process's environment, which that command must inherit.
func (s *Shim) Prepare(args []string, stderr io.Writer) ([]string, error) {
	leaveShim()
	_ = markUsed(s.dir) // which fails only for another user's
	if len(args) > 1 && args[0] == programArgument {
		return args[1:], s.enter()
	}
	// A go command that hands on its work passes its own name, which may be another version's.
	goPath, err := findGo(os.Args[0])
	if err != nil {
		goPath = s.Go
	}
	moved := append(withVerbFirst(args), "")
	switch moved[0] {
	case "build", "install", "run", "test":
		c, err := parse(args, true)
		if err != nil {
			return nil, err
		}
		c.goPath, c.Keep, c.Verify, c.Stderr, c.shim = goPath, s.Keep, s.Verify, stderr, s
		return c.Prepare()
	case "generate", "tool": // which run programs that may build
		c := &Command{goPath: goPath, Stderr: stderr}
		if f, hasValue := cutFlag(moved[1]); f.name == "C" { // the folder's go.mod chooses the toolchain
			if !hasValue {
				f.value = moved[2]
			}
			c.flags = []goFlag{f}
		}
		if err := c.readGoEnv(); err != nil {
			return nil, err
		}
		return s.enterBehindGo(c.goEnv, args)
	}
	return append([]string{goPath}, args...), nil
}

// commandLine returns c's command line with more flags, such that a program which it runs reaches s too.
func (s *Shim) commandLine(c *Command, flags []string) ([]string, error) {
	env := c.goEnv
	switch {
	case c.Verb != "run" && c.Verb != "test":
		return c.commandLine(flags...), nil
	case c.Verb == "run" && c.value("exec") == "" && env.GOOS == env.GOHOSTOS && env.GOARCH == env.GOHOSTARCH:
		// This leaves the go command free to choose the toolchain that path@version asks for.
		starter, err := joinQuoted(executable(s.dir, "go"), programArgument)
		return c.commandLine(append(flags, "-exec="+starter)...), err
	}
	return s.enterBehindGo(env, c.commandLine(flags...)[1:])
}

// enterBehindGo returns a command line for the toolchain that the user's settings choose.
// That does the work itself, while the programs that it runs are led to s.
func (s *Shim) enterBehindGo(env goEnv, args []string) ([]string, error) {
	line := append([]string{executable(filepath.Join(env.GOROOT, "bin"), "go")}, args...)
	if os.Getenv("GOROOT") != "" { // it may be that of the toolchain which has chosen this one
		if err := os.Setenv("GOROOT", env.GOROOT); err != nil {
			return nil, err
		}
	}
	return line, errors.Join(s.enter(), os.Setenv(chosenToolchain, env.GOVERSION))
}
