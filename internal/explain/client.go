package explain

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/stdjson"
)

// forClient returns the code and the message for whoever sent the JSON, who knows
// nothing of Go. Found is the first byte of the value or key at fault.
func forClient(f *fault.Decoding, found byte, atKey bool) (Code, string) {
	switch f.Kind {
	case fault.Syntax:
		return CodeSyntax, "the JSON is malformed"
	case fault.Mismatch, fault.NotText, fault.NotNumber:
		return wrongKind(f, found, atKey)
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
	default:
		return fmt.Sprintf("expected %s, found %s", shapeNames[want], name)
	}
}

func wrongKind(f *fault.Decoding, found byte, atKey bool) (Code, string) {
	switch isQuotedNumber := f.Kind == fault.Mismatch && f.Text != ""; {
	case f.Want == fault.Object && found == '{', atKey && (f.Want == fault.Object || f.Want == fault.Array):
		return CodeInternal, internalError // a map whose keys cannot be decoded
	case isQuotedNumber && f.Want == fault.Integer && strings.ContainsAny(f.Text, ".eE"):
		return CodeType, notAnInteger
	case isQuotedNumber:
		return CodeRange, expectedRange(f)
	}
	return CodeType, Expected(f.Want, found, atKey)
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
	isNegativeInteger := len(f.Text) > 1 && f.Text[0] == '-' && strings.Trim(f.Text[1:], "0123456789") == ""
	switch {
	case f.Cause == strconv.ErrRange || isNegativeInteger:
		return CodeRange, expectedRange(f)
	case atKey:
		return CodeType, Expected(f.Want, found, atKey)
	case found == '"':
		return CodeType, expectedQuoted(f.Type, found)
	}
	return CodeType, notAnInteger
}

func expectedRange(f *fault.Decoding) string {
	switch {
	case f.Want != fault.Integer:
		return outOfRange
	case plan.IsSigned(f.Type.Kind()):
		most := int64(math.MaxInt64) >> (64 - f.Type.Bits())
		return fmt.Sprintf("expected an integer from %d to %d", -most-1, most)
	}
	return fmt.Sprintf("expected an integer from 0 to %d", uint64(math.MaxUint64)>>(64-f.Type.Bits()))
}
