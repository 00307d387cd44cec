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

// A change is one edit at one path, of bytes or of a Document.
type change struct {
	path  []any
	value newValue // without text for a deletion
}

// A newValue is the valid JSON that a change puts in.
type newValue struct {
	text []byte

	// spelled means that the text keeps its white space, as far as that fits the
	// document. Otherwise it gets the document's.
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
	case !source.Exists(): // a Go value, or text whose error Marshal reports
		text, err := encoder.Marshal(value)
		return newValue{text: text}, err
	case keepComments && source.node != nil:
		return source.node.asNewValue(), nil
	}
	return newValue{text: source.Raw(), spelled: true}, nil
}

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

// checkDepth refuses a value that would nest too deeply at the path. A level
// takes two bytes, so few values need measuring.
func (c *change) checkDepth() error {
	allowed := scan.MaxDepth - len(c.path)
	if len(c.value.text)/2 > allowed && scan.Value(withoutComments(c.value.text, c.value.jsonc), 0, allowed) < 0 {
		return c.stepAt(len(c.path)).wrap(errTooDeep)
	}
	return nil
}

func (c *change) deletes() bool { return c.value.text == nil }

// stepAt returns the last of the first depth steps.
func (c *change) stepAt(depth int) numberedStep {
	if depth == 0 {
		return numberedStep{}
	}
	return numberedStep{stepOf(c.path[depth-1]), depth}
}

// writesContainer reports whether what goes in at the given depth is an object
// or array. Nothing else has a layout of its own.
func (c *change) writesContainer(depth int) bool {
	return !c.deletes() && (depth < len(c.path) || isOpener(c.value.text[0]))
}

// checkNewContainers refuses a gap in an array that would be created below depth.
func (c *change) checkNewContainers(depth int) error {
	for n := depth; n < len(c.path); n++ {
		if s := stepOf(c.path[n]); !s.isKey() && s.index > 0 {
			return c.stepAt(n + 1).wrap(ErrNotFound)
		}
	}
	return nil
}

// appendValue appends what must stand at the given depth, where there is
// nothing yet: the new value, inside a container for each remaining step.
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
	switch v, levels := c.value, len(c.path)-depth; {
	case !isOpener(v.text[0]):
		dst = append(dst, v.text...)
	case !v.spelled:
		dst = l.appendFormatted(dst, v.text, levels)
	case len(c.path) == 0 || bytes.IndexByte(v.text, '\n') < 0 || v.jsonc && l.newline == "":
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

// isSpelled reports whether the new value is JSON text that equals old. Such a
// value needs no fitting, however irregular its lines are.
func (c *change) isSpelled(old []byte) bool { return c.value.spelled && bytes.Equal(c.value.text, old) }

func appendName(dst []byte, key string, l *layout) []byte {
	return l.appendColon(quote.Append(dst, key, stringStyle))
}
