package decoder

import (
	"sync"

	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/jit/abi"
	x "github.com/saker-go/json/internal/jit/amd64/x86"
)

// routines holds the addresses of the code that all programs share. Except for the
// first three, each routine is reached by CALL, and returns without exiting to Go.
//
// A routine for a value takes the variable's address in dest, and skips leading
// whitespace. It reports its result in the carry flag:
//
//   - clear: the value is stored or logged, and `in` is after it;
//   - set: nothing is stored, and `in` is before the value, which is left to Go.
type routines struct {
	enter    x.Addr // from Go
	exit     x.Addr // to Go, with the site's number in EAX
	finished x.Addr // the return address of the outermost function

	bool                x.Addr
	string, aliasString x.Addr
	int, uint           [9]x.Addr // by size
	float32, float64    x.Addr

	any, time, numberText x.Addr
	raw                   [skipCheckCount]x.Addr

	// space passes over space, and sets the carry flag if there was some.
	space x.Addr
	// noteKey puts a map's key on the name stack, and sets the carry flag if it cannot.
	noteKey x.Addr

	// These take a key table in R8, read up to the value of the next member that
	// it has, and return in RAX the address to go on at.
	firstMember, member [skipCheckCount]x.Addr
}

var shared = sync.OnceValues(func() (*routines, error) {
	var (
		r      routines
		labels = map[*x.Addr]x.Label{}
		e      = emitter{new(x.Assembler)}
	)
	define := func(address *x.Addr, emit func()) {
		e.Align(vectorSize)
		labels[address] = e.Here()
		emit()
	}
	define(&r.enter, e.enter)
	define(&r.finished, func() { e.Mov(x.EAX, x.Imm(abi.Decoded)) })
	labels[&r.exit] = e.Here()
	e.exit()
	define(&r.space, e.space)
	define(&r.bool, e.bool)
	define(&r.string, func() { e.string(false, 0) })
	define(&r.aliasString, func() { e.string(true, labels[&r.string]) })
	for _, size := range []int{8, 4, 2, 1} {
		define(&r.int[size], func() { e.integer(size, true) })
		define(&r.uint[size], func() { e.integer(size, false) })
	}
	define(&r.float64, func() { e.float(binary64) })
	define(&r.float32, func() { e.float(binary32) })
	define(&r.any, func() { e.any(labels[&r.string], labels[&r.float64]) })
	define(&r.numberText, e.numberText)
	define(&r.time, e.time)
	define(&r.noteKey, e.noteKey)
	for checks := range skipCheckCount {
		define(&r.member[checks], func() { labels[&r.firstMember[checks]] = e.member(checks) })
		define(&r.raw[checks], func() { e.raw(checks) })
	}

	start, err := jit.Install(nil, "decoder routines", e.Assembler)
	if err != nil {
		return nil, err
	}
	for address, label := range labels {
		*address = x.Addr(start + uintptr(e.Offset(label)))
	}
	return &r, nil
})

func (e emitter) enter() {
	e.Mov(in, savedIn)
	e.Mov(base, savedBase)
	e.Mov(frame, savedFrame)
	e.Lea(log, logStart)
	e.Mov(allocators, allocatorsAt)
	e.Mov(allocators, x.Ptr(allocators, 0))
	e.Lea(text, textStart)
	e.Mov(maxShared, maxSharedAt)

	e.Vmovdqu(twos, e.Splat(1, 2))
	e.Vmovdqu(bangs, e.Splat(1, '!'))
	e.Vmovdqu(backslashes, e.Splat(1, '\\'))
	e.Vbroadcasti128(spaceTable, e.Const(" \x00\x00\x00\x00\x00\x00\x00\x00\t\n\x00\x00\r\x00\x00"))
	e.Vmovdqu(zeroDigits, e.Splat(1, '0'))
	e.Vmovdqu(aboveNine, e.Splat(1, 0x80-10))
	e.Jmp(savedResume)
}

func (e emitter) exit() {
	e.Mov(savedIn, in)
	e.Mov(savedBase, base)
	e.Mov(savedFrame, frame)
	e.Mov(savedLog, log)
	e.Mov(savedText, text)
	e.Ret()
}

func (e emitter) space() {
	e.Mov(x.RCX, in)
	e.maybeSpace(in)
	e.Cmp(x.RCX, in)
	e.Ret()
}

func (e emitter) succeed() {
	e.Clc()
	e.Ret()
}

func (e emitter) fail() {
	e.Stc()
	e.Ret()
}

// spaceOrNull returns the path that a scalar's routine takes if the value does not
// start with an expected byte. After whitespace, it jumps back to start. For null it
// succeeds without storing anything. Under abi.NullZeroes null must zero the
// variable, so it succeeds only if zeroTest is given and that memory is already 0. In
// all other cases it jumps to failed.
func (e emitter) spaceOrNull(start, failed x.Label, zeroTest *x.Mem) x.Label {
	return e.Cold(func() {
		e.expect(in, "null", e.Cold(func() {
			e.Mov(x.RCX, in)
			e.skipSpace(in)
			e.Cmp(x.RCX, in)
			e.J(x.NE, start)
			e.Jmp(failed)
		}))
		done := e.NewLabel()
		e.Test(modes, x.Imm(abi.NullZeroes))
		e.J(x.Z, done)
		if zeroTest != nil {
			e.Cmp(*zeroTest, x.Imm(0))
		}
		e.J(x.NZ, failed)
		e.Bind(done)
		e.Add(in, x.Imm(len("null")))
		e.succeed()
	})
}

func (e emitter) bool() {
	start, notFalse := e.Here(), e.NewLabel()
	store := func(literal string, value x.Imm) {
		e.Mov(byteAt(dest, 0), value)
		e.Add(in, x.Imm(len(literal)))
		e.succeed()
	}
	e.expect(in, "false", notFalse)
	store("false", 0)
	e.Bind(notFalse)
	e.expect(in, "true", e.spaceOrNull(start, e.Cold(e.fail), new(byteAt(dest, 0))))
	store("true", 1)
}
