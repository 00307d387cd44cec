package decode

import (
	"bytes"
	"encoding/binary"
	"unsafe"

	"github.com/saker-go/json/internal/scan"
)

// The decoder keeps no path. It finds the place of a fault afterwards, by reading
// the input again, so the input must still have its structure then. Two things
// can change it during a call, and encoding/json tolerates both:
//
//   - A user's method may write to the bytes of its own value, to wipe a secret.
//   - The target may hold a byte slice that points into the input, and decoding
//     may overwrite that slice: json.Unmarshal(envelope.Data, &envelope).

// lend returns data[i:end] for a user's code, which might write to it or keep it.
func (d *decoder) lend(i, end int) []byte {
	// An error's line is counted afterwards, and a stand-in could not restore wiped line breaks.
	if d.call.ReadOnly || d.call.Locate && d.call.handBack == nil && i > d.start && bytes.IndexByte(d.data[i:end], '\n') >= 0 {
		return d.keep(d.data[i:end], 1, end)
	}
	d.noteLent(i, end)
	return d.data[i:end:end]
}

// lendText is lend for the inside of the string data[i:end].
func (d *decoder) lendText(i, end int) []byte {
	text := d.data[i+1 : end-1 : end-1]
	if d.call.ReadOnly {
		return d.keep(text, 1, end)
	}
	d.noteLent(i, end)
	return text
}

// noteLent records that a user's code has been given data[i:end], and may have
// changed it. It appends two varints to d.lent: the distance from the start of the
// previous such value, and the length.
func (d *decoder) noteLent(i, end int) {
	if i <= d.start { // nothing is read after the root's value
		return
	}
	distance, length := uint64(i-d.lastLent), uint64(end-i) // a negative distance wraps around, and so does adding it
	d.lastLent = i
	if n := len(d.lent); distance|length < 0x80 && n+2 <= cap(d.lent) {
		d.lent = d.lent[:n+2]
		d.lent[n], d.lent[n+1] = byte(distance), byte(length)
		return
	}
	d.lent = binary.AppendUvarint(binary.AppendUvarint(d.lent, distance), length)
	d.grown = d.grown || cap(d.lent) > maxKeptBytes
}

// repairedInput returns the input in which to locate an error. If users' code has
// overwritten some values so that they are malformed, the result is a copy in which
// each of those is replaced by a valid value of the same length.
func (d *decoder) repairedInput() []byte {
	data, start := d.data, 0
	for list := d.lent; len(list) > 0; {
		distance, n := binary.Uvarint(list)
		length, m := binary.Uvarint(list[n:])
		list = list[n+m:]
		start += int(distance)
		if end := start + int(length); scan.Value(data[:end], start, scan.MaxDepth) != end {
			if &data[0] == &d.data[0] {
				data = bytes.Clone(data)
			}
			fillWithValue(data[start:end])
		}
	}
	return data
}

// fillWithValue makes text a string of blanks, or 0 if it is too short for that.
func fillWithValue(text []byte) {
	for i := range text {
		text[i] = ' '
	}
	if len(text) == 1 {
		text[0] = '0'
	} else {
		text[0], text[len(text)-1] = '"', '"'
	}
}

// beforeOverwriting must be called before decoding writes to the memory of a byte
// slice that the target already held. If that memory is part of the input, the
// call goes on with a copy of the input.
func (d *decoder) beforeOverwriting(old []byte) {
	if cap(old) > 0 && overlaps(old[:cap(old)], d.data) {
		d.setInput(bytes.Clone(d.data))
		d.native.window = window{}
		if d.call.Follower != nil {
			d.call.Follower.Stop() // it starts again, on the copy
		}
	}
}

func overlaps(a, b []byte) bool {
	startA, startB := uintptr(unsafe.Pointer(unsafe.SliceData(a))), uintptr(unsafe.Pointer(unsafe.SliceData(b)))
	return startA < startB+uintptr(len(b)) && startB < startA+uintptr(len(a))
}
