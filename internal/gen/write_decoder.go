package gen

import (
	"fmt"
	"go/types"
	"reflect"
	"strings"
)

// decoder writes a function that expects the members in order. Each case reads a
// value and falls into the next if that one's key follows. Decoder.Next deals
// with everything else, and picks the case to go on with.
func (w *writer) decoder(v structCode) {
	w.line("\nfunc %s(d *%s.Decoder, t *%[2]s.Decoding, p %s, i int) int {", v.decoder, w.codec(), w.pointer())
	w.line("v := (*%s)(p)\nfor k := -1; ; {\nswitch k {\ncase -1:", v.typ)
	step := "i = d.Open(i)"
	for k, m := range v.members {
		if key := m.key(); key != "" {
			w.line("if %s; %s {\nbreak\n}\ni += %d\nfallthrough", step, keyMismatch(key), len(key))
		} else {
			w.line("%s", step)
		}
		w.line("case %d:", k)
		step = fmt.Sprintf("k, i = %d, %s", k, w.read(k, m))
	}
	w.line("%s\n}\nif k, i = d.Next(t, p, k, i); k < 0 {\nreturn i\n}\n}\n}", step)
}

// keyMismatch returns the test that fails if key stands at i.
func keyMismatch(key string) string {
	if len(key) < 8 {
		return fmt.Sprintf("!d.Key4(i, %s)", literal(key))
	}
	tests := []string{fmt.Sprintf("!d.Key8(i, %s)", literal(key[:min(len(key), 16)]))}
	for at := 16; at < len(key); at += 16 {
		start := min(at, len(key)-8) // the last piece may overlap
		tests = append(tests, fmt.Sprintf("!d.Key8(i+%d, %s)", start, literal(key[start:min(len(key), at+16)])))
	}
	return strings.Join(tests, " || ")
}

// read returns the call that reads the value of m.
func (w *writer) read(k int, m member) string {
	if !m.hasField() {
		return fmt.Sprintf("d.Value(t, %d, p, i)", k)
	}
	address := "&v." + m.Field
	switch m.Kind {
	case reflect.String, reflect.Bool, reflect.Int, reflect.Int64, reflect.Float64:
		if !m.Inline {
			break
		}
		if !m.isPredeclared() {
			address = fmt.Sprintf("(*%s)(%s)", m.Kind, address)
		}
		return fmt.Sprintf("d.%s(%s, i)", kindName(m.Kind), address)
	}
	return fmt.Sprintf("d.Value(t, %d, %s(%s), i)", k, w.pointer(), address)
}

func (m member) isPredeclared() bool {
	_, basic := types.Unalias(m.field.Type()).(*types.Basic)
	return basic
}
