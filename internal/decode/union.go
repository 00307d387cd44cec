package decode

import (
	"strings"
	"unsafe"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/lex"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/scan"
)

// union decodes the object at i into a new value of the case that its tag names. It
// reads the object twice: findTag scans up to the tag, and then the case's plan
// decodes the object from its start. In {"radius":2,"type":"circle"} the tag is
// "late": it is not the first member, so findTag must skip other values.
func (d *decoder) union(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	if peek(d.data, i) != '{' {
		return d.other(t, p, i)
	}
	if d.depth == 0 {
		return stop
	}
	// If nested unions all have late tags, each level scans all the levels inside it,
	// which takes quadratic time. So after measureDepth late tags, the extents of all
	// nested values are computed once, and findTag skips values by looking them up.
	u, outer, wasLate := t.Union, d.extents, d.lateTags
	if wasLate >= measureDepth && outer.IsZero() {
		end := d.valueEnd(i)
		if end < 0 {
			return d.skip(i) // which finds the mistake too
		}
		d.extents = lex.Measure(d.data[i:end]).From(-i)
	}
	key, value := d.findTag(u, scan.Space(d.data, i+1))

	c := u.Other
	if value >= 0 && d.data[value] == '"' {
		if named := u.ByTag[d.nameAt(value)]; named != nil {
			c = named
		}
	}
	var end int
	switch {
	case key == stop:
		end = d.skip(i) // which finds the mistake too
	case c == nil:
		end = d.noCase(t, i, value)
	default:
		end = d.unionCase(t, c, p, i, value)
	}
	d.extents, d.lateTags = outer, wasLate
	return end
}

// notFound is the result of findTag for an object without the member.
const notFound = -2

// findTag searches an object for the union's tag, starting at the key or closing
// brace at i. It returns the offsets of the tag's key and of its value, which is well
// formed. Both are notFound if the object has no tag, and stop if it is malformed
// before the tag. findTag records no fault, but counts a late tag in d.lateTags.
func (d *decoder) findTag(u *plan.UnionPlan, i int) (key, value int) {
	data := d.data
	d.depth--
	defer func() { d.depth++ }()
	for passed := 0; peek(data, i) == '"'; passed++ {
		keyEnd, _ := scan.String(data, i)
		value = d.colon(keyEnd)
		if value < 0 {
			break
		}
		end := d.valueEnd(value)
		if end < 0 {
			break
		}
		if name := d.nameAt(i); name == u.Member || u.Folds && strings.EqualFold(name, u.Member) {
			return i, value
		}
		if passed == 0 {
			d.lateTags++
		}
		i = d.afterMember(end)
	}
	if peek(data, i) == '}' {
		return notFound, notFound
	}
	return stop, stop
}

// afterMember returns the offset of the key or closing brace that follows a
// member that ended at i, or stop.
func (d *decoder) afterMember(i int) int {
	i = scan.Space(d.data, i)
	switch peek(d.data, i) {
	case ',':
		i = scan.Space(d.data, i+1)
		if peek(d.data, i) == '"' {
			return i
		}
	case '}':
		return i
	}
	return stop
}

// noCase reports the object at i, whose tag is at the offset value or was not found.
func (d *decoder) noCase(t *plan.DecodePlan, i, value int) int {
	f := faultIn(fault.MissingTag, t, i, i+1)
	if value >= 0 {
		f.Kind, f.Offset, f.End = fault.UnknownTag, value, d.valueEnd(value)
	}
	f.Text, f.Names = t.Union.Member, t.Union.Tags
	if d.fail(f) < 0 {
		return stop
	}
	return d.skip(i)
}

// unionCase decodes the object at i as the case c. Its tag is at the offset value, if anywhere.
func (d *decoder) unionCase(t *plan.DecodePlan, c *plan.CasePlan, p unsafe.Pointer, i, value int) int {
	elem := c.Pointer.Elem
	// A repeated tag is an error. A struct detects it through its first slot, which is
	// the tag. Any other case, such as a type with a method, needs this search.
	if o := elem.Object; value >= 0 && (o == nil || len(o.Slots) == 0 || o.Slots[0].Plan.Kind != plan.IntoTag) {
		if again, _ := d.findTag(t.Union, d.afterMember(d.valueEnd(value))); again >= 0 {
			if d.repeated(again) < 0 {
				return stop
			}
			return d.valueEnd(i)
		}
	}
	target := d.newValue(elem, i)
	if target == nil {
		return stop
	}
	if c.MethodTable != nil {
		storeInterface(p, c.MethodTable, target)
		return d.enter(elem, target, i)
	}
	end := d.enter(elem, target, i)
	t.Variable(p).Set(elem.Variable(target))
	return end
}

// tag checks the value of a union's member against the struct's own tag, and
// stores it if the struct has a field for it.
func (d *decoder) tag(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	end := d.valueEnd(i)
	switch {
	case end < 0:
		return d.stopInValue(i)
	case t.Tag.Other, d.followsDuplicate(i):
		return d.pass(i)
	case d.data[i] != '"' || d.nameAt(i) != t.Tag.Value:
		f := faultIn(fault.UnknownTag, t, i, end)
		f.Text, f.Names = t.Tag.Member, []string{t.Tag.Value}
		return d.fail(f)
	case t.Elem != nil:
		return d.value(t.Elem, p, i)
	}
	return end
}

// followsDuplicate reports whether the key of the value at i has just been refused as a repeat.
func (d *decoder) followsDuplicate(i int) bool {
	last := len(d.faults) - 1
	return last >= 0 && d.faults[last].Kind == fault.DuplicateName && d.colon(d.faults[last].End) == i
}

// noteTagKey sets d.tagKey for the user's code that is about to decode the value at i.
func (d *decoder) noteTagKey(t *plan.DecodePlan, i int) {
	d.tagKey = 0
	if d.call.handBack != nil {
		d.tagKey = d.call.handBack.tagKey
	}
	if t.Tag != nil && d.flags.Has(plan.RejectUnknown) && peek(d.data, i) == '{' {
		late, member := d.lateTags, plan.UnionPlan{Member: t.Tag.Member, Folds: !d.flags.Has(plan.CaseSensitive)}
		d.tagKey, _ = d.findTag(&member, scan.Space(d.data, i+1))
		d.lateTags = late
	}
}
