package migrating

import (
	"fmt"
	"math"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/bytedance/sonic"
	goccy "github.com/goccy/go-json"
	jsoniter "github.com/json-iterator/go"
	"github.com/json-iterator/go/extra"
	"github.com/ugorji/go/codec"

	"github.com/saker-go/json"
)

type library interface {
	Marshal(v any) ([]byte, error)
	Unmarshal(data []byte, v any) error
}

// A probe returns what a library makes of one case.
type probe func(library) string

const refused = "an error"

func encoding(v any) probe {
	return func(l library) string {
		text, err := l.Marshal(v)
		if err != nil {
			return refused
		}
		return string(text)
	}
}

// decoding decodes text over a copy of start, and prints the result in Go syntax.
func decoding[T any](text string, start T) probe {
	return func(l library) string {
		v := start
		if l.Unmarshal([]byte(text), &v) != nil {
			return refused
		}
		return fmt.Sprintf("%#v", v)
	}
}

func roundTrip[T any](text string) probe {
	return func(l library) string {
		var v T
		if l.Unmarshal([]byte(text), &v) != nil {
			return refused
		}
		return encoding(v)(l)
	}
}

// afterReuse returns a decoded string once its input has been overwritten.
func afterReuse(l library) string {
	var v struct{ S string }
	data := []byte(`{"S":"kept"}`)
	if l.Unmarshal(data, &v) != nil {
		return refused
	}
	copy(data[6:], "lost")
	return v.S
}

// afterMismatch returns the field that follows one of the wrong type.
func afterMismatch(l library) string {
	var v struct{ A, B int }
	err := l.Unmarshal([]byte(`{"A":"x","B":2}`), &v)
	return fmt.Sprint(v.B, err != nil)
}

type difference struct {
	name         string
	probe        probe
	theirs, ours string
}

func expectDifferences(t *testing.T, other library, rows []difference) {
	if !strings.HasPrefix(runtime.Version(), "go1.26") {
		t.Skip("the guide gives the differences for Go 1.26")
	}
	for _, row := range rows {
		t.Run(row.name, func(t *testing.T) {
			if theirs, ours := row.probe(other), row.probe(json.New()); theirs != row.theirs || ours != row.ours {
				t.Errorf("they give %s and saker %s; want %s and %s", theirs, ours, row.theirs, row.ours)
			}
		})
	}
}

type (
	omitsZero struct {
		N int `json:"n,omitzero"`
	}
	omitsEmptyStruct struct {
		S struct{ N int } `json:"s,omitempty"`
	}
	quoted struct {
		N int `json:"n,string"`
	}
	onlyMarshals struct{}
)

func (onlyMarshals) MarshalJSON() ([]byte, error) { return []byte("[ 1 ]"), nil }

func TestJsoniter(t *testing.T) {
	expectDifferences(t, jsoniter.ConfigDefault, []difference{
		{"its RawMessage", encoding(jsoniter.RawMessage(`[1]`)), `[1]`, `"WzFd"`},
		{"its Number", encoding(jsoniter.Number("1")), `1`, `"1"`},
		{"the standard RawMessage and Number", encoding([]any{json.RawMessage(`[1]`), json.Number("1")}), `[[1],1]`, `[[1],1]`},
		{"reused input", afterReuse, "kept", "kept"},
		{"small float", encoding(1e-7), `1e-07`, `1e-7`},
		{"backspace and form feed", encoding("\b\f"), `"\u0008\u000c"`, `"\b\f"`},
		{"a method's spaces", encoding(onlyMarshals{}), `[ 1 ]`, `[1]`},
		{"malformed RawMessage", encoding(json.RawMessage(`[`)), `[`, refused},
		{"omitzero", encoding(omitsZero{}), `{"n":0}`, `{}`},
		{"bool keys", encoding(map[bool]int{true: 1}), `{"true":1}`, refused},
		{"any keys", encoding(map[any]int{"a": 1}), `{"a":1}`, refused},
		{"invalid UTF-8", decoding("\"\xff\"", ""), `"\xff"`, "\"\ufffd\""},
		{"wrong type", afterMismatch, "0 true", "2 true"},
	})
	expectDifferences(t, jsoniter.ConfigFastest, []difference{
		{"fastest, reused input", afterReuse, "kept", "kept"},
		{"fastest, digits", encoding(0.12345678), "0.123457", "0.12345678"},
	})
}

func TestJsoniterHelpers(t *testing.T) {
	if theirs, ours := extra.LowerCaseWithUnderscores("UserID"), json.SnakeCase("UserID"); theirs != "user_i_d" || ours != "user_id" {
		t.Errorf("UserID becomes %s in jsoniter, and %s in saker", theirs, ours)
	}
	stream := jsoniter.NewStream(jsoniter.ConfigDefault, nil, 0)
	stream.WriteString("<")
	if string(stream.Buffer()) != `"<"` {
		t.Errorf("WriteString gives %s", stream.Buffer())
	}
}

func TestSonic(t *testing.T) {
	if sonic.APIKind != sonic.UseSonicJSON {
		t.Skip("sonic calls encoding/json on this platform")
	}
	expectDifferences(t, sonic.ConfigDefault, []difference{
		{"reused input", afterReuse, "kept", "kept"},
		{"HTML", encoding("<\u2028"), "\"<\u2028\"", `"\u003c\u2028"`},
		{"backspace and form feed", encoding("\b\f"), `"\u0008\u000c"`, `"\b\f"`},
		{"invalid UTF-8 in", decoding("\"\xff\"", ""), `"\xff"`, "\"\ufffd\""},
		{"invalid UTF-8 out", encoding("\xff"), "\"\xff\"", `"\ufffd"`},
		{"a method's spaces", encoding(onlyMarshals{}), `[ 1 ]`, `[1]`},
		{"bool keys", encoding(map[bool]int{true: 1}), `{"true":1}`, refused},
		{"raw tab", decoding("\"\t\"", ""), `"\t"`, refused},
	})
	expectDifferences(t, sonic.ConfigFastest, []difference{{"fastest, reused input", afterReuse, "kept", "kept"}})
}

func TestGoccyOutputIsTheSame(t *testing.T) {
	for _, v := range []any{1e-7, "<\b\f\u2028", map[string]int{"b": 1, "a": 2}, omitsZero{}, quoted{}, onlyMarshals{}, time.Time{}} {
		theirs, _ := goccy.Marshal(v)
		if ours := encoding(v)(json.New()); string(theirs) != ours && strings.HasPrefix(runtime.Version(), "go1.26") {
			t.Errorf("goccy gives %s, and saker %s", theirs, ours)
		}
	}
}

func TestGoccyNoCopyIsAliasInput(t *testing.T) {
	var v struct{ S string }
	data := []byte(`{"S":"kept"}`)
	if err := goccy.UnmarshalWithOption(data, &v, goccy.DecodeNoCopyString()); err != nil {
		t.Fatal(err)
	}
	copy(data[6:], "lost")
	if ours := afterReuse(json.New(json.AliasInput(true))); v.S != ours {
		t.Errorf("goccy gives %q, saker %q", v.S, ours)
	}
}

type ugorji struct{ codec.JsonHandle }

func (u *ugorji) Marshal(v any) (text []byte, err error) {
	err = codec.NewEncoderBytes(&text, &u.JsonHandle).Encode(v)
	return text, err
}

func (u *ugorji) Unmarshal(data []byte, v any) error {
	return codec.NewDecoderBytes(data, &u.JsonHandle).Decode(v)
}

func TestUgorji(t *testing.T) {
	expectDifferences(t, new(ugorji), []difference{
		{"int keys", encoding(map[int]int{1: 2}), `{1:2}`, `{"1":2}`},
		{"floats", encoding([]float64{1, 1e-7}), `[1.0,1e-07]`, `[1,1e-7]`},
		{"NaN", encoding(math.NaN()), `null`, refused},
		{"zero time", encoding(time.Time{}), `null`, `"0001-01-01T00:00:00Z"`},
		{"byte array", encoding([2]byte{1, 2}), `"AQI="`, `[1,2]`},
		{"Number", encoding(json.Number("1")), `"1"`, `1`},
		{"omitempty on a struct", encoding(omitsEmptyStruct{}), `{}`, `{"s":{"N":0}}`},
		{"string option", encoding(quoted{}), `{"n":0}`, `{"n":"0"}`},
		{"omitzero", encoding(omitsZero{}), `{"n":0}`, `{}`},
		{"MarshalJSON alone", encoding(onlyMarshals{}), `{}`, `[1]`},
		{"object into any", decoding[any](`{"a":1}`, nil), `map[interface {}]interface {}{"a":0x1}`, `map[string]interface {}{"a":1}`},
		{"string for an int", decoding(`"1"`, 0), `1`, refused},
		{"float for an int", decoding(`1.0`, 0), `1`, refused},
		{"number for a string", decoding(`1`, ""), `"1"`, refused},
		{"null for an int", decoding(`null`, 7), `0`, `7`},
		{"text after the value", decoding(`1 x`, 0), `1`, refused},
		{"bad syntax in an unknown field", decoding(`{"x":[1,,2]}`, struct{}{}), `struct {}{}`, refused},
	})
}
