package decode

import (
	"reflect"
	"testing"

	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
)

func TestListingKeysStaysNative(t *testing.T) {
	type service struct {
		Kind   string
		Ports  []struct{ Name, Protocol string }
		Labels map[string]string
	}
	const clean = `{"Labels":{"a":"1","b":"2"},"Kind":"x","Ports":[{"Name":"a"},{"Protocol":"b","Name":"c"}]}`
	options := *nativeEngine(t, plan.CaseSensitive|plan.RejectDuplicates|plan.RejectUnknown).options
	options.Rules = rules.Kubernetes
	e := NewEngine(&options)
	if steps := stepsFor[service](t, e, clean); steps > 0 {
		t.Errorf("Go took %d steps", steps)
	}

	var v service
	err := e.Unmarshal([]byte(`{"Kind":"a","x":{"y":1,"y":2},"Kind":"b"}`), &v)
	if want := (&ListedKeys{[]ListedKey{{12, false}, {30, true}}}); v.Kind != "b" || !reflect.DeepEqual(err, want) {
		t.Errorf("got %v, %#v", v, err)
	}
}
