package json_test

import (
	"math"
	"testing"
	"time"

	"github.com/saker-go/json"
)

type formats struct {
	Unix   time.Time                    `json:",omitzero" jsonformat:"unix"`
	Milli  *time.Time                   `json:",omitzero" jsonformat:"unixmilli"`
	Micro  json.Optional[time.Time]     `json:",omitzero" jsonformat:"unixmicro"`
	Nano   json.Optional[*time.Time]    `json:",omitzero" jsonformat:"unixnano"`
	Date   time.Time                    `json:",omitzero" jsonformat:"DateOnly"`
	Layout time.Time                    `json:",omitzero" jsonformat:"02 Jan, 2006 15:04"`
	Units  time.Duration                `json:",omitzero" jsonformat:"units"`
	Span   time.Duration                `json:",omitzero" jsonformat:"sec"`
	Ms     json.Optional[time.Duration] `json:",omitzero" jsonformat:"milli"`
	Hex    []byte                       `json:",omitzero" jsonformat:"hex"`
	Sum    [2]byte                      `json:",omitzero" jsonformat:"hex"`
	URL    []byte                       `json:",omitzero" jsonformat:"base64url"`
}

func TestDecodeFormats(t *testing.T) {
	unix := func(seconds, nanos int64) time.Time { return time.Unix(seconds, nanos).UTC() }
	checkDecoding(t, json.ExtendedTags(true), []decodeCase[formats]{
		{name: "Unix times", doc: `{"Unix":1700000000,"Milli":1700000000123,"Micro":-1,"Nano":1700000000123456789}`, want: formats{
			Unix: unix(17e8, 0), Milli: new(unix(17e8, 123e6)), Micro: json.Some(unix(0, -1000)), Nano: json.Some(new(unix(17e8, 123456789))),
		}},
		{name: "fractions are exact", doc: `{"Unix":1700000000.123456789,"Milli":-1.5e3,"Span":0.1,"Ms":1E-6}`,
			want: formats{Unix: unix(17e8, 123456789), Milli: new(unix(-2, 5e8)), Span: time.Second / 10, Ms: json.Some[time.Duration](1)}},
		{name: "nanoseconds past int64", doc: `{"Nano":-62135596800000000000}`, want: formats{Nano: json.Some(new(time.Time))}},
		{name: "zero with any exponent", doc: `{"Unix":0e99999999999999999999,"Milli":1e-99999999999999999999,"Ms":-0}`,
			want: formats{Unix: unix(0, 0), Milli: new(unix(0, 0)), Ms: json.Some[time.Duration](0)}},
		{name: "layouts", doc: `{"Date":"2026-02-28","Layout":"01 M\u0061r, 2026 17:30"}`,
			want: formats{Date: time.Date(2026, 2, 28, 0, 0, 0, 0, time.UTC), Layout: time.Date(2026, 3, 1, 17, 30, 0, 0, time.UTC)}},
		{name: "durations", doc: `{"Units":"1m30s","Span":-90,"Ms":1500}`,
			want: formats{Units: 90 * time.Second, Span: -90 * time.Second, Ms: json.Some(1500 * time.Millisecond)}},
		{name: "the longest durations", doc: `{"Span":9223372036.854775807,"Ms":-9223372036854.775808}`,
			want: formats{Span: math.MaxInt64, Ms: json.Some[time.Duration](math.MinInt64)}},
		{name: "bytes", doc: `{"Hex":"aB01","Sum":"ff00","URL":"-_8="}`, want: formats{Hex: []byte{0xAB, 1}, Sum: [2]byte{0xFF}, URL: []byte{0xFB, 0xFF}}},
		{name: "no padding", doc: `{"URL":"-_8"}`, want: formats{URL: []byte{0xFB, 0xFF}}},
		{name: "no bytes", doc: `{"Hex":"","URL":""}`, want: formats{Hex: []byte{}, URL: []byte{}}},
		{name: "null", doc: `{"Hex":"00","Hex":null,"Sum":"0102","Sum":null,"Unix":null,"Milli":null,"Micro":null}`,
			want: formats{Sum: [2]byte{1, 2}, Micro: json.Null[time.Time]()}},
		{name: "Coerce", option: json.Coerce(true), doc: `{"Unix":"12","Span":"1.5"}`, want: formats{Unix: unix(12, 0), Span: 1500 * time.Millisecond}},
		{name: "without ExtendedTags", option: json.ExtendedTags(false), doc: `{"Span":5,"Hex":"AQ=="}`, want: formats{Span: 5, Hex: []byte{1}}},

		{name: "wrong kinds", option: json.AllErrors(true), doc: `{"Unix":§"12","Date":§20260228,"Units":§90,"Hex":§[1],"Ms":§{}}`, errs: errs(
			`type "/Unix" Unix: expected a number, found a string`,
			`type "/Date" Date: expected a string, found a number`,
			`type "/Units" Units: expected a string, found a number`,
			`type "/Hex" Hex: expected a string, found an array`,
			`type "/Ms" Ms: expected a number, found an object`)},
		{name: "out of range", option: json.AllErrors(true), doc: `{"Unix":§1e30,"Milli":§-1e999999999999,"Span":§9223372036.854775808,"Ms":§9223372036855}`, errs: errs(
			`range "/Unix" Unix: the number is out of range`,
			`range "/Milli" Milli: the number is out of range`,
			`range "/Span" Span: the number is out of range`,
			`range "/Ms" Ms: the number is out of range`)},
		{name: "bad strings", option: json.AllErrors(true), doc: `{"Date":§"2026-02-30","Units":§"90","Hex":§"abc","Sum":§"00","URL":§"+/8="}`, errs: errs(
			`invalid "/Date" Date: the string is not a time in the layout "2006-01-02"`,
			`invalid "/Units" Units: the string is not a duration such as "1m30s"`,
			`invalid "/Hex" Hex: the string is not pairs of hexadecimal digits`,
			`invalid "/Sum" Sum: the string is not 2 bytes, but 1`,
			`invalid "/URL" URL: the string is not base64url`)},
	})
}

type quotedFormats struct {
	At    time.Time                    `json:",string" jsonformat:"unix"` //nolint:staticcheck // the format makes it a number
	Wait  json.Optional[time.Duration] `json:",string" jsonformat:"sec"`  //nolint:staticcheck // likewise
	Units time.Duration                `json:",string" jsonformat:"units"`
}

func TestFormatsWithTheStringOption(t *testing.T) {
	checkDecoding(t, json.New(json.ExtendedTags(true), json.AllErrors(true)), []decodeCase[quotedFormats]{
		{name: "quoted", doc: `{"At":"12","Wait":"0.5","Units":"1s"}`, want: quotedFormats{time.Unix(12, 0).UTC(), json.Some(time.Second / 2), time.Second}},
		{name: "bare or no number", doc: `{"At":§12,"Wait":§"soon"}`, errs: errs(
			`type "/At" At: expected a string, found a number`,
			`invalid "/Wait" Wait: the string is not a number`)},
	})
}

func TestZoneAbbreviationsAreNeverGuessed(t *testing.T) {
	type times struct {
		Named time.Time `jsonformat:"15:04 MST 2006"`
		Both  time.Time `jsonformat:"15:04 -0700 MST 2006"`
	}
	defer func(local *time.Location) { time.Local = local }(time.Local)
	time.Local = time.FixedZone("CET", 3600)
	noon := time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)
	for doc, known := range map[string]bool{
		`{"Named":"12:00 UTC 2026"}`: true, `{"Named":"12:00 GMT 2026"}`: true, `{"Named":"13:00 CET 2026"}`: true, `{"Both":"04:00 -0800 PST 2026"}`: true,
		`{"Named":"04:00 PST 2026"}`: false, `{"Named":"15:00 GMT+3 2026"}`: false, `{"Named":"09:00 -03 2026"}`: false,
	} {
		got, err := json.Parse[times]([]byte(doc), json.ExtendedTags(true))
		if known && !got.Named.Equal(noon) && !got.Both.Equal(noon) || !known && (err == nil || json.Errors(err)[0].Code != json.CodeInvalid) {
			t.Errorf("%s: got %v, %v", doc, got, err)
		}
	}
}

func TestBadFormats(t *testing.T) {
	tags := json.ExtendedTags(true)
	checkRefusal[struct {
		At time.Time `jsonformat:"rfc3339"`
	}](t, tags, `{}`, "field At", `"rfc3339"`, "unixmilli")
	checkRefusal[struct {
		At *time.Time `jsonformat:"unixms"`
	}](t, tags, `{}`, `"unixms"`)
	checkRefusal[struct {
		Wait time.Duration `jsonformat:"unix"`
	}](t, tags, `{}`, "units, sec or milli")
	checkRefusal[struct {
		Key []byte `jsonformat:"base32"`
	}](t, tags, `{}`, "hex or base64url")
	checkRefusal[struct {
		Count int64 `jsonformat:"unix"`
	}](t, tags, `{}`, "field Count", "int64")
}
