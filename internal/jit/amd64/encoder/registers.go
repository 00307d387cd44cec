package encoder

import (
	"unsafe"

	"github.com/saker-go/json/internal/jit/abi"
	"github.com/saker-go/json/internal/jit/amd64/printer"
	"github.com/saker-go/json/internal/jit/amd64/x86"
)

// These registers keep their meaning throughout. The others are scratch.
const (
	out     = printer.Out // where the next byte goes
	limit   = x86.RBP     // EncodeState.Limit
	base    = x86.R14     // EncodeState.Base
	frames  = x86.R13     // EncodeState.Frame
	nesting = x86.R12D

	escapeTable, htmlTable, blanks = x86.Y11, x86.Y12, x86.Y13 // for the text routine
)

// These pass the operands of exits and routines.
const (
	valueAddress = x86.RBX
	exitSubject  = x86.RDX
	exitResume   = x86.RCX
	exitCode     = x86.RAX
)

func field(offset uintptr) x86.Mem { return x86.Ptr(x86.Context, int(offset)) }

// The fields of the EncodeState.
var (
	savedOut     = field(unsafe.Offsetof(abi.EncodeState{}.Out))
	savedLimit   = field(unsafe.Offsetof(abi.EncodeState{}.Limit))
	savedBase    = field(unsafe.Offsetof(abi.EncodeState{}.Base))
	savedFrame   = field(unsafe.Offsetof(abi.EncodeState{}.Frame))
	savedResume  = field(unsafe.Offsetof(abi.EncodeState{}.Resume))
	savedNesting = field(unsafe.Offsetof(abi.EncodeState{}.Nesting))
	savedValue   = field(unsafe.Offsetof(abi.EncodeState{}.Value))
	savedSubject = field(unsafe.Offsetof(abi.EncodeState{}.Subject))
	prefetch     = field(unsafe.Offsetof(abi.EncodeState{}.Prefetch))
	frameLimit   = field(unsafe.Offsetof(abi.EncodeState{}.FrameLimit))
	depthLimit   = field(unsafe.Offsetof(abi.EncodeState{}.DepthLimit))
	lineStart    = field(unsafe.Offsetof(abi.EncodeState{}.LineStart))
	lineStep     = field(unsafe.Offsetof(abi.EncodeState{}.LineStep))
	padding      = field(unsafe.Offsetof(abi.EncodeState{}.Padding))

	scratch = field(unsafe.Offsetof(abi.EncodeState{}.Scratch))
)

// frameBase and frameLink address the fields of the running function's frame i.
func frameBase(i int) x86.Mem { return x86.Ptr(frames, i*frameSize) }
func frameLink(i int) x86.Mem {
	return frameBase(i).Plus(int(unsafe.Offsetof(abi.EncodeFrame{}.Link))).Qword()
}

const lineOffset = int(unsafe.Offsetof(abi.EncodeState{}.Line))

const (
	secondWord = 8 // of a string, slice or interface
	vectorSize = 32
	frameSize  = int(unsafe.Sizeof(abi.EncodeFrame{}))
)

func loadRegisters(a *x86.Assembler) {
	a.Mov(out, savedOut)
	a.Mov(limit, savedLimit)
	a.Mov(base, savedBase)
	a.Mov(frames, savedFrame)
	a.Mov(nesting, savedNesting)
	loadTextConstants(a)
}
