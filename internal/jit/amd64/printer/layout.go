package printer

import "github.com/saker-go/json/internal/jit/amd64/x86"

// A float's point is the number of its digits before the decimal point, or minus the
// number of zeros after it: 3 for 123.4, and -2 for 0.001. Outside this range it is
// written with an exponent.
const minPoint, maxPoint = -5, 21

// A layout is a table of 64 bytes that turns a float's digits into its text without a
// branch. There is one for each point and each number of leading zeros among the digits.
// These are the offsets of its parts.
const (
	layoutShuffle = 0  // for each byte of the text, its digit's index, or none
	layoutPattern = 32 // what to OR onto that: '0' or '.'
	layoutLast    = 62 // where the last digit goes
	layoutWhole   = 63 // the length of the text before the decimal point
	layoutShift   = 6  // log2 of the size
)

// layoutsPerPoint is a power of two, so that an address can scale by it.
func (f format) layoutsPerPoint() int { return 1 << f.maxZeros }

func (f format) layout(point, zeros int) (l [1 << layoutShift]byte) {
	const none = 0x80
	for i := range layoutPattern {
		l[layoutShuffle+i], l[layoutPattern+i] = none, '0'
	}
	dot := max(point, 1)
	l[layoutPattern+dot], l[layoutWhole] = '.', byte(dot)
	at := dot - point
	for digit := f.width - 1 - zeros; ; digit, at = digit-1, at+1 {
		if at == dot || at > dot && digit == f.width-1-zeros {
			at++
		}
		if digit < 0 {
			l[layoutLast] = byte(at)
			return l
		}
		l[layoutShuffle+at] = byte(digit)
	}
}

// layOut prints whole, last and tens, and returns to the caller.
func (e emitter) layOut(f format) {
	const (
		row      = tens // maxPoint less the point
		layout   = zero // first the leading zeros, then the layout's address
		exponent = x86.R11
		length   = x86.RCX
	)
	layouts := e.Data(1<<layoutShift, func() {
		for point := maxPoint; point >= minPoint; point-- {
			for zeros := range f.layoutsPerPoint() {
				l := f.layout(point, zeros)
				e.Bytes(l[:]...)
			}
		}
	})
	plain := e.NewLabel()

	for zeros := range f.maxZeros {
		e.Cmp(whole, e.Const64(f.limit(zeros)))
		e.Adc(layout, x86.Imm(0))
	}
	e.Lea(row, x86.Indexed(tens, layout, 1, maxPoint-f.width))
	e.Cmp(row, x86.Imm(maxPoint-minPoint))
	e.J(x86.A, e.Cold(func() {
		e.Mov(exponent, x86.Imm(maxPoint-1))
		e.Sub(exponent, row)
		e.Mov(row, x86.Imm(maxPoint-1))
		e.Call(plain)
		e.exponent(exponent)
	}))

	e.Bind(plain)
	e.Lea(layout, x86.Indexed(layout, row, f.layoutsPerPoint(), 0))
	e.Shl(layout, x86.Imm(layoutShift))
	e.Lea(x86.RCX, layouts.Mem())
	e.Add(layout, x86.RCX)

	e.digits(f.width)
	e.Vpcmpgtb(x86.X1, x86.X0, e.Splat(1, 0))
	e.Vpmovmskb(x86.EAX, x86.X1)
	e.Vinserti128(x86.Y0, x86.Y0, x86.X0, 1)
	e.Vpshufb(x86.Y0, x86.Y0, x86.Ptr(layout, layoutShuffle))
	e.Vpor(x86.Y0, x86.Y0, x86.Ptr(layout, layoutPattern))
	e.Vmovdqu(output(0), x86.Y0)

	// Count the trailing zeros, with the last digit as the lowest bit.
	e.Add(last, x86.Imm(-1))
	e.Adc(x86.EAX, x86.EAX)
	e.Tzcnt(x86.EAX, x86.EAX)
	e.Add(last, x86.Imm('1'))
	e.Movzx(length.Dword(), x86.Ptr(layout, layoutLast).Byte())
	e.Mov(x86.Indexed(Out, length, 1, 0), last.Byte())

	// Drop them, and the decimal point if nothing is left after it.
	e.Movzx(x86.EDX, x86.Ptr(layout, layoutWhole).Byte())
	e.Sub(length, x86.RAX)
	e.Cmp(length, x86.RDX)
	e.Lea(length, x86.Ptr(length, 1))
	e.Cmov(x86.BE, length, x86.RDX)
	e.Add(Out, length)
	e.Ret()
}

// exponent prints the exponent in r, and returns to the caller.
func (e emitter) exponent(r x86.Reg) {
	e.Mov(Value, r)
	e.Cqo()
	e.Xor(Value, x86.RDX)
	e.Sub(Value, x86.RDX)
	e.And(x86.EDX, x86.Imm(('-'-'+')<<8))
	e.Add(x86.EDX, x86.Imm('+'<<8|'e'))
	e.Mov(output(0), x86.DX)
	e.Add(Out, x86.Imm(2))
	e.Jmp(e.unsigned)
}
