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

// A declaration is what the source says of a type, beyond what go/types keeps.
type declaration struct {
	directives directives // of its comment and of its group's
	source     types.Type // the B of "type A B"
}

func (p *program) directivesOf(name *types.TypeName) directives {
	return p.declarationOf(name).directives
}

// declarationOf returns the zero declaration for Go's own types.
func (p *program) declarationOf(name *types.TypeName) declaration {
	if p.isStandard(name.Pkg()) {
		return declaration{}
	}
	byName := p.declarations[name.Pkg()]
	if byName == nil {
		byName = map[string]declaration{}
		p.declarations[name.Pkg()] = byName
		pkg := p.packages[name.Pkg()]
		for _, file := range pkg.Syntax {
			for _, decl := range file.Decls {
				group, ok := decl.(*ast.GenDecl)
				if !ok {
					continue
				}
				for _, spec := range group.Specs {
					if spec, ok := spec.(*ast.TypeSpec); ok {
						byName[spec.Name.Name] = declaration{parseDirectives(group.Doc) | parseDirectives(spec.Doc), pkg.TypesInfo.TypeOf(spec.Type)}
					}
				}
			}
		}
	}
	return byName[name.Name()]
}
