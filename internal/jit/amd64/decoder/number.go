package decoder

import (
	"encoding/binary"
	"math"
	"strings"
	"unsafe"

	x "github.com/saker-go/json/internal/jit/amd64/x86"
	"github.com/saker-go/json/internal/number"
)

// The scratch registers of the routines for numbers.
const (
	digits   = x.R8  // the first digit
	end      = x.R9  // the byte after those read
	exponent = x.R10 // of ten
)

// lastBytes is 32 zeros and then 32 bytes of 0xff. So the vector at offset n is a
// mask that selects the last n of 32 bytes.
var lastBytes = strings.Repeat("\x00", vectorSize) + strings.Repeat("\xff", vectorSize)

// startNumber sets digits past any minus sign, without a branch.
func (e emitter) startNumber() {
	e.Xor(x.EAX, x.EAX)
	e.Cmp(byteAt(in, 0), x.Imm('-'))
	e.Set(x.E, x.AL)
	e.Lea(digits, x.Indexed(in, x.RAX, 1, 0))
}

// nonDigits sets mask to the bytes of the vector at r that are no digits.
func (e emitter) nonDigits(mask, r x.Reg) {
	e.Vmovdqu(x.Y0, x.Ptr(r, 0))
	e.Vpsubb(x.Y0, x.Y0, zeroDigits)
	e.Vpaddusb(x.Y0, x.Y0, aboveNine)
	e.Vpmovmskb(mask, x.Y0)
}

// wholePart scans the digits before any decimal point. It sets RCX to their count,
// from 1 to 31, end to the address after them, and EDX to the mask of nonDigits. It
// jumps to none if there is no digit, and to failed if there are too many or a
// leading zero.
func (e emitter) wholePart(none, failed x.Label) {
	e.nonDigits(x.EDX, digits)
	e.Tzcnt(x.ECX, x.EDX)
	e.J(x.Z, none)
	e.J(x.C, failed)
	e.Lea(end, x.Indexed(digits, x.RCX, 1, 0))
	// Reject a leading zero, as in 01. The carry adds 1 to the first byte if it is the
	// only digit, so the sum is '0' only for a zero that other digits follow.
	e.Movzx(x.EAX, byteAt(digits, 0))
	e.Cmp(x.ECX, x.Imm(2))
	e.Adc(x.EAX, x.Imm(0))
	e.Cmp(x.EAX, x.Imm('0'))
	e.J(x.E, failed)
}

// ifExponent jumps if the byte at end is an e or E. It leaves that byte, in lower case, in EAX.
func (e emitter) ifExponent(to x.Label) {
	e.Movzx(x.EAX, byteAt(end, 0))
	e.Or(x.EAX, x.Imm(0x20))
	e.Cmp(x.EAX, x.Imm('e'))
	e.J(x.E, to)
}

// joinDigits sets RAX to the value of the last RCX bytes of v, which are decimal
// digits. It combines them in groups of 2, 4, 8 and 16. It clobbers RCX and RDX.
func (e emitter) joinDigits(v x.Vec, tooLarge x.Label) {
	wide, zeros, skipped := v == v.Y(), zeroDigits, 0
	if !wide {
		zeros, skipped = zeros.X(), vectorSize/2
	}
	e.Vpsubb(v, v, zeros)
	e.Lea(x.RAX, e.Const(lastBytes))
	e.Vpand(v, v, x.Indexed(x.RAX, x.RCX, 1, skipped))
	e.Vpmaddubsw(v, v, e.Splat(2, 1<<8|10))
	e.Vpmaddwd(v, v, e.Splat(4, 1<<16|100))
	e.Vpackusdw(v, v, v)
	e.Vpmaddwd(v, v, e.Splat(4, 1<<16|10000)) // each half starts with two groups of eight digits

	sixteenDigits := func(sum x.Reg, half x.Vec) {
		e.Vmovq(x.RDX, half)
		e.Mov(sum.Dword(), x.EDX)
		e.Shr(x.RDX, x.Imm(32))
		e.Imul3(sum, sum, 1e8)
		e.Add(sum, x.RDX)
	}
	sixteenDigits(x.RAX, v.X())
	if wide {
		e.Vextracti128(v.X(), v, 1)
		sixteenDigits(x.RCX, v.X())
		e.Mul(e.Const64(1e16).Qword())
		e.J(x.C, tooLarge)
		e.Add(x.RAX, x.RCX)
		e.J(x.C, tooLarge)
	}
}

func (e emitter) integer(size int, signed bool) {
	start, failed, joined := e.Here(), e.Cold(e.fail), e.NewLabel()
	magnitude := func(none, joined x.Label) {
		e.wholePart(none, failed)
		e.ifExponent(failed)
		e.Cmp(x.EAX, x.Imm('.'))
		e.J(x.E, failed)
		e.Cmp(x.ECX, x.Imm(vectorSize/2))
		e.J(x.A, e.Cold(func() {
			e.Vmovdqu(x.Y0, x.Ptr(end, -vectorSize))
			e.joinDigits(x.Y0, failed)
			e.Jmp(joined)
		}))
		e.Vmovdqu(x.X0, x.Ptr(end, -vectorSize/2))
		e.joinDigits(x.X0, failed)
		e.Bind(joined)
	}
	store := func() {
		e.Mov(x.Ptr(dest, 0), x.RAX.Sized(size))
		e.Mov(in, end)
		e.succeed()
	}
	atMost := func(limit uint64) {
		e.Cmp(x.RAX, e.Const64(limit))
		e.J(x.A, failed)
	}

	other, limit := e.spaceOrNull(start, failed, new(x.Ptr(dest, 0).Sized(size))), ^uint64(0)>>(64-8*size)
	if signed {
		notNegative := other
		limit /= 2
		other = e.Cold(func() {
			e.ifByte(in, x.NE, '-', notNegative)
			e.Inc(digits)
			magnitude(failed, e.NewLabel())
			atMost(limit + 1)
			e.Neg(x.RAX)
			store()
		})
	}
	e.Mov(digits, in)
	magnitude(other, joined)
	atMost(limit)
	store()
}

// A floatFormat describes one of the two sizes of IEEE 754.
type floatFormat struct{ size, mantissaBits, bias int }

var (
	binary32 = floatFormat{4, 23, 127}
	binary64 = floatFormat{8, 52, 1023}
)

func (e emitter) float(f floatFormat) {
	start, failed := e.Here(), e.Cold(e.fail)
	joined, scaled, signed := e.NewLabel(), e.NewLabel(), e.NewLabel()
	e.startNumber()
	e.wholePart(e.spaceOrNull(start, failed, new(x.Ptr(dest, 0).Sized(f.size))), failed)
	e.ifByte(end, x.NE, '.', e.Cold(func() {
		e.Xor(exponent.Dword(), exponent.Dword())
		e.Vmovdqu(x.Y0, x.Ptr(end, -vectorSize))
		e.Jmp(joined)
	}))

	// The fraction ends at the next non-digit. To remove the decimal point, blend two
	// loads that are one byte apart: 12.345 becomes the digits 12345, with the exponent
	// -3.
	e.Blsr(x.EDX, x.EDX)
	e.J(x.Z, failed)
	e.Lea(exponent, x.Ptr(x.RCX, 1))
	e.Tzcnt(x.ECX, x.EDX)
	e.Lea(end, x.Indexed(digits, x.RCX, 1, 0))
	e.Mov(x.RDX, x.RCX)
	e.Sub(x.RDX, exponent) // the digits of the fraction
	e.J(x.Z, failed)
	e.Sub(exponent, x.RCX)
	e.Dec(x.ECX)
	e.Lea(x.RAX, e.Const(lastBytes))
	e.Vmovdqu(x.Y1, x.Indexed(x.RAX, x.RDX, 1, 0))
	e.Vmovdqu(x.Y0, x.Ptr(end, -vectorSize-1))
	e.Vpblendvb(x.Y0, x.Y0, x.Ptr(end, -vectorSize), x.Y1)

	e.Bind(joined)
	e.ifExponent(e.Cold(func() {
		e.exponentPart(failed)
		e.Jmp(scaled)
	}))
	if f == binary64 {
		e.shortDecimal(scaled)
		e.Jmp(signed)
	}
	e.Bind(scaled)
	e.joinDigits(x.Y0, failed)
	e.Test(x.RAX, x.RAX)
	e.J(x.Z, signed)
	e.nearestFloat(f, failed)

	e.Bind(signed)
	e.Sub(digits, in) // 1 after a minus sign
	e.Shl(digits, x.Imm(8*f.size-1))
	e.Or(x.RAX, digits) // clears the carry
	e.Mov(x.Ptr(dest, 0), x.RAX.Sized(f.size))
	e.Mov(in, end)
	e.Ret()
}

// shortDigits is the most digits that shortDecimal takes. Up to 15 would be exact.
// With a lower limit, floats of full precision all take the other path, so the branch
// is predictable.
const shortDigits = 12

// shortDecimal sets RAX to the float64 of a few digits without an exponent. As
// Clinger noted, one division of exact operands rounds correctly.
func (e emitter) shortDecimal(tooLong x.Label) {
	var divisors []byte // by the exponent, from the lowest on
	for n := shortDigits; n >= 0; n-- {
		divisors = binary.LittleEndian.AppendUint64(divisors, math.Float64bits(math.Pow10(n)))
	}
	e.Cmp(x.ECX, x.Imm(shortDigits))
	e.J(x.A, tooLong)
	e.Vextracti128(x.X0, x.Y0, 1)
	e.joinDigits(x.X0, tooLong)
	e.Vcvtsi2sd(x.X0, x.X0, x.RAX)
	e.Lea(x.RAX, e.Const(string(divisors)))
	e.Vdivsd(x.X0, x.X0, x.Indexed(x.RAX, exponent, 8, 8*shortDigits))
	e.Vmovq(x.RAX, x.X0)
}

// exponentPart adds the exponent at end to the register, and fails if the sum is
// outside the table of powers.
func (e emitter) exponentPart(failed x.Label) {
	unsigned, done, positive := e.NewLabel(), e.NewLabel(), e.NewLabel()
	e.Inc(end)
	e.Movzx(x.EAX, byteAt(end, 0))
	e.Vmovd(x.X2, x.EAX) // the sign, perhaps
	e.Sub(x.EAX, x.Imm('+'))
	e.And(x.EAX, x.Imm(^('-' - '+')))
	e.J(x.NZ, unsigned)
	e.Inc(end)
	e.Bind(unsigned)
	digit := func(none x.Label) {
		e.Movzx(x.EAX, byteAt(end, 0))
		e.Sub(x.EAX, x.Imm('0'))
		e.Cmp(x.EAX, x.Imm(9))
		e.J(x.A, none)
	}
	digit(failed)
	e.Xor(x.EDX, x.EDX)
	next := e.Here()
	e.Imul3(x.EDX, x.EDX, 10)
	e.Add(x.EDX, x.EAX)
	e.Cmp(x.EDX, x.Imm(-number.MinPow10))
	e.J(x.A, failed)
	e.Inc(end)
	digit(done)
	e.Jmp(next)

	e.Bind(done)
	e.Vmovd(x.EAX, x.X2)
	e.Cmp(x.EAX, x.Imm('-'))
	e.J(x.NE, positive)
	e.Neg(x.RDX)
	e.Bind(positive)
	e.Add(exponent, x.RDX)
	e.Lea(x.RAX, x.Ptr(exponent, -number.MinPow10))
	e.Cmp(x.RAX, x.Imm(number.MaxPow10-number.MinPow10))
	e.J(x.A, failed)
}

// nearestFloat turns RAX times ten to the exponent into a float's bits, by the
// first step of Eisel and Lemire. It fails where that cannot decide the rounding,
// and outside the normal range.
func (e emitter) nearestFloat(f floatFormat, failed x.Label) {
	const (
		top  = x.RDX
		exp2 = exponent
	)
	e.Lzcnt(x.RCX, x.RAX)
	e.Shlx(x.RDX, x.RAX, x.RCX)
	e.Imul3(x.RAX, exponent, x.Imm(unsafe.Sizeof(number.Power{})))
	e.Add(x.RAX, e.Const64(uint64(addressOf(&number.Pow10[-number.MinPow10]))))
	e.Mulx(top, x.RAX, x.Ptr(x.RAX, int(unsafe.Offsetof(number.Power{}.Hi))))
	e.Imul3(exp2, exponent, number.Log2Of10)
	e.Sar(exp2, x.Imm(number.Log2Of10Shift))
	e.Sub(exp2, x.RCX)
	e.Lzcnt(x.RCX, top) // 0 or 1
	e.Shlx(top, top, x.RCX)
	e.Sub(exp2, x.RCX)
	e.Add(exp2, x.Imm(64+f.bias-1)) // the leading bit will add the last 1
	e.Cmp(exp2, x.Imm(2*f.bias-1))
	e.J(x.AE, failed)

	// The true product is less than 4 above top, so only a midpoint in that range is in doubt.
	dropped := 63 - f.mantissaBits
	e.Mov(x.RAX, x.Imm(1)<<(dropped-1))
	e.Sub(x.RAX, top)
	e.Shl(x.RAX, x.Imm(64-dropped))
	e.Shr(x.RAX, x.Imm(64-dropped+2))
	e.J(x.Z, failed)

	e.Shr(top, x.Imm(dropped))
	e.Adc(top, x.Imm(0))
	e.Shl(exp2, x.Imm(f.mantissaBits))
	e.Lea(x.RAX, x.Indexed(top, exp2, 1, 0))
}
