// Package stream decodes values from readers: it is the implementation of
// json.Decoder, json.Read, json.Elements and json.Lines.
//
// There is no streaming decoder as such. A value is brought whole into a sliding
// window and handed to the same engine that Unmarshal uses.
package stream

import (
	"io"
	"math"

	"github.com/saker-go/json/internal/decode"
	"github.com/saker-go/json/internal/jsonc"
	"github.com/saker-go/json/internal/lex"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/scan"
)

// Settings is what a stream needs of a Config. Unless the input is the caller's
// own slice, the engine must not alias it, since the window is reused.
type Settings struct {
	Engine *decode.Engine
	plan.Flags
	MaxDepth      int   // 0 means scan.MaxDepth, which is also the most
	MaxValueBytes int64 // 0 means the default of the call
	Workers       int
}

// Locates reports whether errors are to say where they are.
func (s *Settings) Locates() bool { return s.Has(plan.Locate | plan.AllErrors) }

// Call returns the settings of one call of the engine. Users' methods get
// copies of the input, as it may lie in a buffer that will be reused.
func (s *Settings) Call(input decode.Input) *decode.Call {
	return &decode.Call{Input: input, MaxDepth: s.MaxDepth, ReadOnly: true, Locate: s.Locates(), AllErrors: s.Has(plan.AllErrors)}
}

// decodeValid decodes data, which is known to be one valid value.
func (s *Settings) decodeValid(data []byte, v any) error {
	_, err := s.Engine.Decode(data, v, s.Call(decode.ValidValue))
	return err
}

// decodePrefix decodes the value at the start of data; see [decode.Prefix].
func (s *Settings) decodePrefix(data []byte, v any) (int, error) {
	return s.Engine.Decode(data, v, s.Call(decode.Prefix))
}

// limit returns the length of the longest value, or fallback if none is set.
func (s *Settings) limit(fallback int) int {
	if s.MaxValueBytes > 0 {
		return int(min(s.MaxValueBytes, math.MaxInt))
	}
	return fallback
}

// withoutComments filters src. The filter holds back a block comment or the
// space after a comma until its end, so the limit applies to that too. A small
// limit still leaves room for a long comment between values.
func (s *Settings) withoutComments(src io.Reader) io.Reader {
	const leastHeld = 64 << 10
	limit := s.limit(lex.DefaultLimit)
	return jsonc.NewReader(src, max(limit, leastHeld), func() error { return lex.TooLong(limit) })
}

func (s *Settings) maxDepth() int {
	if s.MaxDepth > 0 {
		return min(s.MaxDepth, scan.MaxDepth)
	}
	return scan.MaxDepth
}
