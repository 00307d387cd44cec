package suite

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	subject "github.com/saker-go/json"
	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/token"
)

// underMode runs f with the JIT in the given mode. A Config keeps the code that it gets meanwhile.
func underMode[T any](mode jit.Mode, f func() T) T {
	defer jit.SetMode(jit.SetMode(mode))
	return f()
}

// freshConfig returns a Config that shares no plans or code with any other, by
// giving it a closure of its own for a type that no test has.
func freshConfig(opts ...subject.Option) *subject.Config {
	unused := errors.New("unused")
	return subject.New(subject.DecodeFunc(func(*token.Reader, *chan error) error { return unused })).With(opts...)
}

func randomOptions(r *rand.Rand) (opts []subject.Option, names []string) {
	for name, option := range []func(bool) subject.Option{
		subject.EscapeHTML, subject.NilAsEmpty, subject.OmitEmpty, subject.Int64AsString, subject.NonFiniteAsNull,
		subject.CaseSensitive, subject.RejectUnknown, subject.RejectDuplicates, subject.RejectInvalidUTF8,
		subject.UseNumber, subject.UseInt64, subject.Coerce, subject.AllowComments, subject.AliasInput,
		subject.ShareMemory, subject.ExtendedTags, subject.DetailedErrors, subject.AllErrors,
		func(bool) subject.Option { return subject.Strict() },
		func(bool) subject.Option { return subject.Naming(subject.SnakeCase) },
		func(bool) subject.Option { return subject.WithIndent(" ") },
		func(bool) subject.Option { return subject.MaxDepth(1 + r.IntN(5)) },
	} {
		if on := !oneIn(r, 4); oneIn(r, 4) {
			opts, names = append(opts, option(on)), append(names, fmt.Sprint(name, "=", on))
		}
	}
	return opts, names
}

// TestOptionsInBothEngines holds native code to the portable engine, under random
// combinations of options.
func TestOptionsInBothEngines(t *testing.T) {
	ta := newTally(t)
	for i := range uint64(scaled(600)) {
		r := newRand(6<<32 + i)
		typ := randomStruct(r, 1+r.IntN(4))
		opts, names := randomOptions(r)
		portable, native := freshConfig(opts...), freshConfig(opts...)
		compact := portable.With(subject.WithIndent(""))

		for range 4 {
			v := randomValue(typ, r.Uint64()).Interface()
			ta.check("Marshal", label("%v: %s", names, typ), func() *fault {
				var got, want []byte
				wantErr := underMode(jit.Off, func() (err error) { want, err = portable.Marshal(v); return })
				gotErr := underMode(jit.Always, func() (err error) { got, err = native.Marshal(v); return })
				return diffEncoded(got, want, gotErr, wantErr)
			})
			doc, err := compact.Marshal(v)
			if err != nil {
				continue
			}
			for range 6 {
				in, stream := mutate(r, doc, pick(r, mutations...)), r.Uint64()
				target := pick(r, func() any { return reflect.New(typ).Interface() }, func() any { return randomValue(typ, stream).Interface() })
				ta.check("Unmarshal", label("%v: %s\ninput %#q", names, typ, in), func() *fault {
					got, want := target(), target()
					wantErr := underMode(jit.Off, func() error { return portable.Unmarshal(in, want) })
					gotErr := underMode(jit.Always, func() error { return native.Unmarshal(in, got) })
					return diffDecoded(got, want, gotErr, wantErr)
				})
			}
		}
	}
}

// TestLongDocuments makes documents that pass through many of native code's
// windows, chunks and stages, with each of those ending at some other place.
func TestLongDocuments(t *testing.T) {
	ta := newTally(t)
	defer jit.SetMode(jit.SetMode(jit.Always))
	for i := range uint64(scaled(60)) {
		r := newRand(7<<32 + i)
		elem := randomStruct(r, 1+r.IntN(3))
		var items [][]byte
		for range 12 {
			if item, err := json.Marshal(randomValue(elem, r.Uint64()).Interface()); err == nil {
				items = append(items, item, mutate(r, item, pick(r, validMutations...)))
			}
		}
		if len(items) == 0 {
			continue
		}
		doc := []byte("[")
		for len(doc) < 70_000 {
			doc = append(append(doc, pick(r, items...)...), ',')
		}
		doc[len(doc)-1] = ']'
		if oneIn(r, 2) {
			var spaced bytes.Buffer
			_ = json.Indent(&spaced, doc, "", pick(r, "  ", "\t", strings.Repeat(" ", 13)))
			doc = spaced.Bytes()
		}
		typ := reflect.SliceOf(pick(r, elem, reflect.PointerTo(elem)))
		ta.check("long", label("case %d: %s", i, typ), func() *fault {
			got, want := reflect.New(typ).Interface(), reflect.New(typ).Interface()
			for range 2 { // the second time over the first result
				if f := diffDecoded(got, want, subject.Unmarshal(doc, got), json.Unmarshal(doc, want)); f != nil {
					return f
				}
			}
			return nil
		})
	}
}
