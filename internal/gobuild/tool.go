package gobuild

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// toolArgument is the first argument when the go command starts saker for -toolexec.
// How its space is written tells the format of a response file.
const toolArgument = "-run tool"

// IsToolRun reports whether the go command has started this process for a tool of a build.
func IsToolRun(args []string) bool {
	return len(args) > 0 && (args[0] == toolArgument || strings.HasPrefix(args[0], "@") && programName(os.Args[0]) == toolexecName)
}

// A toolRun is the work of one tool on one package.
type toolRun struct {
	*plan
	importPath string        // TOOLEXEC_IMPORTPATH
	args       []string      // the path of the tool, and its arguments
	response   *responseFile // that the arguments came in, or nil
}

// RunTool runs one tool of a build, and returns its exit status. The arguments are
// toolArgument, the path of the plan, the path of the tool, and the tool's own.
func RunTool(args []string) (status int, err error) {
	t := &toolRun{importPath: os.Getenv("TOOLEXEC_IMPORTPATH")}
	if path, ok := strings.CutPrefix(args[0], "@"); ok {
		t.response, args, err = readResponseFile(path)
		if err != nil {
			return 0, err
		}
	}
	if len(args) < 3 {
		return 0, errors.New(toolArgument + " is only for the go command")
	}
	t.plan, err = loadPlan(args[1])
	if err != nil {
		return 0, err
	}
	if t.Failure != "" {
		return 0, errors.New(t.Failure)
	}
	t.args = args[2:]
	return t.run()
}

func (t *toolRun) run() (status int, err error) {
	name, importcfg, last := programName(t.args[0]), t.flag("-importcfg"), t.args[len(t.args)-1]
	switch {
	case name == "link" && last == "-V=full":
		return 0, t.printLinkerVersion()
	case name == "compile" && importcfg != "":
		return t.compile(importcfg)
	case name == "link" && importcfg != "":
		err = editFile(importcfg, t.forLinker)
	case name == "vet" && filepath.Base(last) == "vet.cfg":
		err = editFile(last, t.forVet)
	case (name == "compile" || name == "link") && t.importPath != "" && last != "-V=full":
		err = fmt.Errorf("cannot switch %s: this go command runs %s without -importcfg", t.importPath, name)
	}
	if err != nil {
		return 0, err
	}
	return t.start(Exec)
}

// compile runs the compiler. It stamps the archive of a package that it has switched,
// and of one that has stampFlag.
func (t *toolRun) compile(importcfg string) (int, error) {
	var redirected map[string]string
	err := editFile(importcfg, func(config string) (_ string, err error) {
		redirected, err = t.replacementsFor(packageFiles(config))
		if err != nil {
			return "", err
		}
		imports, err := t.addFile(filepath.Dir(importcfg), redirected)
		return config + t.redirections(redirected) + imports, err
	})
	if err != nil {
		return 0, err
	}
	flagAt := slices.Index(t.args, stampFlag+t.Stamp)
	if flagAt >= 0 {
		t.args = slices.Delete(t.args, flagAt, flagAt+1)
	} else if len(redirected) == 0 {
		return t.start(Exec)
	}
	if status, err := t.start(runChild); status != 0 || err != nil {
		return status, err
	}
	return 0, t.stampArchive(t.flag("-o"), redirected)
}

// start has run start the tool, through the user's -toolexec if there is one.
func (t *toolRun) start(run func([]string) (int, error)) (int, error) {
	if t.response == nil || len(t.Toolexec) > 0 { // the go command gives -toolexec no response file either
		return run(slices.Concat(t.Toolexec, t.args))
	}
	if err := t.response.write(t.args[1:]); err != nil {
		return 0, err
	}
	return run([]string{t.args[0], "@" + t.response.path})
}

// printLinkerVersion adds the stamp to the linker's version, which is part of each
// program's cache key. So a plain program never counts as up to date, and the
// check at the link runs even if the packages' keys have failed.
func (t *toolRun) printLinkerVersion() error {
	line := slices.Concat(t.Toolexec, t.args)
	cmd := exec.Command(line[0], line[1:]...)
	cmd.Stderr = os.Stderr
	version, err := cmd.Output()
	if err != nil {
		return err
	}
	_, err = fmt.Printf("%s+saker.%s\n", strings.TrimSpace(string(version)), t.Stamp)
	return err
}

// flag returns the argument that follows one of the tool's flags, or "".
func (t *toolRun) flag(name string) string {
	if i := slices.Index(t.args, name); i >= 0 && i+1 < len(t.args) {
		return t.args[i+1]
	}
	return ""
}

// programName turns /bin/link.exe into link.
func programName(path string) string { return strings.TrimSuffix(filepath.Base(path), ".exe") }

// editFile changes a file in the go command's temporary folder.
func editFile(path string, edit func(string) (string, error)) error {
	before, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	after, err := edit(string(before))
	if err != nil || after == string(before) {
		return err
	}
	return os.WriteFile(path, []byte(after), 0o666)
}
