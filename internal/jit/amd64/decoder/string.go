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

// string is the routine for a string. It copies the text to the state's Text while
// it scans it, a vector at a time, and logs one record for the string's pointer.
// If aliases is set, the string points into the input instead, and one with
// escapes is left to the routine copying.
func (e emitter) string(aliases bool, copying x.Label) {
	var (
		start, failed    = e.Here(), e.Cold(e.fail)
		found, stopped   = e.NewLabel(), e.NewLabel()
		special, unicode = e.NewLabel(), e.NewLabel()
	)
	loadBlock := func() {
		e.Vmovdqu(x.Y0, x.Ptr(from, 0))
		if !aliases {
			e.Vmovdqu(x.Ptr(to, 0), x.Y0)
		}
	}
	advance := func(by x.Operand) {
		e.Add(from, by)
		e.Add(to, by)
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
	e.storeString(aliases)

	e.Bind(special)
	e.ifByte(from, x.L, 0, unicode)
	e.ifByte(from, x.NE, '\\', failed)
	if aliases {
		e.Jmp(copying)
	} else {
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

// storeString ends the routine for a string whose closing quote is at `from`, and
// whose text ends at `to`. It stores the length, and logs the store of the pointer.
func (e emitter) storeString(aliases bool) {
	const length, address = x.RCX, x.RAX
	finish := func(kind abi.RecordKind) {
		e.Mov(x.Ptr(dest, headerLen), length)
		e.Mov(x.Ptr(log, recordCount), length.Dword())
		e.Lea(in, x.Ptr(from, 1))
		e.record(kind, dest, address) // clears the carry
		e.Ret()
	}
	e.Mov(length, to)
	e.Sub(length, text)
	e.J(x.Z, e.Cold(func() {
		e.Xor(address.Dword(), address.Dword())
		e.Cmp(x.Ptr(dest, headerLen), length)
		e.J(x.NE, e.Cold(func() { finish(abi.StorePointer) }))
		e.Lea(in, x.Ptr(from, 1)) // the variable is empty already
		e.succeed()
	}))
	if aliases {
		e.Lea(address, x.Ptr(in, 1))
		e.Add(address, aliasDelta)
		finish(abi.StorePointer)
		return
	}
	e.Cmp(length, maxShared)
	e.J(x.A, e.Cold(func() {
		// Without escapes Go copies the text from the window, which leaves no gap between the shared strings.
		verbatim := e.NewLabel()
		e.Lea(address, x.Ptr(in, 1))
		e.Lea(x.RDX, x.Indexed(address, length, 1, 0))
		e.Cmp(x.RDX, from)
		e.J(x.E, verbatim)
		e.Mov(address, text)
		e.Mov(text, to)
		e.Bind(verbatim)
		finish(abi.StoreOwnText)
	}))
	e.Mov(address, text)
	e.Mov(text, to)
	finish(abi.StoreSharedText)
}

// numberText is the routine for a json.Number whose text fits in a vector.
func (e emitter) numberText() {
	const first = x.R10
	start, failed, skipped := e.Here(), e.Cold(e.fail), e.NewLabel()
	back := e.Cold(func() {
		e.Mov(in, first)
		e.fail()
	})
	e.Movzx(x.EAX, byteAt(in, 0))
	e.Sub(x.EAX, x.Imm('-'))
	e.Cmp(x.EAX, x.Imm('9'-'-'))
	e.J(x.A, e.spaceOrNull(start, failed, new(x.Ptr(dest, headerLen).Qword())))
	e.ifLogFull(failed)
	e.Mov(first, in)
	e.skipNumber(skipped, back)

	e.Bind(skipped)
	e.Mov(to, in)
	e.Sub(to, first)
	e.Cmp(to, x.Imm(vectorSize))
	e.J(x.A, back)
	e.Vmovdqu(x.Y0, x.Ptr(first, 0))
	e.Vmovdqu(x.Ptr(text, 0), x.Y0)
	e.Add(to, text)
	e.Lea(from, x.Ptr(in, -1)) // as if the last digit were a closing quote
	e.Mov(in, first)
	e.storeString(false)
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

// escape unescapes the sequence at `from` and writes it at `to`. ECX is the index of
// its backslash in the mask stops.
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
	// Escapes are often close together, so stops may already hold the next one.
	e.Shrx(stops, stops, x.ECX)
	e.Shr(stops, x.Imm(2))
	e.J(x.Z, noStops)
	nextStop()

	e.Bind(long)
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
