package race

import (
	std "encoding/json"
	"time"
)

// MatrixTiming measures the whole matrix in a few minutes.
var MatrixTiming = Timing{Rounds: 4, Slice: 2 * time.Millisecond, Recheck: 10 * time.Millisecond, Skip: []string{ugorjiStd.name}}

const (
	// saker compiles a type after it has handled some bytes of it, and counts
	// something for each call too. These figures are safely past that point.
	hotBytes     = 1 << 20
	bytesPerCall = 64

	// Each round of a deep value begins by growing the stack, which a short round would overrate.
	deepSlice = 20 * time.Millisecond
)

// ValueCases returns the cases "decode/name" and "encode/name". The first
// decodes the text of value() into target(), and the second encodes value().
// saker is hot in both, however short the timing.
func ValueCases(name string, value, target func() any, deep bool) (decoding, encoding Case) {
	finish := func(h *Heat) *Heat {
		h.subjectWarmCalls = 2 + hotBytes/(h.Size+bytesPerCall)
		if deep {
			h.minSlice = deepSlice
		}
		return h
	}
	text := func() []byte { return must(std.Marshal(value())) }
	decoding = Case{"decode", name, func() *Heat { return finish(decode(libraries, document{text: text, target: target})) }}
	encoding = Case{"encode", name, func() *Heat { return finish(encodeValue(libraries, value())) }}
	return decoding, encoding
}
