package gen

import (
	"go/build"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// A condition is what a build must satisfy to include a file. Nil is none.
type condition = constraint.Expr

func both(a, b condition) condition {
	switch {
	case a == nil:
		return b
	case b == nil || a.String() == b.String():
		return a
	}
	return &constraint.AndExpr{X: a, Y: b}
}

// conditionAt returns the condition of the file that holds pos.
func (p *program) conditionAt(pos token.Pos) condition {
	name := p.fset.Position(pos).Filename // leads from cgo's output back to the source
	if !strings.HasSuffix(name, ".go") {
		name = p.fset.PositionFor(pos, false).Filename
	}
	c, known := p.conditions[name]
	if !known {
		c = both(conditionOfText(name), conditionOfName(filepath.Base(name)))
		p.conditions[name] = c
	}
	return c
}

func conditionOfText(name string) (c condition) {
	file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly|parser.ParseComments)
	if err != nil {
		return nil
	}
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if comment.Pos() < file.Package && constraint.IsGoBuild(comment.Text) {
				c, _ = constraint.Parse(comment.Text) // the go command has accepted it
			}
		}
	}
	for _, spec := range file.Imports {
		if spec.Path.Value == `"C"` {
			return both(c, &constraint.TagExpr{Tag: "cgo"})
		}
	}
	return c
}

// conditionOfName reads endings such as _linux_arm64.go. Only go/build knows
// which words are platforms, so it is asked what each platform would leave out.
func conditionOfName(name string) condition {
	fits := func(words ...string) bool {
		context := build.Context{BuildTags: words, OpenFile: func(string) (io.ReadCloser, error) {
			return io.NopCloser(strings.NewReader("package p")), nil
		}}
		match, _ := context.MatchFile("", name)
		return match
	}
	stem, _, _ := strings.Cut(name, ".")
	words := strings.Split(stem, "_")
	var c condition
	for n := 0; n <= 2 && n < len(words); n++ {
		if n > 0 {
			c = both(&constraint.TagExpr{Tag: words[len(words)-n]}, c)
		}
		if fits(words[len(words)-n:]...) {
			return c
		}
	}
	return nil
}

// mayMention reports whether the generated file may mention what is declared at pos.
// That would tie the whole file to the declaration's condition, so the user must
// have asked for it: by choosing a type that has it, or by one of its tags.
func (g *packageGenerator) mayMention(pos token.Pos) bool {
	c := g.conditionAt(pos)
	if c == nil {
		return true
	}
	_, asked := g.conditions[c.String()]
	c.Eval(func(tag string) bool { // visits every tag
		asked = asked || slices.Contains(g.options.Tags, tag)
		return false
	})
	if asked {
		g.require(c)
	}
	return asked
}

func (g *packageGenerator) require(c condition) {
	if c != nil {
		g.conditions[c.String()] = c
	}
}

// condition returns the condition of the generated file.
func (g *packageGenerator) condition() (all condition) {
	for _, text := range slices.Sorted(maps.Keys(g.conditions)) {
		all = both(all, g.conditions[text])
	}
	return all
}
