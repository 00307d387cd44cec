package encode

import (
	"bytes"
	"reflect"
	"strconv"
	"unicode/utf16"
	"unsafe"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/format"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/scan"
)

func (s *State) rawMessage(n *plan.EncodePlan, p unsafe.Pointer, out OutputPtr) OutputPtr {
	if text := *(*[]byte)(p); text != nil {
		return s.raw(text, n.ErrorType, out)
	}
	return out.putNull()
}

// raw checks and writes JSON text that comes from the user. blamed is the type that
// an error names: the one whose method returned the text, or nil for collected members.
func (s *State) raw(text []byte, blamed reflect.Type, out OutputPtr) OutputPtr {
	n := len(text)
	out = s.ensure(out, n) // the margin then holds a format.CheckedText

	// Most such text is a string without escapes. Quoting what lies between its quotes both
	// copies and checks it: if that needed any escape, the result is longer.
	if n >= 2 && text[0] == '"' && text[n-1] == '"' {
		b := s.bytes(out)
		if hasSpaceFor(b, viewString(text)) && len(quote.Append(b, viewString(text[1:n-1]), s.style|quote.RejectInvalid)) == len(b)+n {
			return out.plus(n)
		}
	} else if n > 0 && text[0] <= '9' && putPlainNumber(viewString(text), out) {
		return out.plus(n)
	} else if n <= format.MaxChecked && !s.indented && s.depth < watchAfter { // too short to reach the limit on depth
		if n := format.PutChecked((*format.CheckedText)(out.p), text, s.has(rules.AllowDuplicateNames)); n > 0 {
			return out.plus(n)
		}
	}
	return s.after(s.appendRaw(s.bytes(out), text, blamed))
}

// appendRaw is raw for any text.
func (s *State) appendRaw(b, text []byte, blamed reflect.Type) []byte {
	s.checkSyntax(b, text, blamed)
	if s.needsRewriting(text) {
		return s.settle(s.rewrite(b, text, blamed))
	}
	out := format.AppendCompact(b, text, s.style.Has(quote.EscapeHTML))
	if s.indented || s.writer != nil {
		return s.settle(s.indentFrom(out, len(b)))
	}
	return out
}

func (s *State) checkSyntax(b, text []byte, blamed reflect.Type) {
	depth := scan.MaxDepth
	if !s.has(rules.Go126Nesting) {
		depth -= s.depth
	}
	if end := scan.Value(text, scan.Space(text, 0), depth); end < 0 || scan.Space(text, end) != len(text) {
		s.malformed(b, text, blamed)
	}
}

func (s *State) malformed(b, text []byte, blamed reflect.Type) {
	s.report(b, fault.Encoding{Kind: fault.MalformedOutput, Type: blamed, Method: "MarshalJSON", Text: text})
}

// needsRewriting reports whether valid text may need more than format.AppendCompact does:
// a check for repeated names or bad UTF-8, strings spelled anew, or U+2028 escaped
// differently from HTML.
func (s *State) needsRewriting(text []byte) bool {
	if s.has(rules.Go126Escapes) {
		return false
	}
	readsStrings := !s.has(rules.PreserveRawStrings) || !s.has(rules.AllowInvalidUTF8)
	return !s.has(rules.AllowDuplicateNames) && bytes.IndexByte(text, '{') >= 0 ||
		readsStrings && (bytes.IndexByte(text, '\\') >= 0 || !scan.ValidUTF8(text)) ||
		s.style.Has(quote.EscapeHTML) != s.style.Has(quote.EscapeSeparators) && bytes.Contains(text, []byte("\xe2\x80"))
}

// rewrite appends valid text to start token by token, under all the rules and in any layout.
func (s *State) rewrite(start, text []byte, blamed reflect.Type) []byte {
	s.pieces++
	var (
		out, depth = s.after(start), s.depth
		objects    []nameSet // one for each open object or array
		pending    bool      // the last token was an opening bracket or a comma
	)
	for i := scan.Space(text, 0); i < len(text); i = scan.Space(text, i) {
		c, end := text[i], i+1
		if pending && c != '}' && c != ']' {
			out = s.separate(out)
		}
		pending = scan.IsOpener(c) || c == ','
		switch c {
		case '{', '[':
			s.descend(out, c)
			out, objects = out.putByte(c), append(objects, nameSet{})
		case '}', ']':
			out, objects = s.ascend(out).putByte(c), objects[:len(objects)-1]
		case ',':
		case ':':
			out = s.afterColon(out.putByte(c))
		case '"':
			var flags scan.StringFlags
			end, flags = scan.String(text, i)
			content, ok := s.unquote(text[i:end], flags)
			if next := scan.Space(text, end); ok && next < len(text) && text[next] == ':' && !s.has(rules.AllowDuplicateNames) {
				ok = objects[len(objects)-1].add(content)
			}
			if !ok {
				s.depth = depth
				s.malformed(start, text, blamed)
			}
			out = s.after(s.rawString(s.bytes(out), text[i:end], content))
		default:
			end = scan.Value(text, i, 0)
			out = s.put(out, viewString(text[i:end]))
		}
		i = end
	}
	s.pieces--
	return s.bytes(out)
}

// unquote returns the content of a well-formed string, and whether the rules accept it.
func (s *State) unquote(literal []byte, flags scan.StringFlags) (content string, ok bool) {
	body := literal[1 : len(literal)-1]
	if flags == 0 {
		return viewString(body), true
	}
	return viewString(quote.AppendUnquoted(nil, body)), s.has(rules.AllowInvalidUTF8) || scan.ValidUTF8(body) && !hasLoneSurrogate(body)
}

// hasLoneSurrogate reports whether a string's body has an escape such as \ud800 without its partner.
func hasLoneSurrogate(body []byte) bool {
	unitAt := func(i int) rune {
		if i+len(`\u0000`) > len(body) || body[i] != '\\' || body[i+1] != 'u' {
			return 0
		}
		unit, _ := strconv.ParseUint(viewString(body[i+2:i+6]), 16, 16)
		return rune(unit)
	}
	for i := 0; i < len(body); i++ {
		if unit := unitAt(i); utf16.IsSurrogate(unit) {
			i += len(`\u0000`)
			if utf16.DecodeRune(unit, unitAt(i)) == '\ufffd' {
				return true
			}
		} else if body[i] == '\\' {
			i++
		}
	}
	return false
}

// rawString writes a string of raw text, which has the given spelling and content.
func (s *State) rawString(b, literal []byte, content string) []byte {
	if !s.has(rules.PreserveRawStrings) {
		return quote.Append(b, content, s.style)
	}
	return format.AppendEscaped(b, literal, s.style.Has(quote.EscapeHTML), s.style.Has(quote.EscapeSeparators))
}

// A nameSet holds the names that an object has so far. The zero nameSet is empty.
type nameSet struct {
	few  []string
	many map[string]struct{} // all the later ones
}

// add reports whether name is new. It keeps name, which must not change.
func (set *nameSet) add(name string) bool {
	const fewNames = 16
	for _, known := range set.few {
		if known == name {
			return false
		}
	}
	if len(set.few) < fewNames {
		set.few = append(set.few, name)
		return true
	}
	if set.many == nil {
		set.many = map[string]struct{}{}
	}
	count := len(set.many)
	set.many[name] = struct{}{}
	return len(set.many) > count
}
