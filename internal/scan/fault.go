package scan

import "bytes"

// A State is a place in the grammar.
type State uint8

// The states. Those up to AfterValue lie between tokens, and up to NextKey a
// value or key is due. An object's state comes right after an array's.
const (
	BeforeValue       State = iota // at the top level
	BeforeMemberValue              // after a colon
	FirstElement                   // after '['
	FirstKey                       // after '{'
	NextElement                    // after a comma in an array
	NextKey                        // after a comma in an object
	AfterKey
	AfterElement
	AfterMember
	AfterValue // at the top level
	InString
	InEscape  // after a backslash
	InUnicode // among the four digits of \u
	InLiteral
	AfterMinus
	AfterZero
	InInteger
	AfterPoint
	InFraction
	AfterE
	AfterExponentSign
	InExponent
)

// leads holds a shortest text that reaches each state.
var leads = [...]string{
	BeforeMemberValue: `{"":`, FirstElement: `[`, FirstKey: `{`, NextElement: `[0,`, NextKey: `{"":0,`,
	AfterKey: `{""`, AfterElement: `[""`, AfterMember: `{"":""`, AfterValue: `""`,
	InString: `"`, InEscape: `"\`, InUnicode: `"\u`,
	AfterMinus: `-`, AfterZero: `0`, InInteger: `1`, AfterPoint: `0.`, InFraction: `0.0`,
	AfterE: `0e`, AfterExponentSign: `0e+`, InExponent: `0e0`,
}

// A Fault is the first thing wrong with an input.
type Fault struct {
	Offset    int64 // the index of the offending byte, or the input's length if Truncated
	State     State // the state before that byte
	Byte      byte  // that byte
	Truncated bool  // the input ended too soon
	TooDeep   bool  // the byte is a bracket that passes the depth limit

	partial partial
}

// partial is the part already read of a literal, or of the digits of \u.
type partial struct {
	text [4]byte
	n    uint8
}

func (p *partial) add(c byte) {
	p.text[p.n] = c
	p.n++
}

// AppendLead appends a few bytes of JSON that leave a parser in the fault's state.
func (f Fault) AppendLead(dst []byte) []byte {
	dst = append(dst, leads[f.State]...)
	if f.State == InLiteral || f.State == InUnicode {
		dst = append(dst, f.partial.text[:f.partial.n]...)
	}
	return dst
}

// Cause names the common mistake that the fault looks like, such as "trailing
// comma", or returns "". rest is what is at hand of the input from Offset on.
func (f Fault) Cause(rest []byte) string {
	starts := func(s string) bool { return bytes.HasPrefix(rest, []byte(s)) }
	wantsKey := f.State == FirstKey || f.State == NextKey
	wantsValue := f.State <= NextElement && !wantsKey
	c := f.Byte
	switch {
	case f.Truncated || f.TooDeep:
		return ""
	case f.State == InString:
		return "unescaped control character"
	case f.State == InEscape || f.State == InUnicode:
		return "invalid escape"
	case f.State == AfterMinus && starts("Inf"), wantsValue && (starts("NaN") || starts("Inf") || starts("+Inf")):
		return "NaN or Infinity"
	case f.State > AfterValue:
		return ""
	case c == '#' || starts("//") || starts("/*"):
		return "comment"
	case f.State == NextElement && c == ']', f.State == NextKey && c == '}':
		return "trailing comma"
	case (wantsKey || wantsValue) && c == '\'':
		return "single quotes"
	case wantsKey && ((c|0x20)-'a' < 26 || c == '_' || c == '$' || isDigit(c)):
		return "unquoted key"
	case f.State == BeforeValue && (starts("\xEF\xBB\xBF") || starts("\xFE\xFF") || starts("\xFF\xFE")):
		return "byte order mark"
	case f.State == AfterMember && c == '"', f.State == AfterElement && (c == '"' || c == '{' || c == '['):
		return "missing comma"
	}
	return ""
}
