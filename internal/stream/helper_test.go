package stream_test

import (
	"io"
	"iter"
	"os"
	"path/filepath"
	"testing"

	"github.com/saker-go/json"
)

// collect returns the values and the errors of a loop.
func collect[T any](seq iter.Seq2[T, error]) (values []T, errs []error) {
	for v, err := range seq {
		if err != nil {
			errs = append(errs, err)
		} else {
			values = append(values, v)
		}
	}
	return values, errs
}

func first[T any](seq iter.Seq2[T, error]) (v T, err error) {
	for v, err = range seq {
		break
	}
	return v, err
}

func writeFile(t *testing.T, text string) string {
	t.Helper()
	name := filepath.Join(t.TempDir(), "input.json")
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return name
}

// A reading is one way to decode the first T of a stream.
type reading[T any] struct {
	name    string
	inArray bool // the input must be an array of T
	read    func(io.Reader, ...json.Option) (T, error)
}

func readings[T any]() []reading[T] {
	lines := func(r io.Reader, opts ...json.Option) (T, error) { return first(json.Lines[T](r, opts...)) }
	elements := func(r io.Reader, opts ...json.Option) (T, error) { return first(json.Elements[T](r, "", opts...)) }
	withWorkers := func(read func(io.Reader, ...json.Option) (T, error)) func(io.Reader, ...json.Option) (T, error) {
		return func(r io.Reader, opts ...json.Option) (T, error) { return read(r, json.New(opts...), json.Workers(2)) }
	}
	return []reading[T]{
		{"Decoder", false, func(r io.Reader, opts ...json.Option) (v T, err error) {
			err = json.New(opts...).NewDecoder(r).Decode(&v)
			return v, err
		}},
		{"Read", false, json.Read[T]},
		{"Lines", false, lines},
		{"Lines with Workers", false, withWorkers(lines)},
		{"Elements", true, elements},
		{"Elements with Workers", true, withWorkers(elements)},
	}
}

// input returns the stream that holds just value.
func (r reading[T]) input(value string) string {
	if r.inArray {
		return "[" + value + "]"
	}
	return value
}
