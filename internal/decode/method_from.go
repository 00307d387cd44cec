package decode

import (
	"bytes"
	"unsafe"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/lex"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/stdjson"
)

// unmarshalFrom calls an UnmarshalJSONFrom method.
func (d *decoder) unmarshalFrom(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	// Under json/v2's rules the method itself meets whatever is malformed.
	end := i
	if d.rules.Has(rules.ReportErrorsWithLegacySemantics) {
		var ok bool
		end, ok = d.valueForUser(i)
		if !ok {
			return end
		}
	}
	if d.call.Follower == nil {
		d.call.Follower, d.needsReset = d.newFollower(), true
	}
	if !d.call.Follower.HasStarted() {
		input := d.repairedInput()[:d.inputEnd()]
		if d.call.ReadOnly {
			input = bytes.Clone(input)
		}
		d.call.Follower.Start(input, d.rules)
		d.call.ReadOnly = true // the follower has yet to read the values that other methods get
	}
	if t.StringOption {
		return d.callFromQuoted(t, p, i, end)
	}
	return d.callFrom(t, p, i, end)
}

// callFromQuoted is callFrom for a field with the tag option string.
func (d *decoder) callFromQuoted(t *plan.DecodePlan, p unsafe.Pointer, i, end int) (next int) {
	d.call.Follower.WithStringOption(i, func() { next = d.callFrom(t, p, i, end) })
	return next
}

// callFrom gives the value at i to the method, or to the plan for its type's other
// methods and its kind if the method declines. end is the End of a fault.
func (d *decoder) callFrom(t *plan.DecodePlan, p unsafe.Pointer, i, end int) int {
	d.noteTagKey(t, i)
	d.nested = nestedFailure{}
	read, declined, err := d.call.Follower.Unmarshal(receiver[any](t, p), i)
	switch {
	case declined:
		return d.value(t.Elem, p, i)
	case err == nil:
		return read
	}
	f := faultIn(fault.FromMethod, t, i, end)
	f.Cause = err
	nested := d.nested
	d.nested = nestedFailure{}
	return d.failInUserCode(f, err, nested, d.failLikeMethod)
}

// standardFlags have no effect on json/v2, or one that it has an option for.
const standardFlags = plan.UseNumber | plan.RejectUnknown | plan.CaseSensitive |
	plan.RejectInvalidUTF8 | plan.AliasInput | plan.ShareMemory | plan.ShareLargeBlocks | plan.EscapeHTML | plan.SortKeys

// maxFromDepth bounds the nesting of UnmarshalJSONFrom methods that hand values back
// through the follower's hook, because json/v2 scans the whole value again at each
// level. If the hook is there only to locate errors, it is dropped at
// maxLocatedFromDepth, and json/v2 decodes the deeper values itself.
const maxFromDepth, maxLocatedFromDepth = 100, 8

var errFromTooDeep = &fault.Refusal{Message: "json: with options that json/v2 lacks, UnmarshalJSONFrom methods can nest only 100 deep", TooDeep: true}

// newFollower returns the stdjson.Follower that calls UnmarshalJSONFrom methods, set
// up with the engine's options. Such a method usually passes values on to json/v2. A
// hook redirects those values to this engine in two cases: if the engine has options
// that json/v2 lacks, and if errors must be located, which needs this engine's
// faults.
func (d *decoder) newFollower() *stdjson.Follower {
	if d.rules != stdjson.Rules {
		return new(stdjson.Follower) // json/v2 without options
	}
	o := d.engine.options
	options := stdjson.FollowerOptions{
		UseNumber: o.Has(plan.UseNumber), RejectUnknown: o.Has(plan.RejectUnknown), CaseSensitive: o.Has(plan.CaseSensitive),
	}
	options.NeedsHook = o.Flags&^(standardFlags|plan.OmitEmpty) != 0 || o.Naming != nil || o.TagKeys != nil || o.Decoders != nil || o.Unions != nil
	if options.NeedsHook || d.call.Locate && d.call.handBack.level() < maxLocatedFromDepth {
		options.Hook = func(value []byte, offset int, v any) error {
			if d.call.handBack.level() >= maxFromDepth {
				return errFromTooDeep
			}
			return d.decodeHandedBack(value, offset, lex.Extents{}, v, &d.nested)
		}
	}
	return stdjson.NewFollower(options)
}
