package shape

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/saker-go/json/bench/race"
)

// TestCells compares saker with encoding/json in every cell.
func TestCells(t *testing.T) {
	for _, c := range Cases() {
		h := c.Prepare()
		subject := h.Subject()
		if verdict, err := h.Check(subject); verdict != race.Same {
			t.Errorf("%s: %s: %v", c.Name(), verdict, err)
		}
	}
}

// TestShapes checks that each text holds the whole value, and as many parts as the shape's name says.
func TestShapes(t *testing.T) {
	seen := map[string]bool{}
	for _, s := range All() {
		if seen[s.Name()] {
			t.Errorf("two shapes are named %s", s.Name())
		}
		seen[s.Name()] = true

		text, err := json.Marshal(s.Value())
		if err != nil {
			t.Fatal(s.Name(), err)
		}
		target := s.New()
		if err := json.Unmarshal(text, target); err != nil {
			t.Fatal(s.Name(), err)
		}
		if !reflect.DeepEqual(reflect.ValueOf(target).Elem().Interface(), s.Value()) {
			t.Errorf("%s does not survive a round trip", s.Name())
		}
		if n := strings.Count(string(text), `"id":`); (s.Kind == "small-struct" || s.Kind == Recursive) && n != s.Size {
			t.Errorf("%s holds %d structs", s.Name(), n)
		}
	}
}
