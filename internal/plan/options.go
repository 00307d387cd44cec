// Package plan turns a Go type and a set of options into the decisions that
// every engine follows: which fields a struct has, which methods apply, and how
// keys are matched. The portable engines, the JIT and the generator all read
// these decisions, and none of them makes one of its own.
package plan

import (
	"reflect"
	"unsafe"

	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/token"
)

// Flags holds the options that are on or off. Most are named after the public
// option that sets them.
type Flags uint32

// The flags.
const (
	EscapeHTML Flags = 1 << iota
	SortKeys
	NilAsEmpty
	OmitEmpty
	Int64AsString
	NonFiniteAsNull
	CaseSensitive
	RejectUnknown
	RejectDuplicates
	RejectInvalidUTF8
	UseNumber
	UseInt64
	Coerce
	AllowComments
	AliasInput
	ShareMemory      // small decoded values share blocks of arena.SmallBlock
	ShareLargeBlocks // of arena.LargeBlock instead
	ExtendedTags
	EnforceRequired // the required option works without ExtendedTags
	ExactArrays     // a JSON array must be as long as its Go array
	Locate          // errors carry their position, for DetailedErrors
	AllErrors

	// DefaultFlags is the behaviour of encoding/json.
	DefaultFlags = EscapeHTML | SortKeys | ShareMemory
)

// Has reports whether any of the given flags is on.
func (f Flags) Has(flags Flags) bool { return f&flags != 0 }

// With returns f with the given flags on or off.
func (f Flags) With(flags Flags, on bool) Flags {
	if on {
		return f | flags
	}
	return f &^ flags
}

// An EncodeFunc writes the value at p, whose type is the one it is registered for.
type EncodeFunc func(w *token.Writer, p unsafe.Pointer) error

// A DecodeFunc reads into the value at p, whose type is the one it is registered for.
type DecodeFunc func(r *token.Reader, p unsafe.Pointer) error

// Options is everything that can change a plan. It is never changed once an
// engine has it.
type Options struct {
	Flags
	Rules rules.Set

	TagKeys []string            // tried in order; nil means "json"
	Naming  func(string) string // names the fields that no tag names; may be nil

	Encoders map[reflect.Type]EncodeFunc
	Decoders map[reflect.Type]DecodeFunc
	Unions   []*Union // at most one for an interface

	// Bypassed holds the methods that the planners must ignore, by type. A MarshalJSON
	// or UnmarshalJSON that saker gen wrote calls an engine, and that engine would
	// otherwise call the method again without end.
	Bypassed map[reflect.Type]Methods
}

// SkipChecks returns the checks that also apply inside a value which is only passed over.
func (o *Options) SkipChecks() Flags {
	if o.Rules.Has(rules.KubernetesStrictness) {
		return 0
	}
	return o.Flags & (RejectDuplicates | RejectInvalidUTF8)
}

// IsTransient reports whether the options hold a caller's functions. Those may be
// closures made anew for each call, so an engine for them may be one of many,
// and short-lived. The options of generated methods last as long as the process.
func (o *Options) IsTransient() bool {
	return o.Bypassed == nil && (o.Naming != nil || len(o.Encoders) > 0 || len(o.Decoders) > 0)
}
