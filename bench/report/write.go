package report

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

var errNoMarkers = errors.New("markers not found")

// Write rewrites the tables and charts of the project in the folder root.
func (r Results) Write(root string) error {
	if len(r.Runs) == 0 || r.Runs[0].Build != defaultBuild {
		return errors.New("the results lack the default build")
	}
	docs := filepath.Join(root, "docs")
	page := filepath.Join(docs, "performance.md")
	readmeErr := replaceBlock(filepath.Join(root, "README.md"), "figures", r.headline())
	if errors.Is(readmeErr, fs.ErrNotExist) || errors.Is(readmeErr, errNoMarkers) {
		readmeErr = nil // the README need not show figures
	}
	return errors.Join(
		readmeErr,
		replaceBlock(page, "figures", r.conditions()+"\n"+r.contestTable(mainContests)+"\n"+switchedNote),
		replaceBlock(page, "matrix", r.matrixTable()),
		replaceBlock(page, "builds", r.buildTable()),
		replaceBlock(page, "comparisons", r.comparisonTables()),
		replaceBlock(page, "losses", r.lossTable()),
		os.WriteFile(filepath.Join(docs, "results.md"), []byte(r.everyRow()), 0o666),
		r.DrawMatrix(filepath.Join(docs, "matrix.svg")),
		r.drawLeads(filepath.Join(docs, "lead.svg")),
		r.drawSpeeds(filepath.Join(docs, "decode.svg"), decodeCorpus),
		r.drawSpeeds(filepath.Join(docs, "encode.svg"), encodeCorpus),
	)
}

// replaceBlock puts text between <!-- name --> and <!-- /name --> in the file.
func replaceBlock(file, name, text string) error {
	old, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	begin, end := "<!-- "+name+" -->", "<!-- /"+name+" -->"
	before, rest, _ := strings.Cut(string(old), begin)
	_, after, found := strings.Cut(rest, end)
	if !found {
		return fmt.Errorf("%s: %s and %s: %w", file, begin, end, errNoMarkers)
	}
	return os.WriteFile(file, []byte(before+begin+"\n\n"+text+"\n"+end+after), 0o666)
}
