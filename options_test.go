package json_test

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"unsafe"

	"github.com/saker-go/json"
	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/token"
)

type account struct {
	UserID int64          `db:"uid"`
	Name   string         `json:"name,required"`
	Admin  bool           `json:"admin"`
	Score  float32        `json:"score"`
	Small  uint8          `json:"small"`
	Any    any            `json:"any"`
	Rest   map[string]int `json:",unknown"`
}

// inBothEngines runs test with a new Config for each engine.
func inBothEngines(t *testing.T, opts []json.Option, test func(*json.Config)) {
	for _, mode := range []jit.Mode{jit.Off, jit.Always} {
		previous := jit.SetMode(mode)
		// Engines are shared by their options, and keep their code. A new closure gets new ones.
		fresh := json.DecodeFunc(func(*token.Reader, *chan int) error { return fmt.Errorf("unused in mode %v", mode) })
		test(json.New(fresh).With(opts...))
		jit.SetMode(previous)
	}
}

func TestInputOptions(t *testing.T) {
	type options = []json.Option
	for _, c := range []struct {
		opts options
		doc  string
		want account
		err  string
	}{
		{nil, `{"NAME":"a","x":1,"Rest":{"k":1}}`, account{Name: "a", Rest: map[string]int{"k": 1}}, ""},
		{options{json.CaseSensitive(true)}, `{"NAME":"a","admin":true}`, account{Admin: true}, ""},
		{options{json.Naming(json.SnakeCase)}, `{"user_id":1,"UserID":2}`, account{UserID: 1}, ""},
		{options{json.TagKey("db", "json")}, `{"uid":1,"name":"a"}`, account{UserID: 1, Name: "a"}, ""},
		{options{json.RejectUnknown(true)}, `{"x":1,"name":"a"}`, account{Name: "a"}, `unknown field "x"`},
		{options{json.RejectDuplicates(true)}, `{"name":"a","NAME":"b"}`, account{Name: "b"}, `duplicate name "NAME"`},
		{options{json.RejectDuplicates(true)}, `{"x":1,"\u0078":2}`, account{}, `duplicate name "x"`},
		{options{json.RejectDuplicates(true)}, `{"x":[{"a":{"a":1},"b":1,"a":2}]}`, account{}, `duplicate name "a"`},
		{options{json.RejectDuplicates(true)}, `{"Rest":{"k":1,"k":2}}`, account{Rest: map[string]int{"k": 2}}, `duplicate name "k"`},
		{options{json.RejectDuplicates(true)}, `{"x":[{"a":"a"},{"a":["a","a"]}]}`, account{}, ""},
		{options{json.RejectInvalidUTF8(true)}, "{\"admin\":true,\"x\":\"\xff\"}", account{Admin: true}, "invalid UTF-8"},
		{options{json.RejectInvalidUTF8(true)}, `{"name":"\ud83d"}`, account{Name: "\ufffd"}, "unpaired surrogate"},
		{options{json.Strict()}, `{"name":"\\ud83d\ud83d\ude00"}`, account{Name: `\ud83d😀`}, ""},
		{options{json.Strict()}, `{"Name":"a"}`, account{}, `unknown field "Name"`},
		{options{json.Strict(), json.RejectUnknown(false)}, `{"Name":"a"}`, account{}, `missing required field "name"`},
		{options{json.UseInt64(true)}, `{"any":[9007199254740993,1.0,1e30]}`, account{Any: []any{int64(9007199254740993), 1.0, 1e30}}, ""},
		{options{json.UseInt64(true), json.UseNumber(true)}, `{"any":1}`, account{Any: json.Number("1")}, ""},
		{options{json.Int64AsString(true)}, `{"UserID":"12","small":1}`, account{UserID: 12, Small: 1}, ""},
		{options{json.Int64AsString(true)}, `{"UserID":12,"small":"1"}`, account{UserID: 12}, "cannot unmarshal string"},
		{options{json.Int64AsString(true)}, `{"UserID":"12x"}`, account{}, "cannot unmarshal string"},
		{options{json.Coerce(true)}, `{"UserID":"1.20e2","name":1.50,"admin":"true","score":"0.5","small":25.0}`,
			account{UserID: 120, Name: "1.50", Admin: true, Score: 0.5, Small: 25}, ""},
		{options{json.Coerce(true)}, `{"UserID":12.5}`, account{}, "cannot unmarshal number 12.5"},
		{options{json.Coerce(true)}, `{"UserID":1e999999999999}`, account{}, "cannot unmarshal number"},
		{options{json.Coerce(true)}, `{"small":"256"}`, account{}, "cannot unmarshal string"},
		{options{json.Coerce(true)}, `{"admin":1,"name":[],"score":"","UserID":true}`, account{}, "cannot unmarshal number"},
		{options{json.AllowComments(true)}, "{/* a */\"name\":\"//\", // b\n}", account{Name: "//"}, ""},
		{options{json.MaxDepth(3)}, `{"admin":true,"x":[[]]}`, account{Admin: true}, ""},
		{options{json.MaxDepth(3)}, `{"admin":true,"x":[[[]]]}`, account{}, "exceeded max depth"},
		{options{json.MaxValueBytes(11)}, `{"small":12}`, account{}, "limit"},
		{options{json.MaxValueBytes(12)}, `{"small":12}`, account{Small: 12}, ""},
		{options{json.ExtendedTags(true)}, `{"name":"a","x":1,"Rest":2}`, account{Name: "a", Rest: map[string]int{"x": 1, "Rest": 2}}, ""},
		{options{json.ExtendedTags(true), json.Strict()}, `{"name":null,"x":1}`, account{Rest: map[string]int{"x": 1}}, "null is not allowed"},
		{options{json.ExtendedTags(true)}, `{"admin":true}`, account{Admin: true}, `missing required field "name"`},
		{options{json.ExtendedTags(true)}, `{}`, account{}, `missing required field "name"`},
	} {
		inBothEngines(t, c.opts, func(config *json.Config) {
			var got account
			err := config.UnmarshalString(c.doc, &got)
			if !reflect.DeepEqual(got, c.want) || (err == nil) != (c.err == "") || !strings.Contains(fmt.Sprint(err), c.err) {
				t.Errorf("%s: got %+v, %v; want %+v, %s", c.doc, got, err, c.want, c.err)
			}
		})
	}
}

func TestValidFollowsOptions(t *testing.T) {
	wide := `{"k":0`
	for i := range 40 {
		wide += fmt.Sprintf(`,"k%d":0`, i)
	}
	config := json.New(json.Strict(), json.AllowComments(true), json.MaxDepth(2))
	for doc, want := range map[string]bool{`[[1,],]`: true, `[[[]]]`: false, `{"a":1,"a":2}`: false, `"\udc00"`: false, `[`: false,
		wide + `}`: true, wide + `,"k30":0}`: false, wide + `,"k":0}`: false} {
		if config.Valid([]byte(doc)) != want {
			t.Errorf("Valid(%s) is not %v", doc, want)
		}
	}
}

func TestMemoryOptions(t *testing.T) {
	type pair struct{ A, B, Escaped string }
	data := []byte(`{"A":"first","B":"second","Escaped":"a\tb"}`)
	inBothEngines(t, []json.Option{json.Fastest()}, func(config *json.Config) {
		var v pair
		if err := config.Unmarshal(data, &v); err != nil || unsafe.StringData(v.A) != &data[6] || v != (pair{"first", "second", "a\tb"}) {
			t.Errorf("got %v, %v, or a copy", v, err)
		}
	})

	many := []byte("[" + strings.Repeat(`"more than sixteen bytes",`, 99) + `""]`)
	for shared, check := range map[bool]func(float64) bool{true: func(n float64) bool { return n < 20 }, false: func(n float64) bool { return n >= 99 }} {
		config := json.New(json.ShareMemory(shared))
		if n := testing.AllocsPerRun(100, func() { _ = config.Unmarshal(many, new([]string)) }); !check(n) {
			t.Errorf("ShareMemory(%v): %v allocations", shared, n)
		}
	}
}

func TestPointerTargetsTakeFinalizers(t *testing.T) {
	inBothEngines(t, nil, func(config *json.Config) {
		var v []struct {
			N *int64
			S *string
			A *[4]int64
		}
		if err := config.UnmarshalString("["+strings.Repeat(`{"N":1,"S":"s","A":[]},`, 50)+"{}]", &v); err != nil || len(v) != 51 {
			t.Fatal(len(v), err)
		}
		for _, e := range v[:50] { // an interior pointer would be fatal
			runtime.SetFinalizer(e.N, func(*int64) {})
			runtime.SetFinalizer(e.S, func(*string) {})
			runtime.SetFinalizer(e.A, func(*[4]int64) {})
		}
	})
}

type scribbler struct{}

func (*scribbler) UnmarshalJSON(b []byte) error { clear(b); return nil }

func TestUnmarshalStringKeepsTheStringFromMethods(t *testing.T) {
	doc := strings.Clone(`["abc"]`)
	if err := json.UnmarshalString(doc, new([]scribbler)); err != nil || doc != `["abc"]` {
		t.Errorf("got %v, and the string is now %q", err, doc)
	}
}

type celsius struct{ degrees float64 }

func (c celsius) EncodeJSON(w *token.Writer) error  { return w.Float64(c.degrees) }
func (c *celsius) DecodeJSON(r *token.Reader) error { return r.Decode(&c.degrees) }
func (celsius) MarshalJSON() ([]byte, error)        { return nil, errors.New("outranked") }
func (*celsius) UnmarshalJSON([]byte) error         { return errors.New("outranked") }

func TestCodecMethods(t *testing.T) {
	inBothEngines(t, []json.Option{json.Coerce(true)}, func(config *json.Config) {
		var v struct{ List []celsius }
		err := config.UnmarshalString(`{"List":[1.5,"2"]}`, &v)
		if out, outErr := config.MarshalString(v); err != nil || outErr != nil || out != `{"List":[1.5,2]}` {
			t.Errorf("got %s, %v, %v", out, err, outErr)
		}
	})
	err := json.New(json.DetailedErrors(true)).UnmarshalString(`[1, "x"]`, new([]celsius))
	if _, isTypeError := errors.AsType[*json.UnmarshalTypeError](err); !isTypeError || !strings.HasPrefix(err.Error(), "json: 1:5: /1: ") {
		t.Errorf("got %v", err)
	}
}

func TestCodecMustReadOneValue(t *testing.T) {
	for tokens, ok := range []bool{false, false, false, true, false} {
		reader := json.DecodeFunc(func(r *token.Reader, _ *complex64) error {
			for range tokens {
				_, _ = r.Next()
			}
			return nil
		})
		inBothEngines(t, []json.Option{reader}, func(config *json.Config) {
			err := config.UnmarshalString(`{"C":[1],"D":2}`, new(struct{ C complex64 }))
			if (err == nil) != ok || !ok && !strings.Contains(err.Error(), "complex64") {
				t.Errorf("after %d tokens: %v", tokens, err)
			}
		})
	}
}

func TestConfigAsOptionAddsItsOwnSettings(t *testing.T) {
	base := json.New(json.Naming(json.CamelCase))
	config := json.New(json.NilAsEmpty(true), base, nil)
	v := struct{ UserIDs []int }{}
	for c, want := range map[*json.Config]string{base: `{"userIds":null}`, config: `{"userIds":[]}`, config.With(json.Naming(nil)): `{"UserIDs":[]}`} {
		if got, err := c.MarshalString(v); got != want {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
	}
}

func TestRepeatedCallsKeepTheirPlans(t *testing.T) {
	named := 0
	name := func(field string) string { named++; return field }
	for range 5 {
		if _, err := json.Parse[struct{ A int }]([]byte(`{"A":1}`), json.Strict(), json.Naming(name), json.TagKey("a", "b")); err != nil {
			t.Fatal(err)
		}
	}
	if named != 1 {
		t.Errorf("the field was named %d times", named)
	}
}

func TestNamings(t *testing.T) {
	for field, want := range map[string][2]string{
		"HTTPServerID": {"http_server_id", "httpServerId"}, "ID": {"id", "id"}, "UserIDs": {"user_ids", "userIds"},
		"URLsSeen": {"urls_seen", "urlsSeen"}, "Base64Data": {"base64_data", "base64Data"}, "Already_Split": {"already_split", "alreadySplit"},
		"APIUser": {"api_user", "apiUser"}, "ÉtéChaud": {"été_chaud", "étéChaud"}, "X": {"x", "x"},
		"IPv4Addr": {"ipv4_addr", "ipv4Addr"}, "CPUEvents": {"cpu_events", "cpuEvents"}, "": {"", ""},
	} {
		if got := [2]string{json.SnakeCase(field), json.CamelCase(field)}; got != want {
			t.Errorf("%s: got %q, want %q", field, got, want)
		}
	}
}

func TestPointerCyclesAreErrors(t *testing.T) {
	type endless *endless
	var a, b any
	a, b = &b, &a
	for _, target := range []any{&a, new(endless)} {
		if err := json.Unmarshal([]byte(`1`), target); err == nil {
			t.Errorf("%T: no error", target)
		}
	}
}

func TestPrecompile(t *testing.T) {
	if err := json.Precompile(account{}, new([]account), map[string]*account(nil)); err != nil {
		t.Error(err)
	}
	if json.Precompile(nil) == nil || json.Precompile(make(chan int)) == nil {
		t.Error("no error for a value that has no JSON form")
	}
	if strings.Contains(json.Backend(), "jit") != jit.Enabled() {
		t.Errorf("Backend is %q", json.Backend())
	}
}

type (
	ping struct{}
	pong struct{}
	tree []tree
)

func (*ping) DecodeJSON(r *token.Reader) error   { return r.Decode(new(pong)) }
func (*pong) DecodeJSON(r *token.Reader) error   { return r.Decode(new([]ping)) }
func (t *tree) DecodeJSON(r *token.Reader) error { return r.Decode((*[]tree)(t)) }

func TestCodecThatDecodesItsOwnType(t *testing.T) {
	self := json.DecodeFunc(func(r *token.Reader, p *pong) error { return r.Decode(p) })
	mutual := json.DecodeFunc(func(r *token.Reader, _ *pong) error { return r.Decode(new(ping)) })
	for _, option := range []json.Option{self, mutual} {
		inBothEngines(t, []json.Option{option}, func(config *json.Config) {
			if err := config.UnmarshalString(` [ {} ] `, new([]ping)); !strings.Contains(fmt.Sprint(err), "its own type") {
				t.Errorf("got %v", err)
			}
		})
	}
	deep := strings.Repeat("[", 1000) + strings.Repeat("]", 1000)
	if err := errors.Join(json.UnmarshalString(deep, new(tree)), json.UnmarshalString(deep, new(ping))); err != nil {
		t.Error(err)
	}
}

func TestCodecErrorIsNeverEOF(t *testing.T) {
	for want, codec := range map[string]func(*token.Reader, *ping) error{
		"json: the decoder for type json_test.ping read past the end of its value": func(r *token.Reader, _ *ping) error { return errors.Join(r.Skip(), r.Skip()) },
		"json: decoding type json_test.ping: unexpected EOF":                       func(*token.Reader, *ping) error { return io.EOF },
	} {
		err := json.New(json.DecodeFunc(codec)).NewDecoder(strings.NewReader("1 2")).Decode(new(ping))
		if errors.Is(err, io.EOF) || fmt.Sprint(err) != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestKeptWriterDoesNotSpoilTheNextCodec(t *testing.T) {
	var kept *token.Writer
	config := json.New(json.EncodeFunc(func(w *token.Writer, _ ping) error { kept = w; return w.Null() }))
	for range 3 {
		if out, err := config.MarshalString(ping{}); out != "null" || kept.BeginArray() == nil {
			t.Fatalf("got %s, %v, or no error from the kept Writer", out, err)
		}
	}
}
