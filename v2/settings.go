//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package json

import (
	v1 "encoding/json"
	"encoding/json/jsontext"
	"reflect"

	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
)

// A choice is a set of the engines' flags and rules.
type choice struct {
	flags plan.Flags
	rules rules.Set

	// beyondEngine is set by an option that only the standard package can follow.
	beyondEngine bool
}

// A toggle is a boolean option, with what each of its values turns on.
type toggle struct {
	option          func(bool) Options
	ifTrue, ifFalse choice
}

func ruleToggle(option func(bool) Options, r rules.Set) toggle {
	return toggle{option: option, ifTrue: choice{rules: r}}
}

// sharedToggles matter in both directions.
var sharedToggles = []toggle{
	{jsontext.AllowDuplicateNames, choice{rules: rules.AllowDuplicateNames}, choice{flags: plan.RejectDuplicates}},
	{jsontext.AllowInvalidUTF8, choice{rules: rules.AllowInvalidUTF8}, choice{flags: plan.RejectInvalidUTF8}},
	ruleToggle(StringifyNumbers, rules.StringifyNumbers),
	ruleToggle(v1.CallMethodsWithLegacySemantics, rules.CallMethodsWithLegacySemantics),
	ruleToggle(v1.FormatByteArrayAsArray, rules.FormatByteArrayAsArray),
	ruleToggle(v1.FormatBytesWithLegacySemantics, rules.FormatBytesWithLegacySemantics),
	ruleToggle(v1.FormatDurationAsNano, rules.FormatDurationAsNano),
	ruleToggle(v1.ReportErrorsWithLegacySemantics, rules.ReportErrorsWithLegacySemantics),
	ruleToggle(v1.StringifyWithLegacySemantics, rules.StringifyWithLegacySemantics),
}

func (c *choice) set(t *toggle, value bool) {
	on, off := t.ifTrue, t.ifFalse
	if !value {
		on, off = off, on
	}
	c.flags, c.rules = c.flags&^off.flags|on.flags, c.rules&^off.rules|on.rules
}

// A toggleTable turns the options of one direction into a choice, without allocating.
type toggleTable struct {
	toggles  []toggle
	defaults choice
	byOption map[Options]toggleValue // has both values of each toggle
	joined   effectCache
}

type toggleValue struct {
	toggle *toggle
	value  bool
}

func newToggleTable(own ...toggle) *toggleTable {
	table := &toggleTable{toggles: append(own, sharedToggles...), byOption: map[Options]toggleValue{}}
	for i := range table.toggles {
		t := &table.toggles[i]
		table.defaults.set(t, false)
		table.byOption[t.option(true)], table.byOption[t.option(false)] = toggleValue{t, true}, toggleValue{t, false}
	}
	return table
}

// booleanType is the type of every option that is a single boolean.
var booleanType = reflect.TypeOf(Deterministic(true))

func isBoolean(opt Options) bool { return reflect.TypeOf(opt) == booleanType }

// apply changes c by one option, which may be a joined one.
func (table *toggleTable) apply(c *choice, opt Options) {
	if isBoolean(opt) {
		if found, ok := table.byOption[opt]; ok {
			c.set(found.toggle, found.value)
		}
		c.beyondEngine = c.beyondEngine || opt == bareNumbers
		return
	}
	e := table.joined.get(opt)
	if e == nil {
		e = table.joined.add(opt, table.effectOf(opt))
	}
	c.flags, c.rules = c.flags&e.keep.flags|e.on.flags, c.rules&e.keep.rules|e.on.rules
	c.beyondEngine = c.beyondEngine || e.on.beyondEngine
}

// An effect is what an option does to a choice: it clears all but keep, and then sets on.
type effect struct{ keep, on choice }

// effectOf asks opt for each toggle, which takes longer than coding a small value does.
func (table *toggleTable) effectOf(opt Options) *effect {
	e := &effect{keep: choice{flags: ^plan.Flags(0), rules: ^rules.Set(0)}}
	for i := range table.toggles {
		if value, given := GetOption(opt, table.toggles[i].option); given {
			e.keep.set(&table.toggles[i], value)
			e.on.set(&table.toggles[i], value)
		}
	}
	quoted, given := GetOption(opt, StringifyNumbers)
	e.on.beyondEngine = given && !quoted || hasPrivateOption(opt)
	return e
}

// bareNumbers is not the same as no option. It hides the tag option string from
// methods, such as those of json.Number, but not from plain numbers.
var bareNumbers = StringifyNumbers(false)
