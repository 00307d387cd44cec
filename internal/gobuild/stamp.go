package gobuild

import (
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
)

// A stamp is a hash that stands for one way of switching: see "The build cache" in
// the package's comment. An archive carries it as a member of its own.
const (
	stampFlag   = "-sakerstamp=" // no flag of the compiler's
	stampMember = "sakerstamp"
)

// stampArchive adds the stamp to the compiler's output, once that shows that the
// compiler has taken the replacements.
func (t *toolRun) stampArchive(path string, redirected map[string]string) error {
	return editFile(path, func(archive string) (string, error) {
		for original, replacement := range redirected {
			if !strings.Contains(archive, replacement) { // an archive names its imports
				return "", fmt.Errorf("cannot switch %s: the compiler has not taken saker for %s. %s", t.importPath, original, adviceOnChange)
			}
		}
		return archive + archiveMember(stampMember, t.Stamp), nil
	})
}

const adviceOnChange = "If this go command is newer than saker, update saker"

// checkStamps fails unless each linked package that should be switched has this
// build's stamp. It returns the number of those packages.
func (t *toolRun) checkStamps(linked map[string]string) (count int, err error) {
	for _, path := range slices.Sorted(maps.Keys(linked)) {
		if !t.Switched[path] || t.OnlyInTests[path] && t.importPath != path+".test" {
			continue
		}
		stamp, err := readStamp(linked[path])
		if err != nil {
			return 0, fmt.Errorf("cannot tell whether %s is switched: %w", path, err)
		}
		if stamp != t.Stamp {
			return 0, fmt.Errorf("%s is not switched: the go command links an archive of it that was not compiled for this build. %s; otherwise try go clean -cache", path, adviceOnChange)
		}
		count++
	}
	return count, nil
}

// archiveMember returns a member in the format of ar(5). The linker passes over one
// whose name does not end in .o.
func archiveMember(name, content string) string {
	if len(content)%2 != 0 {
		content += "\n"
	}
	return fmt.Sprintf("%-16s%-12d%-6d%-6d%-8o%-10d`\n%s", name, 0, 0, 0, 0o644, len(content), content)
}

// readStamp returns the stamp of an archive, or "". It reads only the members' headers.
func readStamp(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	var header [60]byte // the name is in [0:16], and the size in [48:58]
	for at := int64(len("!<arch>\n")); ; {
		if _, err := file.ReadAt(header[:], at); err == io.EOF {
			return "", nil
		} else if err != nil {
			return "", err
		}
		at += int64(len(header))
		size, err := strconv.ParseUint(strings.TrimSpace(string(header[48:58])), 10, 40)
		if err != nil {
			return "", fmt.Errorf("%s is not an archive", path)
		}
		if strings.TrimSpace(string(header[:16])) == stampMember {
			stamp, err := io.ReadAll(io.NewSectionReader(file, at, int64(size)))
			return strings.TrimSpace(string(stamp)), err
		}
		at += int64(size + size%2)
	}
}
