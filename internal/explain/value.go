package explain

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/saker-go/json/internal/decode"
	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/jsonpointer"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/scan"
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
