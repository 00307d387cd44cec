package encoder

import (
	"unsafe"

	"github.com/saker-go/json/internal/jit/amd64/printer"
	"github.com/saker-go/json/internal/jit/amd64/x86"
)

// These registers keep their meaning throughout. The others are scratch.
const (
	out     = printer.Cursor // where the next byte goes
	limit   = x86.RBP        // Context.limit
	base    = x86.R14        // registers.base
	frames  = x86.R13        // registers.frame
	nesting = x86.R12D
)

// These pass the operands of exits and routines.
const (
	valueAddress = x86.RBX
	exitSubject  = x86.RDX
	exitResume   = x86.RCX
	exitCode     = x86.EAX
)

func field(offset uintptr) x86.Mem { return x86.Ptr(x86.Context, int(offset)) }

// The fields of the Context.
var (
	savedOut     = field(unsafe.Offsetof(Context{}.out))
	savedLimit   = field(unsafe.Offsetof(Context{}.limit))
	savedBase    = field(unsafe.Offsetof(Context{}.base))
	savedFrame   = field(unsafe.Offsetof(Context{}.frame))
	savedResume  = field(unsafe.Offsetof(Context{}.resume))
	savedNesting = field(unsafe.Offsetof(Context{}.nesting))
	savedValue   = field(unsafe.Offsetof(Context{}.value))
	savedSubject = field(unsafe.Offsetof(Context{}.subject))
	frameLimit   = field(unsafe.Offsetof(Context{}.frameLimit))
	depthLimit   = field(unsafe.Offsetof(Context{}.depthLimit))
	lineStart    = field(unsafe.Offsetof(Context{}.lineStart))
	lineStep     = field(unsafe.Offsetof(Context{}.lineStep))
	padding      = field(unsafe.Offsetof(Context{}.padding))

	scratch = field(unsafe.Offsetof(Context{}.scratch))
)

// frameBase and frameLink address the fields of the running function's frame i.
func frameBase(i int) x86.Mem { return x86.Ptr(frames, i*frameSize) }
func frameLink(i int) x86.Mem { return frameBase(i).Plus(int(unsafe.Offsetof(frame{}.link))).Qword() }

const lineOffset = int(unsafe.Offsetof(Context{}.line))

// The second word of a string, slice or interface.
const secondWord = 8

func loadRegisters(a *x86.Assembler) {
	a.Mov(out, savedOut)
	a.Mov(limit, savedLimit)
	a.Mov(base, savedBase)
	a.Mov(frames, savedFrame)
	a.Mov(nesting, savedNesting)
}
