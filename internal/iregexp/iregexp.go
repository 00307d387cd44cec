// Package iregexp compiles I-Regexps (RFC 9485), the regular expressions of
// JSONPath. It checks a pattern against the RFC's grammar, and translates it for
// package regexp, which matches in linear time.
package iregexp

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

var (
	// ErrSyntax means that a pattern is not an I-Regexp.
	ErrSyntax = errors.New("not an I-Regexp")

	// ErrTooLarge means that a pattern is an I-Regexp, but past a limit (section 8).
	ErrTooLarge = fmt.Errorf("regular expression too large: it may repeat %d times, nest %d groups and match with %d states", maxRepeat, maxNesting, maxSize)
)

const (
	maxRepeat  = 1000 // that of package regexp
	maxNesting = 100
	maxSize    = 10000
)

// A Regexp is a compiled pattern.
type Regexp struct {
	*regexp.Regexp

	// Size is about the number of states, and so bounds the work for each byte of text.
	Size int
}

// Compile returns a Regexp that matches all of a text if whole is set, and
// otherwise any part.
//
// The RFC's grammar has no anchors, but its mappings to other dialects (section 5)
// pass ^ and $ through, and the JSONPath compliance suite relies on that. So ^ at
// the start of a branch and $ at its end are anchors. Elsewhere they are characters.
func Compile(pattern string, whole bool) (*Regexp, error) {
	t := translator{rest: pattern}
	size := t.alternatives(0)
	switch {
	case t.err != nil:
		return nil, t.err
	case t.rest != "" || !utf8.ValidString(pattern):
		return nil, ErrSyntax
	case t.tooLarge:
		return nil, ErrTooLarge
	}
	source := string(t.out)
	if whole {
		source = `\A(?:` + source + `)\z`
	}
	compiled, err := regexp.Compile(source)
	if err != nil { // as for (a{100}){100}
		return nil, ErrTooLarge
	}
	return &Regexp{compiled, size}, nil
}

// A translator has a method for each rule of section 3. Those that return a number
// return the size of what they have read.
type translator struct {
	rest     string
	out      []byte
	tooLarge bool
	err      error
}

func (t *translator) fail(err error) {
	t.rest = ""
	if t.err == nil {
		t.err = err
	}
}

func (t *translator) accept(prefix string) (ok bool) {
	t.rest, ok = strings.CutPrefix(t.rest, prefix)
	return ok
}

func (t *translator) nextIsOneOf(set string) bool {
	return t.rest != "" && strings.IndexByte(set, t.rest[0]) >= 0
}

func (t *translator) atBranchEnd() bool { return t.rest == "" || t.nextIsOneOf("|)") }

func (t *translator) emit(text string) {
	if !t.tooLarge {
		t.out = append(t.out, text...)
	}
}

func (t *translator) capped(size int) int {
	t.tooLarge = t.tooLarge || size > maxSize
	return min(size, maxSize)
}

func (t *translator) alternatives(depth int) (size int) {
	for {
		for first := true; !t.atBranchEnd(); first = false {
			size = t.capped(size + t.quantifier(t.atom(first, depth)))
		}
		size = t.capped(size + 1)
		if !t.accept("|") {
			return size
		}
		t.emit("|")
	}
}

func (t *translator) atom(first bool, depth int) (size int) {
	switch {
	case t.accept("("):
		if depth == maxNesting {
			t.fail(ErrTooLarge)
		}
		t.emit("(?:")
		size = t.alternatives(depth + 1)
		if !t.accept(")") {
			t.fail(ErrSyntax)
		}
		t.emit(")")
		return size
	case t.accept("."):
		t.emit(`[^\n\r]`)
	case t.accept("["):
		return t.class()
	case t.category():
	default:
		literal := !t.nextIsOneOf("^$")
		switch r := t.character("*+?]{}"); {
		case !literal && r == '^' && first && !t.nextIsOneOf("*+?{"):
			t.emit(`\A`)
		case !literal && r == '$' && t.atBranchEnd():
			t.emit(`\z`)
		default:
			t.emitRune(r)
		}
	}
	return 1
}

func (t *translator) quantifier(size int) int {
	if t.nextIsOneOf("*+?") {
		t.emit(t.rest[:1])
		t.rest = t.rest[1:]
		return size + 1
	}
	if !t.accept("{") {
		return size
	}
	least := t.count()
	most, text := least, "{"+strconv.Itoa(least)
	if t.accept(",") {
		text += ","
		if !t.nextIsOneOf("}") {
			most = t.count()
			text += strconv.Itoa(most)
		}
	}
	if !t.accept("}") || most < least {
		t.fail(ErrSyntax)
	}
	t.tooLarge = t.tooLarge || most > maxRepeat
	t.emit(text + "}")
	return size * max(most, 1)
}

// count reads digits. Any number past maxRepeat is as good as another.
func (t *translator) count() (n int) {
	const digits = "0123456789"
	if !t.nextIsOneOf(digits) {
		t.fail(ErrSyntax)
	}
	for ; t.nextIsOneOf(digits); t.rest = t.rest[1:] {
		n = min(10*n+int(t.rest[0]-'0'), maxRepeat+1)
	}
	return n
}

// class reads what follows a "[". A hyphen is a character only at either end.
func (t *translator) class() int {
	t.emit("[")
	if t.accept("^") {
		t.emit("^")
	}
	for items := 0; t.err == nil; items++ {
		t.capped(items)
		switch {
		case items > 0 && t.accept("]"):
			t.emit("]")
			return 1 + items/16
		case (items == 0 || strings.HasPrefix(t.rest, "-]")) && t.accept("-"):
			t.emitRune('-')
		case t.category():
		default:
			low := t.character("-[]")
			t.emitRune(low)
			if !strings.HasPrefix(t.rest, "-]") && t.accept("-") {
				high := t.character("-[]")
				if high < low {
					t.fail(ErrSyntax)
				}
				t.emit("-")
				t.emitRune(high)
			}
		}
	}
	return 0
}

var categories = strings.Fields(`L Ll Lm Lo Lt Lu M Mc Me Mn N Nd Nl No P Pc Pd Pe Pf Pi Po Ps Z Zl Zp Zs S Sc Sk Sm So C Cc Cf Cn Co`)

// category reads an escape such as \p{Lu}, if one is next.
func (t *translator) category() bool {
	start := t.rest
	if !t.accept(`\p{`) && !t.accept(`\P{`) {
		return false
	}
	name, rest, closed := strings.Cut(t.rest, "}")
	t.emit(start[:len(start)-len(rest)])
	t.rest = rest
	if !closed || !slices.Contains(categories, name) {
		t.fail(ErrSyntax)
	}
	return true
}

// character reads one character or its escape. Those in reserved must be escaped.
func (t *translator) character(reserved string) rune {
	escaped := t.accept(`\`)
	if t.rest == "" || escaped && !t.nextIsOneOf(`()*+-.?[\]^{|}nrt`) || !escaped && t.nextIsOneOf(reserved) {
		t.fail(ErrSyntax)
	}
	r, size := utf8.DecodeRuneInString(t.rest)
	t.rest = t.rest[size:]
	if i := strings.IndexRune("nrt", r); escaped && i >= 0 {
		return rune("\n\r\t"[i])
	}
	return r
}

func (t *translator) emitRune(r rune) { t.emit(`\x{` + strconv.FormatInt(int64(r), 16) + "}") }
