package gen

import (
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/quote"
)

// A member is one member of a struct's object, and how generated code treats it.
type member struct {
	plan.Assumption
	field *types.Var
}

func (m member) hasField() bool { return m.Field != "" }

// key returns the member's key with its colon, or "" if it needs escapes, on
// which options and dialects disagree.
func (m member) key() string {
	if key := `"` + m.Name + `"`; string(quote.Append(nil, m.Name, quote.EscapeHTML|quote.EscapeSeparators)) == key && !strings.Contains(key, "\ufffd") {
		return key + ":"
	}
	return ""
}

// layouts returns the members of the struct t: one list, or one for each dialect
// if they differ. So the file is the same whichever toolchain runs the generator.
func (g *packageGenerator) layouts(t types.Type) (lists [][]member) {
	for i := range g.dialects {
		d := &g.dialects[i]
		var list []member
		for _, m := range plan.Resolve(d.typeOf(t), g.options.planOptions(d.rules)).List {
			list = append(list, g.member(t, m))
		}
		lists = append(lists, list)
	}
	return slices.CompactFunc(lists, slices.Equal)
}

// member assumes as much about m as generated code can make use of. The result is one of:
//
//   - only a name: the library handles the whole member;
//   - with Field: generated code writes the key, and hands the field to the library;
//   - with Inline as well: generated code handles the value too.
func (g *packageGenerator) member(t types.Type, m plan.Member) member {
	field, selector := g.fieldAt(t, m.Index)
	bare := member{plan.Assumption{Name: m.Name}, field}
	kind, methods := kindOf(field.Type()), methodsOf(field.Type())
	if selector == "" || kind == reflect.Invalid || bare.key() == "" || !g.isStable(field.Type()) {
		return bare
	}

	a := plan.Assumption{Name: m.Name, Field: selector, Kind: kind}
	switch kind {
	case reflect.Struct:
	case reflect.Array:
		if m.OmitEmpty && field.Type().Underlying().(*types.Array).Len() == 0 {
			return bare
		}
	case reflect.Slice, reflect.Map:
		a.OmitEmpty, a.OmitZero = m.OmitEmpty, m.OmitZero && !m.OmitEmpty
	case reflect.Pointer:
		a.OmitZero, a.Inline = m.OmitEmpty || m.OmitZero, true
	case reflect.Interface:
		a.OmitZero, a.Inline = m.OmitEmpty || m.OmitZero, field.Type().Underlying().(*types.Interface).Empty()
	default:
		a.OmitZero = m.OmitEmpty || m.OmitZero
		a.Inline = !m.Quoted && !methods.Has(writers|readers) && !isNamed(field.Type(), "encoding/json", "Number")
	}
	if m.OmitZero && (methods.Has(plan.IsZero) || kind == reflect.Struct || kind == reflect.Array) {
		return bare
	}
	return member{a, field}
}

// fieldAt returns the field at index, and its selector. That is "" if generated
// code cannot name the field, or would have to pass a pointer on the way.
func (g *packageGenerator) fieldAt(t types.Type, index []int) (field *types.Var, selector string) {
	var names []string
	direct, visible := true, true
	for inner, rest := t, index; len(rest) > 0; inner, rest = field.Type(), rest[1:] {
		direct = direct && (field == nil || g.isStable(inner))
		if pointer, ok := inner.Underlying().(*types.Pointer); ok {
			inner, direct = pointer.Elem(), false
		}
		field = inner.Underlying().(*types.Struct).Field(rest[0])
		names, visible = append(names, field.Name()), visible && g.canSee(field)
	}
	switch {
	case !direct || !field.Exported():
		return field, ""
	case visible:
		return field, strings.Join(names, ".")
	}
	if _, promoted, _ := types.LookupFieldOrMethod(t, true, nil, field.Name()); slices.Equal(promoted, index) {
		return field, field.Name()
	}
	return field, ""
}

// isStable reports whether t is declared alike in every build of the generated file.
func (g *packageGenerator) isStable(t types.Type) bool {
	switch t := t.(type) {
	case *types.Alias:
		return g.mayMentionType(t.Obj()) && g.isStable(t.Rhs())
	case *types.Named:
		return g.mayMentionType(t.Obj())
	}
	return true
}

// mayMentionType trusts Go's own types to stay as they are. Their files' conditions
// change between toolchains, and the generated file must not.
func (g *packageGenerator) mayMentionType(name *types.TypeName) bool {
	if g.isStandard(name.Pkg()) {
		return name.Pkg() == nil || name.Pkg().Path() != "syscall"
	}
	if !g.options.Dependencies && g.dependsOnOtherModule(name) {
		return false
	}
	return !strings.HasPrefix(name.Name(), "_Ctype_") && g.mayMention(name.Pos())
}

// dependsOnOtherModule reports whether an upgrade can change the fields or the
// kind of a type: it is a dependency's, or is declared as "type Mine dep.Theirs".
func (g *packageGenerator) dependsOnOtherModule(name *types.TypeName) bool {
	for !g.isDependency(name.Pkg()) {
		source, ok := g.declarationOf(name).source.(interface{ Obj() *types.TypeName })
		if !ok || kindOf(name.Type()) == reflect.Invalid { // which "type A B; type B A" has
			return false
		}
		name = source.Obj()
	}
	return true
}
