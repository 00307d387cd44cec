package schema

import (
	"bytes"
	"fmt"
	"reflect"

	"github.com/saker-go/json"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/token"
)

// A describer is a type that gives its own schema.
type describer interface{ JSONSchema() json.RawMessage }

func isDescriber(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[describer]())
}

// own returns the schema that t gives itself, if it gives one, and adds null if
// t is a slice or map that can be that.
//
// byFields says that t is a struct whose JSON is made of its fields. A method that such
// a struct has from an embedded field knows nothing of the others, and does not count.
func (d *document) own(t reflect.Type, byFields, nullable bool) (_ node, ok bool) {
	if !isDescriber(t) {
		return nil, false
	}
	text, promoted, err := callDescriber(t)
	if promoted && byFields {
		return nil, false
	}
	if err != nil {
		return d.fail("%w", err), true
	}
	var compact bytes.Buffer
	if err := json.Compact(&compact, text); err != nil {
		return d.fail("the JSONSchema method of %v returns malformed JSON: %w", t, err), true
	}
	text = compact.Bytes()

	isDocument := t == d.root && len(d.open) == 0 && !nullable
	if !isDocument && hasLocalReferences(text) {
		// They count from the root of the document, so the schema needs a known place in it.
		def := d.definition(t, givenByType)
		def.shared = true
		def.body = d.parseOwn(t, moveReferences(text, def.reference())).without("$schema")
		return node{{"$ref", def.reference()}}.orNullIf(nullable), true
	}
	return d.define(t, givenByType, func() node {
		if isDocument {
			return d.parseOwn(t, text)
		}
		return d.parseOwn(t, text).without("$schema")
	}).orNullIf(nullable), true
}

// ownKey is own for the keys of a map. A schema that describes the work of a JSON
// method says nothing about keys, which that method does not write.
func (d *document) ownKey(t reflect.Type) node {
	const jsonMethods = (plan.Marshalers | plan.Unmarshalers | plan.EncodeJSON | plan.DecodeJSON) &^
		(plan.MarshalText | plan.AppendText | plan.UnmarshalText)
	if plan.PointerMethodsOf(t).Has(jsonMethods) {
		return anything
	}
	names, _ := d.own(t, false, false)
	return names
}

// callDescriber calls the JSONSchema method of a zero t. Package reflect does not say
// whether a method is promoted. It is taken to be if an embedded field has the
// method too, and either gives the same text or is the nil pointer that the call fails on.
func callDescriber(t reflect.Type) (text []byte, promoted bool, err error) {
	text, err = tryDescriber(t)
	if t.Kind() != reflect.Struct {
		return text, false, err
	}
	for f := range t.Fields() {
		embedded := f.Type
		if embedded.Kind() == reflect.Pointer {
			embedded = embedded.Elem()
		}
		if !f.Anonymous || !isDescriber(embedded) {
			continue
		}
		inner, innerErr := tryDescriber(embedded)
		if err != nil && embedded != f.Type || err == nil && bytes.Equal(inner, text) {
			return inner, true, innerErr
		}
	}
	return text, false, err
}

func tryDescriber(t reflect.Type) (text []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the JSONSchema method of %v panics on a zero value: %v", t, cause)
		}
	}()
	return reflect.New(t).Interface().(describer).JSONSchema(), nil
}

// hasLocalReferences reports whether a compact schema points into itself. One that
// has an "$id" is a document of its own, wherever it stands.
func hasLocalReferences(text []byte) bool {
	return bytes.Contains(text, []byte(`"$ref":"#`)) && !bytes.Contains(text, []byte(`"$id":"`))
}

// moveReferences makes the JSON Pointers in a compact schema's references start at base.
func moveReferences(text []byte, base string) []byte {
	const key = `"$ref":"`
	text = bytes.ReplaceAll(text, []byte(key+`#/`), []byte(key+base+`/`))
	return bytes.ReplaceAll(text, []byte(key+`#"`), []byte(key+base+`"`))
}

// parseOwn splits the well-formed, compact schema of t into its keywords.
func (d *document) parseOwn(t reflect.Type, text []byte) node {
	switch text[0] {
	case 't':
		return anything
	case 'f':
		return nothing
	case '{':
		var n node
		if err := json.Unmarshal(text, &n); err != nil {
			return d.fail("the JSONSchema method of %v: %w", t, err)
		}
		return n
	}
	return d.fail("the JSONSchema method of %v returns neither an object nor a boolean", t)
}

// DecodeJSON reads an object, and keeps its values raw.
func (n *node) DecodeJSON(r *token.Reader) error {
	for name, err := range r.Members() {
		if err != nil {
			return err
		}
		key, _ := name.Text() // every key has one
		var value json.RawMessage
		if err := r.Decode(&value); err != nil {
			return err
		}
		*n = append(*n, member{key, value})
	}
	return nil
}
