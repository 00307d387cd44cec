//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package json

import (
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"

	"github.com/saker-go/json/internal/plan"
)

// MarshalJSONTo is [Optional.MarshalJSON] under the encoder's options.
func (o Optional[T]) MarshalJSONTo(enc *jsontext.Encoder) error {
	switch o.presence {
	case plan.Absent:
		return plan.ErrAbsent
	case plan.Null:
		return enc.WriteToken(jsontext.Null)
	}
	if hasLegacyStringOption(enc.Options()) {
		return errors.ErrUnsupported
	}
	return jsonv2.MarshalEncode(enc, &o.value)
}

// UnmarshalJSONFrom is [Optional.UnmarshalJSON] under the decoder's options.
func (o *Optional[T]) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if dec.PeekKind() == 'n' {
		if _, err := dec.ReadToken(); err != nil {
			return err
		}
		*o = Null[T]()
		return nil
	}
	if hasLegacyStringOption(dec.Options()) {
		return errors.ErrUnsupported
	}
	o.presence = plan.Present
	return jsonv2.UnmarshalDecode(dec, &o.value)
}

// hasLegacyStringOption reports whether encoding/json is calling for a field with
// the tag option string. On Go 1.26 that cannot reach the value, so here too it
// is left to the methods that do not see it.
func hasLegacyStringOption(options jsonv2.Options) bool {
	legacy, _ := jsonv2.GetOption(options, json.StringifyWithLegacySemantics)
	quoted, _ := jsonv2.GetOption(options, jsonv2.StringifyNumbers)
	return legacy && quoted
}
