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

// A unit is the work on one package.
type unit struct {
	*program
	pkg        *packages.Package
	options    *Options
	dialects   [2]dialect
	conditions map[string]condition // of the generated file, by their text

	reached   typeutil.Map    // to the directions in which each type was followed
	instances int             // on the path being followed, since its last other defined type
	endless   *types.TypeName // see maxInstances
	records   []*record
	recordOf  typeutil.Map
	receivers []receiver
}

// A record is a struct type that gets code.
type record struct {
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

func newUnit(p *program, pkg *packages.Package, o *Options) *unit {
	u := &unit{program: p, pkg: pkg, options: o, conditions: map[string]condition{}}
	u.dialects[0].rules, u.dialects[1].rules = rules.Go126, rules.Go127
	asked, _ := o.constraint() // validated
	u.require(asked)
	return u
}

// choose finds the types to write code for. It returns those of Options.Types that this package has.
func (u *unit) choose() (found []string, err error) {
	var chosen []types.Type
	scope := u.pkg.Types.Scope()
	for _, text := range u.options.Types {
		base, _, generic := strings.Cut(text, "[")
		name, ok := scope.Lookup(base).(*types.TypeName)
		if !ok {
			continue
		}
		u.require(u.conditionAt(name.Pos()))
		list := u.variants(name)
		if generic {
			value, err := types.Eval(u.fset, u.pkg.Types, name.Pos(), text)
			if err != nil || !value.IsType() {
				return nil, fmt.Errorf("-type %s is no instance of %s", text, name.Type())
			}
			list = []types.Type{value.Type}
		}
		if len(list) == 0 {
			return nil, fmt.Errorf("%s has no instance in %s: name one, as in -type '%[1]s[int]'", text, u.pkg.PkgPath)
		}
		if !u.leadsToCode(list[0]) {
			return nil, fmt.Errorf("nothing to generate for %s: code is for structs with fields, and with no skip comment or JSON methods of their own; another module's need -deps", text)
		}
		chosen, found = append(chosen, list...), append(found, text)
	}

	var declared []*types.TypeName
	for _, text := range scope.Names() {
		if name, ok := scope.Lookup(text).(*types.TypeName); ok && u.directivesOf(name)&skip != skip {
			if declared = append(declared, name); u.directivesOf(name)&include != 0 {
				u.require(u.conditionAt(name.Pos()))
			}
		}
	}
	for _, name := range declared {
		if u.directivesOf(name)&include != 0 || u.options.All && u.admits(name.Pos()) {
			chosen = append(chosen, u.variants(name)...)
		}
	}

	for _, t := range chosen {
		u.reach(t, "", u.excluded())
		u.addReceiver(t)
	}
	if u.endless != nil {
		return nil, fmt.Errorf("%s: %s instantiates itself without end", u.fset.Position(u.endless.Pos()), u.endless.Name())
	}
	slices.SortStableFunc(u.records, func(a, b *record) int { return strings.Compare(a.name, b.name) })
	return found, nil
}

// leadsToCode reports whether choosing t alone would generate anything.
func (u *unit) leadsToCode(t types.Type) bool {
	trial := newUnit(u.program, u.pkg, u.options)
	maps.Copy(trial.conditions, u.conditions)
	trial.reach(t, "", u.excluded())
	trial.addReceiver(t)
	return len(trial.records) > 0 || len(trial.receivers) > 0
}

// excluded returns the direction that the flags leave out.
func (u *unit) excluded() directives {
	switch {
	case u.options.NoEncoder:
		return noEncoder
	case u.options.NoDecoder:
		return noDecoder
	}
	return 0
}

// variants returns a declared type, or the instances of it that the package mentions.
func (u *unit) variants(name *types.TypeName) (list []types.Type) {
	if generic, ok := name.Type().(interface{ TypeParams() *types.TypeParamList }); !ok || generic.TypeParams().Len() == 0 {
		return []types.Type{name.Type()}
	}
	info := u.pkg.TypesInfo
	for use, instance := range info.Instances {
		if info.Uses[use] == name && u.admits(use.Pos()) && u.canSpell(instance.Type) {
			list = append(list, instance.Type)
		}
	}
	slices.SortFunc(list, func(a, b types.Type) int { return strings.Compare(a.String(), b.String()) })
	return list
}

// without returns the directions in which t gets no code, by its comment or
// because its own methods do the work.
func (u *unit) without(t types.Type) (set directives) {
	if alias, ok := t.(*types.Alias); ok {
		return u.directivesOf(alias.Obj())&skip | u.without(alias.Rhs())
	}
	if named, ok := t.(*types.Named); ok {
		if name := named.Obj(); u.isStandard(name.Pkg()) || !u.admitsName(name) {
			return skip
		}
		set = u.directivesOf(named.Obj()) & skip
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

// reach adds the structs that t is or leads to. An unnamed one is called after its path.
func (u *unit) reach(t types.Type, path string, without directives) {
	if kindOf(t) != reflect.Pointer {
		without |= u.without(t)
	}
	before, seen := u.reached.At(t).(directives)
	if without == skip || u.endless != nil || seen && before&^without == 0 {
		return
	}
	if seen {
		without &= before
	}
	u.reached.Set(t, without)
	if named, ok := types.Unalias(t).(*types.Named); ok {
		defer func(outer int) { u.instances = outer }(u.instances)
		if u.instances++; named.TypeArgs().Len() == 0 {
			u.instances = 0
		} else if u.instances > maxInstances {
			u.endless = named.Obj()
		}
	}
	if name := u.label(t); name != "" {
		path = name
	}

	switch inner := t.Underlying().(type) {
	case *types.Chan:
	case container:
		u.reach(inner.Elem(), path, without)
	case *types.Struct:
		layouts := u.layouts(t)
		if r, ok := u.recordOf.At(t).(*record); ok {
			r.without = without
		} else if slices.ContainsFunc(layouts[0], member.hasField) && u.canSpell(t) {
			r = &record{t, path, without, layouts}
			u.records = append(u.records, r)
			u.recordOf.Set(t, r)
		}
		for _, m := range slices.Concat(layouts...) {
			u.reach(m.field.Type(), path+m.field.Name(), without)
		}
	}
}

// addReceiver gives a chosen type its methods, if they are asked for and it can have them.
func (u *unit) addReceiver(t types.Type) {
	named, ok := t.(*types.Named)
	if !ok || !u.options.Methods || named.TypeArgs().Len() > 0 {
		return
	}
	// -all gives methods to structs alone.
	kind, name := kindOf(t), named.Obj()
	explicit := u.directivesOf(name)&include != 0 || slices.Contains(u.options.Types, name.Name())
	if kind != reflect.Struct && (!explicit || kind != reflect.Slice && kind != reflect.Array && kind != reflect.Map) {
		return
	}
	r := receiver{named, u.without(t) | u.excluded()}
	if selection(t, "MarshalJSON") != nil {
		r.without |= noEncoder
	}
	if selection(t, "UnmarshalJSON") != nil {
		r.without |= noDecoder
	}
	if r.without != skip && !slices.Contains(u.receivers, r) {
		u.receivers = append(u.receivers, r)
	}
}
