package decode

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/plan"
)

// wideStruct returns a struct whose keys have every length that a prefix treats
// apart, and a member for each of its fields.
func wideStruct(count int) (typ reflect.Type, members []string) {
	var fields []reflect.StructField
	for i := range count {
		name, value := fmt.Sprint("k", strings.Repeat("_", i%40), i), []any{"text", i, true, new(0.5)}[i%4]
		fields = append(fields, reflect.StructField{Name: fmt.Sprint("F", i), Type: reflect.TypeOf(value), Tag: reflect.StructTag(`json:"` + name + `"`)})
		text, _ := json.Marshal(value)
		members = append(members, fmt.Sprintf("%q:%s", name, text))
	}
	return reflect.StructOf(fields), members
}

// The portable engine learns an order, native code is compiled for it, and both must take any other.
func TestLearnedOrderChangesNoResult(t *testing.T) {
	defer jit.SetMode(jit.CurrentMode())
	r := rand.New(rand.NewPCG(1, 2))
	for _, count := range []int{1, 5, 70, 256, 257} {
		for _, flags := range []plan.Flags{0, plan.RejectDuplicates | plan.RejectUnknown} {
			typ, members := wideStruct(count)
			e := NewEngine(optionsWith(plan.DefaultFlags | flags))
			if flags == 0 {
				members = append(members, `"unknown":1`, `"other":{"k0":[]}`, members[0])
			}
			for round := range 24 {
				jit.SetMode(jit.Off)
				if round >= 16 {
					jit.SetMode(jit.Always)
				}
				if round%3 == 1 {
					r.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
				}
				separator := []string{",", ", ", ",\n    ", ",\n\t\t"}[round%4]
				doc := "{" + strings.Join(members[r.IntN(2):], separator) + []string{"}", "}", ",}"}[r.IntN(3)]
				got, want := reflect.New(typ).Interface(), reflect.New(typ).Interface()
				if gotErr, wantErr := e.Unmarshal([]byte(doc), got), json.Unmarshal([]byte(doc), want); !reflect.DeepEqual(got, want) || !reflect.DeepEqual(gotErr, wantErr) {
					t.Fatalf("%s\ngot  %v, %v\nwant %v, %v", doc, got, gotErr, want, wantErr)
				}
			}
			if repeat := "{" + strings.Join(members, ",") + "," + members[0] + "}"; flags != 0 {
				for _, mode := range []jit.Mode{jit.Off, jit.Always} {
					jit.SetMode(mode)
					e := NewEngine(optionsWith(plan.DefaultFlags | flags))
					if err := e.Unmarshal([]byte(repeat), reflect.New(typ).Interface()); err == nil || !strings.Contains(err.Error(), "duplicate") {
						t.Errorf("%d fields, mode %v: a repeated key gives %v", count, mode, err)
					}
				}
			}
		}
	}
}

func TestOrderIsLearned(t *testing.T) {
	defer jit.SetMode(jit.SetMode(jit.Off))
	var v struct{ A, B, C int }
	e := NewEngine(optionsWith(plan.DefaultFlags))
	if err := e.Unmarshal([]byte(`{"C":1,"x":0,"A":2,"B":3}`), &v); err != nil {
		t.Fatal(err)
	}
	root, _ := e.pointer(&v)
	if got := root.Elem.Object.KeyOrder().Ranks; !reflect.DeepEqual(got, []int32{1, 2, 0}) {
		t.Errorf("got the ranks %v", got)
	}
}
