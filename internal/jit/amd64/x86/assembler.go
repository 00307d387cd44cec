// Package x86 encodes the x86-64 instructions that the JIT emits.
//
// Each instruction is a method of [Assembler], with its operands in Intel
// order, destination first:
//
//	a.Cmp(Ptr(RSI, 0).Byte(), Imm('"'))
//	a.J(NE, a.Cold(func() {
//		a.Mov(EAX, Imm(1))
//		a.Ret()
//	}))
//
// An instruction that cannot be encoded is recorded, and reported by
// [Assembler.Layout].
//
// A new instruction is a one-line method that passes its opcode to the helper
// for its shape. The tests find it by reflection and compare it with GNU as,
// taking the method's name as the mnemonic.
package x86

import (
	"encoding/binary"
	"fmt"
	"strings"
)

// An Assembler collects one program. The zero value is ready to use.
//
// The program is laid out as its hot code, which starts at offset 0, then its
// cold code, then its data.
type Assembler struct {
	section            // being written
	current  int       // its index in sections
	sections []section // hot, data, then cold code by depth of nesting
	depth    int       // of calls to Cold
	labels   []position
	consts   map[string]Label
	codeSize int
	size     int
	err      error
}

const (
	hotSection = iota
	dataSection
	coldSection
)

// A section holds finished bytes, and marks for what depends on the layout.
type section struct {
	bytes []byte
	marks []mark
	start int32 // in the program, after Layout
}

// A position is a place in a section.
type position struct {
	section int32 // -1 until bound
	offset  int32 // in its bytes
	marks   int32 // how many of its marks come before
}

// Reset empties a for another program, keeping its buffers.
func (a *Assembler) Reset() {
	a.enter(hotSection)
	for i := range a.sections {
		s := &a.sections[i]
		s.bytes, s.marks = s.bytes[:0], s.marks[:0]
	}
	clear(a.consts)
	*a = Assembler{section: a.sections[hotSection], sections: a.sections, labels: a.labels[:0], consts: a.consts}
}

// enter makes a section current and returns the previous one.
func (a *Assembler) enter(index int) (previous int) {
	for len(a.sections) <= max(index, coldSection) {
		a.sections = append(a.sections, section{})
	}
	previous = a.current
	a.sections[previous] = a.section
	a.section, a.current = a.sections[index], index
	return previous
}

func (a *Assembler) fail(problem string) {
	if a.err == nil {
		a.err = fmt.Errorf("x86: %s, at byte %d of section %d", problem, len(a.bytes), a.current)
	}
}

// NewLabel returns a label that [Assembler.Bind] must place before the layout,
// if anything refers to it.
func (a *Assembler) NewLabel() Label {
	a.labels = append(a.labels, position{section: -1})
	return Label(len(a.labels))
}

// Bind places l at the next instruction or datum.
func (a *Assembler) Bind(l Label) {
	if !a.owns(l) || a.isBound(l) {
		a.fail("label is invalid or bound twice")
		return
	}
	a.labels[l-1] = position{int32(a.current), int32(len(a.bytes)), int32(len(a.marks))}
}

func (a *Assembler) owns(l Label) bool    { return uint(l-1) < uint(len(a.labels)) }
func (a *Assembler) isBound(l Label) bool { return a.owns(l) && a.labels[l-1].section >= 0 }

// Here returns a new label at the next instruction or datum.
func (a *Assembler) Here() Label {
	l := a.NewLabel()
	a.Bind(l)
	return l
}

// Cold puts the code that emit writes out of line, and returns its label. That
// code must end in a jump or return. Calls may nest.
func (a *Assembler) Cold(emit func()) Label {
	previous := a.enter(coldSection + a.depth)
	a.depth++
	l := a.Here()
	emit()
	a.depth--
	a.enter(previous)
	return l
}

// Data puts what emit writes among the program's read-only data, at a multiple
// of align, and returns its label. Calls must not nest.
func (a *Assembler) Data(align int, emit func()) Label {
	previous := a.enter(dataSection)
	if previous == dataSection {
		a.fail("data inside data")
	}
	a.Align(align)
	l := a.Here()
	emit()
	a.enter(previous)
	return l
}

// Const returns read-only memory that holds data. Equal constants are shared.
func (a *Assembler) Const(data string) Mem {
	l, ok := a.consts[data]
	if !ok {
		align := 1
		for align < min(len(data), 32) {
			align *= 2
		}
		l = a.Data(align, func() { a.bytes = append(a.bytes, data...) })
		if a.consts == nil {
			a.consts = map[string]Label{}
		}
		a.consts[data] = l
	}
	return l.Mem()
}

// Const64 returns a 64-bit constant in memory.
func (a *Assembler) Const64(v uint64) Mem { return a.Const(littleEndian(v, 8)).Qword() }

// Splat returns a 32-byte constant with v in each lane of 1, 2, 4 or 8 bytes.
func (a *Assembler) Splat(laneBytes int, v uint64) Mem {
	return a.Const(strings.Repeat(littleEndian(v, laneBytes), 32/laneBytes))
}

func littleEndian(v uint64, size int) string {
	return string(binary.LittleEndian.AppendUint64(nil, v)[:size])
}

// Bytes writes b as it is.
func (a *Assembler) Bytes(b ...byte) { a.bytes = append(a.bytes, b...) }

// Uint32 writes v.
func (a *Assembler) Uint32(v uint32) { a.bytes = binary.LittleEndian.AppendUint32(a.bytes, v) }

// Uint64 writes v.
func (a *Assembler) Uint64(v uint64) { a.bytes = binary.LittleEndian.AppendUint64(a.bytes, v) }

// Offset32 writes l minus base as a signed 32-bit entry of a jump table.
func (a *Assembler) Offset32(l, base Label) {
	a.mark(mark{kind: difference, label: l, value: int64(base)})
	a.Uint32(0)
}

// MaxAlign is the alignment that a program's address must have.
const MaxAlign = 64

// Align pads with no-ops to a multiple of n, a power of two up to [MaxAlign].
func (a *Assembler) Align(n int) {
	if n < 1 || n > MaxAlign || n&(n-1) != 0 {
		a.fail("bad alignment")
		return
	}
	a.mark(mark{kind: padding, value: int64(n)})
}
