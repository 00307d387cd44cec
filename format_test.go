package json_test

import (
	"bytes"
	std "encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/saker-go/json"
)

func checkFormatting(t *testing.T, src []byte, prefix, indent string) {
	compare := func(name string, ours, theirs func(*bytes.Buffer, []byte) error) {
		got, want := bytes.NewBufferString("kept"), bytes.NewBufferString("kept")
		err, wantErr := ours(got, src), theirs(want, src)
		if got.String() != want.String() || !reflect.DeepEqual(err, wantErr) {
			t.Fatalf("%s(%.200q, %q, %q):\ngot  %q, %#v\nwant %q, %#v", name, src, prefix, indent, got, err, want, wantErr)
		}
	}
	compare("Compact", json.Compact, std.Compact)
	compare("HTMLEscape",
		func(dst *bytes.Buffer, src []byte) error { json.HTMLEscape(dst, src); return nil },
		func(dst *bytes.Buffer, src []byte) error { std.HTMLEscape(dst, src); return nil })
	if indent == "" && strings.Trim(prefix, " \t") != "" && bytes.Contains(src, []byte("\n ")) {
		return // Go 1.27's Indent may never return
	}
	compare("Indent",
		func(dst *bytes.Buffer, src []byte) error { return json.Indent(dst, src, prefix, indent) },
		func(dst *bytes.Buffer, src []byte) error { return std.Indent(dst, src, prefix, indent) })
}

const formatSample = " {\"a<\u2028\" : [1, -2.5e+3, true,false , null, { }, [\n]], \"\\u00e9\\\"é\":{\"b\":\"\\ud83d\\ude00\"}}\n     \t \n "

func TestFormattingMatchesOnDamagedText(t *testing.T) {
	for i := range len(formatSample) + 1 {
		checkFormatting(t, []byte(formatSample[:i]), ">", "ab")
		checkFormatting(t, []byte(formatSample[i:]), "", "")
		for _, c := range []byte("\"\\,:[]{}0-.ex \n\x00\xFF") {
			checkFormatting(t, []byte(formatSample[:i]+string([]byte{c})+formatSample[i:]), "", "\t")
			checkFormatting(t, []byte(formatSample[:i]+string([]byte{c})), "", "\t")
		}
	}
	checkFormatting(t, bytes.Repeat([]byte("["), 10_001), "", "")
}

func TestCompactInPlace(t *testing.T) {
	buf := bytes.NewBufferString("[" + strings.Repeat(` "a b" ,`, 500) + " 0 ]")
	src := buf.Bytes()
	buf.Reset()
	if err := json.Compact(buf, src); err != nil || buf.String() != "["+strings.Repeat(`"a b",`, 500)+"0]" {
		t.Errorf("got %s, %v", buf, err)
	}
}

func FuzzFormatting(f *testing.F) {
	f.Add([]byte(formatSample), "", "  ")
	f.Add([]byte(formatSample), "// ", "\n")
	f.Fuzz(checkFormatting)
}

func ExampleIndent() {
	var out bytes.Buffer
	if err := json.Indent(&out, []byte(`{"name":"saker","prey":["vole"],"nests":[]}`), "", "  "); err != nil {
		fmt.Println(err)
	}
	fmt.Println(&out)
	// Output:
	// {
	//   "name": "saker",
	//   "prey": [
	//     "vole"
	//   ],
	//   "nests": []
	// }
}

func ExampleCompact() {
	var out bytes.Buffer
	if err := json.Compact(&out, []byte(`{ "name": "saker falcon" }`)); err != nil {
		fmt.Println(err)
	}
	fmt.Println(&out)
	// Output: {"name":"saker falcon"}
}

func ExampleHTMLEscape() {
	var out bytes.Buffer
	json.HTMLEscape(&out, []byte(`"</script>"`))
	fmt.Println(&out)
	// Output: "\u003c/script\u003e"
}
