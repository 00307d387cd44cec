// Package jsonpointer reads and writes JSON Pointers (RFC 6901).
package jsonpointer

import (
	"fmt"
	"strconv"
	"strings"
)

// End is the reference token for the place after an array's last element (section 4).
const End = "-"

// Parse returns the reference tokens of a pointer, unescaped: "/a~1b/0" gives
// "a/b" and "0". The pointer "" is the whole document, and has none.
func Parse(pointer string) ([]string, error) {
	if pointer == "" {
		return nil, nil
	}
	tildes := strings.Count(pointer, "~")
	if pointer[0] != '/' || tildes > 0 && tildes != strings.Count(pointer, "~0")+strings.Count(pointer, "~1") {
		return nil, fmt.Errorf(`invalid JSON Pointer %q: write "" or "/key/key", with ~0 for ~ and ~1 for / in a key`, pointer)
	}
	tokens := strings.Split(pointer[1:], "/")
	if tildes > 0 {
		for i, token := range tokens {
			tokens[i] = unescaper.Replace(token)
		}
	}
	return tokens, nil
}

// Both replace in one pass, so "~01" means "~1" and not "/" (section 4).
var (
	unescaper = strings.NewReplacer("~1", "/", "~0", "~")
	escaper   = strings.NewReplacer("/", "~1", "~", "~0")
)

// Index returns the array index that a reference token spells. Only digits
// without a leading zero are one: not "+1", "01" or "1e0" (section 4).
func Index(token string) (index int, ok bool) {
	if token == "" || token[0] < '0' || token[0] > '9' || token[0] == '0' && len(token) > 1 {
		return 0, false
	}
	index, err := strconv.Atoi(token)
	return index, err == nil
}

// AppendKey appends the part of a pointer that leads to a member: "/a~1b" for "a/b".
func AppendKey(dst []byte, key string) []byte {
	return append(append(dst, '/'), escaper.Replace(key)...)
}

// AppendIndex appends the part of a pointer that leads to an element.
func AppendIndex(dst []byte, index int64) []byte {
	return strconv.AppendInt(append(dst, '/'), index, 10)
}
