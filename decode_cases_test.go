package json_test

import (
	"fmt"
	"iter"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/saker-go/json"
)

// A decodeCase is a document, and what every call must make of it in both engines.
type decodeCase[T any] struct {
	name   string
	option json.Option
	doc    string   // with a § before the place of each error
	want   T        // if there are no errors
	errs   []string // as brief gives them
}

// brief gives an error as `code "pointer" field: message`, without the field if there is none.
func brief(e *json.Error) string {
	return strings.TrimSpace(fmt.Sprintf("%s %q %s", e.Code, e.Pointer, e.Field)) + ": " + e.Message
}

// A decodeCall is one way to decode a document. It may put text before the
// document, which then stands at a pointer.
type decodeCall[T any] struct {
	before, pointer string
	decode          func(api *json.Config, text string) (T, error)
}

func decodeCalls[T any]() map[string]decodeCall[T] {
	last := func(seq iter.Seq2[T, error]) (v T, err error) {
		for v, err = range seq { // only the last pair counts
		}
		return v, err
	}
	elements := func(api *json.Config, text string) (T, error) {
		return last(json.Elements[T](strings.NewReader(text+"]"), "", api))
	}
	return map[string]decodeCall[T]{
		"Unmarshal": {"", "", func(api *json.Config, text string) (v T, err error) {
			return v, api.With(json.DetailedErrors(true)).Unmarshal([]byte(text), &v)
		}},
		"Parse": {"", "", func(api *json.Config, text string) (T, error) { return json.Parse[T]([]byte(text), api) }},
		"Read":  {"\n", "", func(api *json.Config, text string) (T, error) { return json.Read[T](strings.NewReader(text), api) }},
		"Decoder": {"0\n ", "", func(api *json.Config, text string) (v T, err error) {
			d := api.With(json.DetailedErrors(true)).NewDecoder(iotest.HalfReader(strings.NewReader(text)))
			err = d.Decode(new(int))
			if err == nil {
				err = d.Decode(&v)
			}
			return v, err
		}},
		"Elements": {"[null,\n ", "/1", elements},
		"Workers":  {"[null, ", "/1", func(api *json.Config, text string) (T, error) { return elements(api.With(json.Workers(2)), text) }},
		"Lines": {"\n\n", "", func(api *json.Config, text string) (T, error) {
			return last(json.Lines[T](strings.NewReader(text), api))
		}},
	}
}

// checkDecoding runs the cases with the base option before their own.
func checkDecoding[T any](t *testing.T, base json.Option, cases []decodeCase[T]) {
	t.Helper()
	calls := decodeCalls[T]()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			inBothEngines(t, []json.Option{base, c.option}, func(api *json.Config) {
				for _, name := range slices.Sorted(maps.Keys(calls)) {
					if name == "Lines" && strings.Contains(c.doc, "\n") {
						continue
					}
					if complaint := c.check(api, calls[name]); complaint != "" {
						t.Errorf("%s: %s", name, complaint)
						return // the other calls would mostly say the same
					}
				}
			})
		})
	}
}

func (c decodeCase[T]) check(api *json.Config, call decodeCall[T]) (complaint string) {
	parts := strings.Split(call.before+c.doc, "§")
	got, err := call.decode(api, strings.Join(parts, ""))
	if c.errs == nil {
		if err != nil || !reflect.DeepEqual(got, c.want) {
			return fmt.Sprintf("got %#v, %v\nwant %#v", got, err, c.want)
		}
		return ""
	}
	var found, want []string
	for _, e := range json.Errors(err) {
		if !strings.HasPrefix(e.Pointer, call.pointer) {
			return fmt.Sprintf("the pointer of %v is not under %s", e, call.pointer)
		}
		own := *e
		own.Pointer = e.Pointer[len(call.pointer):]
		found = append(found, fmt.Sprintf("%d:%d (byte %d) %s", e.Line, e.Column, e.Offset, brief(&own)))
	}
	for i, text := range c.errs {
		before := strings.Join(parts[:i+1], "")
		column := 1 + utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
		want = append(want, fmt.Sprintf("%d:%d (byte %d) %s", 1+strings.Count(before, "\n"), column, len(before), text))
	}
	if !slices.Equal(found, want) {
		return fmt.Sprintf("got %v:\n\t%s\nwant:\n\t%s", err, strings.Join(found, "\n\t"), strings.Join(want, "\n\t"))
	}
	return ""
}

func errs(briefs ...string) []string { return briefs }

// checkRefusal checks that decoding doc into a T and encoding a zero T both fail
// for a fault of the program, in words that have all the given parts.
func checkRefusal[T any](t *testing.T, option json.Option, doc string, parts ...string) {
	t.Helper()
	inBothEngines(t, []json.Option{option}, func(api *json.Config) {
		_, decoding := json.Parse[T]([]byte(doc), api)
		_, encoding := api.Marshal(new(T))
		if all := json.Errors(decoding); len(all) != 1 || all[0].Code != json.CodeInternal {
			t.Errorf("%T: got %v, want the code internal", *new(T), decoding)
		}
		for _, err := range []error{decoding, encoding, api.Unmarshal([]byte(doc), new(T))} {
			if err == nil || slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(err.Error(), part) }) {
				t.Errorf("%T: got %v, want an error with %q", *new(T), err, parts)
			}
		}
	})
}
