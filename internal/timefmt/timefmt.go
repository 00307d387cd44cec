// Package timefmt writes and reads times in the layouts of package time, so that
// what is written reads back as the same instant, to the layout's precision.
//
// Time.Format alone does not promise that. It writes 09:30 in Tokyo as
// "09:30:00Z" under the layout "15:04:05Z", and 1950 as "50", which reads as 2050.
package timefmt

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

// A Layout is a layout of package time, with the parts of a time that it shows.
type Layout struct {
	text string

	shows       [partCount]bool
	hasOffset   bool // a numeric zone, such as -0700
	hasZoneName bool // the abbreviation MST
	impliesUTC  bool // it has no zone, but a reader takes its clock for that of UTC
	isLossless  bool // it is one of lossless
}

// The indexes of a time's parts.
const (
	year = iota
	month
	day
	hour
	minute
	second
	partCount
)

func partsOf(t time.Time) [partCount]int {
	y, m, d := t.Date()
	h, mins, s := t.Clock()
	return [...]int{y, int(m), d, h, mins, s}
}

// lossless lists common layouts that hold any time with a year of four digits
// and an offset of whole minutes. Text in any other layout is parsed again to be sure.
var lossless = []string{time.RFC3339, time.RFC3339Nano, time.RFC1123, time.RFC1123Z, time.DateTime, time.DateOnly, time.TimeOnly}

// New returns the Layout for text. It learns what the layout shows by formatting
// pairs of times that differ in one part only.
func New(text string) *Layout {
	sample := func(parts [partCount]int, zone string, offset int) string {
		return time.Date(parts[year], time.Month(parts[month]), parts[day], parts[hour], parts[minute], parts[second], 0,
			time.FixedZone(zone, offset)).Format(text)
	}
	// No step changes the weekday, which says nothing about the date.
	base, steps := [...]int{2001, 2, 3, 4, 5, 6}, [...]int{28, 1, 7, 1, 1, 1}
	baseText := sample(base, "AAA", 3600)

	l := &Layout{text: text, isLossless: slices.Contains(lossless, text)}
	for part, step := range steps {
		changed := base
		changed[part] += step
		l.shows[part] = sample(changed, "AAA", 3600) != baseText
	}
	l.hasOffset = sample(base, "AAA", 7200) != baseText
	l.hasZoneName = sample(base, "BBB", 3600) != baseText

	hasDate, hasClock := slices.Contains(l.shows[:hour], true), slices.Contains(l.shows[hour:], true)
	l.impliesUTC = !l.hasOffset && !l.hasZoneName && hasClock && (hasDate || containsAny(text, "Z", "GMT", "UTC"))
	return l
}

// String returns the text of the layout.
func (l *Layout) String() string { return l.text }

// IsLayout tells a layout from a misspelled name. Package time takes any digit
// for a field, so that "rfc3339" would print the hour three times. A layout must
// hold a year, or the hour and minute, or a month and day.
func IsLayout(text string) bool {
	return containsAny(text, "06", "15", "3:04", "304", "04:05") ||
		containsAny(text, "Jan", "01", "1/", "/1", ".1", "1-2") && strings.Contains(text, "2")
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// Append appends t in the layout: in t's own zone if that can be read back, and
// otherwise in UTC. It returns an error if neither can.
func (l *Layout) Append(dst []byte, t time.Time) ([]byte, error) {
	if !l.holdsZoneOf(t) {
		t = t.UTC()
	}
	out, err := l.appendExactly(dst, t)
	if err != nil && !errors.Is(err, errYear) && (l.hasOffset || l.hasZoneName) {
		return l.appendExactly(dst, t.UTC()) // the zone may be at fault, as +05:30 is under "-07"
	}
	return out, err
}

// holdsZoneOf reports false for the zones that the layout is known to lose.
func (l *Layout) holdsZoneOf(t time.Time) bool {
	const secondsPerDay = 24 * 60 * 60
	switch name, offset := t.Zone(); {
	case l.hasOffset:
		return offset%60 == 0 && -secondsPerDay < offset && offset < secondsPerDay
	case l.hasZoneName: // what CST means depends on the reader's local zone
		return name == "GMT" && offset == 0
	}
	return !l.impliesUTC
}

// appendExactly appends t in its own zone, unless the text would be read as another time.
func (l *Layout) appendExactly(dst []byte, t time.Time) ([]byte, error) {
	if y := t.Year(); l.shows[year] && (y < 0 || y > 9999) {
		return dst, errYear
	}
	out := t.AppendFormat(dst, l.text)
	if !l.isLossless && !l.readsAs(string(out[len(dst):]), t) {
		return dst, fmt.Errorf("the layout %q writes %s as %q, which does not read back as that time", l.text, t.Format(time.RFC3339), out[len(dst):])
	}
	return out, nil
}

// readsAs reports whether text agrees with t in all that the layout shows.
func (l *Layout) readsAs(text string, t time.Time) bool {
	parsed, err := l.Parse(text)
	if err != nil {
		return false
	}
	got, want := partsOf(parsed), partsOf(t)
	for part, shown := range l.shows {
		if shown && got[part] != want[part] {
			return false
		}
	}
	_, gotOffset := parsed.Zone()
	_, wantOffset := t.Zone()
	return gotOffset == wantOffset || !l.hasOffset && !l.hasZoneName
}

// Parse reads a time in the layout. Its errors complete the sentence "the string is".
func (l *Layout) Parse(text string) (time.Time, error) {
	t, err := time.Parse(l.text, text)
	if err != nil {
		return time.Time{}, fmt.Errorf("not a time in the layout %q", l.text)
	}
	// Given an abbreviation that the local zone does not use, such as PST in Europe
	// or GMT+3, time.Parse takes the clock for that of UTC and reports no error.
	if zone := t.Location(); !l.hasOffset && zone != time.UTC && zone != time.Local && zone.String() != "GMT" {
		return time.Time{}, errors.New("a time in a zone whose offset is not known; use UTC or GMT")
	}
	return t, nil
}

var errYear = errors.New("a time whose year is outside 0 to 9999")

// CheckUnix returns an error unless t's year in UTC is from 0 to 9999. A Unix
// time beyond those is most likely in the wrong unit.
func CheckUnix(t time.Time) error {
	const startOfYear0, startOfYear10000 = -62167219200, 253402300800
	if seconds := t.Unix(); seconds < startOfYear0 || seconds >= startOfYear10000 {
		return errYear
	}
	return nil
}
