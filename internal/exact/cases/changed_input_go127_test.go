//go:build go1.27

package compat_test

import (
	"encoding/json"
	"encoding/json/jsontext"
	"fmt"
	"testing"

	subject "github.com/saker-go/json"
)

type readsItself string

func (r *readsItself) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	value, err := d.ReadValue()
	*r = readsItself(value)
	return err
}

func TestUnmarshalJSONFromAfterTheInputHasChanged(t *testing.T) {
	for _, input := range []string{
		`{"Text":"secret","A":1}`,
		`{"A":1,"JSON":[1],"B":2}`,
		`{"A":1,"Raw":[[1,2,3,4,5]],"B":2}`,
	} {
		decode := func(unmarshal func([]byte, any) error) string {
			v := struct {
				Text wipedText
				JSON wipedJSON
				Raw  json.RawMessage
				A, B readsItself
			}{Raw: []byte(input)}
			err := unmarshal(v.Raw, &v)
			return fmt.Sprintf("%q, %v", []any{v.Text, v.JSON, v.A, v.B}, err)
		}
		if got, want := decode(subject.Unmarshal), decode(json.Unmarshal); got != want {
			t.Errorf("%s:\n got %s\nwant %s", input, got, want)
		}
	}
}
