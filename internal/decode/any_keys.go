package decode

import (
	"encoding/binary"
	"math/bits"

	"github.com/saker-go/json/internal/scan"
)

// Objects without a Go type still repeat their keys, in the same order and with
// the same space around them. A phrase is all that stands before one member's
// value: the brace or comma, the key, the colon and any space. Each remembers the
// phrase that followed it last, so that most keys take one comparison instead of
// a scan and a copy.
type phrase struct {
	key   string  // an allocation of its own; empty until the phrase comes a second time
	next  *phrase // after this member
	inner *phrase // the first inside this member's value

	hash    uint16 // of the key
	context uint16 // tells apart phrases that have the same text but different successors
	size    uint8  // of the last large object that started with this phrase
	length  uint8
	text    [58]byte
}

// A phraseBook is a cache of phrases, each of which can be in any of a few places.
type phraseBook struct {
	opening   [128]phrase // those that start with a brace
	following [512]phrase
	stranger  phrase // stands for all that are not in the book
}

const (
	phrasePlaces = 4

	// phraseWarmUp is the number of keys that a decoder reads before a phrase book pays.
	phraseWarmUp = 256

	// maxSizeHint keeps what an earlier call saw from making a small input expensive.
	maxSizeHint = 112
)

// headMasks is such that the 32 bytes at offset 32-n start with n full bytes.
var headMasks = func() (masks [64]byte) {
	for i := range 32 {
		masks[i] = 0xff
	}
	return masks
}()

// pass returns the offset of the value that follows p, if p has repeated before
// and stands at data[i]. Otherwise, and for a nil phrase, it returns 0.
func (p *phrase) pass(data []byte, i int) int {
	if p == nil || p.key == "" || i < 0 {
		return 0
	}
	n := int(p.length)
	if n > 32 || len(data)-i <= 32 {
		return p.passSlowly(data, i)
	}
	le, got, mask := binary.LittleEndian, (*[32]byte)(data[i:i+32:len(data)]), (*[32]byte)(headMasks[32-n:])
	if (le.Uint64(got[0:])^le.Uint64(p.text[0:]))&le.Uint64(mask[0:])|
		(le.Uint64(got[8:])^le.Uint64(p.text[8:]))&le.Uint64(mask[8:])|
		(le.Uint64(got[16:])^le.Uint64(p.text[16:]))&le.Uint64(mask[16:])|
		(le.Uint64(got[24:])^le.Uint64(p.text[24:]))&le.Uint64(mask[24:]) != 0 || data[i+n] <= ' ' {
		return 0
	}
	return i + n
}

func (p *phrase) passSlowly(data []byte, i int) int {
	if end := i + int(p.length); end < len(data) && data[end] > ' ' && string(data[i:end]) == string(p.text[:p.length]) {
		return end
	}
	return 0
}

// unexpectedKey reads on from the brace or the value's end at i, up to the next
// value, and has last expect that from now on. If the object ends instead, it
// returns the complement of the offset after it.
func (d *decoder) unexpectedKey(last *phrase, isFirst bool, i int) (key string, p *phrase, value int) {
	data, g, start := d.data, &d.generic, i+1
	if !isFirst {
		if start = scan.Space(data, i) + 1; peek(data, start-1) == '}' {
			return "", nil, ^start
		} else if peek(data, start-1) != ',' {
			return "", nil, stop
		}
	}
	if start = scan.Space(data, start); isFirst && peek(data, start) == '}' {
		return "", nil, ^(start + 1)
	}
	if g.book == nil {
		if g.strangers++; g.strangers > phraseWarmUp {
			g.book = new(phraseBook)
		}
		key, value = d.key(start)
		return key, nil, value
	}

	if last == nil {
		last = &g.book.stranger
	}
	if isFirst {
		key, p, value = d.readPhrase(g.book.opening[:], uint16(d.depth), i, start)
		last.inner = p
	} else {
		key, p, value = d.readPhrase(g.book.following[:], uint16(d.depth)+last.hash, i, start)
		last.next = p
	}
	return key, p, value
}

// readPhrase reads the phrase that starts at i and has its key at start.
func (d *decoder) readPhrase(phrases []phrase, context uint16, i, start int) (key string, p *phrase, value int) {
	data, g := d.data, &d.generic
	if peek(data, start) != '"' {
		return "", nil, stop
	}
	end := scan.Plain(data, start+1)
	if peek(data, end) != '"' {
		key, value = d.key(start)
		return key, &g.book.stranger, value
	}
	if value = colon(data, end+1); value < 0 {
		return "", nil, stop
	}
	if value-i > len(p.text) {
		return d.keepInput(start+1, end), &g.book.stranger, value
	}

	text, name := data[i:value], data[start+1:end]
	hash := hashName(name)
	p, known := findPhrase(phrases, text, hash, context)
	if known {
		if p.key == "" {
			p.key = string(name)
		}
		return p.key, p, value
	}
	// A phrase that has repeated gives way only now and then, or unique keys would flush the book.
	if g.strangers++; p.key != "" && g.strangers%16 != 0 {
		p = &g.book.stranger
	} else {
		p.key, p.hash, p.context, p.size, p.length = "", hash, context, 0, uint8(copy(p.text[:], text))
	}
	return d.keepInput(start+1, end), p, value
}

// findPhrase returns the phrase with the given text, or else the best place for it.
func findPhrase(phrases []phrase, text []byte, hash, context uint16) (best *phrase, known bool) {
	mixed := (uint32(hash)<<16 | uint32(context)) * 0x9e3779b1
	home := uint64(mixed) * uint64(len(phrases)-phrasePlaces+1) >> 32
	places := (*[phrasePlaces]phrase)(phrases[home:])
	best = &places[hash%phrasePlaces]
	for i := range places {
		switch p := &places[i]; {
		case p.hash == hash && p.context == context && string(p.text[:p.length]) == string(text):
			return p, true
		case p.length == 0:
			return p, false
		case p.key == "" && best.key != "":
			best = p
		}
	}
	return best, false
}

// hashName mixes both ends of a name.
func hashName(name []byte) uint16 {
	var first, last uint64
	if n := len(name); n >= 8 {
		first, last = binary.LittleEndian.Uint64(name), binary.LittleEndian.Uint64(name[n-8:])
	} else {
		for _, c := range name {
			first = first<<8 | uint64(c)
		}
	}
	const odd = 0x9e3779b97f4a7c15
	return uint16((bits.RotateLeft64(first*odd, 29) ^ last) * odd >> 48)
}
