package gen

import (
	"fmt"
	"reflect"
	"strings"
	"unicode/utf8"
)

// The limits that package codec sets on a Cursor.
const (
	maxPut  = 16
	putRoom = 256
	intRoom = 32
)

// An encoderWriter writes the statements of one encoding function.
type encoderWriter struct {
	*writer
	opening  string // the brace, until it is written
	comma    presence
	unproven int // the most bytes that were put since room was last made
}

// A presence says whether an object has a member by now.
type presence uint8

const (
	none presence = iota
	perhaps
	some
)

func (w *writer) encoder(v structCode) {
	w.line("\nfunc %s(e *%s.Encoder, t *%[2]s.Encoding, p %s, c %[2]s.Cursor) %[2]s.Cursor {", v.encoder, w.codec(), w.pointer())
	w.line("v := (*%s)(p)\nc = e.Open(c)", v.typ)
	e := encoderWriter{writer: w, opening: "{"}
	for k, m := range v.members {
		test := m.presenceTest()
		if m.hasField() && test == "" {
			e.member(k, m)
			e.comma = some
			continue
		}
		if e.opening != "" {
			w.line("c = %s", e.put("c", e.opening))
			e.opening = ""
		}
		if before := e.unproven; m.hasField() {
			w.line("if %s {", test)
			e.member(k, m)
			w.line("}")
			e.unproven = max(e.unproven, before)
		} else {
			w.line("c = e.Member(t, %d, p, c)", k)
			e.unproven = 0
		}
		e.comma = max(e.comma, perhaps)
	}
	w.line("return e.Close(%s)\n}", e.put("c", "}"))
}

// presenceTest returns the condition under which m is written, or "" for always.
func (m member) presenceTest() string {
	switch field := "v." + m.Field; {
	case m.OmitEmpty:
		return "len(" + field + ") != 0"
	case !m.OmitZero:
		return ""
	case m.Kind == reflect.Bool:
		return field
	case m.Kind == reflect.String:
		return field + ` != ""`
	case m.Kind <= reflect.Float64:
		return field + " != 0"
	default:
		return field + " != nil"
	}
}

// member writes the key and value of a member that is present.
func (e *encoderWriter) member(k int, m member) {
	start, key, field := "c", e.opening+m.key(), "v."+m.Field
	e.opening = ""
	switch e.comma {
	case some:
		key = "," + key
	case perhaps:
		start = "c.Comma()"
	}
	value := fmt.Sprintf("e.Value(t, %d, %s(&%s), ", k, e.pointer(), field)
	// either writes a constant value if the test holds, and otherwise what other does.
	either := func(test, constant string, other func()) {
		before := e.unproven
		e.line("if %s {\nc = %s\n} else {", test, e.put(start, key+constant))
		after := e.unproven
		e.unproven = before
		other()
		e.line("}")
		e.unproven = max(e.unproven, after)
	}
	call := func() {
		e.line("c = %s%s)", value, e.put(start, key))
		e.unproven = 0
	}

	switch {
	case !m.Inline:
	case m.Kind == reflect.Bool && m.OmitZero:
		e.line("c = %s", e.put(start, key+"true"))
		return
	case m.Kind == reflect.Bool:
		either(field, "true", func() { e.line("c = %s", e.put(start, key+"false")) })
		return
	case (m.Kind == reflect.Pointer || m.Kind == reflect.Interface) && !m.OmitZero:
		either(field+" == nil", "null", call)
		return
	case m.Kind == reflect.String:
		value = "e.String(" + m.as(reflect.String) + ", "
	case reflect.Int <= m.Kind && m.Kind <= reflect.Int64, reflect.Uint8 <= m.Kind && m.Kind <= reflect.Uint32:
		e.line("c = %s.Int(%s)", e.roomFor(e.put(start, key), intRoom), m.as(reflect.Int64))
		return
	}
	call()
}

// as returns the field of m as a value of a predeclared type.
func (m member) as(kind reflect.Kind) string {
	if m.Kind == kind && m.isPredeclared() {
		return "v." + m.Field
	}
	return fmt.Sprintf("%s(v.%s)", kind, m.Field)
}

// put returns the expression that writes text at cursor, and makes room where it must.
func (e *encoderWriter) put(cursor, text string) string {
	if strings.HasSuffix(cursor, ".Comma()") {
		e.unproven++
	}
	for text != "" {
		n := min(len(text), maxPut)
		for n < len(text) && !utf8.RuneStart(text[n]) {
			n--
		}
		cursor, text = e.roomFor(cursor, n)+".Put("+literal(text[:n])+")", text[n:]
	}
	return cursor
}

// roomFor returns the expression for cursor with room for n bytes, and counts them.
func (e *encoderWriter) roomFor(cursor string, n int) string {
	if e.unproven+n >= putRoom { // a byte is kept for a comma
		cursor, e.unproven = "e.Reserve("+cursor+")", 0
	}
	e.unproven += n
	return cursor
}
