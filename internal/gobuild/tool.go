package gobuild

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/saker-go/json"
)

// ToolArgument is the first argument when the go command starts saker for -toolexec.
const ToolArgument = "-run-tool"

// stampFlag is no flag of the compiler's: see "The build cache" in the package's comment.
const stampFlag = "-sakerstamp="

// RunTool runs one tool of a build, and returns its exit status. The arguments are
// the path of the plan, the path of the tool, and the tool's own.
func RunTool(args []string) (int, error) {
	if len(args) < 2 {
		return 0, errors.New(ToolArgument + " is only for the go command")
	}
	p, err := loadPlan(args[0])
	if err != nil {
		return 0, err
	}
	if p.Failure != "" {
		return 0, errors.New(p.Failure)
	}
	args = args[1:]
	t := toolRun{p, os.Getenv("TOOLEXEC_IMPORTPATH")}
	last := args[len(args)-1]
	switch name, importcfg := strings.TrimSuffix(filepath.Base(args[0]), ".exe"), argumentAfter(args, "-importcfg"); {
	case name == "compile" && slices.Contains(args, "-std"): // never switched
	case name == "compile" && importcfg != "":
		err = editFile(importcfg, t.forCompiler)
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

	i := slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, stampFlag) })
	if i < 0 {
		return Exec(slices.Concat(p.Toolexec, args))
	}
	if status, err := runChild(slices.Concat(p.Toolexec, args[:i], args[i+1:])); status != 0 || err != nil {
		return status, err
	}
	return 0, editFile(argumentAfter(args, "-o"), func(archive string) (string, error) {
		return archive + archiveMember("sakerstamp", args[i]), nil
	})
}

func argumentAfter(args []string, flag string) string {
	if i := slices.Index(args, flag); i >= 0 && i+1 < len(args) {
		return args[i+1]
	}
	return ""
}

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

// archiveMember returns a member in the format of ar(5). The linker passes over one
// whose name does not end in .o.
func archiveMember(name, content string) string {
	if len(content)%2 != 0 {
		content += "\n"
	}
	return fmt.Sprintf("%-16s%-12d%-6d%-6d%-8o%-10d`\n%s", name, 0, 0, 0, 0o644, len(content), content)
}

// A toolRun is the work of one tool on one package.
type toolRun struct {
	*plan
	importPath string // TOOLEXEC_IMPORTPATH
}

// replacementsFor returns the rows of Imports that apply to the package, given a test for what it imports.
func (t toolRun) replacementsFor(imports func(path string) bool) (map[string]string, error) {
	rows := maps.Clone(t.Imports)
	maps.DeleteFunc(rows, func(standard, _ string) bool { return !imports(standard) })
	switched, listed := t.Switched[withoutSuffix(t.importPath)]
	switch {
	case switched:
		return rows, nil
	case !listed && len(rows) > 0:
		return nil, fmt.Errorf("%s imports a JSON package that it did not when the build began: run the command again", t.importPath)
	}
	return nil, nil
}

// packageFiles returns the packages that have a line "packagefile PATH=FILE" in an -importcfg file.
func packageFiles(config string) map[string]bool {
	paths := map[string]bool{}
	for line := range strings.Lines(config) {
		if rest, ok := strings.CutPrefix(line, "packagefile "); ok {
			path, _, _ := strings.Cut(rest, "=")
			paths[path] = true
		}
	}
	return paths
}

// forCompiler redirects a switched package's imports.
func (t toolRun) forCompiler(config string) (string, error) {
	imported := packageFiles(config)
	rows, err := t.replacementsFor(func(path string) bool { return imported[path] })
	for _, standard := range slices.Sorted(maps.Keys(rows)) {
		config += fmt.Sprintf("importmap %s=%s\npackagefile %[2]s=%s\n", standard, rows[standard], t.archivesFor(t.importPath)[rows[standard]])
	}
	return config, err
}

// forLinker adds saker's packages to a program that has a switched one, and names their modules.
func (t toolRun) forLinker(config string) (string, error) {
	linked, archives, modules := packageFiles(config), t.archivesFor(t.importPath), t.Modules
	if !slices.ContainsFunc(slices.Collect(maps.Keys(linked)), func(path string) bool { return t.Switched[path] }) {
		archives, modules = nil, nil
	}
	var edited strings.Builder
	for line := range strings.Lines(config) {
		if quoted, ok := strings.CutPrefix(line, "modinfo "); ok {
			quoted, err := editBuildInfo(strings.TrimSpace(quoted), modules, t.Gcflags)
			if err != nil {
				return "", err
			}
			line = "modinfo " + quoted + "\n"
		}
		edited.WriteString(line)
	}
	for _, path := range slices.Sorted(maps.Keys(archives)) {
		if !linked[path] {
			fmt.Fprintf(&edited, "packagefile %s=%s\n", path, archives[path])
		}
	}
	return edited.String(), nil
}

// forVet does for vet.cfg what forCompiler does. Without it vet would see two types
// wherever a *json.Decoder passes between packages.
func (t toolRun) forVet(text string) (string, error) {
	var config struct {
		ImportPath             string
		ImportMap, PackageFile map[string]string
	}
	var members map[string]any // all of them, to write back
	if err := errors.Join(json.UnmarshalString(text, &config), json.UnmarshalString(text, &members)); err != nil {
		return "", fmt.Errorf("reading vet.cfg: %w", err)
	}
	if !t.Switched[config.ImportPath] {
		return text, nil
	}
	for standard, replacement := range t.Imports {
		if config.ImportMap[standard] != "" {
			config.ImportMap[standard], config.PackageFile[replacement] = replacement, t.archivesFor(t.importPath)[replacement]
		}
	}
	members["ImportMap"], members["PackageFile"] = config.ImportMap, config.PackageFile
	return json.MarshalString(members)
}
