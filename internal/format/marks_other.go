//go:build !amd64 || purego

package format

func findMarks(l *lexer, list *markList, window []byte, punctuation bool) int {
	return findMarksGo(l, list, window, punctuation)
}
