package decoder

import (
	"strings"

	"github.com/saker-go/json/internal/jit/abi"
	x "github.com/saker-go/json/internal/jit/amd64/x86"
)

// The scratch registers of the routines for strings.
const (
	to    = x.R8
	from  = x.R9
	stops = x.EDX // a bit for each byte from `from` on that needs a closer look
)

// plainStops sets mask to the quotes, backslashes, control and non-ASCII bytes of Y0.
func (e emitter) plainStops(mask x.Reg) {
	// Flipping one bit puts the quote just below the space, and as signed
	// numbers the non-ASCII bytes are below that too.
	e.Vpxor(x.Y1, x.Y0, twos)
	e.Vpcmpeqb(x.Y2, x.Y0, backslashes)
	e.Vpcmpgtb(x.Y1, bangs, x.Y1)
	e.Vpor(x.Y1, x.Y1, x.Y2)
	e.Vpmovmskb(mask, x.Y1)
}

// textStops is plainStops without the non-ASCII bytes.
func (e emitter) textStops(mask x.Reg) {
	e.Vpxor(x.Y1, x.Y0, twos)
	e.Vpcmpeqb(x.Y2, x.Y0, backslashes)
	e.Vpcmpgtb(x.Y1, bangs, x.Y1)
	e.Vpandn(x.Y1, x.Y0, x.Y1)
	e.Vpor(x.Y1, x.Y1, x.Y2)
	e.Vpmovmskb(mask, x.Y1)
}

// A textMode is where a routine for strings leaves their text.
type textMode uint8

const (
	copyWhileScanning textMode = iota // to the chunk, a whole vector at a time
	copyAfterScanning                 // to the last bytes of the chunk, where no vector fits
	borrowInput
)

// string decodes a string. It leaves to the routine next those that do not suit
// its mode: only copying while scanning handles escapes, but it needs more room.
func (e emitter) string(mode textMode, next x.Label) {
	var (
		stores                 = mode == copyWhileScanning
		start, failed          = e.Here(), e.Cold(e.fail)
		found, stopped, closed = e.NewLabel(), e.NewLabel(), e.NewLabel()
		special, unicode       = e.NewLabel(), e.NewLabel()
	)
	loadBlock := func() {
		e.Vmovdqu(x.Y0, x.Ptr(from, 0))
		if stores {
			e.Cmp(to, textLimit)
			e.J(x.G, next)
			e.Vmovdqu(x.Ptr(to, 0), x.Y0)
		}
	}
	advance := func(by x.Operand) {
		e.Add(from, by)
		if stores {
			e.Add(to, by)
		}
	}

	e.ifByte(in, x.NE, '"', e.spaceOrNull(start, failed, new(x.Ptr(dest, headerLen).Qword())))
	e.ifLogFull(failed)
	e.Lea(from, x.Ptr(in, 1))
	e.Mov(to, text)
	plain := e.Here()
	loadBlock()
	e.plainStops(stops)
	e.Test(stops, stops)
	e.J(x.Z, e.Cold(func() {
		advance(x.Imm(vectorSize))
		e.Jmp(plain)
	}))
	e.Bind(found)
	e.Tzcnt(x.ECX, stops)
	advance(x.RCX)
	e.Bind(stopped)
	e.ifByte(from, x.NE, '"', special)

	e.Bind(closed)
	switch mode {
	case borrowInput:
		e.Lea(x.RAX, x.Ptr(in, 1))
		e.Mov(to, from)
		e.Sub(to, x.RAX)
		e.Add(x.RAX, aliasDelta)
		e.Test(to, to)
	case copyAfterScanning:
		e.copyText(failed)
		fallthrough
	default:
		e.Mov(x.RAX, text)
		e.Mov(text, to)
		e.Sub(to, x.RAX)
	}
	e.Cmov(x.Z, x.RAX, to) // an empty string pins nothing
	e.Mov(x.Ptr(dest, headerLen), to)
	e.Lea(in, x.Ptr(from, 1))
	e.record(abi.StorePointer, dest, x.RAX) // clears the carry
	e.Ret()

	e.Bind(special)
	e.ifByte(from, x.L, 0, unicode)
	e.ifByte(from, x.NE, '\\', failed)
	switch mode {
	case borrowInput:
		e.Jmp(next)
	case copyAfterScanning:
		e.Jmp(failed)
	default:
		e.escape(failed, plain, unicode, func() {
			loadBlock()
			e.Jmp(found)
		})
	}

	e.Bind(unicode)
	loadBlock()
	e.textStops(stops)
	e.utf8Faults(x.EAX, from)
	e.Blsmsk(x.ECX, stops) // up to and with the first stop, which may cut a character short
	e.Test(x.EAX, x.ECX)
	e.J(x.NZ, failed)
	e.Test(stops, stops)
	e.J(x.Z, e.Cold(func() {
		advance(x.Imm(vectorSize))
		e.Jmp(unicode)
	}))
	e.Tzcnt(x.ECX, stops)
	advance(x.RCX)
	e.Xor(stops, stops) // they leave out the non-ASCII bytes
	e.Jmp(stopped)
}

// copyText copies what lies between the quotes at `in` and `from` to the chunk,
// and not a byte more. It sets `to` after the copy.
func (e emitter) copyText(failed x.Label) {
	const length = x.RCX
	e.Lea(length, x.Ptr(from, -1))
	e.Sub(length, in)
	e.Lea(to, x.Indexed(text, length, 1, 0))
	e.Lea(x.RAX, x.Ptr(to, -vectorSize))
	e.Cmp(x.RAX, textLimit)
	e.J(x.G, failed)

	// Pieces go from the end backwards, and the first one overlaps them.
	done := e.NewLabel()
	for _, size := range []int{8, 4, 1} {
		shorter, piece := e.NewLabel(), x.RAX.Sized(size)
		e.Cmp(length, x.Imm(size))
		e.J(x.B, shorter)
		more := e.Here()
		e.Mov(piece, x.Indexed(in, length, 1, 1-size))
		e.Mov(x.Indexed(text, length, 1, -size), piece)
		e.Sub(length, x.Imm(size))
		e.Cmp(length, x.Imm(size))
		e.J(x.A, more)
		e.Mov(piece, x.Ptr(in, 1))
		e.Mov(x.Ptr(text, 0), piece)
		e.Jmp(done)
		e.Bind(shorter)
	}
	e.Bind(done)
}

// shortEscapes maps the byte after a backslash to the one it stands for, or to 0.
var shortEscapes = func() string {
	var table [256]byte
	for i, c := range []byte(`"\/bfnrt`) {
		table[c] = "\"\\/\b\f\n\r\t"[i]
	}
	return string(table[:])
}()

// hexDigits maps a byte to its value as a digit, or to -1.
var hexDigits = func() string {
	var table [256]byte
	for c := range table {
		table[c] = byte(strings.IndexRune("0123456789abcdef", rune(c)))
		if 'A' <= c && c <= 'F' {
			table[c] = byte(c - 'A' + 10)
		}
	}
	return string(table[:])
}()

// escape copies the escape at `from`, which is stop number ECX of its block.
// The block's store has made sure of room for one byte.
func (e emitter) escape(failed, plain, unicode x.Label, nextStop func()) {
	long, noStops := e.NewLabel(), e.NewLabel()
	short := e.Here()
	e.Movzx(x.EAX, byteAt(from, 1))
	e.Lea(x.R10, e.Const(shortEscapes))
	e.Movzx(x.EAX, x.Indexed(x.R10, x.RAX, 1, 0).Byte())
	e.Test(x.EAX, x.EAX)
	e.J(x.Z, long)
	e.Mov(byteAt(to, 0), x.AL)
	e.Inc(to)
	e.Add(from, x.Imm(2))
	// Escapes come in crowds, and the next stop is often known already.
	e.Shrx(stops, stops, x.ECX)
	e.Shr(stops, x.Imm(2))
	e.J(x.Z, noStops)
	nextStop()

	e.Bind(long)
	e.Cmp(to, textLimit)
	e.J(x.G, failed)
	e.codeUnit(x.EAX, failed)
	e.Add(from, x.Imm(6))
	written := e.NewLabel()
	write := func(size int, payload, markers x.Imm) {
		e.Mov(x.ECX, payload)
		e.Pdep(x.EAX, x.EAX, x.ECX)
		e.Or(x.EAX, markers)
		e.Bswap(x.EAX)
		e.Shr(x.EAX, x.Imm(32-8*size))
		e.Mov(x.Ptr(to, 0), x.EAX)
		e.Add(to, x.Imm(size))
		e.Jmp(written)
	}
	e.Cmp(x.EAX, x.Imm(0x80))
	e.J(x.B, e.Cold(func() { write(1, 0x7f, 0) }))
	e.Cmp(x.EAX, x.Imm(0x800))
	e.J(x.B, e.Cold(func() { write(2, 0x1f3f, 0xc080) }))
	e.Lea(x.ECX, x.Ptr(x.RAX, -0xd800))
	e.Cmp(x.ECX, x.Imm(0x800))
	e.J(x.B, e.Cold(func() { // a surrogate
		e.Cmp(x.ECX, x.Imm(0x400))
		e.J(x.AE, failed)
		e.ifByte(from, x.NE, '\\', failed)
		e.codeUnit(x.EDX, failed)
		e.Sub(x.EDX, x.Imm(0xdc00))
		e.Cmp(x.EDX, x.Imm(0x400))
		e.J(x.AE, failed)
		e.Add(from, x.Imm(6))
		e.Shl(x.EAX, x.Imm(10))
		e.Lea(x.EAX, x.Indexed(x.RAX, x.RDX, 1, 0x10000-0xd800<<10))
		write(4, 0x073f3f3f, 0xf0808080)
	}))
	write(3, 0x0f3f3f, 0xe08080)

	e.Bind(written)
	e.Xor(stops, stops)
	e.ifByte(from, x.E, '\\', short)
	e.Bind(noStops)
	e.ifByte(from, x.L, 0, unicode)
	e.Jmp(plain)
}

// codeUnit sets unit to the value of the \u escape whose backslash is at
// `from`. It clobbers RCX and R10.
func (e emitter) codeUnit(unit x.Reg, failed x.Label) {
	e.Cmp(byteAt(from, 1), x.Imm('u'))
	e.J(x.NE, failed)
	e.Lea(x.R10, e.Const(hexDigits))
	e.Xor(unit, unit)
	for i := range 4 {
		e.Movzx(x.ECX, byteAt(from, 2+i))
		e.Movsx(x.ECX, x.Indexed(x.R10, x.RCX, 1, 0).Byte())
		e.Shl(unit, x.Imm(4))
		e.Or(unit, x.ECX)
	}
	e.J(x.S, failed)
}
