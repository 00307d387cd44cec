package stdjson

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/scan"
)

// A Source is the call in which a decoding fault arose.
type Source struct {
	Rules rules.Set
	Data  []byte
	Root  reflect.Type // what the call's pointer points to

	// Where Data stands in a longer stream, for json/v2's errors.
	Offset  int64
	Pointer string
}

// Error returns the error that the standard library gives for f, under the source's
// rules. For what only saker's own options refuse, it words one in the same style.
func (s Source) Error(f *fault.Decoding) error {
	if err := s.ownError(f); err != nil {
		return err
	}
	if s.Rules.Has(rules.Go126Errors) {
		return s.go126Error(f)
	}
	return s.v2Error(f)
}

var (
	errInvalidUTF8   = errors.New("json: invalid UTF-8 in string")
	errLoneSurrogate = errors.New("json: unpaired surrogate escape in string")
)

// ownError returns nil unless the standard library has no error for f.
func (s Source) ownError(f *fault.Decoding) error {
	switch f.Kind { // the standard library words the others
	case fault.BadDeclaration, fault.Codec:
		return f.Cause
	case fault.DuplicateName:
		if s.Rules.Has(rules.AllowDuplicateNames) {
			return fmt.Errorf("json: duplicate name %q", f.Text)
		}
	case fault.MissingMember:
		return fmt.Errorf("json: missing required field %q", f.Text)
	case fault.NullRequired:
		return fmt.Errorf("json: null is not allowed for a required %v", f.Type)
	case fault.MissingTag:
		return fmt.Errorf("json: missing member %q, which must be %s", f.Text, OneOf(f.Names))
	case fault.UnknownTag:
		return fmt.Errorf("json: member %q must be %s", f.Text, OneOf(f.Names))
	case fault.InvalidUTF8:
		return errInvalidUTF8
	case fault.LoneSurrogate:
		return errLoneSurrogate
	}
	return nil
}

// OneOf lists the allowed values of a union's member: `"a"`, or `one of "a", "b"`.
func OneOf(tags []string) string {
	quoted := make([]string, len(tags))
	for i, tag := range tags {
		quoted[i] = strconv.Quote(tag)
	}
	if len(tags) == 1 {
		return quoted[0]
	}
	return "one of " + strings.Join(quoted, ", ")
}

// KindName returns encoding/json's name for the kind of value that starts or ends with the byte c.
func KindName(c byte) string {
	switch c {
	case '{', '}':
		return "object"
	case '[', ']':
		return "array"
	case '"':
		return "string"
	case 't', 'f':
		return "bool"
	case 'n':
		return "null"
	}
	return "number"
}

// legacyOffset returns where encoding/json places f: after a scalar, or after an opening bracket.
func (s Source) legacyOffset(f *fault.Decoding) int64 {
	if c := s.Data[f.Offset]; c == '{' || c == '[' {
		return int64(f.Offset + 1)
	}
	return int64(f.End)
}

// MalformedError returns the error for data that is malformed or nests deeper than
// maxDepth. brokenRead is the Offset of the [fault.Syntax].
func MalformedError(r rules.Set, data []byte, brokenRead, maxDepth int) error {
	if !r.Has(rules.ReportErrorsWithLegacySemantics) {
		return v2SyntaxError(r, data, brokenRead)
	}
	if r.Has(rules.KubernetesErrors) {
		first, _ := scan.Check(data)
		return ForkFaultError(first)
	}
	if err := SyntaxError(data); err != nil {
		return err
	}
	var checker scan.Checker
	checker.Reset(maxDepth)
	at, _ := checker.Feed(data)
	return FaultError(checker.Fault(), data[at:])
}

// FollowerOptions are saker's options, as far as a [Follower] can show them to a method.
type FollowerOptions struct {
	UseNumber, RejectUnknown, CaseSensitive bool

	// Hook, if not nil, decodes each value that a method hands to json/v2 with the
	// decoder's options. The offset is -1 for one that is not from the follower's input.
	Hook func(value []byte, offset int, v any) error

	// NeedsHook says that json/v2 cannot stand in for Hook when a method adds options of its own.
	NeedsHook bool
}
