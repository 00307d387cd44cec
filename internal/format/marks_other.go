//go:build purego || !(amd64 || arm64)

package format

func findMarks(l *lexer, list *markList, window []byte, punctuation bool) int {
	return findMarksGo(l, list, window, punctuation)
}
