package decoder

import (
	"unsafe"

	"github.com/saker-go/json/internal/jit/abi"
	x "github.com/saker-go/json/internal/jit/amd64/x86"
	"github.com/saker-go/json/internal/typemap"
)

// any is the routine for a scalar in an empty interface. Its box goes into the
// chunk, a string's just before its text, as package decode explains. It takes
// the labels of the routines for those two types.
func (e emitter) any(stringRoutine, floatRoutine x.Label) {
	const box = x.RCX
	start, failed, isFree, boxed := e.Here(), e.Cold(e.fail), e.NewLabel(), e.NewLabel()
	finish := func(kind abi.RecordKind) {
		e.record(kind, dest, box)
		e.Jmp(boxed)
	}
	need := func(mode abi.DecodeMode) {
		e.Test(modes, x.Imm(mode))
		e.J(x.Z, failed)
	}

	e.ifLogFull(failed)
	e.Mov(x.RCX, x.Ptr(dest, 0))
	e.Mov(x.RAX, x.Ptr(dest, interfaceData))
	e.Or(x.RAX, x.RCX)
	e.J(x.NZ, e.Cold(func() { // encoding/json replaces a scalar that is there
		e.Test(modes, x.Imm(abi.NullZeroes))
		e.J(x.NZ, failed)
		for _, scalar := range []any{"", 0.0, false} {
			e.Cmp(x.RCX, e.Const64(uint64(uintptr(unsafe.Pointer(typemap.Split(scalar).Type)))))
			e.J(x.E, isFree)
		}
		e.Jmp(failed)
	}))
	e.Bind(isFree)

	notString, notNumber := e.NewLabel(), e.NewLabel()
	e.ifByte(in, x.NE, '"', notString)
	need(abi.BoxesStrings)
	e.reserve(box, stringSize, failed)
	e.Push(dest)
	e.Push(text)
	e.Mov(dest, box)
	e.Lea(text, x.Ptr(box, stringSize))
	e.Call(stringRoutine)
	e.J(x.C, e.Cold(func() {
		e.Pop(text)
		e.Pop(dest)
		e.fail()
	}))
	e.Sub(log, x.Imm(recordSize)) // take its record back: a store into the chunk must have no barrier
	e.Mov(x.RAX, x.Ptr(log, recordValue))
	e.Mov(x.Ptr(dest, 0), x.RAX)
	e.Mov(box, dest)
	e.Pop(x.RAX)
	e.Pop(dest)
	finish(abi.BoxString)

	e.Bind(notString)
	e.ifByte(in, x.A, '9', notNumber)
	e.ifByte(in, x.BE, ' ', e.Cold(func() {
		e.skipSpace(in)
		e.ifByte(in, x.A, ' ', start)
		e.Jmp(failed)
	}))
	need(abi.BoxesFloats)
	e.reserve(box, 8, failed)
	e.Push(dest)
	e.Mov(dest, box)
	e.Call(floatRoutine)
	e.Mov(box, dest)
	e.Pop(dest)
	e.J(x.C, failed)
	e.Lea(text, x.Ptr(box, 8))
	finish(abi.BoxFloat)

	e.Bind(notNumber)
	for value, literal := range []string{"false", "true"} {
		other := e.NewLabel()
		e.expect(in, literal, other)
		e.Add(in, x.Imm(len(literal)))
		e.Mov(box.Dword(), x.Imm(value))
		finish(abi.BoxBool)
		e.Bind(other)
	}
	e.expect(in, "null", failed)
	e.Cmp(x.Ptr(dest, interfaceData).Qword(), x.Imm(0))
	e.J(x.NE, failed)
	e.Add(in, x.Imm(len("null")))
	e.succeed()

	e.Bind(boxed)
	e.markPending(x.Ptr(dest, interfaceData).Qword())
	e.succeed()
}

// raw is the routine for a nil json.RawMessage, which it copies to the chunk. It
// takes in R8 the levels of nesting that are left.
func (e emitter) raw(checks skipChecks) {
	const maxRaw = 1024 // a longer one gets an allocation of its own
	failed, skipped := e.Cold(e.fail), e.NewLabel()
	back := e.Cold(func() {
		e.Mov(in, scratch)
		e.fail()
	})
	e.Cmp(x.Ptr(dest, 0).Qword(), x.Imm(0))
	e.J(x.NE, failed)
	e.ifLogFull(failed)
	e.maybeSpace(in)
	e.Mov(scratch, in)
	e.skipValue(checks, func(depth x.Reg) { e.Mov(depth, x.R8) }, skipped, back)

	e.Bind(skipped)
	e.Mov(from, in)
	e.Mov(in, scratch)
	e.Mov(x.RDX, from)
	e.Sub(x.RDX, in)
	e.Cmp(x.RDX, x.Imm(maxRaw))
	e.J(x.AE, failed)
	e.Add(text, x.Imm(7))
	e.And(text, x.Imm(-8))
	e.Dec(in) // copyText takes the value for the inside of a string
	e.copyText(back)
	e.Mov(in, from)
	e.Mov(x.Ptr(dest, headerLen), x.RDX)
	e.Mov(x.Ptr(dest, headerCap), x.RDX)
	e.markPending(x.Ptr(dest, 0).Qword())
	e.record(abi.StorePointer, dest, text)
	e.Mov(text, to)
	e.succeed()
}
