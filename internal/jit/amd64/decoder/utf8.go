package decoder

import (
	"github.com/saker-go/json/internal/jit/amd64/utf8check"
	x "github.com/saker-go/json/internal/jit/amd64/x86"
)

// utf8Faults sets mask to the bytes of Y0, loaded from r, at which invalid UTF-8
// shows. The three bytes before r must be readable. It clobbers Y1 to Y4.
func (e emitter) utf8Faults(mask, r x.Reg) {
	utf8check.Emit(e.Assembler, x.Y0, x.Ptr(r, -1), x.Ptr(r, -2), x.Ptr(r, -3), x.Y1, [3]x.Vec{x.Y2, x.Y3, x.Y4})
	e.Vpaddusb(x.Y1, x.Y1, e.Splat(1, 0x7f)) // sets the top bit of each byte that is not zero
	e.Vpmovmskb(mask, x.Y1)
}
