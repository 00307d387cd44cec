package explain

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"time"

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
	cause, found, atKey := cmp.Or(f.Inner, f), data[f.Offset], isKey(data, f.Offset)
	p.Code, p.ForClient = forClient(cause, found, atKey)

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
		return CodeType, "expected a string that holds the value"
	case fault.BadString:
		if f.Type.Kind() == reflect.String || f.Type.Kind() == reflect.Bool {
			return CodeType, "expected a string that holds the value"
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
		return CodeType, Expected(f.Want, 'n', false)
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
	notValid      = "the value is not valid"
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

func badNumber(f *fault.Decoding, found byte, atKey bool) (Code, string) {
	kind := f.Type.Kind()
	_, negative := strings.CutPrefix(f.Text, "-")
	isNegativeInteger := negative && len(f.Text) > 1 && strings.Trim(f.Text[1:], "0123456789") == ""
	switch {
	case f.Cause != strconv.ErrRange && !isNegativeInteger:
		if found == '"' && !atKey {
			return CodeType, "expected a string that holds " + shapeNames[f.Want]
		} else if found == '"' {
			return CodeType, Expected(f.Want, found, atKey)
		}
		return CodeType, "expected an integer, found a number with a fraction or exponent"
	case f.Want == fault.Integer && plan.IsSigned(kind):
		most := int64(math.MaxInt64) >> (64 - f.Type.Bits())
		return CodeRange, fmt.Sprintf("expected an integer from %d to %d", -most-1, most)
	case f.Want == fault.Integer:
		return CodeRange, fmt.Sprintf("expected an integer from 0 to %d", uint64(math.MaxUint64)>>(64-f.Type.Bits()))
	}
	return CodeRange, "the number is out of range"
}

// userError describes the error of a method or codec. Its text is passed on, as
// it may well say what is wrong, unless it speaks of Go.
func userError(f *fault.Decoding) (Code, string) {
	err := f.Cause
	if f.Kind == fault.Codec {
		err = cmp.Or(errors.Unwrap(err), err) // without the name of the codec's type
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if kind, _, _ := strings.Cut(mismatch.Value, " "); valueNames[kind] != "" {
			return CodeType, valueNames[kind] + " is not allowed here, or does not fit"
		}
		return CodeType, notValid
	}
	if _, ok := errors.AsType[*time.ParseError](err); ok {
		return CodeInvalid, "the string is not a time in the expected layout"
	}
	if text := err.Error(); !goName.MatchString(text) {
		return CodeInvalid, text
	}
	return CodeInvalid, notValid
}

// goName matches what the errors of Go's packages have and a message for a client
// must not: a prefix such as "math/big: ", a call such as "ParseAddr(", a name such
// as "strconv.Atoi", or the word Go.
var goName = regexp.MustCompile(`^[a-z][a-z0-9/]*: |\b[A-Z]\w*\(|\b[a-z]\w*\.[A-Z]|\bGo\b`)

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
