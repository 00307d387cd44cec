//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package json

import (
	"encoding/json/jsontext"
	std "encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"slices"
	"testing"
)

// A counting writes the numbers below n, and then fails if it has an error.
type counting struct {
	n   int64
	err error
}

func (c counting) MarshalJSONTo(enc *jsontext.Encoder) error {
	err := enc.WriteToken(jsontext.BeginArray)
	for i := int64(0); i < c.n && err == nil; i++ {
		err = enc.WriteToken(jsontext.Int(i))
	}
	err = errors.Join(err, c.err)
	if err != nil {
		return err
	}
	return enc.WriteToken(jsontext.EndArray)
}

func TestMarshalWritePassesOnAMethodsOutput(t *testing.T) {
	endless := counting{n: 1 << 62}
	for _, v := range []any{endless, map[string]any{"rows": endless}, omittedFields[counting]{A: endless}} {
		if err := MarshalWrite(brokenWriter{}, v); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%T: got %v", v, err)
		}
	}
	if err := MarshalEncode(jsontext.NewEncoder(brokenWriter{}), endless); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("MarshalEncode: got %v", err)
	}

	long, failing := counting{n: 40_000}, counting{40_000, io.ErrNoProgress}
	inBothEncoders(t, func(t *testing.T) {
		for _, v := range []any{failing, []any{long, counting{n: 1}, long}, []any{long, map[string]any{"a": failing}}, []any{long, 1i}} {
			checkMarshal(t, v, 0)
			checkMarshal(t, v, 1<<slices.Index(marshalOptions, jsontext.Multiline(true)))
		}
	})
}

// An annotating adds its own words to the error of its content.
type annotating struct{ content any }

func (a annotating) MarshalJSONTo(enc *jsontext.Encoder) error {
	if err := std.MarshalEncode(enc, a.content); err != nil {
		return fmt.Errorf("writing (%w) failed", err)
	}
	return nil
}

func TestWrappedErrorsNameTheirPlace(t *testing.T) {
	for _, bad := range []any{1i, "\xff", []any{1, 1i}, annotating{map[string]any{"b": 1i}}} {
		checkMarshal(t, map[string]any{"a": []any{0, annotating{bad}}}, 0)
	}
}

// A feed reports each element of an array as it reads it.
type feed chan<- int

func (f *feed) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	_, err := dec.ReadToken()
	for err == nil && dec.PeekKind() != ']' {
		var event struct{ N int }
		err = UnmarshalDecode(dec, &event)
		if err == nil {
			*f <- event.N
		}
	}
	if err == nil {
		_, err = dec.ReadToken()
	}
	return err
}

// A dialogue sends each part only once the event in the one before has been handled.
type dialogue struct {
	parts   []string
	sent    int
	handled chan int
}

func (d *dialogue) Read(p []byte) (int, error) {
	switch {
	case d.sent == len(d.parts):
		return 0, io.EOF
	case len(d.handled) < d.sent:
		return 0, errors.New("this read would wait for good")
	}
	d.sent++
	return copy(p, d.parts[d.sent-1]), nil
}

func TestUnmarshalReadShowsAMethodEachPart(t *testing.T) {
	in := &dialogue{parts: []string{`{"Events":[{"N":1}`, `,{"N":2}`, `]}`}, handled: make(chan int, 2)}
	out := struct{ Events feed }{in.handled}
	if err := UnmarshalRead(in, &out); err != nil || len(in.handled) != 2 {
		t.Errorf("%d events, %v", len(in.handled), err)
	}
}
