package json_test

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"time"
	"unicode/utf16"

	"github.com/saker-go/json"
)

type endpoint struct {
	Host   string  `json:"host"`
	Port   uint16  `json:"port"`
	Weight float64 `json:"weight"`
}

type deployment struct {
	Servers []endpoint `json:"servers"`
	Retries int        `json:"retries"`
}

// mistakes holds what may follow a good first line, and the message for it.
var mistakes = []struct{ text, want string }{
	{`{"prot":1}]}`, `2:2: /servers/1: unknown field "prot" (did you mean "port"?)`},
	{`{"colour":1}]}`, `2:2: /servers/1: unknown field "colour"`},
	{`{"host":"é語","port":"80"}]}`, `2:21: /servers/1/port: cannot unmarshal string into uint16`},
	{`{"port":70000}]}`, `2:9: /servers/1/port: number 70000 is out of range for uint16`},
	{`{"port":1.5}]}`, `2:9: /servers/1/port: number 1.5 is not written as an integer, which uint16 needs`},
	{`{"weight":1e999}]}`, `2:11: /servers/1/weight: number 1e999 is out of range for float64`},
	{`{"port":1,}]}`, `2:11: /servers/1: a trailing comma is not allowed in JSON (AllowComments accepts it)`},
	{`]}`, `2:1: /servers: a trailing comma is not allowed in JSON (AllowComments accepts it)`},
	{`{// note`, `2:2: /servers/1: a comment is not allowed in JSON (AllowComments accepts // and /* */)`},
	{`{'port':1}]}`, `2:2: /servers/1: single quotes are not allowed in JSON (use double quotes)`},
	{`{“port”:1}]}`, `2:2: /servers/1: curly quotes are not allowed in JSON (use straight double quotes)`},
	{`{port:1}]}`, `2:2: /servers/1: unquoted key (put it in double quotes)`},
	{`{"weight":NaN}]}`, `2:11: /servers/1/weight: NaN and Infinity are not JSON numbers (use null or a string)`},
	{`{"weight":-Infinity}]}`, `2:12: /servers/1/weight: NaN and Infinity are not JSON numbers (use null or a string)`},
	{`{"weight":nan}]}`, `2:12: /servers/1/weight: NaN and Infinity are not JSON numbers (use null or a string)`},
	{`{"host":None}]}`, `2:9: /servers/1/host: the only literals in JSON are true, false and null, in lower case`},
	{`{"host":undefined}]}`, `2:9: /servers/1/host: the only literals in JSON are true, false and null, in lower case`},
	{`{"weight":.5}]}`, `2:11: /servers/1/weight: a number must start with a digit or a minus sign`},
	{`{"port":080}]}`, `2:10: /servers/1/port: a number has a leading zero, or a comma is missing before this`},
	{"{\"port\":\u200b1}]}", `2:9: /servers/1/port: invalid character '\u200b'`},
	{"{}]}\u00a0", `2:5: a no-break space is not white space in JSON`},
	{`{"host":"C:\dir"}]}`, `2:13: /servers/1/host: invalid escape in a string (a backslash is written \\)`},
	{"{\"host\":\"caf\xe9\"}]}", `2:13: /servers/1/host: the text is not UTF-8 (save it as UTF-8)`},
	{`{"host":"a`, `2:11: /servers/1/host: unexpected end of input: the JSON is truncated`},
	{`{}]} {}`, `2:6: several documents where one was expected (Lines or a Decoder reads a sequence)`},
	{`{}]} x`, `2:6: invalid character 'x' after top-level value`},
}

func firstError[T any](seq func(func(T, error) bool)) error {
	for _, err := range seq {
		if err != nil {
			return err
		}
	}
	return nil
}

func TestEveryCallLocatesAMistakeAlike(t *testing.T) {
	strict := json.RejectUnknown(true)
	for _, c := range mistakes {
		text := "\uFEFF" + `{"servers":[{"host":"hunter2"},` + "\r\n" + c.text
		_, parsed := json.Parse[deployment]([]byte(text), strict)
		_, read := json.Read[deployment](iotest.OneByteReader(strings.NewReader(text)), strict)
		want, _ := parsed.(*json.Error)
		for name, err := range map[string]error{
			"Parse":    parsed,
			"Read":     read,
			"Elements": firstError(json.Elements[endpoint](strings.NewReader(text), "/servers", strict)),
			"one byte": firstError(json.Elements[endpoint](iotest.OneByteReader(strings.NewReader(text)), "/servers", strict)),
			"Workers":  firstError(json.Elements[endpoint](strings.NewReader(text), "/servers", strict, json.Workers(2))),
		} {
			got, ok := err.(*json.Error)
			if !ok || got.Error() != "json: "+c.want || got.Offset != want.Offset || got.Offset > int64(len(text)) {
				t.Errorf("%s of %s:\n got %v\nwant %s", name, c.text, err, c.want)
			}
		}
	}
}

func TestErrorFieldsAndCauses(t *testing.T) {
	_, err := json.Parse[map[string][]int]([]byte("\uFEFF{\"a/b\":[0,true]}"))
	e, _ := errors.AsType[*json.Error](err)
	if _, ok := errors.AsType[*json.UnmarshalTypeError](err); !ok || e.Line != 1 || e.Column != 11 || e.Offset != 13 || e.Pointer != "/a~1b/1" {
		t.Errorf("got %#v", err)
	}
	_, err = json.Parse[any]([]byte(`[1 2]`))
	if _, ok := errors.AsType[*json.SyntaxError](err); !ok {
		t.Errorf("got %#v", err)
	}
	for text, want := range map[string]string{"": "empty", " \n": "empty", "\uFEFF": "empty", "[1": "truncated", "tru": "truncated"} {
		if _, err := json.Parse[any]([]byte(text)); !errors.Is(err, io.ErrUnexpectedEOF) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", text, err)
		}
	}
	if _, err := json.Read[any](io.MultiReader(strings.NewReader("1"), iotest.ErrReader(io.ErrClosedPipe))); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("the reader's error became %v", err)
	}
	if _, err := json.Read[any](&repeatReader{unit: " "}, json.MaxValueBytes(1<<20)); err == nil || !strings.Contains(err.Error(), "MaxValueBytes") {
		t.Errorf("endless input gave %v", err)
	}
	if _, err := json.Parse[map[string]int]([]byte(`{"a\nb":""}`)); err == nil || strings.Contains(err.Error(), "\n") {
		t.Errorf("a key broke the line: %v", err)
	}
	if got, err := json.Parse[string]([]byte("\"\xff\""), json.RejectInvalidUTF8(false)); got != "\uFFFD" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestLinesNameOtherFormats(t *testing.T) {
	for text, want := range map[string]string{
		"{}\r{}\r":     "lone carriage return",
		"{}{}":         "several documents on one line",
		"[\n{}\n]":     "spread over several lines",
		`  "a": 1`:     "spread over several lines",
		"{},\n{}":      "trailing comma",
		"```json\n{}":  "Markdown code fence",
		"{\x00}\x00":   "UTF-16",
		"\x1f\x8b\x08": "gzip",
	} {
		if err := firstError(json.Lines[any](strings.NewReader(text))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestDetailedErrors(t *testing.T) {
	config := json.New(json.DetailedErrors(true), json.AllowComments(true), json.MaxDepth(3), json.MaxValueBytes(40))
	for text, want := range map[string]string{
		`/* é */ {"retries":true}`: "json: 1:20: /retries: cannot unmarshal bool into int",
		`{"servers":[{"x":[]}]}`:   "json: 1:18: /servers/0/x: ",
		strings.Repeat(" ", 41):    "json: value too long: the limit is 40 bytes (MaxValueBytes sets it)",
	} {
		if err, ok := config.UnmarshalString(text, new(deployment)).(*json.Error); !ok || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestReadFile(t *testing.T) {
	const text = "{\r\n\t\"servers\": [{\"host\": \"é🍵\"}]\r\n}"
	var little, big []byte
	for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
		little, big = append(little, byte(unit), byte(unit>>8)), append(big, byte(unit>>8), byte(unit))
	}
	name := filepath.Join(t.TempDir(), "config.json")
	read := func(content string) (deployment, error) {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		d := deployment{Retries: 3}
		err := json.ReadFile(name, &d, json.Fastest())
		return d, err
	}
	for _, content := range []string{text, "\uFEFF" + text, string(little), string(big)} {
		if d, err := read(content); err != nil || d.Retries != 3 || d.Servers[0].Host != "é🍵" {
			t.Errorf("%q: got %v, %v", content, d, err)
		}
	}
	for content, want := range map[string]string{
		"":                            ":1:1: the input is empty",
		string(little[2:]):            ":1:2: NUL byte: the text is not UTF-8",
		"\uFEFF{\"a\":\"caf\xe9\"}":   ":1:10: /a: the text is not UTF-8",
		"{\n\"retries\":\"hunter2\"}": ":2:11: /retries: cannot unmarshal string into int",
	} {
		if _, err := read(content); err == nil || !strings.HasPrefix(err.Error(), name+want) {
			t.Errorf("%q: got %v, want %s", content, err, want)
		}
	}
	if err := json.ReadFile(name+"x", new(any)); !errors.Is(err, fs.ErrNotExist) || strings.Count(err.Error(), name) != 1 {
		t.Errorf("a missing file gave %v", err)
	}
	if _, err := json.Parse[any](little); err == nil || !strings.Contains(err.Error(), "UTF-16") {
		t.Errorf("Parse of UTF-16 gave %v", err)
	}
}

func TestMessagesAreOneShortLine(t *testing.T) {
	type target struct {
		Quoted int `json:",string"`
		Number json.Number
		Time   time.Time
		ByID   map[int]int
		Names  map[string]int
	}
	for _, text := range []string{`"a\nb\u001b"`, `"` + strings.Repeat("é", 5000) + `"`} {
		for _, doc := range []string{`{"Quoted":$}`, `{"Number":$}`, `{"Time":$}`, `{"ByID":{$:1}}`, `{"Names":{$:1,$:1}}`, `{$:1}`} {
			_, err := json.Parse[target]([]byte(strings.ReplaceAll(doc, "$", text)), json.Strict())
			if err == nil || len(err.Error()) > 600 || strings.ContainsAny(err.Error(), "\n\x1b") {
				t.Errorf("%s: got %.700q", doc, err)
			}
		}
	}
	_, err := json.Parse[target]([]byte(`{"ByID":{"x" :1}}`))
	if want := "json: 1:10: /ByID/x: cannot unmarshal this key into int"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}
