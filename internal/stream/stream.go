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
	*plan.Options
}

// limit returns the length of the longest value, or fallback if none is set.
func (s Settings) limit(fallback int) int {
	if s.MaxValueBytes > 0 {
		return int(min(s.MaxValueBytes, math.MaxInt))
	}
	return fallback
}

// withoutComments filters src. The filter holds back a block comment or the
// space after a comma until its end, so the limit applies to that too. A small
// limit still leaves room for a long comment between values.
func (s Settings) withoutComments(src io.Reader) io.Reader {
	const leastHeld = 64 << 10
	limit := s.limit(lex.DefaultLimit)
	return jsonc.NewReader(src, max(limit, leastHeld), func() error { return lex.TooLong(limit) })
}

func (s Settings) maxDepth() int {
	if s.MaxDepth > 0 {
		return min(s.MaxDepth, scan.MaxDepth)
	}
	return scan.MaxDepth
}
