//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package json

import (
	"bytes"
	v1 "encoding/json"
	"encoding/json/jsontext"
	std "encoding/json/v2"
	"errors"
	"io"

	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/stdjson"
)

// Marshal returns the JSON encoding of in. The rules, the bytes and the errors are
// those of [encoding/json/v2.Marshal].
func Marshal(in any, opts ...Options) (out []byte, err error) {
	if len(opts) == 0 {
		return defaultEncoder().MarshalCall(in, nil, nil, nil)
	}
	o := outputFor(opts)
	if o.needsStandard() {
		return std.Marshal(in, opts...)
	}
	return o.engine().MarshalCall(in, o.layout(), opts, nil)
}

// MarshalWrite writes what [Marshal] returns for in to out, through a buffer of
// 64 KB. After an error, out may hold the first part of the value.
func MarshalWrite(out io.Writer, in any, opts ...Options) (err error) {
	o := outputFor(opts)
	if o.needsStandard() {
		return std.MarshalWrite(out, in, opts...)
	}
	return o.engine().WriteCall(out, in, o.layout(), opts)
}

// MarshalEncode writes in as the next value of out, under the options of out and
// then the given ones. The encoder checks the text once more, so [Marshal] and
// [MarshalWrite] are faster.
func MarshalEncode(out *jsontext.Encoder, in any, opts ...Options) (err error) {
	var few [4]Options
	all := append(append(few[:0], out.Options()), opts...)
	own := outputFor(all[:1])
	o := own
	for _, opt := range opts {
		o.apply(opt)
	}
	_, writesItself := in.(MarshalerTo) // perhaps without end, so it needs out itself
	if writesItself || o.needsStandard() || !o.hasLayoutOf(&own) || dependsOnEncoder(out, &own) {
		return std.MarshalEncode(out, in, opts...)
	}
	text, err := o.engine().MarshalCall(in, o.layout(), all, out)
	if err != nil {
		writeUnfinished(out, text)
		return err
	}
	err = std.MarshalEncode(out, jsontext.Value(text), asWritten)
	if cause := errors.Unwrap(err); cause != nil && o.rules.Has(rules.ReportErrorsWithLegacySemantics) {
		return cause // the writer's
	}
	return err
}

// asWritten makes an encoder take text that the engine has checked and escaped.
var asWritten = JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true), jsontext.PreserveRawStrings(true),
	jsontext.EscapeForHTML(false), jsontext.EscapeForJS(false), v1.ReportErrorsWithLegacySemantics(false), WithMarshalers(nil))

// maxMethodNesting is how many MarshalJSONTo methods may call MarshalEncode inside
// each other before the standard package takes over. Each level here checks and
// copies its text again, and does not see the pointers that the others follow.
const maxMethodNesting = 3

// dependsOnEncoder reports whether the next value of out depends on state that
// only the standard package can read: the names of its object so far, the string
// option of the field being written, or the pointers that lead to it.
func dependsOnEncoder(out *jsontext.Encoder, own *output) bool {
	if kind, length := out.StackIndex(out.StackDepth()); kind == '{' && length%2 == 0 {
		return true
	}
	if own.rules.Has(rules.StringifyNumbers) { // the string option shows as this one, but not after a default
		if explicit, _ := GetOption(JoinOptions(StringifyNumbers(false), out.Options()), StringifyNumbers); !explicit {
			return true
		}
	}
	const looksForCyclesAt = 1000
	return out.StackDepth() >= looksForCyclesAt || stdjson.MethodNesting(out) >= maxMethodNesting
}

// writeUnfinished leaves out as the standard package would after an error: with
// the tokens that came before it, and unfit to go on in an object that is left open.
func writeUnfinished(out *jsontext.Encoder, text []byte) {
	dec := jsontext.NewDecoder(bytes.NewBuffer(text), asWritten)
	copyRest := func(*jsontext.Encoder) error {
		for {
			token, err := dec.ReadToken()
			if err == nil {
				err = out.WriteToken(token)
			}
			if err != nil {
				return err // at the end of the text, if not before
			}
		}
	}
	if !bytes.HasPrefix(text, []byte("{")) {
		_ = copyRest(out)
		return
	}
	// The standard package spoils only an object that it has opened itself, as it does for a map.
	_, _ = dec.ReadToken()
	if name, err := dec.ReadToken(); err == nil {
		_ = std.MarshalEncode(out, map[string]stdjson.Streamer{name.String(): copyRest}, WithMarshalers(nil))
	} else {
		_ = std.MarshalEncode(out, map[bool]bool{true: true}, WithMarshalers(nil)) // fails at its key
	}
}
