package encoder

import (
	"reflect"
	"sync"

	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/jit/abi"
	"github.com/saker-go/json/internal/jit/amd64/printer"
	"github.com/saker-go/json/internal/jit/amd64/x86"
	"github.com/saker-go/json/internal/typemap"
)

// shared holds the routines that all compiled types use. The first three are
// jumped to. The others are called, and so never exit: one that cannot do its
// job writes nothing and returns with the carry flag set.
var shared struct {
	resume, exit, done x86.Addr

	text, scalarInAny [2]x86.Addr // without and with HTML escapes
	newline           [2]x86.Addr // before an element or bracket, and before a key
	number            x86.Addr
	printer.Routines[x86.Addr]
}

var installShared = sync.OnceValue(func() error {
	var err error
	shared.Routines, err = printer.Shared()
	if err != nil {
		return err
	}
	a := new(x86.Assembler)
	labels := make(map[*x86.Addr]x86.Label)
	routine := func(address *x86.Addr, emit func()) x86.Label {
		a.Align(vectorSize)
		labels[address] = a.Here()
		emit()
		return labels[address]
	}

	routine(&shared.resume, func() {
		loadRegisters(a)
		a.Jmp(savedResume)
	})
	routine(&shared.exit, func() {
		a.Mov(savedOut, out)
		a.Mov(savedBase, base)
		a.Mov(savedFrame, frames)
		a.Mov(savedNesting, nesting)
		a.Mov(savedResume, exitResume)
		a.Mov(savedValue, valueAddress)
		a.Mov(savedSubject, exitSubject)
		a.Ret()
	})
	routine(&shared.done, func() {
		a.Mov(savedOut, out)
		a.Mov(exitCode, x86.Imm(abi.EncodeDone))
		a.Ret()
	})
	routine(&shared.number, func() { emitNumber(a) })
	for i := range 2 {
		text := routine(&shared.text[i], func() { textEmitter{a, i == 1}.emit() })
		routine(&shared.scalarInAny[i], func() { emitScalarInAny(a, text) })
		routine(&shared.newline[i], func() { emitNewline(a, i) })
	}

	start, err := jit.Install(nil, "encode.shared", a)
	if err != nil {
		return err
	}
	for address, label := range labels {
		*address = x86.Addr(start) + x86.Addr(a.Offset(label))
	}
	return nil
})

// lineDepth tells newline how many brackets the running function has open.
const lineDepth = x86.ECX

// emitNewline emits the routine that writes a newline and the indentation. It adds their
// length to the padding, and spaces more: 1 before a key, for the space after its colon.
func emitNewline(a *x86.Assembler, spaces int) {
	const length, copied = x86.RAX, x86.RCX
	a.Movzx(length.Dword(), nesting.Word())
	a.Add(length.Dword(), lineDepth)
	a.Imul(length.Dword(), lineStep)
	a.Add(length.Dword(), lineStart)
	a.Lea(x86.RDX, x86.Ptr(length, spaces))
	a.Add(padding, x86.RDX)

	a.Xor(copied.Dword(), copied.Dword())
	more := a.Here()
	a.Vmovdqu(x86.Y0, x86.Indexed(x86.Context, copied, 1, lineOffset))
	a.Vmovdqu(x86.Indexed(out, copied, 1, 0), x86.Y0)
	a.Add(copied.Dword(), x86.Imm(vectorSize))
	a.Cmp(copied.Dword(), length.Dword())
	a.J(x86.B, more)
	a.Add(out, length)
	a.Ret()
}

// emitScalarInAny emits the writing of the interface at valueAddress, which it
// preserves, if that holds a string, a finite float64, a bool, an int or an int64.
func emitScalarInAny(a *x86.Assembler, text x86.Label) {
	const typ, data = x86.RAX, x86.RSI
	refuse := a.NewLabel()
	when := func(t reflect.Type, emit func()) {
		other := a.NewLabel()
		a.Cmp(typ, a.Const64(uint64(uintptr(typemap.KeyOf(t)))))
		a.J(x86.NE, other)
		emit()
		a.Ret()
		a.Bind(other)
	}
	a.Mov(typ, x86.Ptr(valueAddress, 0))
	a.Mov(data, x86.Ptr(valueAddress, secondWord))

	when(reflect.TypeFor[string](), func() {
		a.Mov(x86.Ptr(out, 0).Byte(), x86.Imm('"'))
		a.Inc(out)
		a.Push(valueAddress)
		a.Mov(valueAddress, data)
		a.Call(text)
		a.Pop(valueAddress)
		a.J(x86.C, a.Cold(func() {
			a.Dec(out)
			a.Jmp(refuse)
		}))
		a.Mov(x86.Ptr(out, 0).Byte(), x86.Imm('"'))
		a.Add(out, x86.Imm(1))
	})
	when(reflect.TypeFor[float64](), func() {
		loadFloat(a, x86.Ptr(data, 0), 8, refuse)
		a.Call(shared.Float64)
		a.Clc()
	})
	for _, t := range [...]reflect.Type{reflect.TypeFor[int](), reflect.TypeFor[int64]()} {
		when(t, func() {
			a.Mov(printer.Value, x86.Ptr(data, 0))
			a.Call(shared.Int64)
			a.Clc()
		})
	}
	when(reflect.TypeFor[bool](), func() {
		emitBool(a, x86.Ptr(data, 0), 0)
		a.Clc()
	})
	a.Bind(refuse)
	a.Stc()
	a.Ret()
}

// boolTexts holds a word for false and one for true.
const boolTexts = "false\x00\x00\x00true\x00\x00\x00\x00"

// emitBool writes the bool at v, ahead bytes past out, and moves out beyond it.
func emitBool(a *x86.Assembler, v x86.Mem, ahead int) {
	const truth, word = x86.RAX, x86.RCX
	a.Movzx(truth.Dword(), v.Byte())
	a.Lea(word, a.Const(boolTexts))
	a.Mov(word, x86.Indexed(word, truth, 8, 0))
	a.Mov(x86.Ptr(out, ahead), word)
	a.Neg(truth)
	a.Lea(out, x86.Indexed(out, truth, 1, ahead+len("false")))
}

// loadFloat loads the bits of the float of the given size at v for the printer, and
// jumps to nonFinite if its exponent is all ones.
func loadFloat(a *x86.Assembler, v x86.Mem, size int, nonFinite x86.Label) {
	bits, test := printer.Value.Sized(size), x86.RCX.Sized(size)
	exponent := a.Const64(0x7FF << 52)
	if size == 4 {
		exponent = a.Const64(0xFF << 23).Dword()
	}
	a.Mov(bits, v)
	a.Andn(test, bits, exponent)
	a.J(x86.Z, nonFinite)
}
