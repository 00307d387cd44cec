package query

import (
	"fmt"
	"slices"
	"strings"

	"github.com/saker-go/json/internal/explain"
)

var operationNames = []string{"add", "remove", "replace", "move", "copy", "test"}

// An operation is one element of a JSON Patch.
type operation struct {
	name                 string // one of operationNames
	pointer, fromPointer string // "path" and "from" as written
	path, from           []any  // the same as steps
	value                []byte // valid JSON inside the patch
}

// patchValue validates a patch of either kind.
func patchValue(patch []byte) (Value, error) {
	v := Get(patch)
	if !v.Exists() {
		return v, fmt.Errorf("query: %w: %w", ErrPatch, syntaxError(patch))
	}
	return v, nil
}

// parsePatch returns the operations of a JSON Patch. It reports any fault that does not
// depend on the document, so that such a patch is refused before it changes anything.
func parsePatch(patch []byte) (operations []operation, err error) {
	list, err := patchValue(patch)
	if err != nil {
		return nil, err
	}
	if list.Kind() != Array {
		return nil, fmt.Errorf("query: %w: have %v, want an array of operations", ErrPatch, list.Kind())
	}
	for element := range list.items {
		var o operation
		if err := o.parse(element); err != nil {
			return nil, &PatchError{len(operations), o.name, o.pointer, fmt.Errorf("%w: %w", ErrPatch, err)}
		}
		operations = append(operations, o)
	}
	return operations, nil
}

// parse reads o from an element of a patch. It ignores unknown members (RFC 6902, section 4),
// and refuses a known one that is repeated (appendix A.13).
func (o *operation) parse(element Value) (err error) {
	if element.Kind() != Object {
		return fmt.Errorf("have %v, want an object", element.Kind())
	}
	keys := [...]string{"op", "path", "from", "value"}
	var members [len(keys)]Value
	for member := range element.items {
		if i := slices.Index(keys[:], member.step.key); i >= 0 {
			if members[i].Exists() {
				return fmt.Errorf("%q is repeated", keys[i])
			}
			members[i] = member
		}
	}
	op, path, from, value := members[0], members[1], members[2], members[3]
	o.name, err = stringMember(op, "op")
	if err != nil {
		return err
	}
	o.pointer, o.path, err = pointerMember(path, "path")
	if err != nil {
		return err
	}
	switch o.name {
	case "add", "replace", "test":
		o.value = value.Raw()
		if o.value == nil {
			return fmt.Errorf("%q is missing", "value")
		}
	case "copy", "move":
		o.fromPointer, o.from, err = pointerMember(from, "from")
		if err == nil && o.name == "move" && strings.HasPrefix(o.pointer, o.fromPointer+"/") {
			return fmt.Errorf("cannot move %q into itself", explain.Shorten(o.fromPointer))
		}
	case "remove":
	default:
		return fmt.Errorf("unknown op %q: want %s", explain.Shorten(o.name), strings.Join(operationNames, ", "))
	}
	return err
}

func stringMember(member Value, key string) (string, error) {
	switch member.Kind() {
	case Invalid:
		return "", fmt.Errorf("%q is missing", key)
	case String:
		return member.Text()
	}
	return "", fmt.Errorf("%q must be a string, not %v", key, member.Kind())
}

func pointerMember(member Value, key string) (pointer string, path []any, err error) {
	pointer, err = stringMember(member, key)
	if err == nil {
		path, err = pointerPath(pointer)
	}
	return pointer, path, err
}
