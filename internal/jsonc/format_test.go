package jsonc

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
)

// In these, | is a line break.
var formatCases = []struct{ name, in, indented, compact string }{
	{"plain", `{"a":[1,{ },"//"]}`, `{|  "a": [|    1,|    {},|    "//"|  ]|}|`, `{"a":[1,{},"//"]}|`},
	{"trailing comma", `[1,]`, `[|  1,|]|`, `[1,]|`},
	{"own line and end of line", `// top|{ // head|// above|"a":1, // beside|"b":2 /* last */|// end|} // after`,
		`// top|{ // head|  // above|  "a": 1, // beside|  "b": 2 /* last */|  // end|} // after|`,
		`// top|{// head|// above|"a":1,// beside|"b":2/* last */// end|}// after|`},
	{"inside a line", `[1/*a*/,/*b*/2,{"k":/*c*/3}]`, `[|  1 /*a*/,|  /*b*/ 2,|  {|    "k": /*c*/ 3|  }|]|`, `[1/*a*/,/*b*/2,{"k":/*c*/3}]|`},
	{"blank lines", `[||1,|||/* h */||2||]`, `[|  1,||  /* h */||  2|]|`, `[1,/* h */2]|`},
	{"comment before a comma", `[1//a|,2]`, `[|  1 //a|  ,|  2|]|`, `[1//a|,2]|`},
	{"several documents", `1 /*a|b*/ {}`, `1|/*a|b*/ {}|`, `1|/*a|b*/{}|`},
}

func formatted(t *testing.T, text []byte, indent string) []byte {
	var out bytes.Buffer
	if err := Format(&out, text, indent); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestFormat(t *testing.T) {
	for _, c := range formatCases {
		for _, newline := range []string{"\n", "\r\n"} {
			for indent, want := range map[string]string{"  ": c.indented, "": c.compact} {
				got := formatted(t, []byte(strings.ReplaceAll(c.in, "|", newline)), indent)
				if got := strings.ReplaceAll(string(got), "\n", "|"); got != want {
					t.Errorf("%s:\n got %q\nwant %q", c.name, got, want)
				}
			}
		}
	}
}

func FuzzFormat(f *testing.F) {
	for _, c := range formatCases {
		f.Add([]byte(strings.ReplaceAll(c.in, "|", "\n")), true)
	}
	f.Fuzz(func(t *testing.T, text []byte, indented bool) {
		if !json.Valid(Blank(text)) {
			return
		}
		indent := ""
		if indented {
			indent = "\t"
		}
		solid := func(text []byte) string {
			return strings.NewReplacer(" ", "", "\t", "", "\r", "", "\n", "").Replace(string(text))
		}
		got := formatted(t, text, indent)
		if solid(got) != solid(text) || solid(Blank(got)) != solid(Blank(text)) {
			t.Fatalf("%q became %q", text, got)
		}
	})
}
