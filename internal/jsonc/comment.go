package jsonc

import (
	"bytes"

	"github.com/saker-go/json/internal/scan"
)

// CommentEnd returns the end of the comment that starts at text[i], or i if none
// does or it is not closed. A line comment ends before its line break.
func CommentEnd(text []byte, i int) int {
	if i+1 >= len(text) || text[i] != '/' {
		return i
	}
	switch body := text[i+2:]; text[i+1] {
	case '/':
		if n := bytes.IndexAny(body, "\r\n"); n >= 0 {
			return i + 2 + n
		}
		return len(text)
	case '*':
		if n := bytes.Index(body, []byte("*/")); n >= 0 {
			return i + 2 + n + 2
		}
	}
	return i
}

// NextComment returns the bounds of the comment that follows any white space at
// text[i]. They are equal if something else follows.
func NextComment(text []byte, i int) (start, end int) {
	start = scan.Space(text, i)
	return start, CommentEnd(text, start)
}
