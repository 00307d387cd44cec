package decode

import (
	"encoding/binary"

	"github.com/saker-go/json/internal/jit/abi"
	"github.com/saker-go/json/internal/scan"
)

// A predictedKey is a cached copy of the text before one member's value, in an object
// that is decoded into map[string]any. The text is the brace or comma, the key, the
// colon and any whitespace.
//
// Objects in a document tend to repeat their keys, in the same order and with the
// same whitespace. So each predictedKey links to the one that followed it last time,
// and most keys cost one comparison instead of a scan and a copy. The input {"id": 1,
// "user": {"name": "x"}} gives this chain:
//
//	`{"id": ` --next--> `, "user": ` --inner--> `{"name": `
//
// A link is only a guess. Its target may have been reused for another key, so match
// always compares the text with the input.
type predictedKey struct {
	key   string        // the key alone, in its own allocation; empty until the text is seen twice
	next  *predictedKey // the key that last followed this member
	inner *predictedKey // the first key of the object last seen inside this member's value

	hash    uint16 // of the key
	context uint16 // the depth plus the previous key's hash, so equal texts can have different successors
	keyAt   uint8  // the index in text of the key's opening quote
	length  uint8
	text    [58]byte
}

// A keyCache is a fixed-size hash table of predictedKeys. A key can be in any of
// placesPerKey consecutive entries, and may evict another; see findKey.
type keyCache struct {
	opening   [128]predictedKey // those that start with a brace
	following [512]predictedKey
	uncached  predictedKey // a placeholder for any key that is not cached; it never matches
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

// headMasks is 32 bytes of 0xff and then 32 zeros. So headMasks[32-n:] is a mask that
// selects the first n of 32 bytes.
var headMasks = func() (masks [64]byte) {
	for i := range 32 {
		masks[i] = 0xff
	}
	return masks
}()

// match checks the prediction p against the input at i. If p's text is there, with no
// further whitespace after it, match returns the offset of the member's value. It
// returns 0 if not, if p is nil, or if p has been seen only once.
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

// unexpectedKey parses a key that was not predicted, and records it as last's
// successor. If isFirst is set, i is at '{' and last is the enclosing member's key.
// Otherwise i is just after a value, and last is that value's key. The result value
// is one of:
//
//   - the offset of the member's value;
//   - ^end, if the object closes instead, where end is the offset after its brace;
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

// readKey parses the key whose opening quote is at start, and its colon. It then
// looks up the text from i to the value in cached, and adds it if it is new. Keys
// that are long, escaped or not ASCII are not cached.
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
	// An entry that has been seen twice is evicted on only one miss in 16. Otherwise an
	// object of unique keys, such as IDs, would flush the cache.
	u.uncachedKeys++
	if p.key != "" && u.uncachedKeys%16 != 0 {
		p = &u.keys.uncached
	} else {
		p.key, p.hash, p.context, p.keyAt, p.length = "", hash, context, uint8(start-i), uint8(copy(p.text[:], text))
	}
	return d.keepInput(start+1, end), p, value
}

// findKey returns the entry that has the given text and context, and true. If there
// is none, it returns the best entry to overwrite: an empty one, or one that was seen
// only once.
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
