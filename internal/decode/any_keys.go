package decode

import (
	"encoding/binary"

	"github.com/saker-go/json/internal/jit/abi"
	"github.com/saker-go/json/internal/scan"
)

// A predictedKey is all that stands before one member's value in an object without
// a Go type: the brace or comma, the key, the colon and any space; for example
// `,\n  "id": `. Such objects still repeat their keys, in the same order and with
// the same space. Each predictedKey remembers the one that followed it last, so
// that most keys take one comparison instead of a scan and a copy.
type predictedKey struct {
	key   string        // an allocation of its own; empty until the text comes a second time
	next  *predictedKey // after this member
	inner *predictedKey // the first inside this member's value

	hash    uint16 // of the key
	context uint16 // tells apart those that have the same text but different successors
	keyAt   uint8  // the index in text of the key's opening quote
	length  uint8
	text    [58]byte
}

// A keyCache holds predictedKeys, each of which can be in any of a few places.
type keyCache struct {
	opening   [128]predictedKey // those that start with a brace
	following [512]predictedKey
	uncached  predictedKey // stands for all that are not in the cache
}

const (
	placesPerKey = 4

	// keyCacheWarmUp is the number of keys that a decoder reads before a cache pays.
	keyCacheWarmUp = 256
)

// An objectKey is a key's text, which the caller may keep, and the offset of its opening quote.
type objectKey struct {
	text string
	at   int
}

// headMasks is such that the 32 bytes at offset 32-n start with n full bytes.
var headMasks = func() (masks [64]byte) {
	for i := range 32 {
		masks[i] = 0xff
	}
	return masks
}()

// match returns the offset of the value that follows p, if p has repeated before
// and stands at data[i]. Otherwise, and for nil, it returns 0.
func (p *predictedKey) match(data []byte, i int) int {
	if p == nil || p.key == "" || i < 0 {
		return 0
	}
	n := int(p.length)
	if n > 32 || len(data)-i <= 32 {
		return p.matchSlowly(data, i)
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

func (p *predictedKey) matchSlowly(data []byte, i int) int {
	if end := i + int(p.length); end < len(data) && data[end] > ' ' && string(data[i:end]) == string(p.text[:p.length]) {
		return end
	}
	return 0
}

// unexpectedKey reads on from the brace or the value's end at i, up to the next
// value, and has last expect that from now on. Its last result is one of:
//
//   - the offset of that value;
//   - the complement of the offset after the object, if that ends instead;
//   - stop.
func (d *decoder) unexpectedKey(last *predictedKey, isFirst bool, i int) (key objectKey, p *predictedKey, value int) {
	data, u, start := d.data, &d.untyped, i+1
	if !isFirst {
		start = scan.Space(data, i) + 1
		if peek(data, start-1) == '}' {
			return key, nil, ^start
		} else if peek(data, start-1) != ',' {
			return key, nil, stop
		}
	}
	start = scan.Space(data, start)
	if isFirst && peek(data, start) == '}' {
		return key, nil, ^(start + 1)
	} else if peek(data, start) != '"' {
		return key, nil, stop
	}
	key.at = start
	if u.keys == nil {
		u.uncachedKeys++
		if u.uncachedKeys > keyCacheWarmUp {
			u.keys = new(keyCache)
		}
		value = d.text(&key.text, start)
		return key, nil, d.colon(value)
	}

	if last == nil {
		last = &u.keys.uncached
	}
	if isFirst {
		key.text, p, value = d.readKey(u.keys.opening[:], uint16(d.depth), i, start)
		last.inner = p
	} else {
		key.text, p, value = d.readKey(u.keys.following[:], uint16(d.depth)+last.hash, i, start)
		last.next = p
	}
	return key, p, value
}

// readKey reads the text from i up to a value, which has its key at start, and finds it in the cache.
func (d *decoder) readKey(cached []predictedKey, context uint16, i, start int) (key string, p *predictedKey, value int) {
	data, u := d.data, &d.untyped
	end := scan.Plain(data, start+1)
	if peek(data, end) != '"' {
		end = d.text(&key, start)
		return key, &u.keys.uncached, d.colon(end)
	}
	value = d.colon(end + 1)
	if value-i > len(p.text) || value == len(data) { // the second may lack its colon
		return d.keepInput(start+1, end), &u.keys.uncached, value
	}

	text, name := data[i:value], data[start+1:end]
	hash := uint16(abi.KeyHash(borrow(name)) >> 48)
	p, known := findKey(cached, text, hash, context)
	if known {
		if p.key == "" {
			p.key = string(name)
		}
		return p.key, p, value
	}
	// One that has repeated gives way only now and then, or unique keys would flush the cache.
	u.uncachedKeys++
	if p.key != "" && u.uncachedKeys%16 != 0 {
		p = &u.keys.uncached
	} else {
		p.key, p.hash, p.context, p.keyAt, p.length = "", hash, context, uint8(start-i), uint8(copy(p.text[:], text))
	}
	return d.keepInput(start+1, end), p, value
}

// findKey returns the predictedKey with the given text, or else the best place for it.
func findKey(cached []predictedKey, text []byte, hash, context uint16) (best *predictedKey, known bool) {
	mixed := (uint32(hash)<<16 | uint32(context)) * 0x9e3779b1
	home := uint64(mixed) * uint64(len(cached)-placesPerKey+1) >> 32
	places := (*[placesPerKey]predictedKey)(cached[home:])
	best = &places[hash%placesPerKey]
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
