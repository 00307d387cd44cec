//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package suite

import (
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"testing"
)

// streamer does what the first character of its value says.
type streamer struct {
	Place string
	Inner struct{ N int }
}

func (s *streamer) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	s.Place = fmt.Sprint(d.InputOffset(), d.StackPointer(), d.StackDepth())
	switch d.PeekKind() {
	case '{':
		return jsonv2.UnmarshalDecode(d, &s.Inner)
	case '[':
		_, err := d.ReadToken()
		return err
	case 't':
		return errors.ErrUnsupported
	case 'f':
		return errBoom
	case 'n':
		return &jsonv2.SemanticError{JSONKind: 'n', JSONPointer: "/x/y", GoType: anyType}
	case '0':
		return io.EOF
	}
	return d.SkipValue()
}

func (s *streamer) UnmarshalJSON(b []byte) error { s.Place += string(b); return nil }

func TestUnmarshalJSONFrom(t *testing.T) {
	type holder struct {
		A []streamer
		B json.Number
		C map[string]*streamer
	}
	ta := newTally(t)
	for _, v := range []string{`"s"`, `{"N":1}`, `{"N":"x"}`, `[1,[2]]`, `true`, `false`, `null`, `1`} {
		doc := []byte(`{"skipped":[{}], "A": [ ` + v + `,` + v + `], "B":1, "C":{"k":"s"}}`)
		ta.check("from", label("%s", doc), func() *fault { return diffUnmarshal(doc, fresh[holder]) })
		ta.check("from", label("%s", v), func() *fault { return diffUnmarshal([]byte(" "+v), fresh[streamer]) })
	}
}
