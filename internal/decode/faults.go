package decode

import (
	"cmp"
	"slices"
	"strings"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/jsonpointer"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/stdjson"
)

// MaxFaults is the most faults that a call with AllErrors reports.
const MaxFaults = 100

// A recordedFault is a fault that has an input offset but no path yet. Paths are
// computed by failure, so that successful calls need not track them.
type recordedFault struct {
	fault.Decoding
	held []*plan.DecodePlan // decoder.held at the time
}

// faultIn returns a fault in the value data[i:end], which was meant for t.
func faultIn(kind fault.DecodeKind, t *plan.DecodePlan, i, end int) fault.Decoding {
	return fault.Decoding{Kind: kind, Offset: i, End: end, Type: t.Type, Want: shapeOf(t)}
}

// shapeOf returns the kind of JSON value that t takes.
func shapeOf(t *plan.DecodePlan) fault.Shape {
	switch t.Kind {
	case plan.IntoBool:
		return fault.Bool
	case plan.IntoInt, plan.IntoUint:
		return fault.Integer
	case plan.IntoFloat32, plan.IntoFloat64, plan.IntoNumber:
		return fault.Number
	case plan.IntoString, plan.IntoTime, plan.IntoQuoted, plan.IntoTag, plan.IntoUnmarshalText:
		return fault.String
	case plan.IntoFormatted:
		if t.Format.IsNumber() && !t.Format.Quoted {
			return fault.Number
		}
		return fault.String
	case plan.IntoSlice, plan.IntoArray:
		if t.Base64 {
			return fault.String
		}
		return fault.Array
	case plan.IntoStruct, plan.IntoMap, plan.IntoUnion:
		return fault.Object
	case plan.IntoRequired, plan.IntoOptional:
		return shapeOf(t.Elem)
	case plan.IntoNothing, plan.IntoRefused, plan.IntoRaw, plan.IntoPointer, plan.IntoAny, plan.IntoInterface,
		plan.IntoUnmarshalJSON, plan.IntoUnmarshalFrom, plan.IntoCodec:
		return fault.NoShape
	}
	panic("saker: no shape is given for the kind " + t.Kind.String())
}

// fail records a fault, and returns the offset at which to continue, f.End, or stop.
// Under encoding/json's rules decoding continues, and only the first fault is kept
// unless AllErrors is set. Under json/v2's rules every fault is fatal.
func (d *decoder) fail(f fault.Decoding) int {
	if !d.rules.Has(rules.ReportErrorsWithLegacySemantics) {
		return d.abort(f)
	}
	if d.isPastCut(f.Offset) || d.listKey(&f) {
		return f.End
	}
	d.faultCount++
	if len(d.faults) == 0 || d.call.AllErrors && len(d.faults) < MaxFaults {
		d.faults = append(d.faults, recordedFault{f, slices.Clone(d.held)})
	}
	return f.End
}

// abort records a fatal fault, which replaces any earlier ones, and returns stop.
// With AllErrors no fault is fatal, so it calls fail instead.
func (d *decoder) abort(f fault.Decoding) int {
	if d.call.AllErrors {
		return d.fail(f)
	}
	d.faultCount++
	d.faults, d.aborted = append(d.faults[:0], recordedFault{f, slices.Clone(d.held)}), true
	return stop
}

// failBecause is fail for a fault with a cause.
func (d *decoder) failBecause(kind fault.DecodeKind, t *plan.DecodePlan, i, end int, cause error) int {
	f := faultIn(kind, t, i, end)
	f.Cause = cause
	return d.fail(f)
}

// failBefore records a fault that does not depend on the value at i, and passes over that.
func (d *decoder) failBefore(kind fault.DecodeKind, t *plan.DecodePlan, i int, cause error) int {
	if d.failBecause(kind, t, i, i, cause) < 0 {
		return stop
	}
	return d.skip(i)
}

// syntaxError returns the error for malformed input.
func (d *decoder) syntaxError() error {
	if d.call.Input == Prefix {
		return nil
	}
	return stdjson.MalformedError(d.rules, d.repairedInput(), d.malformedValueAt, depthLimit(d.call.MaxDepth))
}

// failure returns the error for the recorded faults of a value that ended at the offset end.
func (d *decoder) failure(end int) error {
	data := d.repairedInput()[:end]
	slices.SortStableFunc(d.faults, func(a, b recordedFault) int { return cmp.Compare(a.Offset, b.Offset) })
	path := jsonpointer.NewWalker(data)
	if !d.call.Locate { // methods often try one type after another, so this case is kept cheap
		return d.placedError(&d.faults[0], path, data)
	}
	result := &Failure{make([]fault.Decoding, len(d.faults)), make([]error, len(d.faults)), data}
	for k := range d.faults {
		result.Errors[k] = d.placedError(&d.faults[k], path, data)
		result.Faults[k] = d.faults[k].Decoding
	}
	return result
}

// placedError fills in the path to f, and returns its error.
func (d *decoder) placedError(f *recordedFault, path *jsonpointer.Walker, data []byte) error {
	// A codec's error in a hand-back gets no path: its message has none, and finding one
	// at each level of nested codecs would take quadratic time.
	if f.Kind != fault.Codec || d.call.handBack == nil {
		steps := path.To(f.Offset)
		f.Pointer = jsonpointer.Format(steps)
		if d.rules.Has(rules.Go126Errors) {
			d.nameFields(f, steps)
		}
	}
	return d.render(&f.Decoding, data)
}

func (d *decoder) render(f *fault.Decoding, data []byte) error {
	source := stdjson.Source{Rules: d.rules, Data: data}
	if d.root != nil {
		source.Root = d.root.Type.Elem()
	}
	return source.Error(f)
}

// nameFields follows the plan along the path to a fault, and names the place as
// Go 1.26 does: by fields, with embedded ones spelled out and indexes left out.
func (d *decoder) nameFields(f *recordedFault, steps []jsonpointer.Step) {
	var names []string
	t, held := d.root, f.held
	for _, step := range steps {
		for t.Kind != plan.IntoStruct {
			if (t.Kind == plan.IntoAny || t.Kind == plan.IntoInterface) && len(held) > 0 {
				t, held = held[0], held[1:]
			} else if t.Kind == plan.IntoPointer || t.Kind == plan.IntoOptional || t.Kind == plan.IntoRequired {
				t = t.Elem
			} else {
				break
			}
		}
		switch o := t.Object; {
		case t.Kind == plan.IntoUnion && step.Index < 0: // its case is not known here, so the keys must do
			names, f.Struct = append(names, step.Key), t.Type.Name()
		case o == nil:
			t = cmp.Or(t.Elem, t)
		default:
			if index := o.Keys.Find(step.Key, false); index >= 0 {
				s := &o.Slots[index]
				for depth := 1; depth < len(s.Index); depth++ {
					names = append(names, t.Type.FieldByIndex(s.Index[:depth]).Name)
				}
				names, f.Struct, t = append(names, s.Name), t.Type.Name(), s.Plan
			} else if o.Rest != nil && o.Rest.Plan.Elem != nil {
				names, f.Struct, t = append(names, step.Key), t.Type.Name(), o.Rest.Plan.Elem
			}
		}
	}
	f.Field, f.Declared = strings.Join(names, "."), t.Type
}
