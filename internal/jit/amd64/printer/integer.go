package printer

import (
	"strconv"

	"github.com/saker-go/json/internal/jit/amd64/x86"
)

// Offsets in the integer routines' data.
const (
	reversal    = 0              // shuffle indexes from 15 down to 0, then padding
	lengths     = reversal + 32  // a word for each count of leading zero bits
	smallTexts  = lengths + 64*8 // for each small value, 3 bytes of text and its length
	smallLimit  = 1000           // the first value that is not small
	lengthShift = 56             // see integerTables
)

func (e emitter) integerTables() {
	for i := range lengths {
		e.Bytes(byte(15 - i))
	}
	// The values of one bit length have n or n+1 digits. Their word is (n+1)<<lengthShift -
	// 10^n, so adding a value to it leaves the value's number of digits in the top byte.
	for zeros := range 64 {
		n, limit := uint64(1), uint64(10)
		for ; limit <= 1<<63>>zeros && n < 16; n++ {
			limit *= 10
		}
		e.Uint64((n+1)<<lengthShift - limit)
	}
	for v := range int64(smallLimit) {
		var entry [4]byte
		entry[3] = byte(len(strconv.AppendInt(entry[:0], v, 10)))
		e.Bytes(entry[:]...)
	}
}

// integers emits the routine for int64, which falls into that for uint64.
// Below 10^16 they keep R11 and need no stack.
func (e emitter) integers() (signed x86.Label) {
	const tables, length, rest = x86.R8, x86.RCX, x86.R11
	data := e.Data(32, e.integerTables)
	large, huge := e.NewLabel(), e.NewLabel()
	store := func(shuffle x86.Mem) {
		e.digits(16)
		e.Vpshufb(x86.X0, x86.X0, shuffle)
		e.Vpor(x86.X0, x86.X0, e.Splat(1, '0'))
		e.Vmovdqu(output(0), x86.X0)
	}

	e.Align(64)
	signed = e.Here()
	e.Mov(output(0).Byte(), x86.Imm('-'))
	e.Cqo()
	e.Xor(Value, x86.RDX)
	e.Sub(Value, x86.RDX)
	e.Sub(Out, x86.RDX)

	e.Bind(e.unsigned)
	e.Lea(tables, data.Mem())
	e.Cmp(Value, x86.Imm(smallLimit))
	e.J(x86.AE, large)
	e.Mov(x86.EAX, x86.Indexed(tables, Value, 4, smallTexts))
	e.Mov(output(0), x86.EAX)
	e.Shr(x86.EAX, x86.Imm(24))
	e.Add(Out, x86.RAX)
	e.Ret()

	// The length is computed apart from the digits, so the processor can start on the next
	// field before they are ready.
	e.Align(16)
	e.Bind(large)
	e.Cmp(Value, e.Const64(1e16))
	e.J(x86.AE, huge)
	e.Lzcnt(length, Value)
	e.Mov(length, x86.Indexed(tables, length, 8, lengths))
	e.Add(length, Value)
	e.Shr(length, x86.Imm(lengthShift))
	e.Sub(tables, length)
	store(x86.Ptr(tables, reversal+16))
	e.Add(Out, length)
	e.Ret()

	e.Align(16)
	e.Bind(huge)
	e.Mov(rest, Value)
	e.Mov(x86.RDX, x86.Imm(1<<115/10_000_000_000_000_000+1))
	e.Mulx(Value, Value, Value)
	e.Shr(Value, x86.Imm(115-64))
	e.Mov(x86.RDX, x86.Imm(1e16))
	e.Imul(x86.RDX, Value)
	e.Sub(rest, x86.RDX)
	e.Call(e.unsigned)
	e.Mov(Value, rest)
	store(data.Mem().Plus(reversal))
	e.Add(Out, x86.Imm(16))
	e.Ret()
	return signed
}
