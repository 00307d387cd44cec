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
	ErrTooLarge = fmt.Errorf(`regular expression too large: it may repeat %d times, nest %d groups, and have %d \p escapes and %d states, where nested repeats multiply`,
		maxRepeat, maxNesting, maxCategories, maxStates)
)

const (
	maxRepeat     = 1000 // the limit of package regexp
	maxNesting    = 100
	maxStates     = 10000
	maxCategories = 200

	// categoryCost is the Cost of an escape such as \p{L}, for which package regexp
	// builds a list of up to some 700 ranges.
	categoryCost = 64
)

// A Regexp is a compiled pattern.
type Regexp struct {
	*regexp.Regexp

	// States estimates the states of the automaton. It bounds the work of matching one byte.
	States int

	// Cost estimates the memory that the Regexp holds and the time that compiling it
	// took. Its unit is the cost of one state.
	Cost int
}

// Compile returns a Regexp that matches all of a text if whole is set, and
// otherwise any part.
//
// The RFC's grammar has no anchors, but its mappings to other dialects (section 5)
// pass ^ and $ through, and the JSONPath compliance suite relies on that. So ^ at
// the start of a branch and $ at its end are anchors. Elsewhere they are characters.
func Compile(pattern string, whole bool) (*Regexp, error) {
	t := translator{rest: pattern}
	states := t.alternatives(0).states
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
	categories := strings.Count(source, `\p`) + strings.Count(source, `\P`) // a literal backslash is \x{5c}
	if categories > maxCategories {
		return nil, ErrTooLarge
	}
	// For a pattern that starts with \A, package regexp also builds a "one-pass" program,
	// in which every state has its own copy of its character ranges: 5 MB for
	// \p{L}{900}. An empty group at the start prevents that.
	compiled, err := regexp.Compile("()" + source)
	if err != nil { // one of regexp's own limits on size
		return nil, ErrTooLarge
	}
	return &Regexp{Regexp: compiled, States: states, Cost: states + categoryCost*categories}, nil
}

// A translator is a recursive descent parser, with a method for each rule of section 3.
// It writes the same pattern in the syntax of package regexp as it reads.
//
// A fault empties rest, so every loop ends and no caller needs to check for one. A
// pattern that is only too large is read to its end, since it may yet prove invalid.
type translator struct {
	rest     string // the input that has not been read
	out      []byte // the translation; incomplete if tooLarge is set
	tooLarge bool
	err      error // the first fault
}

// A size measures a part of a pattern. For (ab{3}){2}, states is 10 and repeats is 6.
type size struct {
	states  int // at most maxStates
	repeats int // the greatest product of counts that are nested in one another, or 1
}

func (t *translator) fail(err error) {
	t.rest = ""
	if t.err == nil {
		t.err = err
	}
}

// accept reads prefix if it is next.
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

// limitStates notes whether states is past the limit. It returns no more than the
// limit, so that sums and products cannot overflow.
func (t *translator) limitStates(states int) int {
	t.tooLarge = t.tooLarge || states > maxStates
	return min(states, maxStates)
}

// alternatives reads branches separated by "|", up to a ")" or the end. depth is the
// number of groups around them.
func (t *translator) alternatives(depth int) size {
	total := size{repeats: 1}
	for {
		for first := true; !t.atBranchEnd(); first = false {
			start := len(t.out)
			piece := t.quantifier(t.atom(first, depth), start)
			total = size{t.limitStates(total.states + piece.states), max(total.repeats, piece.repeats)}
		}
		total.states = t.limitStates(total.states + 1)
		if !t.accept("|") {
			return total
		}
		t.emit("|")
	}
}

// atom reads a group, a class or a character. first says that it starts its branch.
func (t *translator) atom(first bool, depth int) size {
	switch {
	case t.accept("("):
		if depth == maxNesting {
			t.fail(ErrTooLarge)
		}
		t.emit("(?:")
		group := t.alternatives(depth + 1)
		if !t.accept(")") {
			t.fail(ErrSyntax)
		}
		t.emit(")")
		return group
	case t.accept("."):
		t.emit(`[^\n\r]`)
	case t.accept("["):
		return size{states: t.class(), repeats: 1}
	case t.category():
	default:
		literal := !t.nextIsOneOf("^$")
		r := t.character("*+?]{}")
		switch {
		case !literal && r == '^' && first && !t.nextIsOneOf("*+?{"):
			t.emit(`\A`)
		case !literal && r == '$' && t.atBranchEnd():
			t.emit(`\z`)
		default:
			t.emitRune(r)
		}
	}
	return size{states: 1, repeats: 1}
}

// quantifier reads the *, +, ? or {n,m} after an atom, if there is one, and returns the
// size of both together. The atom's translation is out[start:].
func (t *translator) quantifier(atom size, start int) size {
	if t.nextIsOneOf("*+?") {
		t.emit(t.rest[:1])
		t.rest = t.rest[1:]
		return size{atom.states + 1, atom.repeats}
	}
	if !t.accept("{") {
		return atom
	}
	least := t.count()
	most, endless := least, false
	if t.accept(",") {
		endless = t.nextIsOneOf("}")
		if !endless {
			most = t.count()
		}
	}
	if !t.accept("}") || most < least {
		t.fail(ErrSyntax)
	}
	t.tooLarge = t.tooLarge || most > maxRepeat
	piece := size{t.limitStates(atom.states * max(most, 1)), atom.repeats * max(most, 1)}
	switch {
	case piece.repeats > maxRepeat:
		t.unroll(start, least, most, endless)
		piece.repeats = atom.repeats
	case endless:
		t.emit(fmt.Sprintf("{%d,}", least))
	default:
		t.emit(fmt.Sprintf("{%d,%d}", least, most))
	}
	return piece
}

// unroll repeats the atom out[start:] without a count: x{2,4} becomes xxx?x?, and x{2,}
// becomes xx+. Package regexp refuses nested counts whose product is past maxRepeat,
// as in ([a-z]{1,63}[.]){1,20}.
func (t *translator) unroll(start, least, most int, endless bool) {
	if t.tooLarge {
		return
	}
	atom := string(t.out[start:])
	t.out = t.out[:start]
	t.emit(strings.Repeat(atom, least) + strings.Repeat(atom+"?", max(most-least, 0)))
	if endless {
		t.emit("+")
	}
}

// count reads a decimal number. It returns maxRepeat+1 for any greater one.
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

// class reads a character class after its "[", and returns its number of states: one,
// and one more for every 16 items. A hyphen stands for itself only at either end.
func (t *translator) class() int {
	t.emit("[")
	if t.accept("^") {
		t.emit("^")
	}
	for items := 0; t.err == nil; items++ {
		t.limitStates(items)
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

var categoryNames = strings.Fields(`L Ll Lm Lo Lt Lu M Mc Me Mn N Nd Nl No P Pc Pd Pe Pf Pi Po Ps Z Zl Zp Zs S Sc Sk Sm So C Cc Cf Cn Co`)

// category reads an escape such as \p{Lu}, if one is next.
func (t *translator) category() bool {
	start := t.rest
	if !t.accept(`\p{`) && !t.accept(`\P{`) {
		return false
	}
	name, rest, closed := strings.Cut(t.rest, "}")
	t.emit(start[:len(start)-len(rest)])
	t.rest = rest
	if !closed || !slices.Contains(categoryNames, name) {
		t.fail(ErrSyntax)
	}
	return true
}

// character reads one character, plain or escaped. Those in reserved must be escaped.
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
