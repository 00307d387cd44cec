//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package json

import (
	"bytes"
	v1 "encoding/json"
	"encoding/json/jsontext"
	std "encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"math"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/saker-go/json/internal/stdjson"
)

type readsWith func(*jsontext.Decoder) error

func (f *readsWith) UnmarshalJSONFrom(d *jsontext.Decoder) error { return (*f)(d) }

// formatTags is an option that json/v2 knows by its method.
type formatTags struct{ Options }

func (formatTags) ExperimentalSupportFormatTag() bool { return true }

func TestPrivateOptionsAreFollowed(t *testing.T) {
	var inMethod, useNumber, stringTag Options
	keep := func(options *Options) readsWith {
		return func(d *jsontext.Decoder) error {
			*options = JoinOptions(d.Options())
			return d.SkipValue()
		}
	}
	legacy := v1.NewDecoder(strings.NewReader("0"))
	legacy.UseNumber()
	err := errors.Join(legacy.Decode(new(keep(&useNumber))), v1.Unmarshal([]byte(`{"A":0,"B":0}`), &struct {
		A readsWith `json:",string"` //nolint:staticcheck // the method reads the option
		B readsWith
	}{keep(&stringTag), keep(&inMethod)}))
	if err != nil || hasPrivateOption(inMethod) || hasPrivateOption(JoinOptions(marshalOptions...)) {
		t.Fatalf("%v, or the engine is kept from ordinary options", err)
	}

	type (
		hexKey struct {
			Key []byte `json:",format:hex"`
		}
		quotedNumber struct {
			N v1.Number `json:",string"`
		}
	)
	for name, opt := range map[string]Options{
		"format tags": formatTags{}, "joined format tags": JoinOptions(formatTags{}), "UseNumber": useNumber,
		"UseNumber under v2's rules": JoinOptions(useNumber, DefaultOptionsV2()), "string": stringTag,
		"string and StringifyNumbers": JoinOptions(stringTag, StringifyNumbers(true)),
		"StringifyNumbers off":        StringifyNumbers(false), "joined StringifyNumbers off": JoinOptions(StringifyNumbers(false)),
	} {
		for _, v := range []any{hexKey{[]byte{0xab}}, quotedNumber{"1"}, true, []int{5}, []any{1.5}} {
			text, wantErr := std.Marshal(v, opt)
			if got, err := Marshal(v, opt); !bytes.Equal(got, text) || spellError(err) != spellError(wantErr) {
				t.Errorf("%s: wrote %s, %v; want %s, %v", name, got, err, text, wantErr)
			}
			got, want := reflect.New(reflect.TypeOf(v)).Interface(), reflect.New(reflect.TypeOf(v)).Interface()
			if err, wantErr := Unmarshal(text, got, opt), std.Unmarshal(text, want, opt); !reflect.DeepEqual(got, want) || spellError(err) != spellError(wantErr) {
				t.Errorf("%s: read %#v, %v; want %#v, %v", name, got, err, want, wantErr)
			}
		}
	}
}

func TestEncoderAfterAFailure(t *testing.T) {
	type reading struct{ Level any }
	bad := reading{math.NaN()}
	inOwnObject := func(v any) stdjson.Streamer {
		return func(enc *jsontext.Encoder) error {
			return errors.Join(enc.WriteToken(jsontext.BeginObject), enc.WriteToken(jsontext.String("own")), std.MarshalEncode(enc, v))
		}
	}
	inBothEncoders(t, func(t *testing.T) {
		for _, v := range []any{
			reading{bad}, []reading{bad}, reading{[]any{reading{}, 1i}}, map[string]any{"a": bad}, map[int][]any{1: {1i}}, reading{map[float64]any{1: 1i}},
			reading{map[netip.Addr]any{{}: 1i}}, []any{map[float64]int{1: 1}, bad}, reading{inOwnObject(1i)}, reading{inOwnObject(bad)},
		} {
			for bit := range len(marshalOptions) + 1 {
				checkMarshal(t, v, 1<<bit)
			}
			// Here the encoder is inside a struct of the standard package's, whose output shows its state.
			inField := func(encode func(*jsontext.Encoder, any, ...Options) error) string {
				text, err := std.Marshal(reading{stdjson.Streamer(func(enc *jsontext.Encoder) error { return encode(enc, v) })})
				return string(text) + spellError(err)
			}
			if got, want := inField(MarshalEncode), inField(std.MarshalEncode); got != want {
				t.Errorf("got %s\nwant %s", got, want)
			}
		}
	})
}

var refusingCalls int

// A refusing fails on the value 0.
type refusing struct{}

func (*refusing) UnmarshalJSON(text []byte) error {
	refusingCalls++
	if string(text) == "0" {
		return io.ErrNoProgress
	}
	return nil
}

func TestDecoderAfterAFailure(t *testing.T) {
	type target struct {
		Raw    []jsontext.Value
		Method []refusing
		Keys   map[netip.Addr]int
		Number int
	}
	for _, doc := range []string{
		`{"Raw":[1,{"a":1,"a":2},3]}`, `{"Method":[1,["\ud800"]]}`, `{"Method":[[1],0,2]}`, `{"Method":[1],"Number":{"a":[1]}}`,
		`{"Keys":{"::1":1,"::2":2,"0::1":3}}`, `{"Keys":{"x":1}}`, `{"Number":1,"Number":2}`, `{"Other":{"a":1,"a":2}}`,
	} {
		state := func(decode func(*jsontext.Decoder, any, ...Options) error) (state string) {
			refusingCalls = 0
			field := readsWith(func(d *jsontext.Decoder) error {
				err := decode(d, new(target))
				state = fmt.Sprint(spellError(err), d.InputOffset(), d.StackPointer(), d.SkipValue(), refusingCalls)
				return err
			})
			_ = std.Unmarshal([]byte(`{"Field":`+doc+`}`), &struct{ Field readsWith }{field})
			return state
		}
		if got, want := state(UnmarshalDecode), state(std.UnmarshalDecode); got != want {
			t.Errorf("%s:\ngot  %s\nwant %s", doc, got, want)
		}
	}
}

// An openPipe gives one part for each read. It notes a read that would have waited for more.
type openPipe struct {
	parts  []string
	waited bool
}

func (p *openPipe) Len() int { return -1 }

func (p *openPipe) Read(b []byte) (int, error) {
	if len(p.parts) == 0 {
		p.waited = true
		return 0, io.EOF
	}
	n := copy(b, p.parts[0])
	p.parts[0] = p.parts[0][n:]
	if p.parts[0] == "" {
		p.parts = p.parts[1:]
	}
	return n, nil
}

func TestUnmarshalReadWaitsNoLongerThanTheStandard(t *testing.T) {
	for _, doc := range []string{
		`{"a":1,}`, `{"a":|1,]`, `{"a":1}}`, `{"a":1}| |x`, `{"a":1,"a":2}`, "{\"\xff\":1}", `{"a":"x"}`, `[1]`, `{"a":|1}| |` + "\n", `null| 1`, `{"a":1`, ` `,
	} {
		for _, opt := range []Options{nil, v1.DefaultOptionsV1()} {
			read := func(unmarshal func(io.Reader, any, ...Options) error) string {
				var whole, broken map[string]int
				pipe := &openPipe{parts: strings.Split(doc, "|")}
				err := unmarshal(pipe, &whole, opt)
				readErr := unmarshal(io.MultiReader(&openPipe{parts: strings.Split(doc, "|")}, iotest.ErrReader(io.ErrClosedPipe)), &broken, opt)
				return fmt.Sprint(whole, spellError(err), pipe.waited, broken, spellError(readErr))
			}
			if got, want := read(UnmarshalRead), read(std.UnmarshalRead); got != want {
				t.Errorf("%q:\ngot  %s\nwant %s", doc, got, want)
			}
		}
	}
}
