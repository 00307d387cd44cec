// Package printer generates native routines that print numbers exactly as
// encoding/json does. Package number is their twin in Go.
//
// Each routine is entered with CALL. It prints the value in [Value] at [Out]
// and advances Out past the text. A float comes as its bits, a float32 in
// the low half, and must be finite. A routine may write [Room] bytes from
// Out on, and clobbers RAX, RCX, RDX, R8 to R11, Y0, Y1 and the flags. It
// needs 16 bytes of stack, its own return address included.
package printer

import (
	"sync"

	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/jit/amd64/x86"
)

// The calling convention.
const (
	Value = x86.RAX
	Out   = x86.RDI
	Room  = 1 + 32 // a sign and one vector
)

// Routines holds the entry points, as labels or as addresses.
type Routines[T x86.Label | x86.Addr] struct{ Int64, Uint64, Float64, Float32 T }

// Emit adds the routines to a program. Control must not fall into them.
func Emit(a *x86.Assembler) Routines[x86.Label] {
	e := emitter{Assembler: a, unsigned: a.NewLabel()}
	return Routines[x86.Label]{e.integers(), e.unsigned, e.float(float64Format), e.float(float32Format)}
}

var shared struct {
	sync.Mutex
	Routines[x86.Addr]
}

// Shared returns the process's one copy of the routines, which every program
// can call. It installs them on first use.
func Shared() (Routines[x86.Addr], error) {
	shared.Lock()
	defer shared.Unlock()
	if shared.Int64 == 0 {
		var a x86.Assembler
		r := Emit(&a)
		base, err := jit.Install(nil, "printer", &a)
		if err != nil {
			return Routines[x86.Addr]{}, err
		}
		at := func(l x86.Label) x86.Addr { return x86.Addr(base) + x86.Addr(a.Offset(l)) }
		shared.Routines = Routines[x86.Addr]{at(r.Int64), at(r.Uint64), at(r.Float64), at(r.Float32)}
	}
	return shared.Routines, nil
}

type emitter struct {
	*x86.Assembler
	unsigned x86.Label // the routine for uint64, which the others share
}

// output addresses the byte at Out plus n.
func output(n int) x86.Mem { return x86.Ptr(Out, n) }

// digits sets X0 to the decimal digits of Value, which has at most width of
// them, 8 or 16. Byte i holds the digit that counts 10^i. It clobbers Value,
// RDX and X1.
func (e emitter) digits(width int) {
	const v, q = x86.X0, x86.X1
	if width == 16 {
		e.Mov(x86.RDX, x86.Imm(1<<84/100_000_000+1))
		e.Mulx(x86.RDX, x86.RDX, Value)
		e.Shr(x86.RDX, x86.Imm(84-64))
		e.Vmovd(q, x86.EDX)
		e.Imul3(x86.EDX, x86.EDX, 1e8)
		e.Sub(Value.Dword(), x86.EDX)
		e.Vmovd(v, Value.Dword())
		e.Vpunpcklqdq(v, v, q)
	} else {
		e.Vmovd(v, Value.Dword())
	}

	// Each step halves the lanes: adding q*(2^k - d) to a lane moves its
	// quotient q by d up k bits and leaves the remainder below.
	e.Vpmuludq(q, v, e.Splat(8, 1<<40/10000+1))
	e.Vpsrlq(q, q, 40)
	e.Vpmuludq(q, q, e.Splat(8, 1<<32-10000))
	e.Vpaddq(v, v, q)

	e.Vpmulhuw(q, v, e.Splat(4, 1<<19/100+1))
	e.Vpsrlw(q, q, 19-16)
	e.Vpmulld(q, q, e.Splat(4, 1<<16-100))
	e.Vpaddd(v, v, q)

	e.Vpmulhuw(q, v, e.Splat(2, 1<<16/10+1))
	e.Vpmullw(q, q, e.Splat(2, 1<<8-10))
	e.Vpaddw(v, v, q)
}
