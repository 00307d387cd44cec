//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package encode

import (
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"slices"
	"testing"
)

// A streaming writes so many values and returns err.
type streaming struct {
	Values int
	err    error
}

func (s streaming) MarshalJSONTo(enc *jsontext.Encoder) error {
	for range s.Values {
		if err := jsonv2.MarshalEncode(enc, map[string]any{"<": 1}); err != nil {
			return err
		}
	}
	return s.err
}

type streamingNumber int

func (n *streamingNumber) MarshalJSONTo(enc *jsontext.Encoder) error {
	return jsonv2.MarshalEncode(enc, int(*n))
}

func TestMarshalJSONTo(t *testing.T) {
	values := slices.Concat(
		everywhere(streaming{1, nil}), everywhere(streaming{0, nil}), everywhere(streaming{1, errBoom}), everywhere(streamingNumber(3)),
		everywhere(streaming{0, errors.ErrUnsupported}), everywhere(streaming{1, errors.ErrUnsupported}),
	)
	inBothEngines(t, func(t *testing.T) {
		o := newOracle()
		for _, v := range values {
			o.check(t, v)
		}
	})
}
