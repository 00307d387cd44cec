//go:build !go1.28 && !(go1.27 && goexperiment.jsonv2)

package stdjson

import (
	"errors"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/rules"
)

// These exist so that the engine compiles without json/v2. Go 1.26's rules reach none of them.

var errNoV2 = errors.New("json: these rules need Go 1.27")

func (Source) v2Error(*fault.Decoding) error     { return errNoV2 }
func v2SyntaxError(rules.Set, []byte, int) error { return errNoV2 }

// UnquoteError is not needed.
func UnquoteError([]byte) error { return errNoV2 }

// IsSyntactic reports false: there is no such type of error.
func IsSyntactic(error) bool { return false }

// A Cursor is not needed, as there is no UnmarshalJSONFrom.
type Cursor struct{}

// NewCursor returns nil.
func NewCursor(CursorOptions) *Cursor { return nil }

// HasStarted reports true.
func (*Cursor) HasStarted() bool { return true }

// Start does nothing.
func (*Cursor) Start([]byte, rules.Set) {}

// Unmarshal declines every value.
func (*Cursor) Unmarshal(any, int, bool) (end int, declined bool, err error) { return 0, true, nil }
