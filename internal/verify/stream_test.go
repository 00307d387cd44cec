package verify

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"math"
	"strings"
	"testing"
	"testing/iotest"

	saker "github.com/saker-go/json"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/token"
)

func expectSummary(t *testing.T, want string) {
	t.Helper()
	if got := summary(); got != "saker: verify: "+want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDecoderIsCompared(t *testing.T) {
	const text = "[ {\"N\":1},\n {\"N\":\"x\"}, {\"Typo\":1}, {\"Any\":1.0}, {\"Custom\":1}, {\"N\":"
	list := reports(t)
	checked := saker.NewDecoder(Reader("Decode", iotest.HalfReader(strings.NewReader(text)), StandardDecode))
	plain := json.NewDecoder(strings.NewReader(text))
	checked.UseNumber()
	plain.UseNumber()
	checked.DisallowUnknownFields()
	plain.DisallowUnknownFields()
	_, _ = checked.Token()
	_, _ = plain.Token()
	for range 6 {
		var got, want record
		gotErr := checked.Decode(&got)
		if difference := compareErrors(gotErr, func() error { return plain.Decode(&want) }); difference != "" || got.N != want.N || got.Any != want.Any {
			t.Errorf("got %v, want %v; %s", got, want, difference)
		}
	}
	if len(*list) > 0 {
		t.Errorf("reports: %q", *list)
	}
	expectSummary(t, "4 calls compared; 2 not compared (1: a method would run twice; 1: the stream is malformed or cut off)")
}

func TestDecoderReportsADifference(t *testing.T) {
	list := reports(t)
	decoder := saker.NewDecoder(Reader("Decode", strings.NewReader(`{"N":1}`), func([]byte, any, plan.Flags) error { return nil }))
	if err := decoder.Decode(new(inner)); err != nil || len(*list) != 1 || !strings.HasSuffix((*list)[0], "Decode of *verify.inner: the value differs at v.N") {
		t.Errorf("got %v, %q", err, *list)
	}
	if err := decoder.Decode(new(inner)); err != io.EOF {
		t.Errorf("got %v", err)
	}
	expectSummary(t, "1 calls compared")
}

// odd is written differently by the two, since encoding/json ignores EncodeJSON.
type odd struct{}

func (odd) EncodeJSON(w *token.Writer) error { return w.Null() }

func TestEncoderIsCompared(t *testing.T) {
	list := reports(t)
	var out bytes.Buffer
	encoder := saker.NewEncoder(Writer(&out))
	err := encoder.Encode("<")
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(">", " ")
	err = errors.Join(err, encoder.Encode([]string{"<"}), encoder.Encode(new(custom)))
	if want := "\"\\u003c\"\n[\n> \"<\"\n>]\n0\n"; err != nil || out.String() != want || encoder.Encode(math.NaN()) == nil || len(*list) > 0 {
		t.Errorf("got %q, %v; reports: %q", &out, err, *list)
	}
	expectSummary(t, "3 calls compared; 1 not compared (1: a method would run twice)")
	if err := encoder.Encode(odd{}); err != nil || len(*list) != 1 || !strings.HasSuffix((*list)[0], "Encode of verify.odd: the output differs") {
		t.Errorf("got %v, %q", err, *list)
	}
}

func TestAWritersErrorIsStickyAndNoDifference(t *testing.T) {
	list := reports(t)
	r, w := io.Pipe()
	r.Close()
	encoder := saker.NewEncoder(Writer(w))
	if encoder.Encode(1) != io.ErrClosedPipe || encoder.Encode(math.NaN()) != io.ErrClosedPipe || len(*list) > 0 {
		t.Errorf("reports: %q", *list)
	}
}
