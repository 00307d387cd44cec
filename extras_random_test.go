package json_test

import (
	"encoding/hex"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/saker-go/json"
	"github.com/saker-go/json/internal/jit"
)

// A chat has Optionals, formats and unions within one another.
type chat struct {
	Parts   []part                 `json:",omitzero"`
	ByName  map[string]part        `json:",omitzero"`
	Pinned  json.Optional[part]    `json:",omitzero"`
	Patch   profilePatch           `json:",omitzero"`
	Formats json.Optional[formats] `json:",omitzero"`
}

type randomValues struct{ *rand.Rand }

func maybe[T any](r randomValues, value T) json.Optional[T] {
	return []json.Optional[T]{{}, json.Null[T](), json.Some(value), json.Some(value)}[r.IntN(4)]
}

func (r randomValues) text() string {
	return strings.Repeat([]string{"", "type", `"type":`, "é<\n", "null", "}"}[r.IntN(6)], r.IntN(12))
}

// integer favours no magnitude.
func (r randomValues) integer() int64 { return int64(r.Uint64()) >> r.IntN(64) }

func (r randomValues) part(depth int) part {
	switch r.IntN(6) {
	case 0:
		return textPart{r.text()}
	case 1:
		return &imagePart{uint8(r.Uint32()), "image"}
	case 2:
		return linkPart{new(r.text())}
	case 3:
		return breakPart{}
	}
	group := groupPart{[]part{}}
	for range r.IntN(1 + min(depth, 3)) {
		group.Parts = append(group.Parts, r.part(depth-1))
	}
	return group
}

func (r randomValues) chat() chat {
	at := time.Unix(r.Int64N(2e11)-6e10, r.Int64N(1e9)).UTC()
	bytes := []byte(r.text())
	home := postalAddress{r.text(), maybe(r, r.integer())}
	return chat{
		Parts: []part{r.part(7), nil, r.part(2)}, ByName: map[string]part{r.text(): r.part(2)}, Pinned: maybe(r, r.part(2)),
		Patch: profilePatch{
			Name: maybe(r, r.text()), Age: maybe(r, uint8(r.Uint32())), Tags: maybe(r, []string{r.text()}), Home: maybe(r, home), Work: maybe(r, &home),
			Seen: maybe(r, at), Extra: maybe[any](r, r.text()), List: []json.Optional[int]{json.Null[int](), json.Some(int(r.Int32()))},
		},
		Formats: maybe(r, formats{
			Unix: at.Truncate(time.Second), Milli: new(at.Truncate(time.Millisecond)), Micro: maybe(r, at.Truncate(time.Microsecond)), Nano: maybe(r, &at),
			Date: at.Truncate(24 * time.Hour), Layout: at.Truncate(time.Minute),
			Units: time.Duration(r.integer()), Span: time.Duration(r.integer()), Ms: maybe(r, time.Duration(r.integer())),
			Hex: bytes, Sum: [2]byte{byte(r.Uint32()), 1}, URL: bytes,
		}),
	}
}

func (r randomValues) options() (opts []json.Option) {
	for _, option := range []json.Option{
		json.Strict(), json.Naming(json.SnakeCase), json.Int64AsString(true), json.WithIndent("\t"),
		json.Fastest(), json.Coerce(true), json.AllowComments(true), json.AllErrors(true), json.ShareMemory(false),
	} {
		if r.IntN(2) == 0 {
			opts = append(opts, option)
		}
	}
	return opts
}

func TestRandomExtrasMakeTheRoundTrip(t *testing.T) {
	for seed := range uint64(24) {
		r := randomValues{rand.New(rand.NewPCG(seed, 0))}
		inBothEngines(t, append(r.options(), partUnion(), json.ExtendedTags(true)), func(api *json.Config) {
			for range 20 {
				want := r.chat()
				text, err := api.Marshal(want)
				tree, _ := json.Parse[any](text, json.UseNumber(true))
				sorted, _ := json.Marshal(tree) // which moves most tags to the end
				for _, doc := range [][]byte{text, sorted} {
					if got, failure := json.Parse[chat](doc, api); !reflect.DeepEqual(got, want) {
						t.Fatalf("seed %d: %s\ngot  %+v, %v\nwant %+v", seed, doc, got, errors.Join(err, failure), want)
					}
				}
			}
		})
	}
}

// enginePair returns a Config for the portable engine, and one that has compiled T.
// Nothing more is compiled until the test ends, however hot it gets.
func enginePair[T any](t testing.TB, opts ...json.Option) (portable, native *json.Config) {
	previous := jit.SetMode(jit.Always)
	t.Cleanup(func() { jit.SetMode(previous) })
	// A tag key that no field has gives each an engine of its own.
	portable, native = json.New(opts...).With(json.TagKey("json", "portable")), json.New(opts...).With(json.TagKey("json", "native"))
	if err := native.Precompile(new(T)); err != nil {
		t.Fatal(err)
	}
	jit.SetMode(jit.Off)
	return portable, native
}

var goWords = regexp.MustCompile(`json_test|json:|time\.|\bGo\b|\bu?int(8|64)\b|\[\]\w`)

// checkAnyInput checks what must hold for any document: the engines agree, errors
// are fit for a client and in order, and what is accepted can be written and read again.
func checkAnyInput[T any](t *testing.T, portable, native *json.Config, doc []byte) {
	got, err := json.Parse[T](doc, portable)
	other, otherErr := json.Parse[T](doc, native)
	if !reflect.DeepEqual(got, other) || fmt.Sprint(err, briefs(err)) != fmt.Sprint(otherErr, briefs(otherErr)) {
		t.Fatalf("%q: the engines give %+v, %q and %+v, %q", doc, got, briefs(err), other, briefs(otherErr))
	}
	all := json.Errors(err)
	if (len(all) == 0) != (err == nil) || err == nil && !json.Valid(doc) && !strings.HasPrefix(string(doc), "\uFEFF") ||
		!slices.IsSortedFunc(all, func(a, b *json.Error) int { return int(a.Offset - b.Offset) }) {
		t.Fatalf("%q: got %v, %q", doc, err, briefs(err))
	}
	for _, e := range all {
		if e.Code == "" || e.Code == json.CodeInternal || e.Message == "" || e.Line == 0 || goWords.MatchString(e.Message) && !goWords.MatchString(e.Field) {
			t.Fatalf("%q: got %s", doc, brief(e))
		}
	}
	if err != nil {
		return
	}
	first, err := native.Marshal(got)
	if _, outOfRange := errors.AsType[*json.MarshalerError](err); outOfRange {
		return // a time that RFC 3339 cannot express
	}
	again, failure := json.Parse[T](first, native)
	if second, _ := portable.Marshal(again); string(second) != string(first) || err != nil {
		t.Fatalf("%q was written as %s, and then as %s: %v", doc, first, second, errors.Join(err, failure))
	}
}

func TestDamagedExtras(t *testing.T) {
	pieces := []string{`null`, `"type"`, `"type":"text",`, `"text"`, `{}`, `[]`, `1e400`, `-1`, `""`, `,`, `}`, ` `, `\ud800`}
	values := regexp.MustCompile(`"[^"]*"|-?[\d.]+|null|[{,]`)
	for seed := range uint64(6) {
		r := randomValues{rand.New(rand.NewPCG(seed, 1))}
		portable, native := enginePair[chat](t, append(r.options(), partUnion(), json.ExtendedTags(true), json.AllowComments(false))...)
		for range 400 {
			doc, _ := portable.Marshal(r.chat())
			for range 1 + r.IntN(3) {
				places := values.FindAllIndex(doc, -1)
				place := places[r.IntN(len(places))]
				if place[1] == place[0]+1 {
					place[0]++
				}
				doc = slices.Replace(doc, place[0], place[1], []byte(pieces[r.IntN(len(pieces))])...)
			}
			checkAnyInput[chat](t, portable, native, doc)
		}
	}
}

func FuzzUnion(f *testing.F) {
	f.Add([]byte(`[{"type":"text","text":"a"},{"width":1,"type":"image"},{"type":"new","a":[1]},null]`))
	f.Add([]byte(`[{"parts":[{"parts":[{"parts":[{"parts":[{"parts":[{"TYPE":"break"}],"type":"group"}],"type":"group"}],` +
		`"type":"group"}],"type":"group"}],"type":"group"},{"type":"link","t\u0079pe":1}]`))
	loose, looseNative := enginePair[[]part](f, partUnion(json.OtherCase[unknownPart]()))
	strict, strictNative := enginePair[[]part](f, partUnion(), json.Strict(), json.AllErrors(true))
	f.Fuzz(func(t *testing.T, doc []byte) {
		checkAnyInput[[]part](t, loose, looseNative, doc)
		checkAnyInput[[]part](t, strict, strictNative, doc)
	})
}

// FuzzFormats gives one value to every format, and checks numbers and hex against the standard library.
func FuzzFormats(f *testing.F) {
	for _, value := range []string{`1700000000.5`, `-9223372036854.775808`, `1e-3`, `"1m30s"`, `"2026-02-28"`, `"aB01"`, `"-_8="`, `null`} {
		f.Add(value)
	}
	portable, native := enginePair[formats](f, json.ExtendedTags(true))
	number := regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d{1,3})?$`)
	f.Fuzz(func(t *testing.T, value string) {
		for field := range reflect.TypeFor[formats]().Fields() {
			checkAnyInput[formats](t, portable, native, fmt.Appendf(nil, `{%q:%s}`, field.Name, value))
		}
		if number.MatchString(value) {
			exact, _ := new(big.Rat).SetString(value)
			nanos := new(big.Int).Quo(new(big.Int).Mul(exact.Num(), big.NewInt(1e9)), exact.Denom())
			got, err := json.Parse[formats]([]byte(`{"Span":`+value+`}`), portable)
			if (err == nil) != nanos.IsInt64() || err == nil && int64(got.Span) != nanos.Int64() {
				t.Fatalf("%s seconds: got %d, %v", value, got.Span, err)
			}
		}
		var text string
		if json.UnmarshalString(value, &text) == nil {
			want, wantErr := hex.DecodeString(text)
			if got, err := json.Parse[formats]([]byte(`{"Hex":`+value+`}`), portable); (err == nil) != (wantErr == nil) || err == nil && !slices.Equal(got.Hex, want) {
				t.Fatalf("%s as hex: got %x, %v", value, got.Hex, err)
			}
		}
	})
}
