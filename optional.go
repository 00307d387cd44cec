package json

import (
	"bytes"

	"github.com/saker-go/json/internal/plan"
)

// An Optional is a member that can be absent, null, or hold a value: the three
// things that a PATCH body can say about a field. The zero Optional is absent.
//
// Give the field the tag option omitzero. Writing an absent Optional is an error
// otherwise, since null would tell a server to delete the field.
//
// saker handles Optionals itself, so options reach inside them. Their methods
// serve encoding/json and other libraries.
type Optional[T any] struct {
	// Package plan relies on these two fields and their order.
	value    T
	presence plan.Presence
}

// Some returns an Optional that holds v.
func Some[T any](v T) Optional[T] { return Optional[T]{v, plan.Present} }

// Null returns an Optional that is null.
func Null[T any]() Optional[T] { return Optional[T]{presence: plan.Null} }

// Get returns the value and true, or the zero T and false if o is absent or null.
func (o Optional[T]) Get() (T, bool) { return o.value, o.presence == plan.Present }

// IsNull reports whether o is null.
func (o Optional[T]) IsNull() bool { return o.presence == plan.Null }

// IsZero reports whether o is absent.
func (o Optional[T]) IsZero() bool { return o.presence == plan.Absent }

// MarshalJSON returns the value's encoding or null. It fails if o is absent.
func (o Optional[T]) MarshalJSON() ([]byte, error) {
	switch o.presence {
	case plan.Absent:
		return nil, plan.ErrAbsent
	case plan.Null:
		return []byte("null"), nil
	}
	// The caller escapes HTML if it wants to, but could not undo that.
	return std.options.Encoder(plan.DefaultFlags&^plan.EscapeHTML).Marshal(&o.value, nil)
}

// UnmarshalJSON makes o null, or decodes into its value.
func (o *Optional[T]) UnmarshalJSON(data []byte) error {
	if string(bytes.TrimSpace(data)) == "null" {
		*o = Null[T]()
		return nil
	}
	o.presence = plan.Present
	return Unmarshal(data, &o.value)
}
