package migrating

import (
	"testing"

	"github.com/buger/jsonparser"
	"github.com/bytedance/sonic/ast"
	"github.com/tidwall/gjson"

	"github.com/saker-go/json/query"
)

func TestJsonparser(t *testing.T) {
	malformed := []byte(`{"a":[1,,2]}`)
	if _, _, _, err := jsonparser.Get(malformed, "a"); err != nil || query.Get(malformed, "a").Err() == nil {
		t.Errorf("only query should refuse a malformed value; jsonparser gives %v", err)
	}
	const twice = `{"a":1,"a":2}`
	ours, err := query.Delete([]byte(twice), "a")
	if theirs := jsonparser.Delete([]byte(twice), "a"); string(theirs) != `{"a":2}` || string(ours) != `{}` {
		t.Errorf("Delete leaves %s in jsonparser, and %s, %v in query", theirs, ours, err)
	}
}

func TestSonicNodes(t *testing.T) {
	const text = `{"a":"12","a":2}`
	node := ast.NewRaw(text)
	_, err := query.Get([]byte(text), "a").Int64()
	if theirs, _ := node.Get("a").Int64(); theirs != 12 || err == nil {
		t.Errorf("a string as Int64 is %d in sonic, and %v in query", theirs, err)
	}
	if _, err := node.Unset("a"); err != nil {
		t.Fatal(err)
	}
	if left, _ := node.MarshalJSON(); string(left) != `{"a":2}` {
		t.Errorf("Unset leaves %s", left)
	}
}

func TestGjsonConvertsSilently(t *testing.T) {
	data := []byte(`{"text":"12","fraction":1.5,"null":null}`)
	for key, want := range map[string]int64{"text": 12, "fraction": 1, "null": 0, "missing": 0} {
		_, err := query.Get(data, key).Int64()
		if got := gjson.GetBytes(data, key).Int(); got != want || err == nil {
			t.Errorf("%s: gjson gives %d, want %d; query gives %v, want an error", key, got, want, err)
		}
	}
}
