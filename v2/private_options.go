//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package json

import (
	"encoding/json/jsontext"
	std "encoding/json/v2"
	"reflect"
	"slices"
	"sync"

	"github.com/saker-go/json/internal/stdjson"
)

// hasPrivateOption reports whether opt sets anything that this package cannot ask
// for by name. Examples are the support for format tags, and what a coder's Options
// holds after encoding/json's UseNumber or inside a field with the tag option string.
//
// It overwrites every known option in a copy of opt, and looks whether anything is left.
func hasPrivateOption(opt Options) bool {
	known := knownOptions()
	return !reflect.DeepEqual(JoinOptions(opt, known), known)
}

// knownOptions gives a value to each option that this package reads, and to those
// that only tell a coder that it is inside a call.
var knownOptions = sync.OnceValue(func() (all Options) {
	_, _ = std.Marshal(stdjson.Streamer(func(enc *jsontext.Encoder) error {
		all = JoinOptions(enc.Options())
		return enc.WriteToken(jsontext.Null)
	}))
	all = JoinOptions(all, jsontext.WithIndent(""), jsontext.WithIndentPrefix(""), WithMarshalers(nil), WithUnmarshalers(nil))
	for _, t := range slices.Concat(encodingToggles.toggles, decodingToggles.toggles) {
		all = JoinOptions(all, t.option(false))
	}
	return all
})
