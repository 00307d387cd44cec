//go:build amd64 && (linux || darwin || windows) && !nojit && !purego && !race && !msan && !asan

#include "funcdata.h"
#include "textflag.h"

// Enter is deliberately not NOSPLIT. The stack check guarantees x86.MaxStack and
// lets the scheduler preempt a loop of calls. The frame is unused, but
// having one makes the assembler save and restore BP.
TEXT ·Enter(SB), 0, $8-24
	NO_LOCAL_POINTERS
	MOVQ code+0(FP), AX
	MOVQ ctx+8(FP), R15
	CALL AX
	VZEROUPPER
	MOVQ AX, ret+16(FP)
	RET

TEXT ·hasScalarExtensions(SB), NOSPLIT, $0-1
	MOVL  $0x80000001, AX
	CPUID
	BTL   $5, CX
	SETCS ret+0(FP)
	RET
