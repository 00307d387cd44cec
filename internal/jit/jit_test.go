package jit

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/pprof"
	"sync"
	"sync/atomic"
	"testing"
	"unsafe"

	"github.com/saker-go/json/internal/jit/amd64/x86"
	"github.com/saker-go/json/internal/jit/execmem"
)

func install(t testing.TB, name string, emit func(a *x86.Assembler)) uintptr {
	defer SetMode(SetMode(On))
	var a x86.Assembler
	emit(&a)
	code, err := Install(nil, name, &a)
	if errors.Is(err, ErrOff) || errors.Is(err, execmem.ErrRefused) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	return code
}

func TestChooseMode(t *testing.T) {
	for _, c := range []struct {
		setting, goos string
		want          Mode
	}{
		{"", "linux", On}, {"off", "linux", Off}, {"always", "linux", Always},
		{"", "darwin", Off}, {"on", "darwin", On}, {"", "windows", Off}, {"always", "windows", Always},
	} {
		if got := chooseMode(c.setting, c.goos); got != c.want {
			t.Errorf("chooseMode(%q, %q) = %d, want %d", c.setting, c.goos, got, c.want)
		}
	}
}

func TestProgramsCallEachOther(t *testing.T) {
	double := install(t, "double", func(a *x86.Assembler) {
		a.Add(x86.RAX, x86.RAX)
		a.Ret()
	})
	code := install(t, "caller", func(a *x86.Assembler) {
		a.Mov(x86.RAX, x86.Ptr(x86.Context, 0))
		a.Call(x86.Addr(double))
		a.Add(x86.RAX, a.Const64(1<<40))
		a.Ret()
	})
	v := uint64(21)
	if got := Enter(code, unsafe.Pointer(&v)); got != 1<<40+42 {
		t.Errorf("got %#x", got)
	}
}

// emitGreedy writes code that takes all that the contract allows, spins, and
// returns the word in its context.
func emitGreedy(a *x86.Assembler) {
	a.Mov(x86.RAX, x86.Ptr(x86.Context, 0))
	a.Push(x86.RAX)
	for i := range 16 {
		if r := x86.RAX + x86.Reg(i); r != x86.RSP {
			a.Mov(r, x86.Imm(-1))
		}
		v := x86.Y0 + x86.Vec(i)
		a.Vpcmpeqb(v, v, v)
	}
	a.Call(a.Cold(func() {
		for range x86.MaxStack/8 - 2 {
			a.Push(x86.RAX)
		}
		a.Mov(x86.ECX, x86.Imm(5000))
		spin := a.Here()
		a.Dec(x86.ECX)
		a.J(x86.NZ, spin)
		a.Add(x86.RSP, x86.Imm(x86.MaxStack-16))
		a.Ret()
	}))
	a.Pop(x86.RAX)
	a.Ret()
}

// enterAtDepth enters code below n frames, whose contents must survive.
func enterAtDepth(code uintptr, n uint64) uint64 {
	if n == 0 {
		v := uint64(1000)
		return Enter(code, unsafe.Pointer(&v))
	}
	return enterAtDepth(code, n-1) + n
}

func TestEnterUnderCollectionAndProfiling(t *testing.T) {
	code := install(t, "greedy", emitGreedy)
	if pprof.StartCPUProfile(io.Discard) == nil {
		defer pprof.StopCPUProfile()
	}
	var done atomic.Bool
	var collector sync.WaitGroup
	collector.Go(func() {
		for !done.Load() {
			runtime.GC()
		}
	})
	// Fresh goroutines have small stacks side by side, so some calls come at
	// the very end of one, and an overrun would damage its neighbour.
	for range 20 {
		var workers sync.WaitGroup
		for n := range uint64(300) {
			workers.Go(func() {
				for range 20 {
					if got, want := enterAtDepth(code, n), 1000+n*(n+1)/2; got != want {
						t.Errorf("at depth %d: got %d, want %d", n, got, want)
					}
				}
			})
		}
		workers.Wait()
	}
	done.Store(true)
	collector.Wait()
}

func TestLoopOfEntriesIsPreempted(t *testing.T) {
	code := install(t, "greedy", emitGreedy)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	var collected atomic.Bool
	go func() {
		runtime.GC()
		collected.Store(true)
	}()
	v := uint64(7)
	for i := 0; !collected.Load(); i++ {
		if Enter(code, unsafe.Pointer(&v)) != v || i > 10_000_000 {
			t.Fatal("wrong result, or the collector never ran")
		}
	}
}

func TestRefusalTurnsTheJITOff(t *testing.T) {
	defer SetMode(SetMode(On))
	defer func() { place = execmem.Place }()
	place = func(execmem.Zone, int, func([]byte, uintptr) error) ([]byte, error) { return nil, execmem.ErrRefused }
	if _, err := Install(nil, "refused", new(x86.Assembler)); err == nil || Enabled() || CurrentMode() != Off {
		t.Errorf("error %v, mode %d", err, CurrentMode())
	}
}

func TestFaultyProgramsAreCounted(t *testing.T) {
	install(t, "fine", (*x86.Assembler).Ret)
	defer SetMode(SetMode(On))
	before, _ := Failures()
	var a x86.Assembler
	a.Jmp(a.NewLabel())
	_, err := Install(nil, "faulty", &a)
	if count, last := Failures(); err == nil || count != before+1 || last != err {
		t.Errorf("error %v, but %d failures after %d, the last %v", err, count, before, last)
	}
}

// A filler is a program of that many bytes, which is never run.
type filler int

func (f filler) Layout() (int, error)     { return int(f), nil }
func (f filler) CodeSize() int            { return int(f) }
func (filler) Link([]byte, uintptr) error { return nil }

func TestTransientOwnersLeaveSpaceAndGiveTheirsBack(t *testing.T) {
	install(t, "fine", (*x86.Assembler).Ret)
	defer SetMode(SetMode(On))
	const size = execmem.Capacity / 8
	greedy, lasting := NewOwner(true), NewOwner(false)
	count := 0
	for ; greedy.HasSpace(); count++ {
		if _, err := Install(greedy, "filler", filler(size)); err != nil && err != ErrFull {
			t.Fatal(err)
		}
	}
	if _, err := Install(lasting, "filler", filler(size)); err != nil || count-1 != 4 || !Compiles() {
		t.Fatalf("after %d transient programs: %v", count-1, err)
	}
	runtime.KeepAlive(greedy)

	next := NewOwner(true)
	for !next.HasSpace() { // the test's own time limit ends this
		runtime.GC()
	}
	if _, err := Install(next, "filler", filler(size)); err != nil {
		t.Error(err)
	}
}

func TestDump(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("SAKER_JIT_DUMP", dir)
	code := install(t, "../a b\n", (*x86.Assembler).Ret)
	if got, err := os.ReadFile(filepath.Join(dir, fmt.Sprintf(".._a_b_-%x.code", code))); string(got) != "\xC3" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestPerfMap(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("perf is a Linux tool")
	}
	t.Setenv("SAKER_JIT_PERF", "1")
	defer os.Remove(perfMapPath())
	code := install(t, "empty", (*x86.Assembler).Ret)
	if got, err := os.ReadFile(perfMapPath()); string(got) != fmt.Sprintf("%x 1 saker:empty\n", code) {
		t.Errorf("got %q, %v", got, err)
	}
}

func BenchmarkEnter(b *testing.B) {
	code := install(b, "empty", (*x86.Assembler).Ret)
	for b.Loop() {
		Enter(code, nil)
	}
}
