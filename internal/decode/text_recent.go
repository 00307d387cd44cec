package decode

import "encoding/binary"

// recentTexts remembers the latest strings of one call that were too long for a block.
// Documents repeat those: each mention of a user has the same URLs, for example. A repeat
// shares the first one's allocation, which holds nothing else. The zero value is empty.
type recentTexts struct {
	count   int         // of the entries in use
	indexes [256]uint8  // the first count are the places in table of those entries
	table   [256]string // by a hash of the text
}

// minRecentText is the least length that the hash in ownText can read.
const minRecentText = 16

// ownText returns a string equal to text that lies in no block.
func (d *decoder) ownText(text []byte) string {
	if d.maxShared == 0 || len(text) < minRecentText {
		return string(text)
	}
	r := &d.recent
	middle, end := binary.LittleEndian.Uint64(text[len(text)/2:]), binary.LittleEndian.Uint64(text[len(text)-8:])
	index := uint8(((end ^ middle>>3) + uint64(len(text))) * 0x9e3779b97f4a7c15 >> 56)
	switch r.table[index] {
	case borrow(text):
		return r.table[index]
	case "":
		r.indexes[uint8(r.count)] = index
		r.count++
	}
	own := make([]byte, len(text)) // with the copy right after it, the compiler skips zeroing
	copy(own, text)
	r.table[index] = borrow(own)
	return borrow(own)
}

// forget drops the call's strings.
func (r *recentTexts) forget() {
	for ; r.count > 0; r.count-- {
		r.table[r.indexes[uint8(r.count-1)]] = ""
	}
}
