package explain

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/saker-go/json/internal/decode"
	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/jsonpointer"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/stdjson"
)

// Value describes an engine's error for the well-formed value in data.
func Value(data []byte, err error) *Problem {
	failure, ok := err.(*decode.Failure)
	if !ok {
		return Other(err)
	}
	problems, path := make([]*Problem, len(failure.Faults)), jsonpointer.NewWalker(data)
	for i := range failure.Faults {
		f := &failure.Faults[i]
		problems[i] = describe(data, f, failure.Errors[i], path.To(f.Offset))
	}
	problems[0].More = problems[1:]
	return problems[0]
}

// describe words the fault f, which lies at the end of steps and has the standard error err.
func describe(data []byte, f *fault.Decoding, err error, steps []jsonpointer.Step) *Problem {
	p := Other(err)
	p.Offset = int64(f.Offset)
	for _, step := range steps {
		if step.Index < 0 {
			p.Field = step.Key
		}
	}
	// A codec's fault that came from a nested call is that call's, as far as a client can tell.
	cause, text := cmp.Or(f.Inner, f), data[f.Offset:]
	atKey := isKey(text, 0)
	if cause.Foreign != nil {
		text = cause.Foreign
	}
	p.Code, p.ForClient = forClient(cause, text[0], isKey(text, 0))

	mismatch, isMismatch := err.(*json.UnmarshalTypeError)
	switch {
	case cause.Kind == fault.UnknownName:
		p.Message = p.ForClient
		if f.Inner == nil || atKey {
			steps = steps[:max(len(steps)-1, 0)] // the message names the key
		}
	case f.Kind == fault.NullRequired, f.Kind == fault.BadLength, f.Kind == fault.BadString && f.Cause != strconv.ErrSyntax:
		p.Message = p.ForClient
	case isMismatch && atKey:
		p.Message = fmt.Sprintf("cannot unmarshal this key into %v", mismatch.Type)
	case isMismatch:
		p.Message = describeMismatch(mismatch)
	}
	if cause.Kind == fault.UnknownName || cause.Kind == fault.MissingMember || cause.Kind == fault.MissingTag {
		p.Field = cause.Text
	} else if name, ok := unknownName(cause.Cause); ok {
		p.Field = name
	}
	p.Pointer, p.Message, p.ForClient = jsonpointer.Format(steps), oneLine(p.Message), oneLine(p.ForClient)
	return p
}

// forClient returns the code and the message for whoever sent the JSON, who knows
// nothing of Go. Found is the first byte of the value or key at fault.
func forClient(f *fault.Decoding, found byte, atKey bool) (Code, string) {
	switch f.Kind {
	case fault.Syntax:
		return CodeSyntax, "the JSON is malformed"
	case fault.Mismatch, fault.NotText, fault.NotNumber:
		return CodeType, Expected(f.Want, found, atKey)
	case fault.BadNumber, fault.AnyOverflow:
		return badNumber(f, found, atKey)
	case fault.BadQuoted:
		return CodeType, expectedQuoted(f.Type, found)
	case fault.BadString:
		if f.Type.Kind() == reflect.String || f.Type.Kind() == reflect.Bool {
			return CodeType, expectedQuoted(f.Type, found)
		}
		return CodeInvalid, "the string is " + f.Cause.Error()
	case fault.BadBase64:
		return CodeInvalid, "the string is not base64"
	case fault.BadTime:
		if found != '"' {
			return CodeType, Expected(fault.String, found, atKey)
		}
		return CodeInvalid, notATime
	case fault.BadLength:
		return CodeInvalid, fmt.Sprintf("expected an array of length %d", f.Type.Len())
	case fault.NoConcreteType, fault.RefusedValue:
		return CodeType, Expected(fault.NoShape, found, atKey)
	case fault.NotPointer, fault.HiddenPointer, fault.RefusedStruct, fault.BadDeclaration:
		return CodeInternal, internalError
	case fault.UnknownName, fault.AmbiguousName:
		message := fmt.Sprintf("unknown field %q", Shorten(f.Text))
		if name := nearest(f.Text, f.Names); name != "" {
			message += fmt.Sprintf(" (did you mean %q?)", name)
		}
		return CodeUnknownField, message
	case fault.DuplicateName:
		return CodeDuplicate, fmt.Sprintf("duplicate name %q", Shorten(f.Text))
	case fault.MissingMember:
		return CodeMissingField, fmt.Sprintf("missing required field %q", f.Text)
	case fault.NullRequired:
		if found == '"' {
			return CodeType, expectedQuoted(f.Type, found)
		}
		return CodeType, Expected(f.Want, found, false)
	case fault.MissingTag:
		return CodeMissingField, fmt.Sprintf("missing member %q, which must be %s", f.Text, stdjson.OneOf(f.Names))
	case fault.UnknownTag:
		return CodeUnknownTag, fmt.Sprintf("member %q must be %s", f.Text, stdjson.OneOf(f.Names))
	case fault.InvalidUTF8:
		return CodeSyntax, "invalid UTF-8 in string"
	case fault.LoneSurrogate:
		return CodeSyntax, "unpaired surrogate escape in string"
	case fault.JSONMethod, fault.TextMethod, fault.FromMethod, fault.Codec:
		return userError(f)
	}
	panic(fmt.Sprint("saker: no message for the fault ", f.Kind))
}

const (
	internalError = "the input could not be decoded, through no fault of its own"
	notATime      = `the string is not a time such as "2006-01-02T15:04:05Z"`
	notAnInteger  = "expected an integer, found a number with a fraction or exponent"
	outOfRange    = "the number is out of range"
)

var (
	shapeNames = map[fault.Shape]string{
		fault.Bool: "true or false", fault.Integer: "an integer", fault.Number: "a number",
		fault.String: "a string", fault.Array: "an array", fault.Object: "an object",
	}
	valueNames = map[string]string{
		"bool": "a boolean", "number": "a number", "string": "a string", "array": "an array", "object": "an object", "null": "null",
	}
)

// Expected says that a value or key which starts with the byte found is not of the wanted shape.
func Expected(want fault.Shape, found byte, atKey bool) string {
	switch name := valueNames[stdjson.KindName(found)]; {
	case want == fault.NoShape:
		return name + " is not allowed here"
	case atKey:
		return "expected a key that is " + shapeNames[want]
	case want == fault.Object && found == '{': // a map whose keys cannot be decoded
		return internalError
	default:
		return fmt.Sprintf("expected %s, found %s", shapeNames[want], name)
	}
}

// expectedQuoted is Expected for a field of type t with the tag option string.
func expectedQuoted(t reflect.Type, found byte) string {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	content := "a quoted string"
	switch kind := t.Kind(); {
	case found != '"':
		return Expected(fault.String, found, false)
	case kind == reflect.Bool:
		content = shapeNames[fault.Bool]
	case plan.IsSigned(kind), plan.IsUnsigned(kind):
		content = shapeNames[fault.Integer]
	case plan.IsNumeric(kind), t == plan.NumberType:
		content = shapeNames[fault.Number]
	}
	return "expected a string that holds " + content
}

func badNumber(f *fault.Decoding, found byte, atKey bool) (Code, string) {
	kind := f.Type.Kind()
	_, negative := strings.CutPrefix(f.Text, "-")
	isNegativeInteger := negative && len(f.Text) > 1 && strings.Trim(f.Text[1:], "0123456789") == ""
	switch {
	case f.Cause != strconv.ErrRange && !isNegativeInteger:
		if found == '"' && !atKey {
			return CodeType, expectedQuoted(f.Type, found)
		} else if found == '"' {
			return CodeType, Expected(f.Want, found, atKey)
		}
		return CodeType, notAnInteger
	case f.Want == fault.Integer && plan.IsSigned(kind):
		most := int64(math.MaxInt64) >> (64 - f.Type.Bits())
		return CodeRange, fmt.Sprintf("expected an integer from %d to %d", -most-1, most)
	case f.Want == fault.Integer:
		return CodeRange, fmt.Sprintf("expected an integer from 0 to %d", uint64(math.MaxUint64)>>(64-f.Type.Bits()))
	}
	return CodeRange, outOfRange
}

// describeMismatch words a type error for the programmer.
func describeMismatch(err *json.UnmarshalTypeError) string {
	value := Shorten(err.Value)
	if number, ok := strings.CutPrefix(err.Value, "number "); ok && err.Type != nil && scan.Number([]byte(number), 0) == len(number) {
		switch kind := err.Type.Kind(); {
		case (plan.IsSigned(kind) || plan.IsUnsigned(kind)) && strings.ContainsAny(number, ".eE"):
			return fmt.Sprintf("%s is not written as an integer, which %v needs", value, err.Type)
		case plan.IsNumeric(kind), kind == reflect.Interface:
			return fmt.Sprintf("%s is out of range for %v", value, err.Type)
		}
	}
	message := fmt.Sprintf("cannot unmarshal %s into %v", value, err.Type)
	if cause := errors.Unwrap(err); cause != nil {
		message += ": " + cause.Error()
	}
	return message
}
