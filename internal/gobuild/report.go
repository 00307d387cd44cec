package gobuild

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
)

// describe lists c's program for a verb that builds nothing, and so must report errors itself.
func (c *Command) describe() (*program, error) {
	if err := c.setUp(); err != nil {
		return nil, err
	}
	if err := c.checkModuleMode(); err != nil {
		return nil, err
	}
	p, err := c.loadProgram()
	if err != nil {
		return nil, err
	}
	for _, pkg := range p.packages {
		if pkg.Error != nil {
			return nil, &goError{pkg.Error.Err}
		}
	}
	return p, nil
}

// List returns, in order, the import paths of the switched packages outside the standard
// library, and of the packages that -keep leaves on encoding/json. It builds nothing.
func (c *Command) List() (switched, kept []string, err error) {
	p, err := c.describe()
	if err != nil {
		return nil, nil, err
	}
	for _, pkg := range p.packages {
		if p.switched[pkg.path()] && !pkg.Standard {
			switched = append(switched, pkg.owner())
		}
	}
	slices.Sort(switched)
	return slices.Compact(switched), slices.Sorted(maps.Keys(p.kept)), nil
}

// Report writes a line for each package that imports encoding/json and for each other
// JSON library in the program, which says whether it is switched. It builds nothing.
func (c *Command) Report(w io.Writer) error {
	p, err := c.describe()
	if err != nil {
		return err
	}
	lines, table := p.report(), tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, path := range slices.Sorted(maps.Keys(lines)) {
		fmt.Fprintf(table, "%s\t%s\n", path, lines[path])
	}
	return table.Flush()
}

const (
	useStandard = "have it use encoding/json instead"
	needsProto  = "nothing to do, since only it knows the JSON form of protocol buffers"
)

// otherLibraries has what to do about each library that does its own encoding and
// decoding, by the import path that its packages start with.
var otherLibraries = map[string]string{
	"github.com/bytedance/sonic":                    useStandard,
	"github.com/go-json-experiment/json":            "have it use encoding/json/v2 instead",
	"github.com/goccy/go-json":                      useStandard,
	"github.com/gogo/protobuf/jsonpb":               needsProto,
	"github.com/golang/protobuf/jsonpb":             needsProto,
	"github.com/json-iterator/go":                   useStandard,
	"github.com/mailru/easyjson":                    "remove the methods that easyjson has generated there",
	"github.com/segmentio/encoding/json":            useStandard,
	"google.golang.org/protobuf/encoding/protojson": needsProto,
}

// report returns what follows each import path in the report.
func (p *program) report() map[string]string {
	lines := map[string]string{}
	for _, pkg := range p.packages {
		usesJSON := slices.ContainsFunc(slices.Collect(maps.Keys(replacements)), pkg.imports)
		if usesJSON && !isWithin(pkg.path(), "encoding/json") {
			lines[pkg.owner()] = p.statusOf(pkg)
		}
	}
	for library, advice := range otherLibraries {
		if user := p.userOf(library); user != "" {
			lines[library] = fmt.Sprintf("not switched: it is another JSON library, which %s imports; %s", user, advice)
		}
	}
	return lines
}

// statusOf returns the report on a package that imports encoding/json.
func (p *program) statusOf(pkg *listedPackage) string {
	const kept = "not switched: -keep leaves it; take it out of that list to switch it"
	isKubernetes := pkg.path() == kubernetesJSON || pkg.path() == kubernetesFork
	switch {
	case isKubernetes && p.imports[kubernetesFork] != "":
		return "switched"
	case p.kept[pkg.owner()], isKubernetes && p.kept[kubernetesJSON]:
		return kept
	case isKubernetes:
		return "not switched: saker has not been tested against this version's source; require " +
			kubernetesJSON + "@" + knownKubernetesVersion + ", or update saker"
	case p.switched[pkg.path()]:
		return "switched"
	case pkg.Standard:
		return "not switched: of the standard library, only " + slogPath + " is; nothing to do"
	}
	return "not switched: it is part of saker, which shares encoding/json's types; nothing to do"
}

// userOf returns a package that imports a part of a library, or "" if the program does
// not have the library. Of several it prefers the last, which is nearest to the command line.
func (p *program) userOf(library string) string {
	inLibrary := func(path string) bool { return isWithin(withoutSuffix(path), library) }
	for _, pkg := range slices.Backward(p.packages) {
		if !inLibrary(pkg.ImportPath) && slices.ContainsFunc(pkg.Imports, inLibrary) {
			return pkg.owner()
		}
	}
	return ""
}

// isWithin reports whether an import path is root or lies below it.
func isWithin(path, root string) bool { return path == root || strings.HasPrefix(path, root+"/") }
