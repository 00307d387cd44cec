// Package rfc3339 reads and writes the usual times faster than package time, with
// the same results. It declines all others, and so has no errors of its own.
package rfc3339

import "time"

const (
	secondsPerDay = 24 * 60 * 60

	// The calendar repeats every era of 400 years. Years here start in March, so
	// that a leap day comes last, and days count from one era before the year 0.
	daysPerEra = 400*365 + 97
	unixDay    = 719468 + daysPerEra

	firstSecond = -62167219200 // of the year 0
	lastSecond  = 253402300799 // of the year 9999
)

// Append appends what t.AppendText would, unless t is out of that method's range.
func Append(dst []byte, t time.Time) (_ []byte, ok bool) {
	offset := 0
	if t.Location() != time.UTC {
		_, offset = t.Zone()
	}
	local := t.Unix() + int64(offset)
	if local < firstSecond || local > lastSecond || offset%60 != 0 || max(offset, -offset) >= secondsPerDay {
		return dst, false
	}
	seconds := uint64(local + unixDay*secondsPerDay)
	year, month, day := civil(uint32(seconds / secondsPerDay))
	clock := uint32(seconds % secondsPerDay)

	start := len(dst)
	dst = append(dst, "0000-00-00T00:00:00"...)
	text := (*[19]byte)(dst[start:])
	putPair(text[0:], year/100)
	putPair(text[2:], year%100)
	putPair(text[5:], month)
	putPair(text[8:], day)
	putPair(text[11:], clock/3600)
	putPair(text[14:], clock/60%60)
	putPair(text[17:], clock%60)

	if nanos := uint32(t.Nanosecond()); nanos != 0 {
		dst = append(dst, ".000000000"...)
		fraction := (*[9]byte)(dst[len(dst)-9:])
		fraction[0] += byte(nanos / 1e8)
		putPair(fraction[1:], nanos/1e6%100)
		putPair(fraction[3:], nanos/1e4%100)
		putPair(fraction[5:], nanos/100%100)
		putPair(fraction[7:], nanos%100)
		for dst[len(dst)-1] == '0' {
			dst = dst[:len(dst)-1]
		}
	}
	if offset == 0 {
		return append(dst, 'Z'), true
	}
	dst = append(dst, "+00:00"...)
	zone := (*[6]byte)(dst[len(dst)-6:])
	if offset < 0 {
		zone[0], offset = '-', -offset
	}
	putPair(zone[1:], uint32(offset/3600))
	putPair(zone[4:], uint32(offset/60%60))
	return dst, true
}

func putPair(text []byte, n uint32) { *(*[2]byte)(text) = pairs[n%uint32(len(pairs))] }

// pairs holds the two digits of each number under 100. Its length spares a bounds check.
var pairs = func() (table [128][2]byte) {
	for n := range byte(100) {
		table[n] = [2]byte{'0' + n/10, '0' + n%10}
	}
	return table
}()

// civil returns the date of a day, by the affine functions of Neri and Schneider.
func civil(days uint32) (year, month, day uint32) {
	century, inCentury := (4*days+3)/daysPerEra, (4*days+3)%daysPerEra|3
	year, inYear := 100*century+inCentury/1461-400, inCentury%1461/4
	month, day = (5*inYear+461)/153, (5*inYear+461)%153/5+1
	if month > 12 {
		year, month = year+1, month-12
	}
	return year, month, day
}

// dayOf is the inverse of civil.
func dayOf(year, month, day uint32) uint32 {
	if year += 400; month < 3 {
		year, month = year-1, month+12
	}
	return 365*year + year/4 - year/100 + year/400 + (153*month-457)/5 + day - 1
}

// Parse reads a time at the start of text, as Time.UnmarshalText would, and returns
// its length, or 0 if it declines. Something must follow the time.
func Parse(text []byte) (t time.Time, length int) {
	if len(text) <= len("0000-00-00T00:00:00Z") ||
		text[4] != '-' || text[7] != '-' || text[10] != 'T' || text[13] != ':' || text[16] != ':' {
		return t, 0
	}
	century, year, month, day := pair(text[0:]), pair(text[2:]), pair(text[5:]), pair(text[8:])
	hour, minute, second := pair(text[11:]), pair(text[14:]), pair(text[17:])
	if century > 99 || year > 99 || month-1 >= 12 || day-1 >= 31 || hour >= 24 || minute >= 60 || second >= 60 {
		return t, 0
	}
	days := dayOf(100*century+year, month, day)
	if day > 28 {
		if _, m, _ := civil(days); m != month {
			return t, 0
		}
	}
	seconds := (int64(days)-unixDay)*secondsPerDay + int64(hour*3600+minute*60+second)

	i, nanos := 19, int64(0)
	if text[i] == '.' {
		for i++; i < min(len(text)-1, 29) && text[i]-'0' <= 9; i++ {
			nanos = nanos*10 + int64(text[i]-'0')
		}
		if i == 20 {
			return t, 0
		}
		nanos *= [...]int64{1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8}[29-i]
	}

	zone := text[i:]
	if zone[0] == 'Z' {
		return time.Unix(seconds, nanos).UTC(), i + 1
	}
	if len(zone) < len("+00:00") || zone[0] != '+' && zone[0] != '-' || zone[3] != ':' || pair(zone[1:]) >= 24 || pair(zone[4:]) >= 60 {
		return t, 0
	}
	offset := int(pair(zone[1:])*3600 + pair(zone[4:])*60)
	if zone[0] == '-' {
		offset = -offset
	}
	t = time.Unix(seconds-int64(offset), nanos).Local() // unlike In, this accepts a nil time.Local
	if _, local := t.Zone(); local != offset {
		t = t.In(time.FixedZone("", offset))
	}
	return t, i + len("+00:00")
}

// pair returns the number that two digits spell, or else more than 99.
func pair(text []byte) uint32 {
	tens, ones := uint32(text[0]-'0'), uint32(text[1]-'0')
	if ones > 9 {
		return 100
	}
	return 10*tens + ones
}
