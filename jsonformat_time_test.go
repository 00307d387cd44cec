package json_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/saker-go/json"
)

// timeField returns a pointer to a struct whose one field holds at in the given format.
func timeField(format string, at time.Time) (holder any, field *time.Time) {
	v := reflect.New(reflect.StructOf([]reflect.StructField{
		{Name: "T", Type: reflect.TypeOf(at), Tag: reflect.StructTag(fmt.Sprintf("jsonformat:%q", format))},
	}))
	field = v.Elem().Field(0).Addr().Interface().(*time.Time)
	*field = at
	return v.Interface(), field
}

func TestTimesAreWrittenInAZoneThatReadsBack(t *testing.T) {
	in := func(year int, zone string, offset int) time.Time {
		return time.Date(year, 1, 1, 5, 30, 0, 0, time.FixedZone(zone, offset))
	}
	tokyo := in(2031, "JST", 9*3600)
	for _, c := range []struct {
		name, format string
		at           time.Time
		want         string // "" for an error
	}{
		{"literal Z", "2006-01-02T15:04:05Z", tokyo, `"2030-12-31T20:30:00Z"`},
		{"no zone", "DateTime", tokyo, `"2030-12-31 20:30:00"`},
		{"no zone and no year", "Stamp", tokyo, `"Dec 31 20:30:00"`},
		{"a clock that says UTC", "15:04 UTC", tokyo, `"20:30 UTC"`},
		{"date alone", "DateOnly", tokyo, `"2031-01-01"`},
		{"clock alone", "Kitchen", tokyo, `"5:30AM"`},
		{"weekday and clock", "Mon 15:04", tokyo, `"Wed 05:30"`},
		{"offset", "RFC3339", tokyo, `"2031-01-01T05:30:00+09:00"`},
		{"offset and name", "2006 15:04 -0700 MST", tokyo, `"2031 05:30 +0900 JST"`},
		{"offset and a false name", "2006 15:04 -0700 MST", in(2031, "UTC", 3600), `"2031 04:30 +0000 UTC"`},
		{"name alone", "RFC822", tokyo, `"31 Dec 30 20:30 UTC"`},
		{"GMT", "RFC1123", in(2031, "GMT", 0), `"Wed, 01 Jan 2031 05:30:00 GMT"`},
		{"offset with seconds", "RFC3339", in(1880, "LMT", 77), `"1880-01-01T05:28:43Z"`},
		{"offset with minutes", "2006 15:04-07", in(2031, "IST", 19800), `"2031 00:00+00"`},
		{"year 9999 in UTC", "DateTime", in(10000, "JST", 9*3600), `"9999-12-31 20:30:00"`},
		{"year 10000 in its zone", "RFC3339", in(10000, "JST", 9*3600), ""},
		{"year -1 in UTC", "DateTime", in(0, "JST", 9*3600), ""},
		{"year that is not written", "TimeOnly", in(10000, "", 0), `"05:30:00"`},
		{"Unix year 10000", "unixmilli", in(10000, "", 0), ""},
		{"another century", "RFC822Z", in(1950, "", 0), ""},
		{"afternoon without PM", "2006-01-02 03:04", tokyo, ""},
	} {
		inBothEngines(t, []json.Option{json.ExtendedTags(true)}, func(api *json.Config) {
			holder, _ := timeField(c.format, c.at)
			got, err := api.Marshal(holder)
			if text := strings.TrimSuffix(strings.TrimPrefix(string(got), `{"T":`), "}"); text != c.want || (err != nil) != (c.want == "") {
				t.Errorf("%s: got %s, %v; want %s", c.name, got, err, c.want)
			}
		})
	}
}

func TestUnixTimesEndAtTheYear9999(t *testing.T) {
	for number, valid := range map[string]bool{
		"253402300799.9": true, "253402300800": false, "1772323200000": false, "-62167219200": true, "-62167219200.1": false,
	} {
		holder, _ := timeField("unix", time.Time{})
		if err := json.New(json.ExtendedTags(true)).Unmarshal([]byte(`{"T":`+number+`}`), holder); (err == nil) != valid {
			t.Errorf("%s: got %v", number, err)
		}
	}
}

func TestRandomTimesReadBack(t *testing.T) {
	type part struct {
		layout    string
		precision time.Duration
		isLossy   bool // some times cannot be written
	}
	dates := []part{{layout: "2006-01-02"}, {layout: "Mon, _2 January 2006"}, {layout: "2006.002"}, {layout: "02/01/06", isLossy: true}, {layout: "200612", isLossy: true}}
	clocks := []part{
		{"15:04:05", time.Second, false}, {"15:04:05.000", time.Millisecond, false}, {"15:04:05.999999999", 1, false},
		{"3:04PM", time.Minute, false}, {"15h", time.Hour, false}, {"03:04", time.Minute, true},
	}
	zones := []string{"", "Z", " GMT", " UTC", " MST", "Z07:00", " -0700", " -07", " -07:00:00", " -0700 MST"}
	names := []string{"", "UTC", "GMT", "CET", "PST", "GMT+3", "-03", "Asia/Tokyo"}
	offsets := []int{0, 3600, -8 * 3600, 19800, -12600, 2477, -30, 25 * 3600}

	api, r := json.New(json.ExtendedTags(true)), rand.New(rand.NewPCG(1, 2))
	for range 300 {
		date, clock := dates[r.IntN(len(dates))], clocks[r.IntN(len(clocks))]
		layout := date.layout + "T" + clock.layout + zones[r.IntN(len(zones))]
		for range 20 {
			zone := time.FixedZone(names[r.IntN(len(names))], offsets[r.IntN(len(offsets))])
			year := []int{1900 + r.IntN(200), 1 + r.IntN(9997)}[r.IntN(2)]
			at := time.Date(year, 1, 1, 0, 0, 0, 0, zone).Add(time.Duration(r.Int64N(int64(365 * 24 * time.Hour))))
			holder, field := timeField(layout, at)
			data, err := api.Marshal(holder)
			if err != nil && (date.isLossy || clock.isLossy) {
				continue
			}
			*field = time.Time{}
			if err == nil {
				err = api.Unmarshal(data, holder)
			}
			if lost := at.Sub(*field); err != nil || lost < 0 || lost >= clock.precision {
				t.Fatalf("%q: %v was written as %s, and read as %v, %v", layout, at, data, *field, err)
			}
		}
	}
}
