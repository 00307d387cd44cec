// Package encoder compiles the plan for writing a type to amd64 code. Package abi
// describes the contract between that code and Go.
package encoder

import (
	"sync"
	"unsafe"

	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/jit/abi"
	"github.com/saker-go/json/internal/jit/amd64/x86"
	"github.com/saker-go/json/internal/plan"
)

// Each function has two entries. Go enters at the first, which loads the registers. Native
// callers enter callOffset bytes later.
const callOffset = 64

// A compiler makes one program: a function for a type, and for those that it calls.
type compiler struct {
	*x86.Assembler
	abi.EncodeOptions
	functions map[*plan.EncodePlan]x86.Label
	queue     []*plan.EncodePlan
	members   int

	output
	openLevels
}

// openLevels counts what the function being compiled has open at the current instruction.
type openLevels struct {
	level  int // types
	frames int
	depth  int // brackets
	refs   int // pointers and slices
}

var assemblers = sync.Pool{New: func() any { return new(x86.Assembler) }}

// Compile makes code for n, and records it in n and in the other plans that got a function.
func Compile(owner *jit.Owner, n *plan.EncodePlan, options abi.EncodeOptions) error {
	if err := installShared(); err != nil {
		return err
	}
	c := compiler{Assembler: assemblers.Get().(*x86.Assembler), EncodeOptions: options, functions: make(map[*plan.EncodePlan]x86.Label)}
	defer assemblers.Put(c.Assembler)
	c.Reset()
	c.Const(boolTexts) // a reused Assembler cannot link a program without data

	c.request(n)
	for i := 0; i < len(c.queue); i++ {
		c.function(c.queue[i])
	}
	start, err := jit.Install(owner, "encode."+n.Type.String(), c.Assembler)
	if err != nil {
		return err
	}
	for n, label := range c.functions {
		n.Code(c.Indented).Entry.CompareAndSwap(0, start+uintptr(c.Offset(label)-callOffset))
	}
	return nil
}

// ResumeAddress returns what Go enters to go on after an exit. It is set once anything is compiled.
func ResumeAddress() uintptr { return uintptr(shared.resume) }

// request returns the label of n's function in this program.
func (c *compiler) request(n *plan.EncodePlan) x86.Label {
	label, ok := c.functions[n]
	if !ok {
		label = c.NewLabel()
		c.functions[n], c.queue = label, append(c.queue, n)
		c.members += 1 + len(n.Members) + len(n.Cases)
	}
	return label
}

// function emits the function that writes the value at base. Its return address is in the
// Link of its first frame.
func (c *compiler) function(n *plan.EncodePlan) {
	c.Align(callOffset)
	loadRegisters(c.Assembler)
	c.Lea(x86.RAX, shared.done.Mem())
	c.Mov(frameLink(0), x86.RAX)
	c.Align(callOffset)

	c.Bind(c.functions[n])
	c.output, c.openLevels = output{spent: callSpending}, openLevels{frames: 1}
	c.inline(n, x86.Ptr(base, 0))
	c.handOver()
	c.Jmp(frameLink(0))
}

// call emits a call of n's function for the value at v. When there is no such
// function yet, or the nesting is too deep, it leaves the value to Go.
func (c *compiler) call(n *plan.EncodePlan, v x86.Mem) {
	c.handOver()
	back, end := c.NewLabel(), c.NewLabel()
	toGo := c.Cold(func() { c.exit(abi.EncodeValue, unsafe.Pointer(n), v, end) })

	var target x86.Target
	code := n.Code(c.Indented)
	if entry := code.Entry.Load(); entry != 0 {
		target = x86.Addr(entry + callOffset)
	} else if c.functions[n] != 0 || c.members < abi.MaxProgramMembers {
		target = c.request(n)
	} else {
		c.Mov(x86.RDX, address(unsafe.Pointer(&code.Entry)))
		c.Mov(x86.RDX, x86.Ptr(x86.RDX, 0))
		c.Test(x86.RDX, x86.RDX)
		c.J(x86.Z, toGo)
		c.Add(x86.RDX, x86.Imm(callOffset))
		target = x86.RDX
	}

	deeper, higher := c.refs<<16|c.depth, x86.Imm(c.frames*frameSize)
	c.Movzx(x86.EAX, nesting.Word())
	c.Add(x86.EAX, x86.Imm(c.depth))
	c.Cmp(x86.EAX, depthLimit)
	c.J(x86.AE, toGo)
	c.Cmp(frames, frameLimit)
	c.J(x86.AE, toGo)

	c.Add(frames, higher)
	c.Add(nesting, x86.Imm(deeper))
	c.Mov(frameBase(0), base)
	c.Lea(base, v)
	c.Lea(x86.RAX, back.Mem())
	c.Mov(frameLink(0), x86.RAX)
	c.Jmp(target)

	c.Bind(back)
	c.Mov(base, frameBase(0))
	c.Sub(nesting, x86.Imm(deeper))
	c.Sub(frames, higher)
	c.Bind(end)
	c.spent = callSpending
}

// within saves base in a new frame, has emit write code that runs with newBase as the
// base, and restores the old one.
func (c *compiler) within(newBase x86.Reg, emit func(frame int)) {
	frame := c.frames
	c.Mov(frameBase(frame), base)
	c.Mov(base, newBase)
	c.frames++
	emit(frame)
	c.frames--
	c.Mov(base, frameBase(frame))
}

// address makes an immediate of a pointer into the plan, which outlives all use of the code.
func address(p unsafe.Pointer) x86.Imm { return x86.Imm(uintptr(p)) }

// exit emits an exit about the value at v. out must be up to date.
func (c *compiler) exit(request abi.EncodeRequest, subject unsafe.Pointer, v x86.Mem, resume x86.Label) {
	c.Lea(valueAddress, v)
	c.Mov(exitSubject, address(subject))
	c.leave(request, 0, resume)
}

// leave emits an exit whose operands are in place.
func (c *compiler) leave(request abi.EncodeRequest, members int, resume x86.Label) {
	c.Mov(exitCode, x86.Imm(abi.NewEncodeExit(request, c.frames, c.depth, c.refs, members)))
	c.Lea(exitResume, resume.Mem())
	c.Jmp(shared.exit)
}

// delegate leaves the value at v to Go, by an exit that is always taken.
func (c *compiler) delegate(request abi.EncodeRequest, subject unsafe.Pointer, v x86.Mem) {
	c.commit()
	resume := c.NewLabel()
	c.exit(request, subject, v, resume)
	c.Bind(resume)
	c.spent = 0
}

// weigh returns budget less the number of values in n. It stops counting once that is
// negative, and so ends for a type that contains itself.
func weigh(n *plan.EncodePlan, budget int) int {
	budget--
	switch n.Kind {
	case plan.AsStruct:
		for i := 0; i < len(n.Members) && budget >= 0; i++ {
			budget = weigh(n.Members[i].Value, budget)
		}
	case plan.AsUnion:
		for i := 0; i < len(n.Cases) && budget >= 0; i++ {
			budget = weigh(n.Cases[i].Value, budget)
		}
	case plan.AsArray, plan.AsSlice, plan.AsPointer, plan.AsOptional:
		if budget >= 0 {
			budget = weigh(n.Elem, budget)
		}
	}
	return budget
}
