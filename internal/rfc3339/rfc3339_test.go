package rfc3339

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"
	_ "time/tzdata"
)

// checkParse returns whether Parse took all of text.
func checkParse(t *testing.T, text []byte) bool {
	t.Helper()
	got, n := Parse(append(text[:len(text):len(text)], '"'))
	var want time.Time
	if err := want.UnmarshalText(text[:min(n, len(text))]); n > 0 && (err != nil || !reflect.DeepEqual(got, want)) {
		t.Fatalf("%q: got %#v, want %#v, %v", text, got, want, err)
	}
	return n == len(text)
}

func check(t *testing.T, v time.Time) {
	t.Helper()
	want, err := v.MarshalText()
	var text Text
	got := text[:Put(&text, v)]
	ok := len(got) > 0
	if _, offset := v.Zone(); ok != (err == nil && offset%60 == 0) || ok && (string(got) != string(want) || !checkParse(t, want)) {
		t.Fatalf("got %q, %v; want %q, %v", got, ok, want, err)
	}
}

func TestAgainstPackageTime(t *testing.T) {
	defer func(local *time.Location) { time.Local = local }(time.Local)
	newYork, err := time.LoadLocation("America/New_York")
	if err != nil {
		t.Fatal(err)
	}
	r := rand.New(rand.NewPCG(1, 2))
	for _, time.Local = range []*time.Location{time.Local, time.UTC, newYork} {
		for range 10_000 {
			zone := []*time.Location{time.UTC, time.Local, newYork, time.FixedZone("", 60*(r.IntN(3000)-1500))}[r.IntN(4)]
			nanos := r.Int64N(1e9)
			check(t, time.Unix(firstSecond+r.Int64N(lastSecond-firstSecond), nanos-nanos%int64(math.Pow10(r.IntN(10)))).In(zone))
		}
	}
	for _, second := range []int64{math.MinInt64, firstSecond - 1, firstSecond, 0, lastSecond, lastSecond + 1, math.MaxInt64} {
		check(t, time.Unix(second, 0).UTC())
	}
	for day := range 2 * daysPerEra / 7 {
		check(t, time.Date(1890, 1, day, 0, 0, 0, 0, time.UTC))
	}
}

func TestEveryByteInEveryPlace(t *testing.T) {
	for _, text := range []string{"2024-02-29T23:59:59.123456789-13:30", "1900-02-28T00:00:00Z", "2023-04-30T10:20:30.5+00:00"} {
		for i := range len(text) {
			checkParse(t, []byte(text[:i]))
			for c := range 256 {
				checkParse(t, []byte(text[:i]+string([]byte{byte(c)})+text[i+1:]))
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte("2024-02-29T23:59:59.12+01:00"))
	f.Fuzz(func(t *testing.T, text []byte) { checkParse(t, text) })
}

func TestParseWithNilLocal(t *testing.T) {
	defer func(local *time.Location) { time.Local = local }(time.Local)
	time.Local = nil
	for _, text := range []string{"2020-01-01T00:00:00+01:00", "2020-01-01T00:00:00+00:00", "2020-01-01T00:00:00Z"} {
		var want time.Time
		err := want.UnmarshalText([]byte(text))
		if got, _ := Parse([]byte(text + `"`)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %#v, want %#v, %v", got, want, err)
		}
	}
}
