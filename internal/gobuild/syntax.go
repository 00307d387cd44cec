package gobuild

import (
	"fmt"
	"go/build"
	"path/filepath"
	"regexp"
	"strings"
)

const spaces = " \t\r\n"

// splitQuoted splits the text of GOFLAGS, -toolexec or -gcflags as the go command
// does: at spaces, except in a word that starts with ' or ". Nothing is escaped.
func splitQuoted(text string) (words []string, err error) {
	for {
		text = strings.TrimLeft(text, spaces)
		if text == "" {
			return words, nil
		}
		var word string
		if mark := text[:1]; mark == `"` || mark == "'" {
			var closed bool
			word, text, closed = strings.Cut(text[1:], mark)
			if !closed {
				return nil, fmt.Errorf("a %s is not closed", mark)
			}
		} else {
			end := strings.IndexAny(text+" ", spaces)
			word, text = text[:end], text[end:]
		}
		words = append(words, word)
	}
}

// joinQuoted is the inverse of splitQuoted.
func joinQuoted(words ...string) (string, error) {
	quoted := make([]string, len(words))
	for i, word := range words {
		switch {
		case word != "" && !strings.ContainsAny(word, spaces) && word[0] != '"' && word[0] != '\'':
			quoted[i] = word
		case !strings.Contains(word, "'"):
			quoted[i] = "'" + word + "'"
		case !strings.Contains(word, `"`):
			quoted[i] = `"` + word + `"`
		default:
			return "", fmt.Errorf("the go command cannot be given %s, which has both kinds of quotes", word)
		}
	}
	return strings.Join(quoted, " "), nil
}

// isFolder reports whether a pattern names packages by their folder, as "./model/..." does.
func isFolder(pattern string) bool {
	return build.IsLocalImport(filepath.ToSlash(pattern)) || filepath.IsAbs(pattern)
}

// compilePattern returns a matcher of import paths. As in "go help packages", "..."
// stands for any text, and "net/..." also matches "net".
func compilePattern(pattern string) func(path string) bool {
	pattern, andBelow := strings.CutSuffix(strings.ToValidUTF8(pattern, "?"), "/...")
	text := strings.ReplaceAll(regexp.QuoteMeta(pattern), `\.\.\.`, ".*")
	if andBelow {
		text += "(/.*)?"
	}
	return regexp.MustCompile("^" + text + "$").MatchString
}

// cutPattern splits a value of -gcflags or -asmflags, such as "all=-N -l". The
// pattern is "" for flags that go to the packages named on the command line.
func cutPattern(value string) (pattern, flags string) {
	value = strings.TrimSpace(value)
	if pattern, flags, ok := strings.Cut(value, "="); ok && !strings.HasPrefix(value, "-") {
		return strings.TrimSpace(pattern), flags
	}
	return "", value
}
