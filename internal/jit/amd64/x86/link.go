package x86

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// A mark is a place in a section whose bytes are known only after the layout: a jump,
// padding, or a reference to a label.
type mark struct {
	value int64 // see markKind
	label Label // the target, or 0 if value is an address
	at    int32 // offset in the section's bytes
	grown int32 // bytes that this and earlier marks insert
	kind  markKind
	size  uint8 // bytes that this mark inserts
	cond  Cond
}

type markKind uint8

const (
	jump       markKind = iota // inserts a short or near jump to label+value
	padding                    // inserts no-ops up to a multiple of value
	relative                   // fills 4 bytes with label+value, less their end
	difference                 // fills 4 bytes with label, less the label in value
)

// always is the condition of JMP.
const always Cond = 16

// shortJump and nearJump are the sizes of jumps with 8 and 32 bits of distance.
const shortJump = 2

func nearJump(c Cond) uint8 {
	if c == always {
		return 5
	}
	return 6
}

func (a *Assembler) mark(m mark) {
	m.at = int32(len(a.bytes))
	a.marks = append(a.marks, m)
}

// Layout chooses the size of each jump and returns the size of the program, or
// the first mistake in it.
func (a *Assembler) Layout() (size int, err error) {
	a.enter(hotSection)
	if a.err != nil {
		return 0, a.err
	}
	for _, s := range a.sections {
		for i := range s.marks {
			m := &s.marks[i]
			absolute := m.label == 0 && m.value != 0 && m.kind != difference
			if m.kind != padding && !absolute && !a.isBound(m.label) || m.kind == difference && !a.isBound(Label(m.value)) {
				return 0, fmt.Errorf("x86: reference to an unbound label, at byte %d", m.at)
			}
		}
	}
	// Jumps start in their short form and only ever grow, so this loop ends.
	for a.place(); a.widenJumps(); {
		a.place()
	}
	return a.size, nil
}

// place positions everything, given the present sizes of jumps.
func (a *Assembler) place() {
	end := a.sections[hotSection].place(0)
	for i := coldSection; i < len(a.sections); i++ {
		end = a.sections[i].place(end)
	}
	a.codeSize = int(end)
	if data := &a.sections[dataSection]; len(data.marks) > 0 {
		end = data.place((end + MaxAlign - 1) &^ (MaxAlign - 1))
	}
	a.size = int(end)
}

func (s *section) place(start int32) (end int32) {
	s.start = start
	var grown int32
	for i := range s.marks {
		m := &s.marks[i]
		if m.kind == padding {
			m.size = uint8(-(start + m.at + grown) & int32(m.value-1))
		}
		grown += int32(m.size)
		m.grown = grown
	}
	return start + int32(len(s.bytes)) + grown
}

// widenJumps reports whether it found a short jump that does not reach.
func (a *Assembler) widenJumps() (changed bool) {
	for _, s := range a.sections {
		for i := range s.marks {
			m := &s.marks[i]
			if m.kind == jump && m.size == shortJump && !fits8(int64(a.Offset(m.label))-int64(s.start+m.at+m.grown)) {
				m.size, changed = nearJump(m.cond), true
			}
		}
	}
	return changed
}

// Offset returns the position of the bound label l in the program, after Layout.
func (a *Assembler) Offset(l Label) int {
	p := a.labels[l-1]
	s := &a.sections[p.section]
	if p.marks == 0 {
		return int(s.start + p.offset)
	}
	return int(s.start + p.offset + s.marks[p.marks-1].grown)
}

// CodeSize returns the size of the program without its data, after Layout.
func (a *Assembler) CodeSize() int { return a.codeSize }

// Link writes the program to dst for running at the address base. Layout must
// have succeeded, and dst must have the size that it returned.
func (a *Assembler) Link(dst []byte, base uintptr) error {
	const trap = 0xCC
	for i := a.codeSize; i < min(a.size, a.codeSize+MaxAlign); i++ {
		dst[i] = trap
	}
	for _, s := range a.sections {
		out, done := int(s.start), int32(0)
		for i := range s.marks {
			m := &s.marks[i]
			out += copy(dst[out:], s.bytes[done:m.at])
			done = m.at
			if m.kind == padding {
				out += fillNops(dst[out : out+int(m.size)])
				continue
			}
			target := m.value - int64(base)
			if m.label != 0 {
				target = m.value + int64(a.Offset(m.label))
			}
			switch {
			case m.kind == difference:
				binary.LittleEndian.PutUint32(dst[out:], uint32(a.Offset(m.label)-a.Offset(Label(m.value))))
				out, done = out+4, done+4
				continue
			case m.kind == relative:
				done += 4
			case m.size == shortJump:
				dst[out], dst[out+1] = 0x70+byte(m.cond), byte(target-int64(out+2))
				if m.cond == always {
					dst[out] = 0xEB
				}
				out += 2
				continue
			case m.cond == always:
				dst[out] = 0xE9
				out++
			default:
				dst[out], dst[out+1] = 0x0F, 0x80+byte(m.cond)
				out += 2
			}
			distance := target - int64(out+4)
			if !fits32(distance) {
				return errors.New("x86: address out of reach")
			}
			binary.LittleEndian.PutUint32(dst[out:], uint32(distance))
			out += 4
		}
		copy(dst[out:], s.bytes[done:])
	}
	return nil
}

// nops holds the recommended no-op of each length.
var nops = [...]string{
	1: "\x90",
	2: "\x66\x90",
	3: "\x0F\x1F\x00",
	4: "\x0F\x1F\x40\x00",
	5: "\x0F\x1F\x44\x00\x00",
	6: "\x66\x0F\x1F\x44\x00\x00",
	7: "\x0F\x1F\x80\x00\x00\x00\x00",
	8: "\x0F\x1F\x84\x00\x00\x00\x00\x00",
}

func fillNops(dst []byte) int {
	for rest := dst; len(rest) > 0; {
		rest = rest[copy(rest, nops[min(len(rest), len(nops)-1)]):]
	}
	return len(dst)
}
