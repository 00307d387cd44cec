package schema

import (
	"fmt"
	"math"
	"reflect"
	"strconv"

	"github.com/saker-go/json"
	"github.com/saker-go/json/internal/plan"
)

// Patterns keep to the syntax that ECMA-262 and RE2 share.
const (
	numberPattern = `-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?`
	stringPattern = `"([^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*"`
)

// matching returns the schema of the strings that match the pattern as a whole.
// The pattern has no | outside parentheses.
func matching(pattern string) node { return ofType("string").with("pattern", "^"+pattern+"$") }

// scalar returns the schema of a boolean, number or string type, or of json.Number.
func scalar(t reflect.Type) node {
	switch kind := t.Kind(); {
	case kind == reflect.Bool:
		return ofType("boolean")
	case plan.IsSigned(kind), plan.IsUnsigned(kind):
		least, most := integerRange(t)
		return ofType("integer").with("minimum", least).with("maximum", most)
	case kind == reflect.Float32:
		const most = "3.4028235e+38" // as math.MaxFloat32 is written, which is a little above its exact value
		return ofType("number").with("minimum", json.Number("-"+most)).with("maximum", json.Number(most))
	case kind == reflect.Float64, t == plan.NumberType:
		return ofType("number")
	}
	return ofType("string")
}

// quotedScalar is scalar for a value inside a string.
func quotedScalar(t reflect.Type) node {
	switch kind := t.Kind(); {
	case kind == reflect.Bool:
		return matching("(true|false)")
	case plan.IsSigned(kind):
		least, most := integerRange(t)
		return matching(fmt.Sprintf("(-?(%s)|%d)", upTo(most), least))
	case plan.IsUnsigned(kind):
		_, most := integerRange(t)
		return matching("(" + upTo(most) + ")")
	case plan.IsNumeric(kind), t == plan.NumberType:
		return matching(numberPattern)
	}
	return matching(stringPattern)
}

func integerRange(t reflect.Type) (least int64, most uint64) {
	unused := 64 - t.Bits()
	if plan.IsSigned(t.Kind()) {
		return math.MinInt64 >> unused, math.MaxInt64 >> unused
	}
	return 0, math.MaxUint64 >> unused
}

// upTo returns a pattern for the numbers from 0 to most, which has at least two digits.
// For 255 it is 0|[1-9][0-9]{0,1}|1[0-9]{2}|2([0-4][0-9]{1}|5([0-5])).
func upTo(most uint64) string {
	digits := strconv.FormatUint(most, 10)
	return fmt.Sprintf("0|[1-9][0-9]{0,%d}|%s", len(digits)-2, sameLengthUpTo(digits, '1'))
}

// sameLengthUpTo returns a pattern for the strings of digits that are as long as
// limit and no greater, and whose first digit is at least lowest.
func sameLengthUpTo(limit string, lowest byte) string {
	first, rest := limit[0], limit[1:]
	if rest == "" {
		return digitRange(lowest, first)
	}
	sameFirst := fmt.Sprintf("%c(%s)", first, sameLengthUpTo(rest, '0'))
	if first == lowest {
		return sameFirst
	}
	return fmt.Sprintf("%s[0-9]{%d}|%s", digitRange(lowest, first-1), len(rest), sameFirst)
}

func digitRange(low, high byte) string {
	if low == high {
		return string(low)
	}
	return fmt.Sprintf("[%c-%c]", low, high)
}
