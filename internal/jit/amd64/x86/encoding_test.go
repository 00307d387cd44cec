package x86

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// directives are the methods that are not instructions.
var directives = strings.Fields(`Align Bind Bytes CodeSize Cold Const Const64 Data Here Layout Link
	NewLabel Offset Offset32 Reset Splat Uint32 Uint64`)

// A sample is one instruction, as text and as this package encodes it.
type sample struct {
	method, text string
	code         []byte
}

// TestEncodings calls every instruction method with random operands of its
// parameters' types, and compares what it accepts with GNU as.
func TestEncodings(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var samples []sample
	checked := map[string]int{}
	for method := range reflect.TypeFor[*Assembler]().Methods() {
		if !slices.Contains(directives, method.Name) {
			checked[method.Name] = 0
			samples = append(samples, sampleMethod(t, r, method)...)
		}
	}

	// The encoder leaves the lengths of vector operands to its caller.
	_, rejected := assembleSamples(t, samples)
	var valid []sample
	for i, s := range samples {
		if !rejected[i] {
			valid = append(valid, s)
		} else if s.method[0] != 'V' {
			t.Errorf("%s: encoded, but not an instruction", s.text)
		}
	}
	code, _ := assembleSamples(t, valid)
	for i, s := range valid {
		want := code[slot*i:][:slot]
		if !bytes.Equal(append(s.code, bytes.Repeat([]byte{0xCC}, slot-len(s.code))...), want) {
			t.Fatalf("%s: got % x, want % x", s.text, s.code, want)
		}
		checked[s.method]++
	}
	for name, n := range checked {
		if n == 0 {
			t.Errorf("no form of %s was checked", name)
		}
	}
}

func sampleMethod(t *testing.T, r *rand.Rand, method reflect.Method) (samples []sample) {
	var a Assembler
	seen := map[string]bool{}
	for try := 0; try < 1500 && len(samples) < 250; try++ {
		a.Reset()
		g := generator{r: r, start: a.Here(), size: 1 << r.IntN(4), length: Vec(16 * r.IntN(2))}
		args := []reflect.Value{reflect.ValueOf(&a)}
		var operands []any
		for i := 1; i < method.Type.NumIn(); i++ {
			v := g.operand(t, method.Type.In(i))
			args, operands = append(args, reflect.ValueOf(v)), append(operands, v)
		}
		method.Func.Call(args)
		size, err := a.Layout()
		if text := syntax(method.Name, operands); err == nil && text != "" && !seen[text] {
			seen[text] = true
			samples = append(samples, sample{method.Name, text, link(t, &a, size)})
		}
	}
	return samples
}

// A generator makes the operands of one instruction, mostly of one size.
type generator struct {
	r      *rand.Rand
	start  Label
	size   int
	length Vec
}

func (g generator) operand(t *testing.T, typ reflect.Type) any {
	r, size, length := g.r, g.size, g.length
	if r.IntN(5) == 0 {
		size, length = 1<<r.IntN(4), X0
	}
	reg := func() Reg { return RAX + Reg(r.IntN(16)) }
	disps := []int{0, 0, 1, -1, 127, 128, -128, -129, math.MaxInt32, math.MinInt32}
	disp, scale := disps[r.IntN(len(disps))], 1<<r.IntN(4)
	mems := []Mem{Ptr(reg(), disp), Indexed(reg(), reg(), scale, disp), Scaled(reg(), scale, disp), g.start.Mem().Plus(disp % 1000)}
	imms := []Imm{0, 1, 7, 31, 63, -1, 127, 128, 255, 256, -128, -129, 0xFFFF, 1<<31 - 1, 1 << 31, -1 << 31, 1<<32 - 1, -1 << 40, 1 << 62}
	all := []any{
		reg().Sized(size), mems[r.IntN(len(mems))].Sized(size), imms[r.IntN(len(imms))],
		length + Vec(r.IntN(16)), g.start, Cond(r.IntN(16)), uint8(r.IntN(16)),
	}
	all = slices.DeleteFunc(all, func(v any) bool { return !reflect.TypeOf(v).AssignableTo(typ) })
	if len(all) == 0 {
		t.Fatalf("no operands of type %v", typ)
	}
	if typ == reflect.TypeFor[Operand]() && r.IntN(8) == 0 {
		return CL
	}
	return all[r.IntN(len(all))]
}

// syntax returns an instruction as GNU as reads it, or "" for a form that it
// encodes in another, equivalent way.
func syntax(method string, operands []any) string {
	name := strings.ToLower(method)
	switch method {
	case "Imul3":
		name = "imul"
	case "Mov":
		dst, _ := operands[0].(Reg)
		if v, ok := operands[1].(Imm); ok && dst.size() == 8 && uint64(v)>>32 == 0 {
			operands = []any{dst.Dword(), v}
		}
	case "Vpmovmskb":
		operands = []any{operands[0].(Reg).Dword(), operands[1]}
	}
	var words []string
	for _, operand := range operands {
		switch v := operand.(type) {
		case Cond:
			name += strings.Fields("o no b ae e ne be a s ns p np l ge le g")[v]
		case Reg:
			words = append(words, regSyntax(v))
		case Vec:
			words = append(words, fmt.Sprintf("%cmm%d", "xy"[v/16], v.number()))
		case Label:
			words = append(words, "1b")
		case Mem:
			if method == "Lea" || method[0] == 'V' && !strings.HasPrefix(method, "Vcvtsi") {
				v.size = 0
			}
			words = append(words, memSyntax(v))
		default:
			words = append(words, fmt.Sprint(v))
		}
	}
	return name + " " + strings.Join(words, ", ")
}

func regSyntax(r Reg) string {
	if r.number() >= 8 {
		return fmt.Sprintf("r%d%s", r.number(), [...]string{1: "b", 2: "w", 4: "d", 8: ""}[r.size()])
	}
	name := strings.Fields("ax cx dx bx sp bp si di")[r.number()]
	return [...]string{1: strings.TrimSuffix(name, "x") + "l", 2: name, 4: "e" + name, 8: "r" + name}[r.size()]
}

func memSyntax(m Mem) string {
	s := [...]string{0: "[", 1: "byte ptr [", 2: "word ptr [", 4: "dword ptr [", 8: "qword ptr ["}[m.size]
	if m.label != 0 {
		s += "rip+1b+"
	}
	if m.base != 0 {
		s += regSyntax(m.base) + "+"
	}
	if m.index != 0 {
		s += fmt.Sprintf("%s*%d+", regSyntax(m.index), m.scale)
	}
	return fmt.Sprintf("%s(%d)]", s, m.disp)
}

// slot is the space that each sample gets in the reference output.
const slot = 16

func assembleSamples(t *testing.T, samples []sample) (code []byte, rejected map[int]bool) {
	var source strings.Builder
	for _, s := range samples {
		fmt.Fprintf(&source, "1: %s; .balign %d, 0xcc\n", s.text, slot)
	}
	return gnuAssemble(t, source.String())
}

// gnuAssemble returns the code for source, or the indexes of its bad lines.
func gnuAssemble(t *testing.T, source string) (code []byte, rejected map[int]bool) {
	object := filepath.Join(t.TempDir(), "code")
	as := func(source string) ([]byte, error) {
		cmd := exec.Command("as", "--64", "-o", object)
		cmd.Stdin = strings.NewReader(".intel_syntax noprefix; " + source)
		return cmd.CombinedOutput()
	}
	if _, err := as("vzeroupper\n"); err != nil {
		t.Skip("needs GNU as for x86-64:", err)
	}
	if out, err := as(source); err != nil {
		rejected = map[int]bool{}
		for _, m := range regexp.MustCompile(`:(\d+): Error`).FindAllSubmatch(out, -1) {
			line, _ := strconv.Atoi(string(m[1]))
			rejected[line-1] = true
		}
		return nil, rejected
	}
	if out, err := exec.Command("objcopy", "-O", "binary", "-j", ".text", object).CombinedOutput(); err != nil {
		t.Fatalf("objcopy: %v: %s", err, out)
	}
	code, err := os.ReadFile(object)
	if err != nil {
		t.Fatal(err)
	}
	return code, nil
}
