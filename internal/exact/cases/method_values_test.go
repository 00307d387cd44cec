package compat_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"testing"
)

// serial is a map key that refuses text other than a number.
type serial struct{ N int }

func (s *serial) UnmarshalText(text []byte) (err error) {
	s.N, err = strconv.Atoi(string(text))
	return err
}

// verbatim is written as its own text.
type verbatim string

func (v verbatim) MarshalJSON() ([]byte, error) { return []byte(v), nil }

func TestMethodGetsExactlyItsValue(t *testing.T) {
	values := []string{`true`, `false`, `null`, `0`, `-1.5`, `1e+5`, `1E-5`, `1234567e+2`, `""`, `"a\"]"`, `"é,"`, `[]`, `{"a":["]"]}`}
	for _, length := range []int{7, 8, 9, 30, 31, 32, 33, 70} {
		values = append(values, strings.Repeat("1", length), strings.Repeat("1", length)+"e+1", `"`+strings.Repeat("x", length)+`"`)
	}
	for _, tail := range []string{"", strings.Repeat(" ", 600)} { // a short input is read from a padded copy
		for _, v := range values {
			sameUnmarshal(t, zero[[]recorder], "["+v+","+v+" ,"+v+"\n,"+v+"]"+tail)
			sameUnmarshal(t, zero[struct {
				A, B recorder
				N    int
			}], `{"A":`+v+"\t,"+`"N":1,"B":`+v+"}"+tail)
		}
	}
}

func TestMapsWithMethodsAtEverySize(t *testing.T) {
	for size := range 20 {
		var members []string
		for i := range size {
			members = append(members, fmt.Sprintf(`"%d":[%d,",",{}]`, i, i))
		}
		var docs []string
		for _, last := range []string{`"99":[]`, `"0":[]`, `"\u0031":[]`, `"":[]`, `"x":[],"98":[]`, `"99":1`, `"99":[],`, `"99":[`} {
			docs = append(docs, "{"+strings.Join(append(members[:size:size], last), ",")+"}")
		}
		docs = append(docs, "{"+strings.Repeat(`"1":[],`, 3*size)+`"2":[]}`)
		sameUnmarshal(t, zero[map[serial][]any], docs...)
		sameUnmarshal(t, zero[map[serial]any], docs...)
		sameUnmarshal(t, zero[map[string]recorder], docs...)
		sameUnmarshal(t, zero[map[int8]*recorder], docs...)
		sameUnmarshal(t, func() map[serial]recorder { return map[serial]recorder{{N: -1}: {}} }, docs...)
	}
}

// selfAware keeps the address that its method is called on.
type selfAware struct {
	Text string
	Self *selfAware
}

func (s *selfAware) UnmarshalJSON(text []byte) error {
	s.Text, s.Self = string(text), s
	return nil
}

func TestMapValueThatKeepsItsReceiver(t *testing.T) {
	same(t, "the kept receivers", func(c codec) (any, error) {
		var m map[string]selfAware
		err := c.Unmarshal([]byte(`{"a":1,"b":2}`), &m)
		return []string{m["a"].Self.Text, m["b"].Self.Text}, err
	})
}

func TestNumbersFromMarshalJSON(t *testing.T) {
	for _, text := range []verbatim{"", "-", "+1", ".5", "1.", "1.5", "01", "-01", "0.25", "0123", "1234", "12.4", "1..4", "123.", "123 ", " 123",
		"-123.45", "1.2.345", "12345e6", "1234,56", "12345678", "1234567x", "-0.000000000000000000000000000001"} {
		sameMarshal(t, text)
	}
}

func TestSpaceBeforeColons(t *testing.T) {
	type account struct {
		ID   int    `json:"id"`
		Name string `json:"name,omitempty"`
		Tags []string
	}
	for _, tail := range []string{"", strings.Repeat(" ", 600)} {
		for _, colon := range []string{" : ", " :", "  : ", " :\n  ", "\t:", " ", " :: ", " : ,"} {
			for _, doc := range []string{`{"id":1,"name":"a","Tags":["b"]}`, `{"id":1,"other":2,"Tags":[],"id":3}`, `{"id`, `{"id":`} {
				sameUnmarshal(t, zero[account], strings.ReplaceAll(doc, ":", colon)+tail)
			}
		}
	}
}

// A method often reads its value through a Decoder of its own.
func TestDecoderOverBytesReader(t *testing.T) {
	for _, doc := range []string{``, ` `, `"a"`, `12`, `true `, `["list","a"]`, `{"a":1} {`, `[1,`, `"a`} {
		same(t, fmt.Sprintf("tokens of %#q", doc), func(c codec) (any, error) {
			source := bytes.NewReader([]byte(doc))
			d := c.NewDecoder(source)
			var steps []any
			for range 6 {
				token, err := d.Token()
				steps = append(steps, token, describe(err), d.More(), d.InputOffset())
			}
			source.Reset([]byte(` 7`))
			var last json.RawMessage
			err := d.Decode(&last)
			return append(steps, last), err
		})
	}
}
