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

// A Follower is not needed, as there is no UnmarshalJSONFrom.
type Follower struct{}

// NewFollower returns nil.
func NewFollower(FollowerOptions) *Follower { return nil }

// HasStarted reports true.
func (*Follower) HasStarted() bool { return true }

// Start does nothing.
func (*Follower) Start([]byte, rules.Set) {}

// Unmarshal declines every value.
func (*Follower) Unmarshal(any, int) (end int, declined bool, err error) { return 0, true, nil }

// WithStringOption calls decode.
func (*Follower) WithStringOption(_ int, decode func()) { decode() }

// Stop does nothing.
func (*Follower) Stop() {}
