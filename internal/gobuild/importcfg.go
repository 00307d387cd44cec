package gobuild

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/saker-go/json"
)

// packageFiles returns the files by import path, from the lines "packagefile PATH=FILE" of an -importcfg file.
func packageFiles(config string) map[string]string {
	files := map[string]string{}
	for line := range strings.Lines(config) {
		if rest, ok := strings.CutPrefix(line, "packagefile "); ok {
			path, file, _ := strings.Cut(strings.TrimSpace(rest), "=")
			files[path] = file
		}
	}
	return files
}

// replacementsFor returns the rows of Imports that apply to the package, whose imports are the keys of imported.
func (t *toolRun) replacementsFor(imported map[string]string) (map[string]string, error) {
	switched, listed := t.Switched[withoutSuffix(t.importPath)]
	if switched {
		return t.rowsFor(withoutSuffix(t.importPath), imported), nil
	}
	for standard := range replacements {
		if imported[standard] != "" && !listed && !slices.Contains(t.args, "-std") {
			return nil, fmt.Errorf("%s imports %s, which it did not when saker listed the program: run the command again", t.importPath, standard)
		}
	}
	return nil, nil
}

// redirections returns the lines of an -importcfg file that give the compiler the replacements.
func (t *toolRun) redirections(rows map[string]string) string {
	var lines string
	for _, original := range slices.Sorted(maps.Keys(rows)) {
		lines += fmt.Sprintf("importmap %s=%s\n", original, rows[original]) + t.packageFile(rows[original])
	}
	return lines
}

// packageFile returns the line of an -importcfg file for one of the plan's archives.
func (t *toolRun) packageFile(path string) string {
	return fmt.Sprintf("packagefile %s=%s\n", path, t.archivesFor(t.importPath)[path])
}

// forLinker checks that the program is switched. If it has any use for saker, it adds
// saker's packages, and records the switch in the build information.
func (t *toolRun) forLinker(config string) (string, error) {
	linked := packageFiles(config)
	switched, err := t.checkStamps(linked)
	if err != nil {
		return "", err
	}
	usesSaker := switched > 0 || t.PrintsSummary[t.importPath]
	var edited strings.Builder
	for line := range strings.Lines(config) {
		if quoted, ok := strings.CutPrefix(line, "modinfo "); ok {
			quoted, err := t.editBuildInfo(strings.TrimSpace(quoted), usesSaker)
			if err != nil {
				return "", err
			}
			line = "modinfo " + quoted + "\n"
		}
		edited.WriteString(line)
	}
	for _, path := range slices.Sorted(maps.Keys(t.archivesFor(t.importPath))) {
		if usesSaker && linked[path] == "" {
			edited.WriteString(t.packageFile(path))
		}
	}
	return edited.String(), nil
}

// forVet redirects the imports in vet.cfg. Without it vet would see two types
// wherever a *json.Decoder passes between packages.
func (t *toolRun) forVet(text string) (string, error) {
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
	for original, replacement := range t.rowsFor(config.ImportPath, config.ImportMap) {
		config.ImportMap[original] = replacement
		config.PackageFile[replacement] = t.archivesFor(t.importPath)[replacement]
	}
	members["ImportMap"], members["PackageFile"] = config.ImportMap, config.PackageFile
	return json.MarshalString(members)
}
