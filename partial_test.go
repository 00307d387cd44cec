package json_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/saker-go/json"
	"github.com/saker-go/json/token"
)

type (
	streamedStep interface{ isStreamedStep() }
	searchStep   struct {
		Query string         `json:"query,required"`
		Then  []streamedStep `json:"then,omitempty"`
	}
	otherStep json.RawMessage

	// A wholeText holds whatever its method is given.
	wholeText struct{ Text string }
	// A wholePair reads itself as tokens.
	wholePair [2]int

	streamed struct {
		Title  string                   `json:"title,required"`
		Count  int64                    `json:"count,omitzero"`
		Quoted *int                     `json:"quoted,omitzero,string"`
		Number json.Number              `json:"number,omitzero"`
		Due    json.Optional[time.Time] `json:"due,omitzero"`
		Wait   time.Duration            `json:"wait,omitzero" jsonformat:"units"`
		Seal   []byte                   `json:"seal,omitzero"`
		Host   netip.Addr               `json:"host,omitzero"`
		Raw    json.RawMessage          `json:"raw,omitzero"`
		Method map[string]wholeText     `json:"method,omitzero"`
		Codec  []wholePair              `json:"codec,omitzero"`
		Corner *[2]string               `json:"corner,omitzero"`
		Steps  []streamedStep           `json:"steps,omitzero"`
		Any    any                      `json:"any,omitzero"`
		Next   *streamed                `json:"next,omitzero"`
	}
)

func (searchStep) isStreamedStep() {}
func (otherStep) isStreamedStep()  {}

func (w *wholeText) UnmarshalJSON(text []byte) error {
	w.Text = string(text)
	return nil
}

func (p *wholePair) DecodeJSON(r *token.Reader) error { return r.Decode((*[2]int)(p)) }

var (
	streamedSteps = json.Union[streamedStep]("type", json.Case[searchStep]("search"), json.OtherCase[otherStep]())
	streamedAPI   = json.New(json.Strict(), json.ExtendedTags(true), streamedSteps)
)

func TestParsePartialUntyped(t *testing.T) {
	for prefix, want := range map[string]string{
		"":                       `null`,
		" \n":                    `null`,
		"\xef\xbb":               `null`,
		"\ufeff[":                `[]`,
		`-`:                      `null`,
		`fals`:                   `null`,
		`"`:                      `""`,
		`{"a"`:                   `{}`,
		`{"a":1,"b\"`:            `{"a":1}`,
		`{"a":1 , "b\\" : `:      `{"a":1}`,
		`{"a":1.5e`:              `{}`,
		`{"a":15 `:               `{"a":15}`,
		`["a","b`:                `["a","b"]`,
		`["a",`:                  `["a"]`,
		`[null`:                  `[null]`,
		`[{"a":["]}\"`:           `[{"a":["]}\""]}]`,
		`["\ud83d`:               `[""]`,
		`["\ud83d\`:              `[""]`,
		`["\ud83d\ude0`:          `[""]`,
		`["\ud83d\ude00`:         `["😀"]`,
		`["\\ud83d`:              `["\\ud83d"]`,
		`["\\\ud83d`:             `["\\"]`,
		"[\"é\xf0\x9f\x98":       `["é"]`,
		`[1 /* a`:                `[1]`,
		`[1, // a`:               `[1]`,
		`{"a":[1,], /* b */ "c"`: `{"a":[1]}`,
		`[1] /`:                  `[1]`,
	} {
		got, complete, err := json.ParsePartial[any]([]byte(prefix), json.AllowComments(true))
		if text, _ := json.MarshalString(got); text != want || complete || err != nil {
			t.Errorf("%q: got %s, %v, %v; want %s", prefix, text, complete, err, want)
		}
	}
	if got, complete, err := json.ParsePartial[int]([]byte("12")); got != 12 || !complete || err != nil {
		t.Errorf("a number alone: got %v, %v, %v", got, complete, err)
	}
}

func TestParsePartialLeavesOutWhatMustBeWhole(t *testing.T) {
	for prefix, want := range map[string]string{
		`"count":"12`:                           ``,
		`"quoted":"12`:                          ``,
		`"number":"1e`:                          ``,
		`"due":"2031-05-14T09:30:00Z`:           ``,
		`"wait":"1m`:                            ``,
		`"seal":"AAEC`:                          ``,
		`"host":"10.0.0.1`:                      ``,
		`"raw":[1,`:                             ``,
		`"method":{"a":1,"b":{"c":[2,`:          `,"method":{"a":{"Text":"1"}}`,
		`"codec":[[1,2],[3,`:                    `,"codec":[[1,2]]`,
		`"corner":["a`:                          `,"corner":["a",""]`,
		`"corner":["a","b","c",`:                `,"corner":["a","b"]`,
		`"steps":[{"query":"a","type":"searc`:   `,"steps":[]`,
		`"steps":[{"query":"a","type":"search"`: `,"steps":[{"type":"search","query":"a"}]`,
		`"steps":[{"t\u0079pe":"search","then":[{"query":"`: `,"steps":[{"type":"search","query":""}]`,
		`"steps":[{"type":"new","a":1,`:                     `,"steps":[]`,
		`"next":{"next":{"due":"20`:                         `,"next":{"title":"","next":{"title":""}}`,
	} {
		got, _, err := json.ParsePartial[streamed]([]byte("{"+prefix), streamedAPI, json.Int64AsString(true))
		if text, _ := streamedAPI.MarshalString(got); text != `{"title":""`+want+`}` || err != nil {
			t.Errorf("%s: got %s, %v", prefix, text, err)
		}
	}
	if got, _, err := json.ParsePartial[[]bool]([]byte(`["true","tr`), json.Coerce(true)); len(got) != 1 || err != nil {
		t.Errorf("under Coerce: got %v, %v", got, err)
	}
}

func TestParsePartialErrors(t *testing.T) {
	for _, test := range []struct {
		prefix  string
		code    json.Code
		pointer string
		option  json.Option
	}{
		{`{"title" 1`, json.CodeSyntax, "/title", nil},
		{`{"title":""} {`, json.CodeSyntax, "", nil},
		{"{\"title\":\"\xff", json.CodeSyntax, "/title", nil},
		{`{"title":"\ud83dx`, json.CodeSyntax, "/title", nil},
		{`{"any":tr/*`, json.CodeSyntax, "/any", json.AllowComments(true)},
		{`{"count":"x`, json.CodeType, "/count", nil},
		{`{"steps":[[`, json.CodeType, "/steps/0", nil},
		{`{"seal":"!",`, json.CodeInvalid, "/seal", nil},
		{`{"next":{},`, json.CodeMissingField, "/next", nil},
		{`{"next":{}`, json.CodeMissingField, "/next", nil},
		{`{"corner":["a"]`, json.CodeInvalid, "/corner", nil},
		{`{"bogus"`, json.CodeUnknownField, "", nil},
		{`{"title":"","title":`, json.CodeDuplicate, "/title", json.AllErrors(true)},
		{`{"any":{"a":1,"a":2`, json.CodeDuplicate, "/any/a", nil},
		{`{"steps":[{"type":"x"`, json.CodeUnknownTag, "/steps/0/type", json.Union[streamedStep]("type", json.Case[searchStep]("search"))},
		{`{"raw":[[`, json.CodeTooDeep, "/raw", json.MaxDepth(2)},
		{`{"title":"abc`, json.CodeTooLong, "", json.MaxValueBytes(12)},
	} {
		got, complete, err := json.ParsePartial[streamed]([]byte(test.prefix), streamedAPI, test.option)
		all := json.Errors(err)
		if len(all) != 1 || all[0].Code != test.code || all[0].Pointer != test.pointer || complete || !reflect.ValueOf(got).IsZero() {
			t.Errorf("%s: got %v, %v: %#v", test.prefix, complete, err, all)
		}
	}
}

// The value must not share the pooled copy, and the copy must not be made in the caller's memory.
func TestParsePartialOwnsItsMemory(t *testing.T) {
	const text = `{"title":"first","method":{"a":"kept"},"any":["open","more"]}`
	for _, option := range []json.Option{nil, json.Fastest()} {
		buffer := []byte(text)
		got, _, _ := json.ParsePartial[streamed](buffer[:strings.Index(text, `","more`)], option)
		_, _, _ = json.ParsePartial[streamed]([]byte(`{"title":"`+strings.Repeat("x", 40)), option)
		if string(buffer) != text || got.Title != "first" || !reflect.DeepEqual(got.Any, []any{"open"}) {
			t.Errorf("got %+v from %s", got, buffer)
		}
	}
}

// Short items are passed over in runs. Deep nesting uses up the budget for that.
func TestParsePartialDeepAndLong(t *testing.T) {
	long := "[" + strings.Repeat(`["]"],`, 4000) + "0],"
	for _, depth := range []int{1, 9000} {
		text := strings.Repeat("[", depth) + long + `["end`
		got, _, err := json.ParsePartial[any]([]byte(text))
		if written, _ := json.MarshalString(got); written != text+`"`+strings.Repeat("]", depth+1) || err != nil {
			t.Errorf("depth %d: got %d bytes, %v", depth, len(written), err)
		}
	}
}

// randomStreamed returns the text of a streamed, with its members in any order.
func randomStreamed(r *rand.Rand, depth int) string {
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	text := func() string {
		return `"` + pick("", "plain", `\"q\"\\`, `\ud83d\ude00`, "é😀", `]},:`) + pick("", `\u00e9`, strings.Repeat("long ", 15)) + `"`
	}
	members := []string{
		`"count":-120`, `"quoted":"345"`, `"number":1.5e3`, `"due":"2031-05-14T09:30:00Z"`, `"wait":"1m30s"`, `"seal":"AAECAwQF"`,
		`"host":"10.0.0.12"`, `"raw":{"a":[1,` + text() + `]}`, `"method":{"a":[10,20],"b":` + text() + `}`, `"codec":[[1,2],[30,40]]`,
		`"corner":[` + text() + `,` + text() + `]`, `"any":{"a":[true,null,25,` + text() + `],` + text() + `:{}}`,
		`"steps":[{"type":"new","a":[1]},{"then":[{"type":"search","query":` + text() + `}],"type":"search","query":` + text() + `}]`,
	}
	if depth > 0 {
		members[r.IntN(len(members))] = `"next" : ` + randomStreamed(r, depth-1)
	}
	r.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
	members[r.IntN(6)] = `"title":` + text()
	return "{" + pick("", " ") + strings.Join(members[:6], pick(",", " ,\n  ")) + "}"
}

// growsTo reports whether after has all that before has.
func growsTo(before, after reflect.Value) bool {
	if !before.IsValid() || before.IsZero() {
		return true
	}
	if !after.IsValid() || before.Type() != after.Type() {
		return false
	}
	switch before.Interface().(type) {
	case json.Optional[time.Time], netip.Addr, wholeText, wholePair, []byte, json.RawMessage, otherStep, json.Number:
		return reflect.DeepEqual(before.Interface(), after.Interface())
	}
	grows := true
	switch before.Kind() {
	case reflect.String:
		return strings.HasPrefix(after.String(), before.String())
	case reflect.Pointer, reflect.Interface:
		return growsTo(before.Elem(), after.Elem())
	case reflect.Struct:
		for i := range before.NumField() {
			grows = grows && growsTo(before.Field(i), after.Field(i))
		}
	case reflect.Slice, reflect.Array:
		for i := range before.Len() {
			grows = grows && i < after.Len() && growsTo(before.Index(i), after.Index(i))
		}
	case reflect.Map:
		for key, value := range before.Seq2() {
			grows = grows && after.MapIndex(key).IsValid() && growsTo(value, after.MapIndex(key))
		}
	default:
		return before.Equal(after)
	}
	return grows
}

// checkPrefixes checks that each prefix of a text that Parse takes has all of the one before.
func checkPrefixes[T any](t *testing.T, text []byte, api *json.Config) {
	t.Helper()
	whole, err := json.Parse[T](text, api)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	var before T
	for n := range len(text) + 1 {
		got, complete, err := json.ParsePartial[T](text[:n], api)
		if err != nil || complete != json.Valid(text[:n]) || !growsTo(reflect.ValueOf(before), reflect.ValueOf(got)) {
			t.Fatalf("%s: got %+v, %v, %v\nafter %+v", text[:n], got, complete, err, before)
		}
		before = got
	}
	if !reflect.DeepEqual(before, whole) {
		t.Fatalf("%s: got %+v, and from Parse %+v", text, before, whole)
	}
}

func TestParsePartialOnlyGrows(t *testing.T) {
	r := rand.New(rand.NewPCG(25, 2))
	for range 12 {
		text := []byte(randomStreamed(r, 2))
		checkPrefixes[streamed](t, text, streamedAPI)
		checkPrefixes[any](t, text, streamedAPI)
	}
}

func FuzzParsePartial(f *testing.F) {
	r := rand.New(rand.NewPCG(25, 3))
	for range 8 {
		f.Add([]byte(randomStreamed(r, 1)))
	}
	f.Add([]byte("\ufeff[1, /* a */ \"\\ud83d\xff\", // b"))
	f.Add([]byte(`{"title":"\u00e9","steps":[{"query":"a","type":"search"}],"raw":[1]}`))
	lenient := json.New(streamedSteps, json.AllowComments(true), json.Coerce(true), json.RejectInvalidUTF8(false), json.AllErrors(true))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, api := range []*json.Config{streamedAPI, lenient} {
			fuzzPartial[streamed](t, data, api)
			fuzzPartial[any](t, data, api)
		}
		// With a repeated key, or a number that stands alone, a value would not only grow.
		if _, err := json.Parse[streamed](data, streamedAPI); err == nil && data[0] == '{' && len(data) < 150 {
			checkPrefixes[streamed](t, data, streamedAPI)
			checkPrefixes[any](t, data, json.New(json.UseNumber(true)))
		}
	})
}

// fuzzPartial checks that ParsePartial agrees with Parse on all but unfinished text.
func fuzzPartial[T any](t *testing.T, data []byte, api *json.Config) {
	original := bytes.Clone(data)
	got, complete, err := json.ParsePartial[T](data, api)
	want, wantErr := json.Parse[T](data, api)
	if _, located := errors.AsType[*json.Error](err); err != nil && !located || !bytes.Equal(data, original) {
		t.Fatalf("%q: got %v, and the input is now %q", original, err, data)
	}
	if complete != (wantErr == nil) || complete && !reflect.DeepEqual(got, want) {
		t.Fatalf("%q: got %+v, %v, %v; Parse gives %+v, %v", data, got, complete, err, want, wantErr)
	}
}

// BenchmarkParsePartial compares Parse on a document with ParsePartial on all but its last bytes.
func BenchmarkParsePartial(b *testing.B) {
	type record struct {
		ID    int       `json:"id"`
		Name  string    `json:"name"`
		Tags  []string  `json:"tags"`
		Score float64   `json:"score"`
		At    time.Time `json:"at"`
	}
	type reply struct {
		Records []record `json:"records"`
		Text    string   `json:"text"`
	}
	records := func(count int) string {
		var all []string
		for i := range count {
			all = append(all, fmt.Sprintf(`{"id":%d,"score":%d.25,"at":"2031-05-14T09:30:00Z","tags":["new","sale"],"name":"Item number %[1]d"}`, i, i%97))
		}
		return `{"records":[` + strings.Join(all, ",") + `]}`
	}
	prose := `{"text":"` + strings.Repeat(`The ferry leaves at nine, and the \"fast\" one at ten. Both stop at Tromsø.\n`, 100) + `The end."}`

	benchmarkPartial[reply](b, "small", records(2))
	benchmarkPartial[reply](b, "records", records(200))
	benchmarkPartial[reply](b, "prose", prose)
	benchmarkPartial[struct{ Records []struct{ ID int } }](b, "sparse", records(200))
	benchmarkPartial[any](b, "untyped", records(200))
}

func benchmarkPartial[T any](b *testing.B, name, text string) {
	data := []byte(text)
	run := func(call string, parse func() error) {
		b.Run(name+"/"+call, func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			b.ReportAllocs()
			for b.Loop() {
				if err := parse(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	run("Parse", func() error {
		_, err := json.Parse[T](data)
		return err
	})
	for _, call := range []struct {
		name string
		data []byte
	}{{"whole", data}, {"cut", data[:len(data)-5]}} {
		run(call.name, func() error {
			_, _, err := json.ParsePartial[T](call.data)
			return err
		})
	}
}
