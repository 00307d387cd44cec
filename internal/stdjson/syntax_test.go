package stdjson

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/saker-go/json/internal/scan"
)

const everyState = ` {"a\n\u12aB":[-0.5e+10,12E3,0,true,false,null,{},[]], "é世😀" : {"k":"v","":1.25}} `

func checkSyntaxError(t *testing.T, data []byte) {
	t.Helper()
	got, want := SyntaxError(data), json.Unmarshal(data, new(json.RawMessage))
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("SyntaxError(%.200q) = %#v, want %#v", data, got, want)
	}
}

func TestSyntaxErrorInEveryState(t *testing.T) {
	tails := []string{"", "世", "😀", "\xe4\xb8", "\xf0\x9f\x98", "xyzzy", "g世界", "u12", "Infinity"}
	for c := range 256 {
		tails = append(tails, string([]byte{byte(c)}))
	}
	for _, doc := range []string{everyState, "-10.5e-3 ", "0 ", "true ", `"a" `} {
		for i := range len(doc) + 1 {
			for _, tail := range tails {
				checkSyntaxError(t, []byte(doc[:i]+tail))
				checkSyntaxError(t, []byte(doc[:i]+tail+doc[i:]))
			}
		}
	}
}

func TestSyntaxErrorAtMaxDepth(t *testing.T) {
	for _, level := range [][2]string{{"[", "]"}, {`{"a":`, "}"}} {
		for _, inner := range []string{"1", "[]", "{}", " [1]", "x"} {
			for _, n := range []int{scan.MaxDepth - 1, scan.MaxDepth, scan.MaxDepth + 1} {
				checkSyntaxError(t, []byte(strings.Repeat(level[0], n)+inner+strings.Repeat(level[1], n)))
			}
		}
	}
}

func FuzzSyntaxError(f *testing.F) {
	f.Add([]byte(everyState))
	f.Fuzz(checkSyntaxError)
}
