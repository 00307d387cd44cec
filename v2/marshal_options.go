//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package json

import (
	v1 "encoding/json"
	"encoding/json/jsontext"
	"reflect"
	"sync"

	"github.com/saker-go/json/internal/config"
	"github.com/saker-go/json/internal/encode"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
)

// These options change no plan. They borrow flags that no engine has.
const (
	multiline plan.Flags = 1 << (31 - iota)
	spaceAfterColon
	noSpaceAfterColon // the default depends on multiline
	spaceAfterComma
	canonicalInts
	canonicalFloats
	reorderedObjects
)

var encodingToggles = newToggleTable(
	toggle{option: Deterministic, ifTrue: choice{flags: plan.SortKeys}},
	toggle{option: MatchCaseInsensitiveNames, ifFalse: choice{flags: plan.CaseSensitive}},
	toggle{option: jsontext.EscapeForHTML, ifTrue: choice{flags: plan.EscapeHTML}},
	toggle{option: jsontext.Multiline, ifTrue: choice{flags: multiline}},
	toggle{jsontext.SpaceAfterColon, choice{flags: spaceAfterColon}, choice{flags: noSpaceAfterColon}},
	toggle{option: jsontext.SpaceAfterComma, ifTrue: choice{flags: spaceAfterComma}},
	toggle{option: jsontext.CanonicalizeRawInts, ifTrue: choice{flags: canonicalInts}},
	toggle{option: jsontext.CanonicalizeRawFloats, ifTrue: choice{flags: canonicalFloats}},
	toggle{option: jsontext.ReorderRawObjects, ifTrue: choice{flags: reorderedObjects}},
	ruleToggle(FormatNilMapAsNull, rules.FormatNilMapAsNull),
	ruleToggle(FormatNilSliceAsNull, rules.FormatNilSliceAsNull),
	ruleToggle(OmitZeroStructFields, rules.OmitZeroStructFields),
	ruleToggle(jsontext.EscapeForJS, rules.EscapeForJS),
	ruleToggle(jsontext.PreserveRawStrings, rules.PreserveRawStrings),
	ruleToggle(v1.MatchCaseSensitiveDelimiter, rules.MatchCaseSensitiveDelimiter),
	ruleToggle(v1.OmitEmptyWithLegacySemantics, rules.OmitEmptyWithLegacySemantics),
)

var defaultEncoder = sync.OnceValue(func() *encode.Engine {
	o := outputFor(nil)
	return o.engine()
})

// An output is what the options of a call ask of encoding.
type output struct {
	choice
	lines      encode.Layout
	marshalers bool
}

func outputFor(opts []Options) output {
	o := output{choice: encodingToggles.defaults, lines: encode.Layout{Indent: "\t", Counted: true}}
	o.flags &^= noSpaceAfterColon
	for _, opt := range opts {
		o.apply(opt)
	}
	return o
}

var indentType, prefixType = reflect.TypeOf(jsontext.WithIndent("")), reflect.TypeOf(jsontext.WithIndentPrefix(""))

func (o *output) apply(opt Options) {
	switch t := reflect.TypeOf(opt); t {
	case nil:
		return
	case booleanType:
		encodingToggles.apply(&o.choice, opt)
		return
	case indentType, prefixType: // asking these for every toggle would take longer than a small value does
		o.flags |= multiline
	default:
		encodingToggles.apply(&o.choice, opt)
	}
	if indent, given := GetOption(opt, jsontext.WithIndent); given {
		o.lines.Indent = indent
	}
	if prefix, given := GetOption(opt, jsontext.WithIndentPrefix); given {
		o.lines.Prefix = prefix
	}
	if marshalers, given := GetOption(opt, WithMarshalers); given {
		o.marshalers = marshalers != nil
	}
}

// needsStandard reports whether the whole call must go to the standard package.
// Legacy errors hide what a failed method wrote, without which an offset in
// indented output cannot be worked out.
func (o *output) needsStandard() bool {
	return o.beyondEngine || o.marshalers || o.flags.Has(canonicalInts|canonicalFloats|reorderedObjects) ||
		o.rules.Has(rules.ReportErrorsWithLegacySemantics) && o.layout() != nil
}

func (o *output) engine() *encode.Engine { return config.EncoderUnder(o.flags, o.rules) }

// layout returns nil for compact output.
func (o *output) layout() *encode.Layout {
	if !o.flags.Has(multiline | spaceAfterColon | spaceAfterComma) {
		return nil
	}
	o.lines.Spacing = o.spacing()
	return &o.lines
}

func (o *output) spacing() (s encode.Spacing) {
	if !o.flags.Has(multiline) {
		s |= encode.OneLine
	}
	if o.flags.Has(noSpaceAfterColon) || !o.flags.Has(multiline|spaceAfterColon) {
		s |= encode.NoSpaceAfterColon
	}
	if o.flags.Has(spaceAfterComma) {
		s |= encode.SpaceAfterComma
	}
	return s
}

func (o *output) hasLayoutOf(other *output) bool {
	return o.spacing() == other.spacing() && (!o.flags.Has(multiline) || o.lines == other.lines)
}
