//go:build !go1.28 && !(go1.27 && goexperiment.jsonv2)

package stdjson

import "encoding/json"

// These exist so that the engine compiles. It calls them only if V2 is set.

// SetCause does nothing: this dialect's type errors have no cause.
func SetCause(*json.UnmarshalTypeError, error) {}

// UnquoteError is not needed in this dialect.
func UnquoteError([]byte) error { return nil }

// MethodError returns err as it is. Every such error is fatal in this dialect.
func MethodError(err error, _ string, _ int) (_ error, fatal bool) { return err, true } //nolint:staticcheck // the error is the subject

// A Cursor is not needed in this dialect, which has no UnmarshalJSONFrom.
type Cursor struct{}

// NewCursor returns nil.
func NewCursor([]byte, bool, bool) *Cursor { return nil }

// Unmarshal declines every value.
func (*Cursor) Unmarshal(any, int) (declined bool, err error) { return true, nil }
