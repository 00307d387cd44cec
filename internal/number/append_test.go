package number

import (
	"bytes"
	"encoding/json"
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/saker-go/json/internal/number/numbertest"
)

func TestPow10(t *testing.T) {
	for e := MinPow10; e <= MaxPow10; e++ {
		x, _ := new(big.Rat).SetString("1e" + strconv.Itoa(e))
		want := new(big.Int).Lsh(x.Num(), 2000)
		want.Quo(want, x.Denom())
		if log := want.BitLen() - 2001; Log2Pow10(e) != log {
			t.Errorf("Log2Pow10(%d) = %d, want %d", e, Log2Pow10(e), log)
		}
		want.Rsh(want, uint(want.BitLen()-128))
		p := Pow10[e-MinPow10]
		got := new(big.Int).SetUint64(p.Hi)
		if got.Lsh(got, 64).Or(got, new(big.Int).SetUint64(p.Lo)).Cmp(want) != 0 {
			t.Errorf("10^%d starts with %x, want %x", e, got, want)
		}
	}
}

func TestAppendIntegers(t *testing.T) {
	for v := range numbertest.Integers(50_000) {
		for _, dst := range [][]byte{nil, make([]byte, 0, Room)} {
			if got, want := AppendUint(dst, v), strconv.FormatUint(v, 10); string(got) != want {
				t.Fatalf("AppendUint(%s) = %s", want, got)
			}
			if got, want := AppendInt(dst, int64(v)), strconv.FormatInt(int64(v), 10); string(got) != want {
				t.Fatalf("AppendInt(%s) = %s", want, got)
			}
		}
	}
}

func checkAppendFloat(t *testing.T, f float64, size int) {
	var room [Room]byte
	got, value := AppendFloat64(room[:0], f), any(f)
	if size == 32 {
		got, value = AppendFloat32(room[:0], float32(f)), float32(f)
	}
	if want, err := json.Marshal(value); err == nil && !bytes.Equal(got, want) {
		t.Fatalf("float%d %x printed as %s, want %s", size, f, got, want)
	}
}

func TestAppendFloat(t *testing.T) {
	for _, size := range []int{32, 64} {
		for f := range numbertest.Floats(size, 50_000) {
			checkAppendFloat(t, f, size)
		}
	}
}

func TestAppendFloatHardCases(t *testing.T) {
	for _, size := range []int{32, 64} {
		hard := numbertest.HardFloats(size)
		if len(hard) < 1000 {
			t.Errorf("only %d hard cases for float%d", len(hard), size)
		}
		for _, f := range hard {
			checkAppendFloat(t, f, size)
		}
	}
}

func TestAppendKeepsToItsRoom(t *testing.T) {
	check := func(print func([]byte) []byte) {
		t.Helper()
		want := "x" + string(print(nil))
		for _, size := range []int{len(want), 1 + Room, 2 * Room} {
			buf := bytes.Repeat([]byte("x"), 2*Room)
			got := print(buf[:1:size])
			if string(got) != want || &got[0] != &buf[0] || len(bytes.TrimRight(buf, "x")) > min(size, 1+Room) {
				t.Fatalf("capacity %d: got %s in %s, want %s in place", size, got, buf, want)
			}
		}
	}
	for f := range numbertest.Floats(64, 1000) {
		check(func(dst []byte) []byte { return AppendFloat64(dst, f) })
	}
	for v := range numbertest.Integers(0) {
		check(func(dst []byte) []byte { return AppendInt(dst, int64(v)) })
	}
	exact := make([]byte, 0, 4)
	if n := testing.AllocsPerRun(10, func() { AppendFloat64(exact, 1.25); AppendInt(exact, -125) }); n != 0 {
		t.Errorf("%v allocations for results that fit", n)
	}
}

func FuzzAppendFloat(f *testing.F) {
	f.Add(math.Float64bits(math.Pi))
	f.Fuzz(func(t *testing.T, raw uint64) {
		checkAppendFloat(t, math.Float64frombits(raw), 64)
		checkAppendFloat(t, float64(math.Float32frombits(uint32(raw))), 32)
	})
}

func BenchmarkAppend(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 1))
	var floats [4096]float64
	var ints [len(floats)]int64
	for i := range floats {
		floats[i], ints[i] = r.NormFloat64()*100, r.Int64()>>r.IntN(64)
	}
	dst := make([]byte, 0, Room)
	run := func(name string, print func(i int)) {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				print(i % len(floats))
			}
		})
	}
	run("int", func(i int) { AppendInt(dst, ints[i]) })
	run("float64", func(i int) { AppendFloat64(dst, floats[i]) })
	run("float32", func(i int) { AppendFloat32(dst, float32(floats[i])) })
}
