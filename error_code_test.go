package json_test

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/big"
	"net"
	"net/http"
	"net/netip"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/saker-go/json"
	"github.com/saker-go/json/token"
)

func TestMessagesInJSONTerms(t *testing.T) {
	type target struct {
		Bool   bool
		Int    int8
		Uint   uint16
		Float  float32
		Text   string
		Number json.Number
		Quoted int `json:",string"`
		Bytes  []byte
		List   []int
		Map    map[uint8]int
		Time   time.Time
		Any    any
		Reader io.Reader
		Func   func()
		Addr   netip.Addr
		IP     net.IP
		Big    *big.Int
	}
	var cases []decodeCase[target]
	for member, want := range map[string]string{
		`"Bool":§0`:       `type: expected true or false, found a number`,
		`"Int":§true`:     `type: expected an integer, found a boolean`,
		`"Int":§1.5`:      `type: expected an integer, found a number with a fraction or exponent`,
		`"Int":§-129`:     `range: expected an integer from -128 to 127`,
		`"Uint":§-1`:      `range: expected an integer from 0 to 65535`,
		`"Float":§1e39`:   `range: the number is out of range`,
		`"Text":§[]`:      `type: expected a string, found an array`,
		`"Number":§"x"`:   `type: expected a number, found a string`,
		`"Number":§{}`:    `type: expected a number, found an object`,
		`"Quoted":§1`:     `type: expected a string, found a number`,
		`"Quoted":§"x"`:   `type: expected a string that holds an integer`,
		`"Bytes":§"?"`:    `invalid: the string is not base64`,
		`"Bytes":§1`:      `type: expected a string, found a number`,
		`"List":§{}`:      `type: expected an array, found an object`,
		`"Time":§"today"`: `invalid: the string is not a time such as "2006-01-02T15:04:05Z"`,
		`"Time":§0`:       `type: expected a string, found a number`,
		`"Any":§1e999`:    `range: the number is out of range`,
		`"Reader":§{}`:    `type: an object is not allowed here`,
		`"Func":§1`:       `type: a number is not allowed here`,
		`"Addr":§"a"`:     `invalid: the value is not valid`,
		`"Addr":§1`:       `type: expected a string, found a number`,
		`"IP":§"a"`:       `invalid: invalid IP address: a`,
		`"Big":§"a"`:      `invalid: the value is not valid`,
	} {
		field := strings.Split(member, `"`)[1]
		cases = append(cases, decodeCase[target]{
			name: member, doc: "{" + member + "}", errs: errs(strings.Replace(want, ":", fmt.Sprintf(` "/%s" %[1]s:`, field), 1)),
		})
	}
	checkDecoding(t, nil, append(cases,
		decodeCase[target]{name: "numbers in strings", option: json.New(json.Coerce(true), json.AllErrors(true)), doc: `{"Int":§"128","Uint":§"0.5","Float":§"1e39"}`, errs: errs(
			`range "/Int" Int: expected an integer from -128 to 127`,
			`type "/Uint" Uint: expected an integer, found a number with a fraction or exponent`,
			`range "/Float" Float: the number is out of range`)},
		decodeCase[target]{name: "a key", doc: `{"Map":{§"a":1}}`, errs: errs(`type "/Map/a" a: expected a key that is an integer`)},
		decodeCase[target]{name: "a key's range", doc: `{"Map":{§"256":1}}`, errs: errs(`range "/Map/256" 256: expected an integer from 0 to 255`)},
	))
}

// A Colour fails with the error that it holds.
type Colour struct{ err error }

func (c *Colour) UnmarshalJSON([]byte) error { return c.err }

func TestMethodsErrorsNameNoGoTypes(t *testing.T) {
	const notValid = `invalid "": the value is not valid`
	second := func(_ any, err error) error { return err }
	for _, c := range []struct {
		err  error
		want string
	}{
		{errors.New("must be red, green or blue"), `invalid "": must be red, green or blue`},
		{errors.New("unknown colour, e.g. from example.com"), `invalid "": unknown colour, e.g. from example.com`},
		{&json.Error{Code: json.CodeRange, Message: "hue: at most 360"}, `range "": hue: at most 360`},
		{second(json.Parse[[]int]([]byte(`{}`))), `type "": expected an array, found an object`},
		{json.Unmarshal([]byte(`{}`), new([]int)), `type "": an object is not allowed here`},
		{json.Unmarshal([]byte(`256`), new(uint8)), `type "": the number does not fit`},
		{second(time.Parse(time.Kitchen, "x")), `invalid "": the string is not a time in the expected layout`},
		{second(time.ParseDuration("x")), notValid},
		{second(strconv.Atoi("x")), notValid},
		{fmt.Errorf("bad shade: %w", second(time.ParseDuration("x"))), notValid},
		{fmt.Errorf("cannot read a %T", Colour{}), notValid},
		{fmt.Errorf("cannot read a %T", account{}), notValid},
		{fmt.Errorf("unexpected %T", map[string]any{}), notValid},
		{fmt.Errorf("unexpected %T", []string{}), notValid},
		{fmt.Errorf("unexpected %T", 1.5), notValid},
		{errors.New("invalid Colour"), notValid},
		{errors.New("UnmarshalJSON on nil pointer"), notValid},
		{errors.New(""), notValid},
		{&fs.PathError{Op: "open", Path: "/etc/palette", Err: fs.ErrNotExist}, notValid},
		{io.EOF, notValid},
	} {
		err := json.New(json.DetailedErrors(true)).UnmarshalString(`1`, &Colour{c.err})
		if all := json.Errors(err); len(all) != 1 || brief(all[0]) != c.want {
			t.Errorf("%v: got %s, want %s", c.err, briefs(err), c.want)
		}
	}
}

func briefs(err error) (list []string) {
	for _, e := range json.Errors(err) {
		list = append(list, brief(e))
	}
	return list
}

func TestCodesOfInputThatIsNotDecoded(t *testing.T) {
	type reader = io.Reader
	text, detailed := strings.NewReader, json.DetailedErrors(true)
	calls := map[string]func(reader, json.Option) error{
		"Read": func(r reader, o json.Option) error {
			_, err := json.Read[any](r, o)
			return err
		},
		"Decoder":  func(r reader, o json.Option) error { return json.New(detailed, o).NewDecoder(r).Decode(new(any)) },
		"Elements": func(r reader, o json.Option) error { return firstError(json.Elements[any](r, "", o)) },
		"Workers":  func(r reader, o json.Option) error { return firstError(json.Elements[any](r, "", o, json.Workers(2))) },
		"Lines":    func(r reader, o json.Option) error { return firstError(json.Lines[any](r, o)) },
	}
	failing := func(err error) func() reader {
		return func() reader { return io.MultiReader(text(`["a`), iotest.ErrReader(err)) }
	}
	for _, c := range []struct {
		name    string
		input   func() reader
		option  json.Option
		code    json.Code
		message string // or its start
	}{
		{"malformed", func() reader { return text(`[1,]`) }, nil, json.CodeSyntax, "a trailing comma is not allowed in JSON"},
		{"cut short", func() reader { return text(`[[1`) }, nil, json.CodeSyntax, "unexpected end of"},
		{"a body cut short", failing(io.ErrUnexpectedEOF), nil, json.CodeSyntax, "unexpected end of"},
		{"not UTF-8", func() reader { return text("[\"\xff\"]") }, json.Strict(), json.CodeSyntax, ""},
		{"deep", func() reader { return text(`[[[[1]]]]`) }, json.MaxDepth(2), json.CodeTooDeep, "arrays and objects are nested too deeply"},
		{"very deep", func() reader { return text(strings.Repeat("[", 10002)) }, nil, json.CodeTooDeep, "arrays and objects are nested too deeply"},
		{"long", func() reader { return text(`["0123456789"]`) }, json.MaxValueBytes(5), json.CodeTooLong, "value too long: the limit is 5 bytes"},
		{"a long body", func() reader { return http.MaxBytesReader(nil, io.NopCloser(text(`["0123456789"]`)), 5) }, nil,
			json.CodeTooLong, "the request body is too long"},
		{"a failed reader", failing(&net.OpError{Op: "read", Net: "tcp", Err: errors.New("net.Conn is closed")}), nil,
			json.CodeRead, "the input could not be read"},
	} {
		for name, call := range calls {
			all := json.Errors(call(c.input(), c.option))
			if len(all) != 1 || all[0].Code != c.code || all[0].Message == "" || !strings.HasPrefix(all[0].Message, c.message) {
				t.Errorf("%s, %s: got %q, want %s: %s", c.name, name, briefs(call(c.input(), c.option)), c.code, c.message)
			}
		}
	}

	const internal = `internal "": the input could not be decoded, through no fault of its own`
	endless := json.DecodeFunc(func(r *token.Reader, v *int) error { return r.Decode(v) })
	lazy := json.DecodeFunc(func(*token.Reader, *int) error { return nil })
	for _, c := range []struct {
		name string
		err  error
		want string
	}{
		{"a missing file", json.ReadFile(filepath.Join(t.TempDir(), "none"), new(any)), `read "": the input could not be read`},
		{"no pointer", json.New(detailed).UnmarshalString(`1`, 0), internal},
		{"no pointer for a Decoder", json.New(detailed).NewDecoder(text(`1 `)).Decode(nil), internal},
		{"a codec that reads nothing", json.New(detailed, lazy).UnmarshalString(`1`, new(int)), internal},
		{"a codec that decodes its own type", json.New(detailed, endless).UnmarshalString(`1`, new(int)), internal},
		{"a bad path", firstError(json.Elements[int](text(`[]`), "items")), internal},
		{"a missing path", firstError(json.Elements[int](text(`{}`), "/items")), `missing_field "" items: path "/items" not found: this object has no "items"`},
		{"no array", firstError(json.Elements[int](text(`{}`), "")), `type "": expected an array, found an object`},
		{"gzip", firstError(json.Lines[int](text("\x1F\x8B\x08\x00"))), `syntax "": the input is compressed with gzip`},
	} {
		if got := briefs(c.err); !slices.Equal(got, []string{c.want}) {
			t.Errorf("%s: got %q, want %s", c.name, got, c.want)
		}
	}
}

func TestKeysOfNoJSONFormAreTheProgramsFault(t *testing.T) {
	_, err := json.Parse[map[[2]int]int]([]byte(`{"a":1}`))
	if all := json.Errors(err); len(all) != 1 || all[0].Code != json.CodeInternal {
		t.Errorf("got %q", briefs(err))
	}
}

func TestErrorAsAResponseBody(t *testing.T) {
	_, err := json.Parse[map[string][]int]([]byte(`{"a/b":{}}`))
	const want = `{"code":"type","message":"expected an array, found an object","field":"a/b","pointer":"/a~1b","line":1,"column":8}`
	body, _ := json.MarshalString(err)
	received, failure := json.Parse[json.Error]([]byte(body), json.Strict())
	if body != want || failure != nil || received.Error() != "json: 1:8: /a~1b: expected an array, found an object" {
		t.Errorf("got %s, read back as %v, %v", body, received.Error(), failure)
	}
}

func TestAllErrorsStopsAtAHundred(t *testing.T) {
	inBothEngines(t, []json.Option{json.AllErrors(true), contentByKind}, func(api *json.Config) {
		doc := "[" + strings.Repeat("true,\n", 150) + "true]"
		for _, target := range []any{new([]int), new([]time.Time), new([]netip.Addr), new([]content)} {
			err := api.UnmarshalString(doc, target)
			all := json.Errors(fmt.Errorf("wrapped: %w", err))
			if len(all) != 100 || !strings.HasSuffix(err.Error(), "(and 99 more)") {
				t.Fatalf("%T: %d errors: %v", target, len(all), err)
			}
			seen := map[json.Error]bool{} // Error is comparable
			for i, e := range all {
				seen[*e] = true
				if e.Line != i+1 || e.Pointer != "/"+strconv.Itoa(i) || len(json.Errors(e)) != 1 || len(seen) != i+1 {
					t.Fatalf("%T: error %d is %v", target, i, e)
				}
			}
		}
		if got := briefs(api.UnmarshalString(`[true,true,}`, new([]int))); len(got) != 1 || !strings.HasPrefix(got[0], "syntax") {
			t.Errorf("a malformed document: got %q", got)
		}
	})
	if json.Errors(nil) != nil || json.Errors(io.EOF) != nil {
		t.Error("Errors made one up")
	}
}

// A content is a string or a list of parts.
type content []part

var contentByKind = json.DecodeFunc(func(r *token.Reader, c *content) error {
	if kind, _ := r.Peek(); kind != token.String {
		return r.Decode((*[]part)(c))
	}
	var text string
	err := r.Decode(&text)
	*c = content{textPart{text}}
	return err
})

// A byteCount reads tokens: {"bytes":5}.
type byteCount int64

func (c *byteCount) DecodeJSON(r *token.Reader) error {
	for _, err := range r.Members() {
		if err != nil {
			return err
		}
		value, err := r.Next()
		if err != nil {
			return err
		}
		*(*int64)(c), err = value.Int64()
		if err != nil {
			return err
		}
	}
	return nil
}

func TestErrorsThroughCodecs(t *testing.T) {
	type message struct {
		Content []content
		Sizes   []byteCount
		Last    int
	}
	checkDecoding(t, json.New(partUnion(), contentByKind, json.Strict(), json.AllErrors(true)), []decodeCase[message]{
		{name: "either kind", doc: `{"Content":["a",[{"type":"break"}]]}`, want: message{Content: []content{{textPart{"a"}}, {breakPart{}}}}},
		{name: "in order", doc: "{\"Content\":[§1,\n[{\"type\":\"text\",\"text\":§2},\n{\"type\":\"break\",§\"x\":3}]],\"Last\":§\"\"}", errs: errs(
			`type "/Content/0" Content: expected an array, found a number`,
			`type "/Content/1/0/text" text: expected a string, found a number`,
			`unknown_field "/Content/1/1" x: unknown field "x"`,
			`type "/Last" Last: expected an integer, found a string`)},
		{name: "tokens", doc: `{"Sizes":[§[],§{"bytes":"5"},§{"bytes":1.5},§{"bytes":9223372036854775808}]}`, errs: errs(
			`type "/Sizes/0" Sizes: expected an object, found an array`,
			`type "/Sizes/1" Sizes: expected a number, found a string`,
			`type "/Sizes/2" Sizes: expected an integer, found a number with a fraction or exponent`,
			`range "/Sizes/3" Sizes: the number is out of range`)},
	})
}

// An envelope's kind says what its data is.
type envelope struct{ Data any }

func (e *envelope) DecodeJSON(r *token.Reader) error {
	var head struct {
		Note, Data json.RawMessage
		Kind       string
	}
	if err := r.Decode(&head); err != nil {
		return err
	}
	e.Data = new(postalAddress)
	if head.Kind == "count" {
		e.Data = new(int)
	}
	return r.DecodeRaw(head.Data, e.Data)
}

// A peeked is a list of numbers that is looked at before it is decoded.
type peeked []int

func (p *peeked) DecodeJSON(r *token.Reader) error {
	raw, err := r.RawValue()
	if err != nil {
		return err
	}
	if raw[0] == '"' { // a list in a string
		raw = raw[1 : len(raw)-1]
	}
	return r.DecodeRaw(raw, (*[]int)(p))
}

func TestDecodeRaw(t *testing.T) {
	checkDecoding(t, json.Naming(json.SnakeCase), []decodeCase[[]envelope]{
		{name: "options apply", doc: `[{"data":{"zip_code":1},"kind":"address"}]`, want: []envelope{{&postalAddress{ZipCode: json.Some[int64](1)}}}},
		{name: "a true place", doc: "[{\"data\":{\n\"city\":§1}}]", errs: errs(`type "/0/data/city" city: expected a string, found a number`)},
		{name: "the same text as a key", doc: `[{"kind":"count","data":§"kind"}]`, errs: errs(`type "/0/data" data: expected an integer, found a string`)},
		{name: "the same text in a string", doc: `[{"note":"true","kind":"count","data":§true}]`,
			errs: errs(`type "/0/data" data: expected an integer, found a boolean`)},
		{name: "the same value twice", doc: `[§{"note":[1],"data":[1]}]`, errs: errs(`type "/0": expected an object, found an array`)},
		{name: "a number's start", doc: `[{"note":120,"data":§12}]`, errs: errs(`type "/0/data" data: expected an object, found a number`)},
		{name: "no text", doc: `[§{}]`, errs: errs(`invalid "/0": the value is not valid`)},
	})
	checkDecoding(t, nil, []decodeCase[peeked]{
		{name: "RawValue", doc: `[1,§true]`, errs: errs(`type "/1": expected an integer, found a boolean`)},
		{name: "a part of a string", doc: `"[1,2]"`, want: peeked{1, 2}},
	})
}
