package plan

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// standardError makes an error whose text is the standard library's, and so
// cannot follow Go's style for errors.
func standardError(text string, args ...any) error { return fmt.Errorf(text, args...) }

// A tagParser reads a tag as json/v2 does: it notes the first mistake, and
// takes as much of the rest as it can. Go 1.27's encoding/json ignores the mistake.
type tagParser struct {
	*tag
	field string
	rest  string // not read yet
}

func (p *tagParser) complain(text string, args ...any) {
	if p.problem == nil {
		p.problem = standardError("Go struct field %s %s", p.field, fmt.Sprintf(text, args...))
	}
}

func (p *tagParser) parse() {
	p.parseName()
	var seen []string
	for p.rest != "" {
		if !p.accept(",") {
			p.complain("has malformed `json` tag: invalid character %q before next option (expecting ',')", p.rest[0])
		} else if p.rest == "" {
			p.complain("has malformed `json` tag: invalid trailing ',' character")
			return
		}
		option := p.takeWord()
		if p.hasFormat {
			p.complain("has `format` tag option that was not specified last")
		}
		p.parseOption(option)
		if p.ignoreCase && p.strictCase {
			p.complain("cannot have both `case:ignore` and `case:strict` tag options")
		} else if slices.Contains(seen, option) {
			p.complain("has duplicate appearance of `%s` tag option", option)
		}
		seen = append(seen, option)
	}
}

// parseName reads up to the first comma. If a reserved character comes first,
// the name is the identifier before it: `json:"a'b"` gives "a".
func (p *tagParser) parseName() {
	name, _, _ := strings.Cut(p.rest, ",")
	if strings.ContainsAny(name, reservedInName) {
		name = p.takeWord()
	} else {
		p.rest = p.rest[len(name):]
	}
	if !utf8.ValidString(name) {
		p.complain("has JSON object name %q with invalid UTF-8", name)
		name = string([]rune(name))
	}
	p.name = name
}

func (p *tagParser) parseOption(option string) {
	switch option {
	case "embed":
		p.embed = true
	case "case":
		p.parseCase()
	case "format":
		p.parseFormat()
	default:
		p.set(option)
		// A near miss, such as omit_empty, is more likely a mistake than another library's option.
		meant := strings.ReplaceAll(strings.ToLower(option), "_", "")
		if meant != option && slices.Contains([]string{"case", "embed", "format", "omitempty", "omitzero", "string"}, meant) {
			p.complain("has invalid appearance of `%s` tag option; specify `%s` instead", option, meant)
		}
	}
}

func (p *tagParser) parseCase() {
	if !p.accept(":") {
		p.complain("is missing value for `case` tag option; specify `case:ignore` or `case:strict` instead")
		return
	}
	value, err := leadingWord(p.rest, "")
	p.rest = p.rest[len(value):]
	switch {
	case err != nil:
		p.complain("has malformed value for `case` tag option: %v", err)
	case value == "ignore":
		p.ignoreCase = true
	case value == "strict":
		p.strictCase = true
	default:
		p.complain("has unknown `case:%s` tag value", value)
	}
}

func (p *tagParser) parseFormat() {
	if !p.accept(":") {
		p.complain("is missing value for `format` tag option")
		return
	}
	value, err := leadingWord(p.rest, " or single quote")
	if strings.HasPrefix(p.rest, "'") {
		value, err = leadingQuoted(p.rest)
	}
	switch {
	case err != nil:
		p.complain("has malformed value for `format` tag option: %v", err)
	case value == "''":
		p.complain("cannot have empty value for `format` tag option")
	default:
		p.hasFormat, p.rest = true, p.rest[len(value):]
	}
}

func (p *tagParser) accept(prefix string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, prefix)
	return found
}

// takeWord reads an identifier. If there is none, it drops everything up to the next comma.
func (p *tagParser) takeWord() string {
	word, err := leadingWord(p.rest, "")
	p.rest = p.rest[len(word):]
	if err != nil {
		p.complain("has malformed `json` tag: %v", err)
		junk, _, _ := strings.Cut(p.rest, ",")
		p.rest = p.rest[len(junk):]
	}
	return word
}

// leadingWord returns the identifier that text starts with. If there is none, the
// error says that a letter was expected, followed by alternative: " or single quote", or "".
func leadingWord(text, alternative string) (string, error) {
	if text == "" {
		return "", io.ErrUnexpectedEOF
	}
	for i, r := range text {
		switch {
		case r == '_' || unicode.IsLetter(r) || i > 0 && unicode.IsNumber(r):
		case i > 0:
			return text[:i], nil
		default:
			return "", fmt.Errorf("invalid character %q at start of option (expecting Unicode letter%s)", r, alternative)
		}
	}
	return text, nil
}

// leadingQuoted returns the single-quoted string that text starts with, with
// its quotes: `'a\'b'` for `'a\'b',omitzero`. The escapes are those of Go.
func leadingQuoted(text string) (string, error) {
	for i := 1; i < len(text); i++ {
		if text[i] == '\\' {
			i++
		} else if text[i] == '\'' {
			for body := strings.ReplaceAll(text[1:i], `"`, `'`); body != ""; {
				if body[0] == '\'' {
					body = body[1:] // was a double quote
					continue
				}
				_, _, tail, err := strconv.UnquoteChar(body, '\'')
				if err != nil || body[0] == '\n' {
					return "", fmt.Errorf("invalid single-quoted string: %s", text[:i+1])
				}
				body = tail
			}
			return text[:i+1], nil
		}
	}
	return "", standardError("single-quoted string not terminated: %s...", text[:min(len(text), 10)])
}
