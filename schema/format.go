package schema

import (
	"encoding/base64"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/saker-go/json"
	"github.com/saker-go/json/internal/plan"
)

const durationPattern = `[-+]?(0|(([0-9]+\.?[0-9]*|\.[0-9]+)(ns|us|µs|μs|ms|s|m|h))+)`

var (
	timeType = reflect.TypeFor[time.Time]()
	dateTime = ofType("string").with("format", "date-time")

	// rfc3339Layout matches the layouts whose times are all in the form of RFC 3339.
	rfc3339Layout = regexp.MustCompile(`^2006-01-02T15:04:05(\.0+|\.9+)?(Z|[Z-]07:00)$`)
)

// A direction says whether a schema is for decoding, which takes more spellings of a format.
type direction bool

const (
	reading direction = true
	writing direction = false
)

// formatted returns the schema of a value of type t that has a jsonformat tag, without null.
func formatted(t reflect.Type, f *plan.Format, dir direction) node {
	if f.Quoted {
		return matching(numberPattern)
	}
	switch f.Kind {
	case plan.UnixTime:
		return unixTime(f.Unit, dir)
	case plan.TimeLayout:
		return timeInLayout(f.Layout.String())
	case plan.DurationText:
		return matching(durationPattern)
	case plan.DurationNumber:
		return ofType("number").with("minimum", inUnits(math.MinInt64, f.Unit)).with("maximum", inUnits(math.MaxInt64, f.Unit))
	case plan.Hex:
		return hexBytes(t, dir)
	case plan.Base64URL:
		return base64Bytes(t, "[A-Za-z0-9_-]", dir == reading).with("contentEncoding", "base64url")
	}
	panic("schema: no case for a format")
}

// unixTime returns the schema of the times from the year 0 to 9999.
func unixTime(unit time.Duration, dir direction) node {
	startOf := func(year int) json.Number { // in nanoseconds it fits no int64
		seconds := time.Date(year, time.January, 1, 0, 0, 0, 0, time.UTC).Unix()
		return json.Number(strconv.FormatInt(seconds, 10) + strings.Repeat("0", zerosOf(time.Second/unit)))
	}
	n := ofType("integer")
	if dir == reading {
		n = ofType("number")
	}
	return n.with("minimum", startOf(0)).with("exclusiveMaximum", startOf(10000))
}

// inUnits spells a duration of many digits exactly, in a unit that is a power of ten.
func inUnits(nanoseconds int64, unit time.Duration) json.Number {
	digits := strconv.FormatInt(nanoseconds, 10)
	point := len(digits) - zerosOf(unit)
	return json.Number(digits[:point] + "." + digits[point:])
}

func zerosOf(powerOfTen time.Duration) int { return len(strconv.FormatInt(int64(powerOfTen), 10)) - 1 }

func timeInLayout(layout string) node {
	switch {
	case layout == time.DateOnly:
		return ofType("string").with("format", "date")
	case rfc3339Layout.MatchString(layout):
		return dateTime
	}
	// No format fits, so an example shows the layout.
	example := time.Date(2006, time.January, 2, 15, 4, 5, 0, time.UTC).Format(layout)
	return ofType("string").with("examples", []string{example})
}

// hexBytes returns the schema of a slice or array of bytes in hexadecimal.
func hexBytes(t reflect.Type, dir direction) node {
	n := matching("([0-9a-f]{2})*")
	if dir == reading {
		n = matching("([0-9a-fA-F]{2})*")
	}
	if t.Kind() == reflect.Array {
		return n.with("minLength", 2*t.Len()).with("maxLength", 2*t.Len())
	}
	return n
}

// standardBase64 returns the schema of a slice or array of bytes that has no format.
func standardBase64(t reflect.Type) node {
	return base64Bytes(t, "[A-Za-z0-9+/]", false).with("contentEncoding", "base64")
}

// base64Bytes returns the schema of a slice or array of bytes. digit is the pattern of the alphabet.
func base64Bytes(t reflect.Type, digit string, paddingIsOptional bool) node {
	// The last group, by the number of bytes in it.
	lastGroup := [...]string{"", digit + "{2}==", digit + "{3}="}
	shortest := base64.StdEncoding
	if paddingIsOptional {
		lastGroup = [...]string{"", digit + "{2}(==)?", digit + "{3}=?"}
		shortest = base64.RawStdEncoding
	}
	groups := fmt.Sprintf("(%s{4})*", digit)
	if t.Kind() == reflect.Slice {
		return matching(fmt.Sprintf("%s(%s|%s)?", groups, lastGroup[1], lastGroup[2]))
	}
	return matching(groups+lastGroup[t.Len()%3]).
		with("minLength", shortest.EncodedLen(t.Len())).
		with("maxLength", base64.StdEncoding.EncodedLen(t.Len()))
}
