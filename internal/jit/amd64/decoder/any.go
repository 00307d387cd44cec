package decoder

import (
	"unsafe"

	"github.com/saker-go/json/internal/jit/abi"
	x "github.com/saker-go/json/internal/jit/amd64/x86"
	"github.com/saker-go/json/internal/typemap"
)

// any is the routine for a scalar in an empty interface, which Go boxes when it
// replays the log. It takes the labels of the routines for a string and a float64.
func (e emitter) any(stringRoutine, floatRoutine x.Label) {
	const value = x.RCX
	start, failed, isFree, boxed := e.Here(), e.Cold(e.fail), e.NewLabel(), e.NewLabel()
	finish := func(kind abi.RecordKind) {
		e.record(kind, dest, value)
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
	// Call the string routine on a dummy string in scratch. The dummy's length is not 0,
	// so the routine logs a record even for "". Then turn that record into a BoxString
	// for dest.
	e.Push(dest)
	e.Lea(dest, scratch.Plus(-headerLen))
	e.Mov(scratch, x.Imm(1))
	e.Call(stringRoutine)
	e.Pop(dest)
	e.J(x.C, failed)
	e.Mov(x.Ptr(log, recordKind-recordSize).Dword(), x.Imm(abi.BoxString))
	e.Mov(x.Ptr(log, recordSlot-recordSize), dest)
	e.Jmp(boxed)

	e.Bind(notString)
	e.ifByte(in, x.A, '9', notNumber)
	e.ifByte(in, x.BE, ' ', e.Cold(func() {
		e.skipSpace(in)
		e.ifByte(in, x.A, ' ', start)
		e.Jmp(failed)
	}))
	need(abi.BoxesFloats)
	e.Push(dest)
	e.Lea(dest, x.Ptr(log, recordValue))
	e.Call(floatRoutine)
	e.Pop(dest)
	e.J(x.C, failed)
	e.Mov(value, x.Ptr(log, recordValue))
	finish(abi.BoxFloat)

	e.Bind(notNumber)
	for truth, literal := range []string{"false", "true"} {
		other := e.NewLabel()
		e.expect(in, literal, other)
		e.Add(in, x.Imm(len(literal)))
		e.Mov(value.Dword(), x.Imm(truth))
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

// raw is the routine for a nil json.RawMessage. It takes
// in R8 the levels of nesting that are left.
func (e emitter) raw(checks skipChecks) {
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
	e.Mov(x.RDX, scratch)
	e.Mov(x.RCX, in)
	e.Sub(x.RCX, x.RDX)
	e.Mov(x.Ptr(log, recordCount), x.ECX)
	e.markPending(x.Ptr(dest, 0).Qword())
	e.record(abi.StoreRaw, dest, x.RDX)
	e.succeed()
}
