package query

import (
	"bytes"
	"fmt"

	"github.com/saker-go/json"
	"github.com/saker-go/json/internal/number"
	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/stdjson"
)

// stringStyle is how new strings and keys are written: without HTML escapes.
var stringStyle = quote.StyleOf(stdjson.Rules, false)

// A change is one Set or Delete: what to write, and where. The methods in edit.go apply it to
// bytes, and a documentEdit applies it to a Document. This file has what the two share.
//
// A depth is a number of steps along the path. Depth 0 is the root, and depth len(path) is
// the place that the change is about.
type change struct {
	path  []any
	value newValue // has no text if the change is a deletion
}

// A newValue is the valid JSON that a change puts in.
type newValue struct {
	text []byte

	// spelled means that the text keeps its own white space, except that its lines are
	// indented to fit in. Otherwise it is formatted like the document around it.
	spelled bool

	jsonc bool // the text may have comments and trailing commas
}

var encoder = json.New(json.EscapeHTML(false))

// encodeValue returns the text for an argument of Set. Its comments, if it comes
// from a Document that has some, are kept only with keepComments.
func encodeValue(value any, keepComments bool) (newValue, error) {
	var source Value
	switch v := value.(type) {
	case string:
		return newValue{text: quote.Append(make([]byte, 0, len(v)+len(`""`)), v, stringStyle)}, nil
	case int:
		return newValue{text: number.AppendInt(nil, int64(v))}, nil
	case json.RawMessage:
		source = Get(v)
	case Value:
		source = v
	case Document:
		source = v.Get()
	case *Document:
		if v != nil {
			source = v.Get()
		}
	}
	switch {
	case !source.Exists(): // a Go value, or invalid JSON text, for which Marshal returns the error
		text, err := encoder.Marshal(value)
		return newValue{text: text}, err
	case keepComments && source.node != nil:
		return source.node.asNewValue(), nil
	}
	return newValue{text: source.Raw(), spelled: true}, nil
}

// newSet checks the arguments of Set, and returns its change.
func newSet(value any, path []any, keepComments bool) (c change, err error) {
	c.path = path
	if err := c.checkPath(); err != nil {
		return c, err
	}
	c.value, err = encodeValue(value, keepComments)
	if err != nil {
		return c, c.stepAt(len(path)).wrap(err)
	}
	return c, c.checkDepth()
}

// newDelete checks the path of Delete, and returns its change.
func newDelete(path []any) (change, error) {
	c := change{path: path}
	if len(path) == 0 {
		return c, &Error{Err: fmt.Errorf("%w: cannot delete the whole document", ErrPath)}
	}
	return c, c.checkPath()
}

func (c *change) checkPath() error {
	if len(c.path) > scan.MaxDepth {
		return c.stepAt(scan.MaxDepth + 1).wrap(errTooDeep)
	}
	for n, p := range c.path {
		if !stepOf(p).isSingle() {
			return c.stepAt(n+1).explain(badStep, nil)
		}
	}
	return nil
}

// checkDepth refuses a value that would nest too deeply at the path. Each level takes at
// least two bytes, so a short value need not be scanned.
func (c *change) checkDepth() error {
	allowed := scan.MaxDepth - len(c.path)
	if len(c.value.text)/2 > allowed && scan.Value(withoutComments(c.value.text, c.value.jsonc), 0, allowed) < 0 {
		return c.stepAt(len(c.path)).wrap(errTooDeep)
	}
	return nil
}

func (c *change) deletes() bool { return c.value.text == nil }

// stepAt returns the step that leads to the given depth, for use in errors too.
func (c *change) stepAt(depth int) numberedStep {
	if depth == 0 {
		return numberedStep{}
	}
	return numberedStep{stepOf(c.path[depth-1]), depth}
}

// writesContainer reports whether the text to write at the given depth would be an object
// or array. Only those need a layout.
func (c *change) writesContainer(depth int) bool {
	return !c.deletes() && (depth < len(c.path) || scan.IsOpener(c.value.text[0]))
}

// checkNewContainers checks the steps after depth, whose containers would be created. A new
// array is empty, so an index other than 0 is not found.
func (c *change) checkNewContainers(depth int) error {
	for n := depth; n < len(c.path); n++ {
		if s := stepOf(c.path[n]); !s.isKey() && s.index > 0 {
			return c.stepAt(n + 1).wrap(ErrNotFound)
		}
	}
	return nil
}

// appendValue appends the text to write at the given depth, where the rest of the path does
// not exist yet. That is the new value inside a container for each remaining step: the
// value 1 with the steps "a" and 0 left gives {"a":[1]}.
func (c *change) appendValue(dst []byte, depth int, l *layout) ([]byte, error) {
	if err := c.checkNewContainers(depth); err != nil {
		return nil, err
	}
	for n := depth; n < len(c.path); n++ {
		if s := stepOf(c.path[n]); s.isKey() {
			dst = appendName(l.appendBreak(append(dst, '{'), n-depth+1), s.key, l)
		} else {
			dst = l.appendBreak(append(dst, '['), n-depth+1)
		}
	}
	v, levels := c.value, len(c.path)-depth
	switch {
	case !scan.IsOpener(v.text[0]):
		dst = append(dst, v.text...)
	case !v.spelled:
		dst = l.appendFormatted(dst, v.text, levels)
	case len(c.path) == 0 || bytes.IndexByte(v.text, '\n') < 0 || v.jsonc && l.newline == "":
		// It is the whole document, or one line, or lines that cannot be joined because of comments.
		dst = append(dst, v.text...)
	case l.newline == "": // a document of one line, as in JSON Lines, stays so
		dst = l.appendFormatted(dst, v.text, levels)
	default:
		dst = l.appendShifted(dst, v.text, levels)
	}
	for n := len(c.path) - 1; n >= depth; n-- {
		closer := byte(']')
		if stepOf(c.path[n]).isKey() {
			closer = '}'
		}
		dst = append(l.appendBreak(dst, n-depth), closer)
	}
	return dst, nil
}

// isSpelled reports whether the new value is JSON text with the same bytes as old. It is
// then left as it is, so that setting a value to itself never changes its indentation.
func (c *change) isSpelled(old []byte) bool { return c.value.spelled && bytes.Equal(c.value.text, old) }

// appendName appends a key and its colon.
func appendName(dst []byte, key string, l *layout) []byte {
	return l.appendColon(quote.Append(dst, key, stringStyle))
}
