package gobuild

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/saker-go/json"
)

// A listedPackage is what go list says of a package. See "go help list".
type listedPackage struct {
	ImportPath string // with a suffix for a test's copy: "fmt [fmt.test]"
	Name, Dir  string
	ForTest    string
	Standard   bool
	DepOnly    bool
	Module     *listedModule
	Imports    []string
	Error      *struct{ Err string }

	GoFiles         []string
	Deps, CgoFiles  []string // only under -keep
	Export, BuildID string   // only with -export
}

const packageFields = "-json=ImportPath,Name,Dir,ForTest,Standard,DepOnly,Module,Imports,Error"

type listedModule struct {
	Path, Version, Sum string
	Main               bool
	Replace            *listedModule
	Error              *struct{ Err string }
}

func (p *listedPackage) path() string { return withoutSuffix(p.ImportPath) }

// withoutSuffix turns "fmt [fmt.test]" into "fmt".
func withoutSuffix(importPath string) string {
	path, _, _ := strings.Cut(importPath, " [")
	return path
}

func (p *listedPackage) imports(path string) bool {
	return slices.ContainsFunc(p.Imports, func(imported string) bool { return withoutSuffix(imported) == path })
}

// A goError is the failure of a go command that saker ran for its own needs.
type goError struct{ stderr string }

func (e *goError) Error() string { return e.stderr }

// output runs the go command in the folder of -C. Unless GOFLAGS is "", it replaces that variable.
func (c *Command) output(goflags, verb string, args ...string) ([]byte, error) {
	if dir := c.value("C"); dir != "" {
		args = append([]string{"-C", dir}, args...)
	}
	cmd := exec.Command(c.goPath, append([]string{verb}, args...)...)
	cmd.Env = append(os.Environ(), c.env...)
	if goflags != "" {
		cmd.Env = append(cmd.Env, "GOFLAGS="+goflags)
	}
	var stdout, stderr bytes.Buffer
	cmd.Stdout = &stdout
	pipe, err := cmd.StderrPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	// A download happens only once, so its note is shown. The build repeats all else.
	for lines := bufio.NewReader(pipe); err == nil; {
		var line string
		line, err = lines.ReadString('\n')
		if strings.HasPrefix(line, "go: downloading ") {
			fmt.Fprint(c.Stderr, line)
		} else {
			stderr.WriteString(line)
		}
	}
	if err := cmd.Wait(); err != nil {
		if stderr.Len() == 0 {
			fmt.Fprintf(&stderr, "go %s: %v", verb, err)
		}
		return nil, &goError{strings.TrimSpace(stderr.String())}
	}
	return stdout.Bytes(), nil
}

// withSharedFlags runs the go command with c's shared flags and then args.
func (c *Command) withSharedFlags(verb string, args ...string) ([]byte, error) {
	var shared []string
	for _, f := range c.flags {
		if slices.Contains(sharedFlags, f.name) || c.learned[f.name].inList {
			shared = append(shared, f.String())
		}
	}
	for _, f := range c.unknown {
		if c.Verb != "test" { // whose other flags are the test binary's
			shared = append(shared, f.String())
		}
	}
	// c.flags has what is needed of GOFLAGS. An empty value would not outrank go env -w.
	return c.output("-buildvcs=false -pgo=off", verb, append(shared, args...)...)
}

// goList runs go list with c's shared flags and then args, which must ask for JSON.
func goList[T any](c *Command, args ...string) (list []*T, err error) {
	text, err := c.withSharedFlags("list", args...)
	if err != nil {
		return nil, err
	}
	for decoder := json.NewDecoder(bytes.NewReader(text)); ; {
		item := new(T)
		if err := decoder.Decode(item); err == io.EOF {
			return list, nil
		} else if err != nil {
			return nil, fmt.Errorf("reading the output of go list: %w", err)
		}
		list = append(list, item)
	}
}
