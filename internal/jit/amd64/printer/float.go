package printer

import (
	"math"
	"unsafe"

	"github.com/saker-go/json/internal/jit/amd64/x86"
	"github.com/saker-go/json/internal/number"
)

// A format describes a type of float, whose value is c*2^q.
type format struct {
	size     int // in bytes
	fraction int // stored bits of c
	bias     int // the stored exponent less q
	width    int // digits before the last, counting leading zeros
	maxZeros int // how many of those zeros a normal float can have
}

var (
	float64Format = format{size: 8, fraction: 52, bias: 1075, width: 16, maxZeros: 1}
	float32Format = format{size: 4, fraction: 23, bias: 150, width: 8, maxZeros: 2}
)

// limit returns the smallest value of whole that has at most the given number of leading
// zeros, when written with width digits.
func (f format) limit(zeros int) uint64 { return uint64(math.Pow10(f.width - 1 - zeros)) }

// The registers that carry a float from step to step. Its decimal form is
// (whole + last/10) / 10^tens.
const (
	significand = Value   // c
	twos        = x86.RCX // q
	whole       = Value
	last        = x86.R9
	tens        = x86.R8
	zero        = x86.R10 // holds 0
)

// float emits the routine for one type of float.
func (e emitter) float(f format) (entry x86.Label) {
	regular, found := e.NewLabel(), e.NewLabel()
	raw := Value.Sized(f.size)

	e.Align(64)
	entry = e.Here()
	e.Mov(output(0).Byte(), x86.Imm('-'))
	e.Btr(raw, x86.Imm(8*f.size-1))
	e.Adc(Out, x86.Imm(0))
	e.Mov(twos, Value)
	e.Shr(twos, x86.Imm(f.fraction))
	e.J(x86.Z, e.Cold(func() { e.subnormal(f, found) }))
	e.Sub(twos, x86.Imm(f.bias))
	e.And(significand, e.Const64(1<<f.fraction-1))
	e.J(x86.Z, e.Cold(func() { e.powerOfTwo(f, found) }))
	e.Bts(significand, x86.Imm(f.fraction))
	e.Tzcnt(x86.RDX, significand)
	e.Add(x86.RDX, twos)
	e.J(x86.NS, e.Cold(func() { e.integerValued(regular) }))
	e.Bind(regular)
	e.shortest(f, false)
	e.Bind(found)
	e.layOut(f)
	return entry
}

// integerValued prints a float without a fraction as an integer, unless it is
// so large that fewer digits may identify it.
func (e emitter) integerValued(tooLarge x86.Label) {
	e.Test(twos, twos)
	e.J(x86.G, tooLarge)
	e.Neg(twos)
	e.Shrx(Value, significand, twos)
	e.Jmp(e.unsigned)
}

func (e emitter) powerOfTwo(f format, found x86.Label) {
	search := e.NewLabel()
	e.Bts(significand, x86.Imm(f.fraction))
	e.Cmp(twos, x86.Imm(-f.fraction))
	e.J(x86.L, search)
	e.integerValued(search)
	e.Bind(search)
	e.shortest(f, true)
	e.Jmp(found)
}

// subnormal prints zero, and scales other tiny values up to a normal number of digits.
func (e emitter) subnormal(f format, found x86.Label) {
	nonzero := e.NewLabel()
	e.Test(significand, significand)
	e.J(x86.NZ, nonzero)
	e.Mov(output(0).Byte(), x86.Imm('0'))
	e.Inc(Out)
	e.Ret()

	e.Bind(nonzero)
	e.Mov(twos, x86.Imm(1-f.bias))
	e.shortest(f, false)
	scale := e.Here()
	e.Cmp(whole, e.Const64(f.limit(f.maxZeros)))
	e.J(x86.AE, found)
	e.Imul3(whole, whole, 10)
	e.Add(whole, last)
	e.Mov(last, zero)
	e.Inc(tens)
	e.Jmp(scale)
}

// shortest turns significand and twos into whole, last and tens, and sets zero.
// It follows putFloat in package number, which explains the method. Lopsided
// means that the gap below the float is half the gap above.
func (e emitter) shortest(f format, lopsided bool) {
	const (
		power, shift, halfGap = x86.R9, twos, twos
		fraction, low, spare  = x86.RDX, x86.R11, x86.R10
	)
	// tens = -1 - floor(x), which is floor(-x - 2^-20) for x in units of 2^-20.
	e.Imul3(tens, twos, -number.Log10Of2)
	if lopsided {
		e.Add(tens, x86.Imm(number.Log10Of4Thirds))
	}
	e.Dec(tens)
	e.Sar(tens, x86.Imm(number.Log10Of2Shift))
	e.Imul3(spare, tens, number.Log2Of10)
	e.Sar(spare, x86.Imm(number.Log2Of10Shift))
	e.Lea(x86.RDX, x86.Indexed(twos, spare, 1, number.GuardBits+1))
	e.Add(shift, spare)
	e.Shlx(x86.RDX, significand, x86.RDX)

	// The table is a global, so it never moves.
	e.Mov(power, x86.Imm(uintptr(unsafe.Pointer(&number.Pow10[-number.MinPow10]))))
	e.Lea(spare, x86.Indexed(tens, tens, 1, 0))
	powerHi := x86.Indexed(power, spare, 8, 0)
	e.Neg(shift)
	e.Shrx(halfGap, powerHi, shift)
	e.Bt(significand.Dword(), x86.Imm(0))
	e.Sbb(halfGap, x86.Imm(-1)) // one more if c is even

	e.Mulx(whole, low, powerHi)
	e.Mulx(fraction, fraction, powerHi.Plus(8))
	e.Add(fraction, low)
	e.Adc(whole, x86.Imm(0))
	e.Shrd(fraction, whole, number.GuardBits)
	e.Shr(whole, x86.Imm(number.GuardBits))

	rounded, tieDigit := e.NewLabel(), uint64(2)
	if lopsided && f.size == 4 {
		tieDigit = number.Float32TieDigit
	}
	e.Mulx(last, low, e.Const64(10))
	e.Add(low, e.Const64(number.RoundDigit))
	e.Adc(last, x86.Imm(0))
	e.Cmp(fraction, e.Const64(1<<62))
	e.J(x86.E, e.Cold(func() {
		e.Mov(last, x86.Imm(tieDigit))
		e.Jmp(rounded)
	}))
	e.Bind(rounded)

	// The last digit is dropped if an integer just below or above also rounds to this float.
	e.Xor(zero.Dword(), zero.Dword())
	if lopsided {
		e.Mov(low, halfGap)
		e.Shr(low, x86.Imm(1))
		e.Add(halfGap, low) // from the lower end to the upper
		e.Sub(fraction, low)
		e.Mulx(low, low, e.Const64(10))
		e.Lea(low, x86.Ptr(low, 1)) // the least digit within the gap
		e.Cmov(x86.B, low, zero)
		e.Cmov(x86.B, last, zero)
		e.Cmov(x86.B, halfGap, zero)
		e.Cmp(last, low)
		e.Cmov(x86.B, last, low)
	} else {
		e.Cmp(fraction, halfGap)
		e.Cmov(x86.B, last, zero)
	}
	e.Add(fraction, halfGap)
	e.Cmov(x86.C, last, zero)
	e.Adc(whole, zero)
}
