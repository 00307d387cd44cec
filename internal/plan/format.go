package plan

import (
	"fmt"
	"reflect"
	"time"

	"github.com/saker-go/json/internal/timefmt"
)

// A FormatKind is a family of the formats that a jsonformat tag can name.
type FormatKind uint8

// The families.
const (
	UnixTime       FormatKind = iota // a number of Units since 1970: written whole, rounded down; read with any fraction
	TimeLayout                       // a string in Layout
	DurationText                     // a string such as "1m30s"
	DurationNumber                   // a number of Units, with the exact fraction
	Hex                              // written in lower case, read in either
	Base64URL                        // RFC 4648, section 5: written with padding, read with or without
)

// A Format is how a jsonformat tag spells a time.Time, a time.Duration, or a slice
// or array of bytes. It also applies if the field holds one of those behind pointers
// or in an Optional, and it takes precedence over that type's methods and codecs.
type Format struct {
	Kind   FormatKind
	Unit   time.Duration   // for UnixTime and DurationNumber
	Layout *timefmt.Layout // for TimeLayout
	Quoted bool            // the field has the string option, which puts a number in a string
}

// IsNumber reports whether the JSON value is a number, and not a string.
func (f Format) IsNumber() bool { return f.Kind == UnixTime || f.Kind == DurationNumber }

var (
	timeType     = reflect.TypeFor[time.Time]()
	durationType = reflect.TypeFor[time.Duration]()

	unixUnits     = map[string]time.Duration{"unix": time.Second, "unixmilli": time.Millisecond, "unixmicro": time.Microsecond, "unixnano": 1}
	durationUnits = map[string]time.Duration{"sec": time.Second, "milli": time.Millisecond}

	namedLayouts = map[string]string{
		"Layout": time.Layout, "ANSIC": time.ANSIC, "UnixDate": time.UnixDate, "RubyDate": time.RubyDate,
		"RFC822": time.RFC822, "RFC822Z": time.RFC822Z, "RFC850": time.RFC850, "RFC1123": time.RFC1123, "RFC1123Z": time.RFC1123Z,
		"RFC3339": time.RFC3339, "RFC3339Nano": time.RFC3339Nano, "Kitchen": time.Kitchen,
		"Stamp": time.Stamp, "StampMilli": time.StampMilli, "StampMicro": time.StampMicro, "StampNano": time.StampNano,
		"DateTime": time.DateTime, "DateOnly": time.DateOnly, "TimeOnly": time.TimeOnly,
	}
)

// formatOf returns the format of the given name for a field of type t.
func formatOf(name string, t reflect.Type) (*Format, error) {
	var known string
	t = innermost(t)
	switch {
	case t == timeType:
		if unit, ok := unixUnits[name]; ok {
			return &Format{Kind: UnixTime, Unit: unit}, nil
		} else if layout, ok := namedLayouts[name]; ok {
			return &Format{Kind: TimeLayout, Layout: timefmt.New(layout)}, nil
		} else if timefmt.IsLayout(name) {
			return &Format{Kind: TimeLayout, Layout: timefmt.New(name)}, nil
		}
		known = "unix, unixmilli, unixmicro, unixnano, a layout's name such as RFC1123, or a layout such as 2006-01-02"
	case t == durationType:
		if unit, ok := durationUnits[name]; ok {
			return &Format{Kind: DurationNumber, Unit: unit}, nil
		} else if name == "units" {
			return &Format{Kind: DurationText}, nil
		}
		known = "units, sec or milli"
	case (t.Kind() == reflect.Slice || t.Kind() == reflect.Array) && t.Elem().Kind() == reflect.Uint8:
		switch name {
		case "hex":
			return &Format{Kind: Hex}, nil
		case "base64url":
			return &Format{Kind: Base64URL}, nil
		}
		known = "hex or base64url"
	default:
		return nil, fmt.Errorf("the jsonformat %q, but only time.Time, time.Duration and bytes take one, not %v", name, t)
	}
	return nil, fmt.Errorf("the unknown jsonformat %q: use %s", name, known)
}

// innermost follows pointers and Optionals. It gives up on a type such as `type P *P`.
func innermost(t reflect.Type) reflect.Type {
	for range 16 {
		if value, _, ok := OptionalOf(t); ok {
			t = value
		} else if t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
	}
	return t
}
