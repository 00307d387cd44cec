package compat_test

import (
	"errors"
	"fmt"
	"testing"

	subject "github.com/saker-go/json"
	"github.com/saker-go/json/token"
)

type handsBack struct {
	Text wipedText
	N    int
}

func (h *handsBack) DecodeJSON(r *token.Reader) error {
	type plain handsBack
	return r.Decode((*plain)(h))
}

func TestPlaceOfAnErrorAfterTheInputHasChanged(t *testing.T) {
	type target struct {
		Text  wipedText
		JSON  wipedJSON
		Keyed map[wipedText]struct{ N int }
		Codec handsBack
		Raw   subject.RawMessage
		In    struct{ N int }
	}
	detailed := subject.New(subject.DetailedErrors(true))
	for input, want := range map[string]string{
		`{"Text":"secret","In":{"N":"x"}}`:            "1:28 /In/N",
		"{\"JSON\":[\n1,\n2],\n\"In\":{\"N\":\"x\"}}": "4:11 /In/N",
		`{"Keyed":{"key":{"N":"x"}}}`:                 "1:22 /Keyed/key/N",
		`{"Codec":{"Text":"s","N":"x"}}`:              "1:26 /Codec/N",
		`{"In":{"N":"x"},"Raw":{"a":"long enough"}}`:  "1:12 /In/N",
	} {
		_, parseErr := subject.Parse[target]([]byte(input))
		inPlace := target{Raw: []byte(input)}
		for name, err := range map[string]error{"Parse": parseErr, "Unmarshal": detailed.Unmarshal(inPlace.Raw, &inPlace)} {
			e, _ := errors.AsType[*subject.Error](err)
			if e == nil || fmt.Sprintf("%d:%d %s", e.Line, e.Column, e.Pointer) != want {
				t.Errorf("%s of %q: got %v, want an error at %s", name, input, err, want)
			}
		}
	}
}

func TestRepeatedKeyThatItsMethodWipes(t *testing.T) {
	run(t, "RejectDuplicates", func(t *testing.T) {
		var m map[wipedText]int
		err := subject.New(subject.RejectDuplicates(true), subject.DetailedErrors(false)).Unmarshal([]byte(`{"key":1,"key":2}`), &m)
		if err == nil {
			t.Errorf("got %v and no error", m)
		}
	})
}
