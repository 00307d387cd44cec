package schema

import (
	"fmt"
	"net/url"
	"reflect"
	"slices"
	"strings"

	"github.com/saker-go/json"
)

// A document is one schema in the making. It decides which types go into "$defs".
//
// The plans are walked twice. The first walk finds the types that are repeated
// or recursive, and its result is dropped. They then get names, and the second
// walk refers to those.
type document struct {
	root        reflect.Type
	definitions map[definitionKey]*definition
	ordered     []*definition // as they were first met
	open        []*definition // those being described, outermost first
	fields      []string      // the Go fields that lead from the root to the current value
	err         error         // the first
}

// A definitionKey identifies a type's schema. A few types have more than one.
type definitionKey struct {
	typ     reflect.Type
	variant variant
}

// A variant is a way of using a type that changes its schema. Its text ends the
// name of the definition, if the type has others.
type variant string

const (
	plain       variant = ""
	inUnion     variant = "InUnion"   // the tag is required
	byAddress   variant = "ByAddress" // pointer methods of its fields are called
	eitherWay   variant = "EitherWay" // they may or may not be
	givenByType variant = "Own"       // the result of JSONSchema
)

// A definition is a schema that may go into "$defs".
type definition struct {
	definitionKey
	field  string // where it was first met; this names a type that has no name
	shared bool   // it goes into "$defs"
	name   string // there; empty during the first walk
	met    bool   // in the current walk
	body   node
}

func newDocument(root reflect.Type) *document {
	return &document{root: root, definitions: map[definitionKey]*definition{}}
}

var writer = json.New(json.EscapeHTML(false))

// write returns the text of the schema that walk makes.
func (d *document) write(walk func() node) (json.RawMessage, error) {
	walk()
	if d.err != nil {
		return nil, d.err
	}
	shared := slices.DeleteFunc(slices.Clone(d.ordered), func(def *definition) bool { return !def.shared })
	assignNames(shared)
	for _, def := range d.ordered {
		def.met = false
	}

	root := walk()
	if root.get("$schema") == nil {
		root = slices.Concat(node{{"$schema", "https://json-schema.org/draft/2020-12/schema"}}, root)
	}
	var defs node
	for _, def := range shared {
		defs = append(defs, member{def.name, def.body})
	}
	if len(defs) > 0 {
		root = root.with("$defs", defs)
	}
	return writer.Marshal(root)
}

// define returns the schema that describe makes for a type, or a reference to it.
func (d *document) define(t reflect.Type, v variant, describe func() node) node {
	def := d.definition(t, v)
	if len(d.open) == 0 && d.isRoot(t) {
		// It stands in place, and is described once more if it refers to itself.
		return d.inside(def, describe)
	}
	if first := slices.Index(d.open, def); first >= 0 {
		for _, recursive := range d.open[first:] {
			recursive.shared = true
		}
	}
	if def.met {
		def.shared = true
	} else {
		def.met = true
		def.body = d.inside(def, describe)
	}
	if def.shared {
		return node{{"$ref", def.reference()}}
	}
	return def.body
}

func (d *document) definition(t reflect.Type, v variant) *definition {
	key := definitionKey{t, v}
	def := d.definitions[key]
	if def == nil {
		def = &definition{definitionKey: key}
		if len(d.fields) > 0 {
			def.field = d.fields[len(d.fields)-1]
		}
		d.definitions[key] = def
		d.ordered = append(d.ordered, def)
	}
	return def
}

func (def *definition) reference() string { return "#/$defs/" + url.PathEscape(def.name) }

func (d *document) isRoot(t reflect.Type) bool {
	return t == d.root || d.root == reflect.PointerTo(t)
}

func (d *document) inside(def *definition, describe func() node) node {
	d.open = append(d.open, def)
	body := describe()
	d.open = d.open[:len(d.open)-1]
	return body
}

// field returns the schema that describe makes for a field of the struct t, with
// the field's description. The index is nil for a member that no field stores.
func (d *document) field(t reflect.Type, index []int, describe func() node) node {
	if index == nil {
		return describe()
	}
	f := t.FieldByIndex(index)
	d.fields = append(d.fields, f.Name)
	value := describe()
	d.fields = d.fields[:len(d.fields)-1]
	return value.described(f.Tag.Get("jsonschema"))
}

// fail records that the current value has no schema, and returns a stand-in.
func (d *document) fail(format string, args ...any) node {
	if d.err == nil {
		place := d.root.String()
		if len(d.fields) > 0 {
			place = fmt.Sprintf("field %s of %s", strings.Join(d.fields, "."), place)
		}
		d.err = fmt.Errorf("schema: %s: %w", place, fmt.Errorf(format, args...))
	}
	return anything
}

// refuse is fail for a type that a plan refuses. The cause may be nil.
func (d *document) refuse(t reflect.Type, cause error) node {
	if cause == nil {
		return d.fail("%v has no JSON form", t)
	}
	return d.fail("%v has no JSON form: %w", t, cause)
}
