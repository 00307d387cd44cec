package gen

import (
	"go/ast"
	"go/types"
	"regexp"
)

// directives is the set of instructions in a type's comment.
type directives uint8

const (
	include directives = 1 << iota
	noEncoder
	noDecoder

	skip = noEncoder | noDecoder
)

var spellings = []struct {
	pattern *regexp.Regexp
	means   directives
}{
	{regexp.MustCompile(`(?m)^[/*\s]*(saker:gen|easyjson:json)\b`), include},
	{regexp.MustCompile(`(?m)^[/*\s]*(saker|easyjson):skip\b|\bffjson:\s*(skip|ignore)\b`), skip},
	{regexp.MustCompile(`(?m)^[/*\s]*saker:noencoder\b|\bffjson:\s*(no|skip)encoder\b`), noEncoder},
	{regexp.MustCompile(`(?m)^[/*\s]*saker:nodecoder\b|\bffjson:\s*(no|skip)decoder\b`), noDecoder},
}

func parseDirectives(comment *ast.CommentGroup) (set directives) {
	if comment == nil {
		return 0
	}
	for _, line := range comment.List {
		for _, s := range spellings {
			if s.pattern.MatchString(line.Text) {
				set |= s.means
			}
		}
	}
	return set
}

// directivesOf returns what the comments of a declared type and of its group say.
func (p *program) directivesOf(name *types.TypeName) directives {
	if p.isStandard(name.Pkg()) {
		return 0
	}
	byName := p.directives[name.Pkg()]
	if byName == nil {
		byName = map[string]directives{}
		p.directives[name.Pkg()] = byName
		for _, file := range p.packages[name.Pkg()].Syntax {
			for _, decl := range file.Decls {
				group, ok := decl.(*ast.GenDecl)
				if !ok {
					continue
				}
				for _, spec := range group.Specs {
					if spec, ok := spec.(*ast.TypeSpec); ok {
						byName[spec.Name.Name] = parseDirectives(group.Doc) | parseDirectives(spec.Doc)
					}
				}
			}
		}
	}
	return byName[name.Name()]
}
