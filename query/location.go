package query

import (
	"fmt"
	"slices"
	"strings"

	"github.com/saker-go/json/internal/jsonpointer"
)

// A Location is the place of a [Match] in its document. It borrows the document's
// bytes, as a [Value] does. The zero Location is the whole document.
type Location struct{ last *locationStep }

// A locationStep is the last step of a Location, linked to the steps before it. All the
// locations at or below a step share it, so a match costs only its new steps.
type locationStep struct {
	parent *locationStep
	step   pathStep
}

// Path returns the steps to l, as [Get], [Set] and [Delete] take them.
func (l Location) Path() (path []any) {
	for s := l.last; s != nil; s = s.parent {
		if s.step.isKey() {
			path = append(path, strings.Clone(s.step.key))
		} else {
			path = append(path, s.step.index)
		}
	}
	slices.Reverse(path)
	return path
}

// Pointer returns l as a JSON Pointer (RFC 6901), such as /items/0/id.
func (l Location) Pointer() string {
	var pointer []byte
	for _, step := range l.Path() {
		switch step := step.(type) {
		case string:
			pointer = jsonpointer.AppendKey(pointer, step)
		case int:
			pointer = jsonpointer.AppendIndex(pointer, int64(step))
		}
	}
	return string(pointer)
}

// String returns l as a normalized path (RFC 9535, section 2.7), such as
// $['items'][0]['id'].
func (l Location) String() string {
	text := []byte("$")
	for _, step := range l.Path() {
		key, isKey := step.(string)
		if !isKey {
			text = fmt.Appendf(text, "[%d]", step)
			continue
		}
		text = append(text, "['"...)
		for _, c := range []byte(key) {
			if i := strings.IndexByte("\b\f\n\r\t'\\", c); i >= 0 {
				text = append(text, '\\', `bfnrt'\`[i])
			} else if c < ' ' {
				text = fmt.Appendf(text, `\u%04x`, c)
			} else {
				text = append(text, c)
			}
		}
		text = append(text, "']"...)
	}
	return string(text)
}
