package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"text/template"
)

//go:embed generated.go.tmpl
var generatedEntrants string

var structName = regexp.MustCompile(`(?m)^type (\w+) struct`)

// generate runs the three code generators in the scratch copy of this module at
// dir. easyjson and ffjson each get a copy of the model types, since their
// methods would change what the other libraries do.
func generate(dir string) error {
	declarations, err := modelDeclarations()
	if err != nil {
		return err
	}
	for _, twin := range []string{"easymodel", "ffmodel"} {
		if err := os.Mkdir(filepath.Join(dir, twin), 0o777); err != nil {
			return err
		}
		source := fmt.Appendf(nil, "package %s\n%s", twin, declarations)
		if err := os.WriteFile(filepath.Join(dir, twin, "model.go"), source, 0o666); err != nil {
			return err
		}
	}
	for _, args := range [][]string{
		{"tool", "easyjson", "-all", "-no_std_marshalers", "easymodel/model.go"},
		{"tool", "ffjson", "-import-name", "github.com/saker-go/json/bench/ffmodel", "ffmodel/model.go"},
		{"tool", "saker", "gen", "-all", "./model"},
	} {
		if err := goIn(dir, nil, args...); err != nil {
			return err
		}
	}
	var names []string
	for _, match := range structName.FindAllSubmatch(declarations, -1) {
		names = append(names, string(match[1]))
	}
	var source bytes.Buffer
	if err := template.Must(template.New("").Parse(generatedEntrants)).Execute(&source, names); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "race", "generated.go"), source.Bytes(), 0o666)
}

// modelDeclarations returns package model, which imports nothing, as one text.
func modelDeclarations() ([]byte, error) {
	files, err := filepath.Glob("model/*.go")
	if err != nil {
		return nil, err
	}
	var all []byte
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		_, declarations, _ := bytes.Cut(source, []byte("package model"))
		all = append(all, declarations...)
	}
	return all, nil
}
