package decoder

import (
	"sync"

	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/jit/abi"
	x "github.com/saker-go/json/internal/jit/amd64/x86"
)

// routines are the code that all programs share. Apart from the first three they
// are leaves, reached by CALL, that never exit.
//
// Those for a value take its address in dest, and pass over leading space. They
// return with the carry flag clear and the input after the value, or with it set,
// the input before the value and nothing stored.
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

// spaceOrNull returns the path of a scalar's routine for a value that does not start as expected.
// It passes over null without storing. If null is to zero the variable, it does so
// only if zeroTest is 0 already, and never without one.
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
