package suite

import (
	"encoding/json"
	"testing"

	"github.com/saker-go/json/internal/jit"
)

type panicsOnThree int

func (p *panicsOnThree) UnmarshalJSON(data []byte) error {
	*p = panicsOnThree(data[0] - '0')
	if *p == 3 {
		panic(errBoom)
	}
	return nil
}

func TestTargetAfterAMethodPanics(t *testing.T) {
	type item struct {
		Text string
		N    panicsOnThree
		Tags []string
	}
	type target struct {
		List     []panicsOnThree
		Items    []item
		Pointers []*item
		ByKey    map[string][]item
	}
	const items = `[{"Text":"a","N":1,"Tags":["x"]},{"N":2},{"Tags":["y"],"N":3,"Text":"b"},{}]`
	for _, doc := range []string{`{"List":[1,2,3,4]}`, `{"Items":` + items + `}`, `{"Pointers":` + items + `}`, `{"ByKey":{"a":[{}],"b":` + items + `}}`} {
		for _, before := range []func() *target{
			func() *target { return new(target) },
			func() *target { return &target{Items: make([]item, 1, 9), Pointers: make([]*item, 7)} },
		} {
			after := func(decode func([]byte, any) error) (v *target) {
				defer func() { _ = recover() }()
				v = before()
				t.Errorf("%s: no panic, and %v", doc, decode([]byte(doc), v))
				return v
			}
			for _, mode := range []jit.Mode{jit.Off, jit.Always} {
				got := underMode(mode, func() *target { return after(freshConfig().Unmarshal) })
				if f := diffValues(got, after(json.Unmarshal)); f != nil {
					t.Errorf("%s, JIT mode %d: %s", doc, mode, f.detail)
				}
			}
		}
	}
}
