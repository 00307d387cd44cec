package x86

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

const testBase = 0x10000

func link(t testing.TB, a *Assembler, size int) []byte {
	code := make([]byte, size)
	if err := a.Link(code, testBase); err != nil {
		t.Fatal(err)
	}
	return code
}

func finish(t testing.TB, a *Assembler) []byte {
	size, err := a.Layout()
	if err != nil {
		t.Fatal(err)
	}
	return link(t, a, size)
}

func TestJumpsMatchGNU(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	var a Assembler
	var source strings.Builder
	labels := make([]Label, 3000)
	for i := range labels {
		labels[i] = a.NewLabel()
	}
	for i, l := range labels {
		to, filler := min(max(i+r.IntN(41)-20, 0), len(labels)-1), r.IntN(12)
		a.Bind(l)
		a.Bytes(make([]byte, filler)...)
		name := "jmp"
		switch r.IntN(4) {
		case 0:
			a.Jmp(labels[to])
		case 1:
			name = "call"
			a.Call(labels[to])
		default:
			name = "jne"
			a.J(NE, labels[to])
		}
		fmt.Fprintf(&source, "at%d: .fill %d; %s at%d\n", i, filler, name, to)
	}
	if want, _ := gnuAssemble(t, source.String()); !bytes.Equal(finish(t, &a), want) {
		t.Error("the programs differ")
	}
}

func TestSections(t *testing.T) {
	var a Assembler
	start := a.Here()
	outer := a.Cold(func() {
		a.J(E, a.Cold(func() { a.Bytes(0x0F, 0x0B) }))
		a.Jmp(start)
	})
	a.J(NE, outer)
	a.Align(8)
	a.Lea(RAX, a.Data(4, func() { a.Offset32(outer, start); a.Offset32(start, outer) }).Mem())
	a.Cmp(a.Const("ab").Byte(), Imm(1))
	a.Call(Addr(testBase - 16))
	a.J(B, Addr(testBase))
	a.Mov(EAX, Addr(testBase).Mem().Plus(4))
	if first := a.Const("ab"); a.Const("ab") != first {
		t.Error("equal constants are not shared")
	}
	want, _ := gnuAssemble(t, `
		start: jne outer; .nops 6
		lea rax, [rip+table]; cmp byte ptr [rip+ab], 1
		call start-16; {disp32} jb start; mov eax, [rip+start+4]
		outer: je inner; jmp start
		inner: ud2
		.balign 64, 0xcc
		table: .long outer-start, start-outer
		ab: .ascii "ab"
	`)
	if got := finish(t, &a); !bytes.Equal(got, want) {
		t.Errorf("got  % x\nwant % x", got, want)
	}
}

func TestMistakesAreErrors(t *testing.T) {
	for name, emit := range map[string]func(a *Assembler){
		"unbound label":   func(a *Assembler) { a.Jmp(a.NewLabel()) },
		"zero label":      func(a *Assembler) { a.Jmp(Label(0)) },
		"bound twice":     func(a *Assembler) { a.Bind(a.Here()) },
		"mixed sizes":     func(a *Assembler) { a.Add(RAX, ECX) },
		"no size":         func(a *Assembler) { a.Mov(Ptr(RAX, 0), Imm(1)) },
		"two memories":    func(a *Assembler) { a.Mov(Ptr(RAX, 0), Ptr(RCX, 0)) },
		"wide immediate":  func(a *Assembler) { a.And(RAX, Imm(1<<31)) },
		"byte immediate":  func(a *Assembler) { a.Cmp(AL, Imm(256)) },
		"index RSP":       func(a *Assembler) { a.Lea(RAX, Indexed(RAX, RSP, 1, 0)) },
		"scale":           func(a *Assembler) { a.Lea(RAX, Indexed(RAX, RCX, 3, 0)) },
		"32-bit base":     func(a *Assembler) { a.Lea(RAX, Ptr(EAX, 0)) },
		"far field":       func(a *Assembler) { a.Lea(RAX, Ptr(RAX, math.MaxInt32).Plus(1)) },
		"far destination": func(a *Assembler) { a.Call(Addr(0xF000_0000)) },
	} {
		var a Assembler
		emit(&a)
		size, err := a.Layout()
		if err == nil {
			err = a.Link(make([]byte, size), testBase)
		}
		if err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

// emitLarge writes about 15,000 instructions and links them into code.
func emitLarge(a *Assembler, code []byte) error {
	a.Reset()
	for i := range 1875 {
		next := a.NewLabel()
		a.Mov(RAX, Indexed(RSI, RCX, 1, i))
		a.Cmp(RAX, Imm(i))
		a.J(NE, a.Cold(func() {
			a.Mov(EAX, Imm(i))
			a.Jmp(next)
		}))
		a.Vpcmpeqb(Y0, Y1, Ptr(RSI, i))
		a.Vpmovmskb(EAX, Y0)
		a.Mov(Ptr(RDI, 8*i), RAX)
		a.Bind(next)
	}
	size, err := a.Layout()
	if err != nil {
		return err
	}
	return a.Link(code[:size], testBase)
}

func TestReuseDoesNotAllocate(t *testing.T) {
	var a Assembler
	code := make([]byte, 1<<17)
	if n := testing.AllocsPerRun(3, func() {
		if err := emitLarge(&a, code); err != nil {
			t.Fatal(err)
		}
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkAssemble(b *testing.B) {
	var a Assembler
	code := make([]byte, 1<<17)
	for b.Loop() {
		if err := emitLarge(&a, code); err != nil {
			b.Fatal(err)
		}
	}
}
