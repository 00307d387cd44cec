package encoder

import (
	"unsafe"

	"github.com/saker-go/json/internal/jit/abi"
	"github.com/saker-go/json/internal/jit/amd64/x86"
	"github.com/saker-go/json/internal/plan"
)

// number writes a json.Number, and leaves to Go one that the routine refuses.
func (c *compiler) number(n *plan.EncodePlan, v x86.Mem) {
	c.spend(vectorSize)
	c.skippable(func(end x86.Label) {
		c.Lea(valueAddress, v)
		c.Call(shared.number)
		c.J(x86.C, c.Cold(func() { c.exit(abi.EncodeValue, unsafe.Pointer(n), v, end) }))
	})
}

// emitNumber emits the routine that writes the json.Number at valueAddress, if that fits in
// a vector and has no exponent, such as -12.5. It copies first, and then checks the syntax.
func emitNumber(a *x86.Assembler) {
	const length, whole = x86.R8, x86.RCX // whole counts the digits before the point
	refuse, unsigned, counted, leads, done := a.NewLabel(), a.NewLabel(), a.NewLabel(), a.NewLabel(), a.NewLabel()
	a.Mov(source, x86.Ptr(valueAddress, 0))
	a.Mov(left, x86.Ptr(valueAddress, secondWord))
	a.Lea(x86.RAX, x86.Ptr(left, -1))
	a.Cmp(x86.RAX, x86.Imm(vectorSize))
	a.J(x86.AE, refuse)
	a.Mov(length, left)
	textEmitter{Assembler: a}.loadLast()
	a.Vmovdqu(x86.Ptr(out, 0), block)

	// Mark the bytes that are no digits, and pass over a sign.
	a.Vpsubb(block, block, a.Splat(1, '0'))
	a.Vpaddusb(block, block, a.Splat(1, 0x80-10))
	a.Vpmovmskb(marks, block)
	a.Bzhi(marks, marks, left.Dword())
	a.Cmp(x86.Ptr(source, 0).Byte(), x86.Imm('-'))
	a.J(x86.NE, unsigned)
	a.Inc(source)
	a.Dec(left)
	a.Shr(marks, x86.Imm(1))
	a.Bind(unsigned)

	a.Tzcnt(whole.Dword(), marks)
	a.J(x86.NC, counted)
	a.Mov(whole, left) // there is no mark
	a.Bind(counted)
	a.Cmp(whole, x86.Imm(1))
	a.J(x86.B, refuse)
	a.J(x86.E, leads)
	a.Cmp(x86.Ptr(source, 0).Byte(), x86.Imm('0'))
	a.J(x86.E, refuse)
	a.Bind(leads)
	a.Cmp(whole, left)
	a.J(x86.E, done)

	// The only mark must be a point, with a digit after it.
	a.Cmp(x86.Indexed(source, whole, 1, 0).Byte(), x86.Imm('.'))
	a.J(x86.NE, refuse)
	a.Shrx(marks, marks, whole.Dword())
	a.Cmp(marks, x86.Imm(1))
	a.J(x86.NE, refuse)
	a.Inc(whole)
	a.Cmp(whole, left)
	a.J(x86.E, refuse)

	a.Bind(done)
	a.Add(out, length) // clears the carry flag
	a.Ret()

	a.Bind(refuse)
	a.Stc()
	a.Ret()
}
