package json

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// SnakeCase is a [Naming] that turns HTTPServerID into http_server_id.
func SnakeCase(field string) string { return strings.ToLower(strings.Join(words(field), "_")) }

// CamelCase is a [Naming] that turns HTTPServerID into httpServerId.
func CamelCase(field string) string {
	var name strings.Builder
	for i, word := range words(field) {
		word = strings.ToLower(word)
		if i > 0 {
			first, size := utf8.DecodeRuneInString(word)
			name.WriteRune(unicode.ToUpper(first))
			word = word[size:]
		}
		name.WriteString(word)
	}
	return name.String()
}

// words splits a Go name at underscores, and before each capital that follows
// something else or ends an initialism. A plural such as IDs is one word, and so
// is a version such as IPv4.
func words(name string) (list []string) {
	for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '_' }) {
		letters, start := []rune(part), 0
		lower := func(i int) bool { return i < len(letters) && unicode.IsLower(letters[i]) }
		digit := func(i int) bool { return i < len(letters) && unicode.IsDigit(letters[i]) }
		for i := 1; i < len(letters); i++ {
			startsWord := lower(i+1) && (letters[i+1] != 's' || lower(i+2)) && (letters[i+1] != 'v' || !digit(i+2))
			if unicode.IsUpper(letters[i]) && (!unicode.IsUpper(letters[i-1]) || startsWord) {
				list, start = append(list, string(letters[start:i])), i
			}
		}
		list = append(list, string(letters[start:]))
	}
	return list
}
