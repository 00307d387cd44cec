package decode

import (
	"math/bits"
	"unsafe"

	"github.com/saker-go/json/internal/number"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/scan"
)

// A GenDecoder is a decoder as generated code sees it. Package codec wraps it.
// Generated code only compares the keys of one struct, in a straight line, and
// calls these methods for everything else.
//
// Unlike the engine's functions, a method that reads a value also reads what
// follows it. Its result i is one of:
//
//   - i >= 0: the offset of the next key;
//   - ^end: the object has closed, and end is the offset after its brace;
//   - ^start, with decoder.declined set: the value at start is not the usual one for its type;
//   - stop. No object ends at offset 0, so that is no ^end.
//
// A negative result fails every test for a key, so generated code passes it to Next.
type GenDecoder decoder

// A GenPlan is the plan of a struct that has generated code.
type GenPlan plan.DecodePlan

// A GeneratedFunc is generated code that decodes the object at i into the struct
// at p. It returns what Next gave it last.
type GeneratedFunc = func(d *GenDecoder, t *GenPlan, p unsafe.Pointer, i int) int

// runGenerated decodes the object at i with the struct's generated code.
func (d *decoder) runGenerated(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	end := t.Object.Generated.Decode.(GeneratedFunc)((*GenDecoder)(d), (*GenPlan)(t), p, i)
	if end == stop {
		return stop
	}
	return ^end
}

// nextKey turns the results of decoder.open and decoder.next into a GenDecoder's.
func nextKey(i int, more bool) int {
	if more || i == stop {
		return i
	}
	return ^i
}

// Open enters the object at i.
func (d *GenDecoder) Open(i int) int { return nextKey((*decoder)(d).open(i, '}')) }

// after reads what follows a value that ended at i, which may be stop.
func (d *GenDecoder) after(i int) int {
	return nextKey((*decoder)(d).next(i, '}'))
}

// Next is called by generated code when the key that it expects is not at i. k is the
// member that was decoded last, or -1 after Open, and i is the result of decoding it.
// Next decodes that member's value if it was declined, and handles unknown members.
// It returns the index of the next known member and the offset of its value, or -1
// and the result for the whole object.
func (d *GenDecoder) Next(t *GenPlan, p unsafe.Pointer, k, i int) (index, next int) {
	engine, o := (*decoder)(d), t.Object
	if d.declined {
		d.declined = false
		i = d.after(engine.slot((*plan.DecodePlan)(t), &o.Slots[k], p, scan.Space(d.data, ^i)))
	}
	if i < 0 {
		return -1, i
	}
	order := o.KeyOrder()
	missed := order.First
	if k >= 0 {
		missed = order.Keys[order.Ranks[k]].Next
	}
	for i >= 0 {
		if uint(i) < d.Limit && missed.Prefix.Starts(engine.prefixAt(i)) { // after a declined or an unknown member
			return int(missed.Index), i + len(missed.Prefix.Text)
		}
		if missed.Lookahead > 0 {
			if key := engine.laterKey(missed, i); key != nil {
				return int(key.Index), i + len(key.Prefix.Text)
			}
		}
		if value := engine.unwantedKey(o, i); value >= 0 {
			i = d.after(engine.skip(value))
			continue
		}
		index, i = engine.member((*plan.DecodePlan)(t), p, nil, i)
		if index >= 0 {
			return index, i
		}
		i = d.after(i)
	}
	return -1, i
}

// Value decodes member k into the field at p. If the code knows no field for the member, p is the struct.
func (d *GenDecoder) Value(t *GenPlan, k int, p unsafe.Pointer, i int) int {
	engine, s := (*decoder)(d), &t.Object.Slots[k]
	if uint(i) < d.Limit {
		i = d.blank(i)
	}
	i = scan.Space(d.data, i)
	if t.Object.Generated.Members[k].Field == "" {
		i = engine.slot((*plan.DecodePlan)(t), s, p, i)
	} else {
		i = engine.value(s.Plan, p, i)
	}
	if d.isBareComma(i) {
		return i + 1
	}
	return d.after(i)
}

// decline leaves the value at i, or after the space there, for Next to decode. Unlike
// the typed methods, Next has the field's plan, which null and errors need.
func (d *GenDecoder) decline(i int) int {
	d.declined = true
	return ^i
}

// String decodes the value at i into a string.
func (d *GenDecoder) String(p *string, i int) int {
	if uint(i) >= d.Limit {
		return d.decline(i)
	}
	i = d.blank(i)
	if byteAt(d.Input, i) != '"' {
		return d.decline(i)
	}
	i = (*decoder)(d).text(p, i)
	if d.isBareComma(i) {
		return i + 1
	}
	return d.after(i)
}

// Bool decodes the value at i into a bool.
func (d *GenDecoder) Bool(p *bool, i int) int {
	if uint(i) >= d.Limit {
		return d.decline(i)
	}
	i = d.blank(i)
	switch {
	case isFalse(d.data, i):
		*p, i = false, i+len("false")
	case isTrue(d.data, i):
		*p, i = true, i+len("true")
	default:
		return d.decline(i)
	}
	if d.isBareComma(i) {
		return i + 1
	}
	return d.after(i)
}

// Int decodes the value at i into an int.
func (d *GenDecoder) Int(p *int, i int) int {
	if bits.UintSize == 64 {
		return d.Int64((*int64)(unsafe.Pointer(p)), i)
	}
	return d.decline(i)
}

// Int64 decodes the value at i into an int64.
func (d *GenDecoder) Int64(p *int64, i int) int {
	if uint(i) >= d.Limit {
		return d.decline(i)
	}
	i = d.blank(i)
	v, n := number.ShortNatural(bytes8At(d.Input, i))
	if n == 8 {
		v, n = number.MoreDigits(v, bytes8At(d.Input, i+8))
	}
	if !isWholeInteger(d.Input, i, n) {
		return d.decline(i)
	}
	*p, i = int64(v), i+n
	if d.isBareComma(i) {
		return i + 1
	}
	return d.after(i)
}

// Float64 decodes the value at i into a float64.
func (d *GenDecoder) Float64(p *float64, i int) int {
	if uint(i) >= d.Limit {
		return d.decline(i)
	}
	v, end := number.ParseFloat64(d.data, d.blank(i))
	if end < 0 {
		return d.decline(i)
	}
	*p = v
	return d.after(end)
}
