package stream_test

import (
	std "encoding/json"
	"io"
	"reflect"
	"strings"
	"testing"

	"github.com/saker-go/json"
)

type returnsEOF struct{}

func (*returnsEOF) UnmarshalJSON([]byte) error { return io.EOF }

// chopped returns a reader that delivers each piece in a read of its own.
func chopped(pieces []string) io.Reader {
	var readers []io.Reader
	for _, piece := range pieces {
		readers = append(readers, strings.NewReader(piece))
	}
	return io.MultiReader(readers...)
}

func TestDecoderErrorsAreTheStandardOnes(t *testing.T) {
	for _, c := range []struct {
		name   string
		pieces []string
	}{
		{"io.EOF from a method, with more values at hand", []string{"[1]\n[2]\n[3]"}},
		{"io.EOF from a method, after space", []string{"  [1, 2] [3]"}},
		{"io.EOF from a method, in two reads", []string{"[1,", "2] [3]"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			want := std.NewDecoder(chopped(c.pieces)).Decode(new([]returnsEOF))
			if got := json.NewDecoder(chopped(c.pieces)).Decode(new([]returnsEOF)); !reflect.DeepEqual(got, want) {
				t.Errorf("got %#v, want %#v", got, want)
			}
		})
	}
}
