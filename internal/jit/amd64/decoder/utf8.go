package decoder

import (
	x "github.com/saker-go/json/internal/jit/amd64/x86"
	"github.com/saker-go/json/internal/simd"
)

// utf8Faults sets mask to the bytes of Y0, loaded from r, at which invalid UTF-8
// shows. The three bytes before r must be readable. It clobbers Y1 to Y4.
func (e emitter) utf8Faults(mask, r x.Reg) {
	firstHigh, firstLow, secondHigh := simd.UTF8Tables()
	lookUp := func(nibbles x.Vec, table [16]byte) {
		e.Vpand(nibbles, nibbles, e.Splat(1, 0x0f))
		e.Vbroadcasti128(x.Y4, e.Const(string(table[:])))
		e.Vpshufb(nibbles, x.Y4, nibbles)
	}
	e.Vmovdqu(x.Y1, x.Ptr(r, -1))
	e.Vpsrlw(x.Y2, x.Y1, 4)
	e.Vpsrlw(x.Y3, x.Y0, 4)
	lookUp(x.Y1, firstLow)
	lookUp(x.Y2, firstHigh)
	lookUp(x.Y3, secondHigh)
	e.Vpand(x.Y1, x.Y1, x.Y2)
	e.Vpand(x.Y1, x.Y1, x.Y3)

	// Two continuations in a row are right exactly where a longer lead calls for them.
	e.Vmovdqu(x.Y2, x.Ptr(r, -2))
	e.Vmovdqu(x.Y3, x.Ptr(r, -3))
	e.Vpsubusb(x.Y2, x.Y2, e.Splat(1, 0xe0-0x80))
	e.Vpsubusb(x.Y3, x.Y3, e.Splat(1, 0xf0-0x80))
	e.Vpor(x.Y2, x.Y2, x.Y3)
	e.Vpand(x.Y2, x.Y2, e.Splat(1, 0x80))
	e.Vpxor(x.Y1, x.Y1, x.Y2)
	e.Vpaddusb(x.Y1, x.Y1, e.Splat(1, 0x7f))
	e.Vpmovmskb(mask, x.Y1)
}
