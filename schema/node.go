package schema

import (
	"slices"

	"github.com/saker-go/json/token"
)

// A node is a JSON object whose members keep their order: a schema, or the value
// of "properties" or "$defs". As a schema, the empty node takes anything.
// Nodes are shared, so no function changes one.
type node []member

type member struct {
	name  string
	value any
}

// EncodeJSON writes the object.
func (n node) EncodeJSON(w *token.Writer) error {
	w.BeginObject()
	for _, m := range n {
		w.Key(m.name)
		w.Encode(m.value)
	}
	return w.EndObject()
}

// get returns the value of the named member, or nil.
func (n node) get(name string) any {
	for _, m := range n {
		if m.name == name {
			return m.value
		}
	}
	return nil
}

// with returns n with one more member.
func (n node) with(name string, value any) node { return append(slices.Clip(n), member{name, value}) }

// without returns n without the named member.
func (n node) without(name string) node {
	return slices.DeleteFunc(slices.Clone(n), func(m member) bool { return m.name == name })
}

var (
	anything = node{}
	nothing  = node{{"not", anything}}
)

func ofType(name string) node { return node{{"type", name}} }

func anyOf(choices ...node) node { return node{{"anyOf", choices}} }

// orNull returns a schema that takes null too.
func (n node) orNull() node {
	if len(n) == 0 {
		return n
	}
	// A type's own schema has raw values, and so comes to the last line.
	switch first := n[0].value.(type) {
	case string:
		if n[0].name == "type" && n.get("anyOf") == nil && n.get("const") == nil {
			return slices.Concat(node{{"type", []string{first, "null"}}}, n[1:])
		}
	case []string: // a type and "null"
		return n
	case []node:
		if slices.ContainsFunc(first, isNull) {
			return n
		}
		return anyOf(append(slices.Clip(first), ofType("null"))...)
	}
	return anyOf(n, ofType("null"))
}

func isNull(n node) bool { return len(n) == 1 && n[0].value == "null" }

func (n node) orNullIf(nullable bool) node {
	if nullable {
		return n.orNull()
	}
	return n
}

// described returns n with the description, unless that is empty.
func (n node) described(description string) node {
	if description == "" {
		return n
	}
	if n.get("$ref") != nil { // services for structured output allow no keyword beside it
		n = anyOf(n)
	}
	return slices.Concat(node{{"description", description}}, n.without("description"))
}

func arrayOf(items node) node { return ofType("array").with("items", items) }

func (n node) withItemCount(count int) node { return n.with("minItems", count).with("maxItems", count) }

// mapOf returns the schema of a map. names is empty if any name will do.
func mapOf(names, values node) node {
	n := ofType("object")
	if len(names) > 0 {
		n = n.with("propertyNames", names)
	}
	return n.with("additionalProperties", values)
}

// An object gathers the members of a struct.
type object struct {
	properties node
	required   []string
}

func (o *object) add(name string, value node, required bool) {
	o.properties = append(o.properties, member{name, value})
	if required {
		o.required = append(o.required, name)
	}
}

// open returns the schema of an object that may have any other members.
func (o *object) open() node {
	n := ofType("object").with("properties", o.properties)
	if len(o.required) > 0 {
		n = n.with("required", o.required)
	}
	return n
}

// closed returns the schema of an object that has no other members. It always has
// "required", which services for structured output ask for even if it is empty.
func (o *object) closed() node {
	return ofType("object").
		with("properties", o.properties).
		with("required", append([]string{}, o.required...)).
		with("additionalProperties", false)
}

func constant(text string) node { return ofType("string").with("const", text) }

// taggedObject returns the schema of a union's case whose other members are up to
// its own code, which content describes.
func taggedObject(name, tag string, content node) node {
	var o object
	o.add(name, constant(tag), true)
	return o.open().and(content)
}

// and returns a schema that takes what both n and other take. n has no "anyOf".
func (n node) and(other node) node {
	if len(other) == 0 {
		return n
	}
	return n.with("anyOf", []node{other}) // "allOf" would say the same, and is less widely taken
}
