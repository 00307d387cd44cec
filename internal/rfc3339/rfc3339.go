// Package rfc3339 reads and writes the usual times faster than package time, with
// the same results. It declines all others, and so has no errors of its own.
package rfc3339

import (
	"encoding/binary"
	"math/bits"
	"time"
)

const (
	secondsPerDay = 24 * 60 * 60

	// The calendar repeats every era of 400 years. Years here start in March, so
	// that a leap day comes last, and days count from one era before the year 0.
	daysPerEra = 400*365 + 97
	unixDay    = 719468 + daysPerEra

	firstSecond = -62167219200 // of the year 0
	lastSecond  = 253402300799 // of the year 9999
)

// A Text has space for the longest result of Put.
type Text = [len("0000-00-00T00:00:00.000000000+00:00")]byte

// Put writes what t.AppendText would and returns its length, or 0 if it declines.
func Put(dst *Text, t time.Time) int {
	offset := 0
	if t.Location() != time.UTC {
		_, offset = t.Zone()
		if offset%60 != 0 || max(offset, -offset) >= secondsPerDay {
			return 0
		}
	}
	local := t.Unix() + int64(offset)
	if local < firstSecond || local > lastSecond {
		return 0
	}
	seconds := uint64(local + unixDay*secondsPerDay)
	year, month, day := civil(uint32(seconds / secondsPerDay))
	clock := uint32(seconds % secondsPerDay)
	century, minutes := year/100, clock/60
	hour := minutes / 60
	putPair(dst[0:], century)
	putPair(dst[2:], year-100*century)
	dst[4] = '-'
	putPair(dst[5:], month)
	dst[7] = '-'
	putPair(dst[8:], day)
	dst[10] = 'T'
	putPair(dst[11:], hour)
	dst[13] = ':'
	putPair(dst[14:], minutes-60*hour)
	dst[16] = ':'
	putPair(dst[17:], clock-60*minutes)

	n := len("0000-00-00T00:00:00")
	if nanos := uint32(t.Nanosecond()); nanos != 0 {
		rest := eightDigits(nanos % 1e8)
		dst[n], dst[n+1] = '.', '0'+byte(nanos/1e8)
		binary.LittleEndian.PutUint64(dst[n+2:], rest|0x3030303030303030)
		n += len(".000000000") - bits.LeadingZeros64(rest)/8
	}
	dst[n] = 'Z'
	if offset == 0 {
		return n + 1
	}
	zone := (*[6]byte)(dst[n:])
	zone[0], zone[3] = '+', ':'
	if offset < 0 {
		zone[0], offset = '-', -offset
	}
	putPair(zone[1:], uint32(offset)/3600)
	putPair(zone[4:], uint32(offset)/60%60)
	return n + len(zone)
}

// eightDigits returns the decimal digits of n, one in each byte, the first in the
// lowest. It halves all the parts of the word at once, dividing by multiplying.
func eightDigits(n uint32) uint64 {
	fours := uint64(n/1e4) | uint64(n%1e4)<<32
	hundreds := fours * 10486 >> 20 & 0x0000007F_0000007F
	twos := hundreds | (fours-100*hundreds)<<16
	tens := twos * 103 >> 10 & 0x000F_000F_000F_000F
	return tens | (twos-10*tens)<<8
}

func putPair(text []byte, n uint32) { *(*[2]byte)(text) = pairs[uint8(n)] }

// pairs holds the two digits of each number under 100. Its length spares a bounds check.
var pairs = func() (table [256][2]byte) {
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
	year += 400
	if month < 3 {
		year, month = year-1, month+12
	}
	return 365*year + year/4 - year/100 + year/400 + (153*month-457)/5 + day - 1
}

// Parse reads a time at the start of text, as Time.UnmarshalText would, and returns
// its length, or 0 if it declines. Something must follow the time.
func Parse(text []byte) (t time.Time, length int) {
	if len(text) <= len("0000-00-00T00:00:00Z") {
		return t, 0
	}
	head := (*[len("0000-00-00T00:00:00")]byte)(text)
	date, dateOK := digitPairs(binary.LittleEndian.Uint64(head[0:]), dateWord, dateSeparators)
	middle, middleOK := digitPairs(binary.LittleEndian.Uint64(head[8:]), middleWord, middleSeparators)
	clock, clockOK := digitPairs(binary.LittleEndian.Uint64(head[11:]), clockWord, clockSeparators)
	year, month, day := 100*pairAt(date, 0)+pairAt(date, 2), pairAt(date, 5), pairAt(middle, 0)
	hour, minute, second := pairAt(clock, 0), pairAt(clock, 3), pairAt(clock, 6)
	if !dateOK || !middleOK || !clockOK || month-1 >= 12 || day-1 >= 31 || hour >= 24 || minute >= 60 || second >= 60 {
		return t, 0
	}
	days := dayOf(year, month, day)
	if day > 28 {
		if _, m, _ := civil(days); m != month {
			return t, 0
		}
	}
	seconds := (int64(days)-unixDay)*secondsPerDay + int64(hour*3600+minute*60+second)

	i, nanos := 19, int64(0)
	if text[i] == '.' {
		from := min(20, len(text)-8) // near the end of text, zeros are shifted in
		first, count := fraction(binary.LittleEndian.Uint64(text[from:]) >> (8 * (20 - from) & 63))
		i, nanos = 20+count, 10*first
		if count == 8 && i < len(text) && text[i]-'0' <= 9 {
			i, nanos = i+1, nanos+int64(text[i]-'0')
		}
		if count == 0 || i == len(text) {
			return t, 0
		}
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

// fraction returns the number that the digits at the start of the little-endian word w
// spell when zeros pad them to eight, and their count. So "25Z" gives 25000000 and 2.
func fraction(w uint64) (value int64, count int) {
	w ^= 0x3030303030303030
	others := aboveNine(w)
	w &= (others&-others)>>7 - 1
	w = w * (10<<8 + 1) >> 8 & 0x00FF00FF00FF00FF // pairs of digits, then fours, then all eight
	w = w * (100<<16 + 1) >> 16 & 0x0000FFFF0000FFFF
	return int64(w * (10000<<32 + 1) >> 32), bits.TrailingZeros64(others) / 8
}

// aboveNine sets the top bit of each byte that is more than 9. Only the lowest such bit is reliable.
func aboveNine(w uint64) uint64 { return (w + 0x7676767676767676 | w) & 0x8080808080808080 }

// The three overlapping words of a date and time, in little-endian order, and masks for their separators.
const (
	dateWord, dateSeparators     = 0x2d30302d30303030, 0xff0000ff00000000 // 0000-00-
	middleWord, middleSeparators = 0x30303a3030543030, 0x0000ff0000ff0000 // 00T00:00
	clockWord, clockSeparators   = 0x30303a30303a3030, 0x0000ff0000ff0000 // 00:00:00
)

// digitPairs reports whether the word w has the separators of pattern, and digits
// elsewhere. In its result, each byte is the number that it spells with the next one.
func digitPairs(w, pattern, separators uint64) (pairs uint64, ok bool) {
	digits := w ^ pattern
	return digits*10 + digits>>8, digits&separators|aboveNine(digits) == 0
}

func pairAt(pairs uint64, index int) uint32 { return uint32(byte(pairs >> (8 * index))) }

// pair returns the number that two digits spell, or else more than 99.
func pair(text []byte) uint32 {
	tens, ones := uint32(text[0]-'0'), uint32(text[1]-'0')
	if ones > 9 {
		return 100
	}
	return 10*tens + ones
}
