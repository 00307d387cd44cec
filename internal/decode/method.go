package decode

import (
	"encoding"
	"encoding/json"
	"errors"
	"unsafe"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/simd"
	"github.com/saker-go/json/internal/stdjson"
)

// mayCallUser reports whether a user's code may run. For encoding/json, a syntax
// error anywhere in the input keeps every method from running.
func (d *decoder) mayCallUser() bool { return d.known == ValidValue || d.passesValidation() }

// valueForUser returns the end of the value at i, and whether a user's code may
// see it: it must also pass the strict checks.
func (d *decoder) valueForUser(i int) (end int, ok bool) {
	if !d.mayCallUser() {
		return stop, false
	}
	if d.known != ValidValue || d.strict.skipChecks != 0 {
		faults := d.faultCount
		end = d.read(i)
		return end, end >= 0 && d.faultCount == faults
	}

	// The input is valid, so it is enough to find the byte that ends the value.
	data := d.data
	switch c := data[i]; {
	case i == d.start && d.call.Input == Prefix:
		return d.validEnd, true
	case i == d.start:
		return scan.SpaceBefore(data, len(data)), true
	case scan.IsOpener(c):
		if d.extents.Length(i) == 0 {
			closer, _ := scan.SkipToClose(data, i+1)
			return closer + 1, true
		}
	case uint(i) >= d.Limit: // too near the end to read whole words
	case c == '"':
		if quote := i + 1 + plainLength(unsafe.Add(d.Input, i+1)); byteAt(d.Input, quote) == '"' {
			return quote + 1, true
		}
	default:
		if end := i + bareLength(unsafe.Add(d.Input, i)); byteAt(d.Input, end) != '+' && end-i < shortText {
			return end, true
		}
	}
	return d.valueEnd(i), true
}

// bareLength returns the length of the valid number or literal at from, up to shortText. It
// stops early at the plus sign of an exponent. From must be below the limit of a paddedInput.
func bareLength(from unsafe.Pointer) (n int) {
	for ; n < shortText; n += 8 {
		w := simd.Load(unsafe.Add(from, n))
		// White space and the comma are below '-', and setting one bit turns ']' into '}'.
		if marks := (simd.Less(w, '-') | simd.Equal(w|simd.Ones*0x20, '}')) & simd.Marks; marks != 0 {
			return n + simd.First(marks)
		}
	}
	return n
}

// beforeMethod must be called before a method of the value at p runs. The method
// may overwrite a byte slice that the value holds, as RawMessage's does.
//
// The method may guard that slice with a lock, so another goroutine may be writing
// its header. That is harmless here, since the header is only compared with the input's.
//
//go:norace
func (d *decoder) beforeMethod(t *plan.DecodePlan, p unsafe.Pointer) {
	for _, offset := range t.ByteSlices {
		d.beforeOverwriting(*(*[]byte)(unsafe.Add(p, offset)))
	}
}

func (d *decoder) unmarshalJSON(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	end, ok := d.valueForUser(i)
	if !ok {
		return end
	}
	d.beforeMethod(t, p)
	return d.methodResult(fault.JSONMethod, t, i, end, receiver[json.Unmarshaler](t, p).UnmarshalJSON(d.lend(i, end)))
}

func (d *decoder) unmarshalText(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	if peek(d.data, i) != '"' {
		return d.notText(t, p, i)
	}
	if !d.mayCallUser() {
		return stop
	}
	d.beforeMethod(t, p)
	faults := d.faultCount
	text, end := d.unquote(i)
	if end < 0 {
		return d.stopInValue(i)
	}
	switch {
	case d.faultCount != faults: // it has failed a strict check
		return end
	case len(text) == 0:
		text = []byte{}
	case d.isInInput(text, i):
		text = d.lendText(i, end)
	default:
		text = d.keep(text, 1, end) // the method may keep it, and the buffer will be reused
	}
	return d.callUnmarshalText(t, p, i, end, text)
}

// callUnmarshalText gives the method the text of the string data[i:end].
func (d *decoder) callUnmarshalText(t *plan.DecodePlan, p unsafe.Pointer, i, end int, text []byte) int {
	return d.methodResult(fault.TextMethod, t, i, end, receiver[encoding.TextUnmarshaler](t, p).UnmarshalText(text))
}

// notText deals with a value for an UnmarshalText method that is no string.
func (d *decoder) notText(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	end, ok := d.valueForUser(i)
	switch {
	case !ok:
	case d.data[i] != 'n':
		return d.fail(faultIn(fault.NotText, t, i, end))
	case d.rules.Has(rules.Go126Methods) || !d.rules.Has(rules.MergeWithLegacySemantics):
		d.storeNull(t, p)
	}
	return end
}

// methodResult returns what the decoding of data[i:end] returns if its method returned err.
func (d *decoder) methodResult(kind fault.DecodeKind, t *plan.DecodePlan, i, end int, err error) int {
	if err == nil {
		return end
	}
	return d.methodFailed(kind, t, i, end, err)
}

func (d *decoder) methodFailed(kind fault.DecodeKind, t *plan.DecodePlan, i, end int, err error) int {
	f := faultIn(kind, t, i, end)
	// json/v2 reserves this error for UnmarshalJSONFrom methods that decline a value.
	f.Cause = err
	if !d.rules.Has(rules.Go126Methods) && errors.Is(err, errors.ErrUnsupported) {
		name := "UnmarshalJSON"
		if kind == fault.TextMethod {
			name = "UnmarshalText"
		}
		f.Cause = errors.New(name + " method may not return errors.ErrUnsupported")
	}
	return d.failLikeMethod(f)
}

// failLikeMethod records a fault that the standard library gets from a method.
// Go 1.26 stops at all of those, and Go 1.27 only at a syntactic error.
func (d *decoder) failLikeMethod(f fault.Decoding) int {
	if d.rules.Has(rules.Go126Errors) || stdjson.IsSyntactic(f.Cause) {
		return d.abort(f)
	}
	return d.fail(f)
}
