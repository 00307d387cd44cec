package query

import (
	"fmt"

	"github.com/saker-go/json"
	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/scan"
)

// A change is one call of Set or Delete, on bytes or on a Document.
type change struct {
	path  []any
	value []byte // encoded; nil to delete
}

var encoder = json.New(json.EscapeHTML(false))

func newSet(value any, path []any) (change, error) {
	c := change{path: path}
	if err := c.checkPath(); err != nil {
		return c, err
	}
	encoded, err := encoder.Marshal(value)
	if err != nil {
		return c, c.stepAt(len(path)).wrap(err)
	}
	// A level of nesting takes two bytes, so few values need measuring.
	if room := scan.MaxDepth - len(path); len(encoded)/2 > room && scan.Value(encoded, 0, room) < 0 {
		return c, c.stepAt(len(path)).wrap(errTooDeep)
	}
	c.value = encoded
	return c, nil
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

func (c *change) deletes() bool { return c.value == nil }

// place returns the place that the first depth steps lead to.
func (c *change) stepAt(depth int) numberedStep {
	if depth == 0 {
		return numberedStep{}
	}
	return numberedStep{stepOf(c.path[depth-1]), depth}
}

// appendValue appends what must stand at the given depth, where there is
// nothing yet: the new value, inside a container for each remaining step.
func (c *change) appendValue(dst []byte, depth int) ([]byte, error) {
	for n := depth; n < len(c.path); n++ {
		switch s := stepOf(c.path[n]); {
		case s.isKey():
			dst = appendKey(append(dst, '{'), s.key)
		case s.index > 0:
			return nil, c.stepAt(n + 1).wrap(ErrNotFound)
		default:
			dst = append(dst, '[')
		}
	}
	dst = append(dst, c.value...)
	for n := len(c.path) - 1; n >= depth; n-- {
		if stepOf(c.path[n]).isKey() {
			dst = append(dst, '}')
		} else {
			dst = append(dst, ']')
		}
	}
	return dst, nil
}

// newItem returns the text that adds the place at depth to the end of a container
// with count items, starting with a comma, and the position of the value in it.
func (c *change) newItem(opener byte, count, depth int) (text []byte, value int, err error) {
	at := c.stepAt(depth)
	text = append(make([]byte, 0, len(`,"":`)+len(at.step.key)+len(c.value)), ',')
	if opener == '{' {
		text = appendKey(text, at.step.key)
	} else if at.step.index > count {
		return nil, 0, at.wrap(ErrNotFound)
	}
	value = len(text)
	text, err = c.appendValue(text, depth)
	return text, value, err
}

func appendKey(dst []byte, key string) []byte {
	return append(quote.Append(dst, key, false), ':')
}
