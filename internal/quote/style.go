package quote

import "github.com/saker-go/json/internal/rules"

// A Style says how the characters are written on which JSON leaves a choice. The
// zero Style escapes only what RFC 8259, section 7, requires, and writes U+FFFD
// for each byte of invalid UTF-8.
type Style uint8

// The parts of a Style.
const (
	EscapeHTML       Style = 1 << iota // <, > and &
	EscapeSeparators                   // U+2028 and U+2029, which end a line in old JavaScript
	EscapeInvalid                      // invalid UTF-8 becomes \ufffd
	RejectInvalid                      // invalid UTF-8 makes Append return nil
)

// StyleOf returns the Style that a set of rules asks for.
func StyleOf(set rules.Set, escapeHTML bool) (style Style) {
	if escapeHTML {
		style |= EscapeHTML
	}
	if set.Has(rules.EscapeForJS) {
		style |= EscapeSeparators
	}
	if set.Has(rules.Go126Escapes) {
		style |= EscapeInvalid
	}
	if !set.Has(rules.AllowInvalidUTF8) {
		style |= RejectInvalid
	}
	return style
}

// Has reports whether s has any of the given parts.
func (s Style) Has(parts Style) bool { return s&parts != 0 }
