package jsonc

import (
	"io"
	"math"
)

const readSize = 4 << 10

// A Reader does for a stream what Blank does for a slice. It passes on each
// byte as soon as no later one can change it.
type Reader struct {
	src  io.Reader
	f    filter
	sent int   // f.data[:sent] has been passed on
	err  error // from src, not yet passed on

	maxHeld int
	tooLong func() error
}

// NewReader returns a Reader that filters src. The Reader has to hold text back while it waits
// for the end of a block comment, or for the token after a comma. If that text, or a line
// comment, is longer than maxHeld bytes, Read fails with the error that tooLong returns.
func NewReader(src io.Reader, maxHeld int, tooLong func() error) *Reader {
	return &Reader{src: src, f: filter{comma: none}, maxHeld: min(maxHeld, math.MaxInt-2*readSize), tooLong: tooLong}
}

// Read implements io.Reader.
func (r *Reader) Read(p []byte) (int, error) {
	for {
		end := r.f.settled()
		if r.err == io.EOF {
			end = len(r.f.data)
		}
		if r.sent < end {
			n := copy(p, r.f.data[r.sent:end])
			r.sent += n
			return n, nil
		}
		if err := r.err; err != nil {
			if err != io.EOF {
				r.err = nil // the source may recover from a timeout
			}
			return 0, err
		}
		if len(r.f.data)-r.sent > r.maxHeld || r.f.mode == inLineComment && r.f.pos-r.f.slash > r.maxHeld {
			return 0, r.tooLong()
		}
		if r.fill() == 0 && r.err == nil {
			return 0, nil
		}
	}
}

// Buffered returns what has been taken from the source but not passed on.
func (r *Reader) Buffered() []byte { return r.f.data[r.sent:] }

// fill drops what has been passed on, reads from src once, and filters the new bytes.
func (r *Reader) fill() (n int) {
	f := &r.f
	if r.sent > 0 {
		f.data = f.data[:copy(f.data, f.data[r.sent:])]
		f.pos -= r.sent
		f.slash -= r.sent
		if f.comma != none {
			f.comma -= r.sent
		}
		r.sent = 0
	}
	if need := len(f.data) + readSize; need > cap(f.data) {
		// Grow fourfold, in steps that end exactly at the limit. All the buffers together
		// then take 4/3 of the last one.
		size := r.maxHeld + readSize
		for size/4 >= need {
			size /= 4
		}
		f.data = append(make([]byte, 0, size), f.data...)
	}
	n, r.err = r.src.Read(f.data[len(f.data):cap(f.data)])
	f.data = f.data[:len(f.data)+n]
	f.run()
	return n
}
