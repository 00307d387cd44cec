package gen

import (
	"fmt"
	"go/types"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/saker-go/json/internal/rules"
	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/types/typeutil"
)

// A packageGenerator chooses the types of one package, and writes its file.
type packageGenerator struct {
	*program
	pkg        *packages.Package
	options    *Options
	dialects   [2]dialect           // of Go 1.26 and 1.27, since a file must serve both
	conditions map[string]condition // of the generated file, by their text

	reached   typeutil.Map    // to the directives, noEncoder or noDecoder, under which each type was followed
	instances int             // on the path being followed, since its last other defined type
	endless   *types.TypeName // see maxInstances
	structs   []*chosenStruct
	structOf  typeutil.Map // to the *chosenStruct of each type
	receivers []receiver
}

// A chosenStruct is a struct type that gets code.
type chosenStruct struct {
	typ     types.Type
	name    string     // from which the functions get theirs
	without directives // noEncoder, noDecoder or neither
	layouts [][]member // one, or one for each dialect if they differ
}

// A receiver is a type that gets methods.
type receiver struct {
	*types.Named
	without directives
}

// maxInstances stops a generic type that instantiates itself without end. The
// type checker reports one only in a package that has no other error.
const maxInstances = 50

func newPackageGenerator(p *program, pkg *packages.Package, o *Options) *packageGenerator {
	g := &packageGenerator{program: p, pkg: pkg, options: o, conditions: map[string]condition{}}
	g.dialects[0].rules, g.dialects[1].rules = rules.Go126, rules.Go127
	asked, _ := o.constraint() // validated
	g.require(asked)
	return g
}

// choose finds the types to write code for. It returns those of Options.Types that this package has.
func (g *packageGenerator) choose() (found []string, err error) {
	var chosen []types.Type
	scope := g.pkg.Types.Scope()
	for _, text := range g.options.Types {
		base, _, generic := strings.Cut(text, "[")
		name, ok := scope.Lookup(base).(*types.TypeName)
		if !ok {
			continue
		}
		g.require(g.conditionAt(name.Pos()))
		list := g.instancesOf(name)
		if generic {
			value, err := types.Eval(g.fset, g.pkg.Types, name.Pos(), text)
			if err != nil || !value.IsType() {
				return nil, fmt.Errorf("-type %s is no instance of %s", text, name.Type())
			}
			list = []types.Type{value.Type}
		}
		if len(list) == 0 {
			return nil, fmt.Errorf("%s has no instance in %s: name one, as in -type '%[1]s[int]'", text, g.pkg.PkgPath)
		}
		if !g.leadsToCode(list[0]) {
			return nil, fmt.Errorf("nothing to generate for %s: code is for structs with fields, and with no skip comment or JSON methods of their own; another module's need -deps", text)
		}
		chosen, found = append(chosen, list...), append(found, text)
	}

	var declared []*types.TypeName
	for _, text := range scope.Names() {
		if name, ok := scope.Lookup(text).(*types.TypeName); ok && g.directivesOf(name)&skip != skip {
			declared = append(declared, name)
			if g.directivesOf(name)&include != 0 {
				g.require(g.conditionAt(name.Pos()))
			}
		}
	}
	for _, name := range declared {
		if g.directivesOf(name)&include != 0 || g.options.All && g.mayMention(name.Pos()) {
			chosen = append(chosen, g.instancesOf(name)...)
		}
	}

	for _, t := range chosen {
		g.addReachable(t, "", g.excluded())
		g.addReceiver(t)
	}
	if g.endless != nil {
		return nil, fmt.Errorf("%s: %s instantiates itself without end", g.fset.Position(g.endless.Pos()), g.endless.Name())
	}
	slices.SortStableFunc(g.structs, func(a, b *chosenStruct) int { return strings.Compare(a.name, b.name) })
	return found, nil
}

// leadsToCode reports whether choosing t alone would generate anything.
func (g *packageGenerator) leadsToCode(t types.Type) bool {
	trial := newPackageGenerator(g.program, g.pkg, g.options)
	maps.Copy(trial.conditions, g.conditions)
	trial.addReachable(t, "", g.excluded())
	trial.addReceiver(t)
	return len(trial.structs) > 0 || len(trial.receivers) > 0
}

// excluded returns the direction that the flags leave out.
func (g *packageGenerator) excluded() directives {
	switch {
	case g.options.NoEncoder:
		return noEncoder
	case g.options.NoDecoder:
		return noDecoder
	}
	return 0
}

// instancesOf returns a declared type, or the instances of it that the package mentions.
func (g *packageGenerator) instancesOf(name *types.TypeName) (list []types.Type) {
	if generic, ok := name.Type().(interface{ TypeParams() *types.TypeParamList }); !ok || generic.TypeParams().Len() == 0 {
		return []types.Type{name.Type()}
	}
	info := g.pkg.TypesInfo
	for use, instance := range info.Instances {
		if info.Uses[use] == name && g.mayMention(use.Pos()) && g.canSpell(instance.Type) {
			list = append(list, instance.Type)
		}
	}
	slices.SortFunc(list, func(a, b types.Type) int { return strings.Compare(a.String(), b.String()) })
	return list
}

// without returns the directions in which t gets no code, by its comment or
// because its own methods do the work.
func (g *packageGenerator) without(t types.Type) (set directives) {
	if alias, ok := t.(*types.Alias); ok {
		return g.directivesOf(alias.Obj())&skip | g.without(alias.Rhs())
	}
	if named, ok := t.(*types.Named); ok {
		if name := named.Obj(); g.isStandard(name.Pkg()) || !g.mayMentionType(name) {
			return skip
		}
		set = g.directivesOf(named.Obj()) & skip
	}
	methods := methodsOf(t)
	if methods.Has(writers) {
		set |= noEncoder
	}
	if methods.Has(readers) {
		set |= noDecoder
	}
	return set
}

// addReachable adds the structs that t is or leads to. An unnamed one is called after its path.
func (g *packageGenerator) addReachable(t types.Type, path string, without directives) {
	if kindOf(t) != reflect.Pointer {
		without |= g.without(t)
	}
	before, seen := g.reached.At(t).(directives)
	if without == skip || g.endless != nil || seen && before&^without == 0 {
		return
	}
	if seen {
		without &= before
	}
	g.reached.Set(t, without)
	if named, ok := types.Unalias(t).(*types.Named); ok {
		defer func(outer int) { g.instances = outer }(g.instances)
		g.instances++
		if named.TypeArgs().Len() == 0 {
			g.instances = 0
		} else if g.instances > maxInstances {
			g.endless = named.Obj()
		}
	}
	if name := g.identifierFor(t); name != "" {
		path = name
	}

	switch inner := t.Underlying().(type) {
	case *types.Chan:
	case container:
		g.addReachable(inner.Elem(), path, without)
	case *types.Struct:
		layouts := g.layouts(t)
		if r, ok := g.structOf.At(t).(*chosenStruct); ok {
			r.without = without
		} else if slices.ContainsFunc(layouts[0], member.hasField) && g.canSpell(t) {
			r = &chosenStruct{t, path, without, layouts}
			g.structs = append(g.structs, r)
			g.structOf.Set(t, r)
		}
		for _, m := range slices.Concat(layouts...) {
			g.addReachable(m.field.Type(), path+m.field.Name(), without)
		}
	}
}

// addReceiver gives a chosen type its methods, if they are asked for and it can have them.
func (g *packageGenerator) addReceiver(t types.Type) {
	named, ok := t.(*types.Named)
	if !ok || !g.options.Methods || named.TypeArgs().Len() > 0 {
		return
	}
	// -all gives methods to structs alone.
	kind, name := kindOf(t), named.Obj()
	explicit := g.directivesOf(name)&include != 0 || slices.Contains(g.options.Types, name.Name())
	if kind != reflect.Struct && (!explicit || kind != reflect.Slice && kind != reflect.Array && kind != reflect.Map) {
		return
	}
	r := receiver{named, g.without(t) | g.excluded()}
	if selection(t, "MarshalJSON") != nil {
		r.without |= noEncoder
	}
	if selection(t, "UnmarshalJSON") != nil {
		r.without |= noDecoder
	}
	if r.without != skip && !slices.Contains(g.receivers, r) {
		g.receivers = append(g.receivers, r)
	}
}
