package printer

import (
	"bytes"
	"flag"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/jit/amd64/x86"
	"github.com/saker-go/json/internal/number"
	"github.com/saker-go/json/internal/number/numbertest"
)

var allFloat32 = flag.Bool("all-float32", false, "print every float32, which takes minutes")

// A job is the context of a native call to a routine.
type job struct {
	value   uint64
	length  int
	damaged uint64 // bits that changed in registers that must be kept
	text    [2 * Room]byte
}

func routines(t testing.TB) Routines[x86.Addr] {
	previous := jit.SetMode(jit.On)
	t.Cleanup(func() { jit.SetMode(previous) })
	r, err := Shared()
	if !jit.Enabled() {
		t.Skip("no native code here")
	} else if err != nil {
		t.Fatal(err)
	}
	return r
}

func install(t testing.TB, a *x86.Assembler) uintptr {
	code, err := jit.Install(nil, "test", a)
	if err != nil {
		t.Fatal(err)
	}
	return code
}

// check compares a routine with its twin on the values.
func check(t *testing.T, routine x86.Addr, values iter.Seq[uint64], twin func([]byte, uint64) []byte) {
	var (
		a    x86.Assembler
		j    job
		kept = []x86.Reg{x86.RBX, x86.RBP, x86.RSI, x86.R12, x86.R13, x86.R14}
	)
	field := func(offset uintptr) x86.Mem { return x86.Ptr(x86.Context, int(offset)) }
	for _, r := range slices.Concat(kept, []x86.Reg{x86.RCX, x86.RDX, x86.R8, x86.R9, x86.R10, x86.R11}) {
		a.Mov(r, x86.Imm(-12345))
	}
	a.Mov(Value, field(unsafe.Offsetof(j.value)))
	a.Lea(Out, field(unsafe.Offsetof(j.text)))
	a.Call(routine)
	a.Lea(x86.RAX, field(unsafe.Offsetof(j.text)))
	a.Sub(Out, x86.RAX)
	a.Mov(field(unsafe.Offsetof(j.length)), Out)
	for _, r := range kept {
		a.Xor(r, x86.Imm(-12345))
		a.Or(field(unsafe.Offsetof(j.damaged)), r)
	}
	a.Ret()
	code := install(t, &a)

	want := make([]byte, 0, number.Room)
	for j.value = range values {
		jit.Enter(code, unsafe.Pointer(&j))
		want = twin(want[:0], j.value)
		if j.length != len(want) || !bytes.HasPrefix(j.text[:], want) {
			t.Fatalf("%#x: got %d bytes of %q, want %s", j.value, j.length, j.text[:Room], want)
		}
	}
	if j.damaged != 0 || [Room]byte(j.text[Room:]) != [Room]byte{} {
		t.Errorf("damaged registers (%#x) or the bytes past Room (%q)", j.damaged, j.text[Room:])
	}
}

func TestIntegers(t *testing.T) {
	r, values := routines(t), numbertest.Integers(1_000_000)
	check(t, r.Uint64, values, number.AppendUint)
	check(t, r.Int64, values, func(dst []byte, v uint64) []byte { return number.AppendInt(dst, int64(v)) })
}

func floats(size int, toBits func(float64) uint64) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		for _, values := range []iter.Seq[float64]{numbertest.Floats(size, 500_000), slices.Values(numbertest.HardFloats(size))} {
			for f := range values {
				if !yield(toBits(f)) {
					return
				}
			}
		}
	}
}

func TestFloat64(t *testing.T) {
	check(t, routines(t).Float64, floats(64, math.Float64bits), func(dst []byte, v uint64) []byte {
		return number.AppendFloat64(dst, math.Float64frombits(v))
	})
}

func TestFloat32(t *testing.T) {
	// The upper half of the value must not matter.
	values := floats(32, func(f float64) uint64 { return 0xBAD<<52 | uint64(math.Float32bits(float32(f))) })
	if *allFloat32 {
		values = func(yield func(uint64) bool) {
			for v := uint64(0); v <= uint64(math.Float32bits(math.MaxFloat32)) && yield(v); v++ {
			}
		}
	}
	check(t, routines(t).Float32, values, func(dst []byte, v uint64) []byte {
		return number.AppendFloat32(dst, math.Float32frombits(uint32(v)))
	})
}

// BenchmarkPrint prints lists of a thousand numbers.
func BenchmarkPrint(b *testing.B) {
	r, random := routines(b), rand.New(rand.NewPCG(1, 1))
	run := func(name string, routine x86.Addr, next func() uint64) {
		var list struct {
			values [1000]uint64
			text   [1000 * Room]byte
		}
		for i := range list.values {
			list.values[i] = next()
		}
		var a x86.Assembler
		a.Lea(Out, x86.Ptr(x86.Context, int(unsafe.Offsetof(list.text))))
		a.Mov(x86.EBX, x86.Imm(len(list.values)))
		loop := a.Here()
		a.Mov(Value, x86.Indexed(x86.Context, x86.RBX, 8, -8))
		a.Call(routine)
		a.Dec(x86.EBX)
		a.J(x86.NZ, loop)
		a.Ret()
		code := install(b, &a)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				jit.Enter(code, unsafe.Pointer(&list))
			}
		})
	}
	run("int64", r.Int64, func() uint64 { return random.Uint64() >> random.IntN(64) })
	run("float64", r.Float64, func() uint64 { return math.Float64bits(random.NormFloat64() * 100) })
	run("float32", r.Float32, func() uint64 { return uint64(math.Float32bits(float32(random.NormFloat64()))) })
}
