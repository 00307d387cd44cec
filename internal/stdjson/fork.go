package stdjson

import (
	"strconv"

	"github.com/saker-go/json/internal/scan"
)

// A ForkSyntaxError is a syntax error in the words of sigs.k8s.io/json. Those are
// Go 1.26's on every toolchain, so the toolchain cannot be asked for them.
type ForkSyntaxError struct {
	Message string
	Offset  int64
}

func (e *ForkSyntaxError) Error() string { return e.Message }

// ForkFaultError is [FaultError] for sigs.k8s.io/json.
func ForkFaultError(fault scan.Fault) error {
	switch {
	case !fault.Truncated:
		return &ForkSyntaxError{invalidCharacter(fault.Byte) + " " + place(fault), fault.Offset + 1}
	case rejectsSpace(fault.State):
		return &ForkSyntaxError{invalidCharacter(' ') + " " + place(fault), fault.Offset}
	}
	return &ForkSyntaxError{"unexpected end of JSON input", fault.Offset}
}

// ForkMisstepError is [MisstepError] for sigs.k8s.io/json.
func ForkMisstepError(m Misstep, offset int64) error {
	message := "not at beginning of value"
	switch m {
	case NoComma:
		message = "expected comma after array element"
	case NoColon:
		message = "expected colon after object key"
	}
	return &ForkSyntaxError{message, offset}
}

// ForkFirstKeyError is [FirstKeyError] for sigs.k8s.io/json.
func ForkFirstKeyError(c byte, offset int64) error {
	return &ForkSyntaxError{invalidCharacter(c), offset}
}

// invalidCharacter shows c as a rune literal, even if it is part of a longer character.
func invalidCharacter(c byte) string { return "invalid character " + strconv.QuoteRune(rune(c)) }

// place returns the end of an error's message, which says where in the grammar the fault is.
func place(fault scan.Fault) string {
	switch {
	case fault.TooDeep:
		return "exceeded max depth"
	case fault.State != scan.InLiteral:
		return places[fault.State]
	}
	read := fault.AppendLead(nil)
	literal := map[byte]string{'t': "true", 'f': "false", 'n': "null"}[read[0]]
	return "in literal " + literal + " (expecting " + strconv.QuoteRune(rune(literal[len(read)])) + ")"
}

const (
	beforeValue = "looking for beginning of value"
	beforeKey   = "looking for beginning of object key string"
)

// places lacks the states in which a number may end, since no byte is wrong there.
var places = map[scan.State]string{
	scan.BeforeValue:       beforeValue,
	scan.BeforeMemberValue: beforeValue,
	scan.FirstElement:      beforeValue,
	scan.NextElement:       beforeValue,
	scan.FirstKey:          beforeKey,
	scan.NextKey:           beforeKey,
	scan.AfterKey:          "after object key",
	scan.AfterElement:      "after array element",
	scan.AfterMember:       "after object key:value pair",
	scan.AfterValue:        "after top-level value",
	scan.InString:          "in string literal",
	scan.InEscape:          "in string escape code",
	scan.InUnicode:         `in \u hexadecimal character escape`,
	scan.AfterMinus:        "in numeric literal",
	scan.AfterPoint:        "after decimal point in numeric literal",
	scan.AfterE:            "in exponent of numeric literal",
	scan.AfterExponentSign: "in exponent of numeric literal",
}
