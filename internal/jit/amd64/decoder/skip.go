package decoder

import x "github.com/saker-go/json/internal/jit/amd64/x86"

// maxSkipDepth is the deepest nesting that skipValue handles. It keeps one bit for
// each open level in a register.
const maxSkipDepth = 62

// skipChecks says what must hold of a value that is only passed over.
type skipChecks int

const (
	checkSyntax       skipChecks = iota
	checkText                    // also that strings are valid UTF-8, without lone surrogates
	checkNamesAndText            // also that no object repeats a key
	skipCheckCount
)

// skipValue moves `in` past one value, checks its grammar, and jumps to done.
// loadDepth must emit code that loads the number of nesting levels left into the
// given register. R8 and dest are preserved. At failed, `in` may be anywhere inside
// the value.
func (e emitter) skipValue(checks skipChecks, loadDepth func(x.Reg), done, failed x.Label) {
	const (
		kinds = x.RDX // a leading 1, then a bit for each open level, 1 for an object: 0b110 inside {"a":[
		full  = x.R8  // 1 << the levels allowed; no level may be opened once kinds has reached it
	)
	var (
		value, after, container = e.NewLabel(), e.NewLabel(), e.NewLabel()
		key, afterMember, leave = e.NewLabel(), e.NewLabel(), e.NewLabel()
		abandon                 = e.Cold(func() {
			if checks == checkNamesAndText {
				e.Mov(x.RAX, namesAt)
				e.Pop(x.RCX)
				e.Mov(x.Ptr(x.RAX, namesTop), x.RCX)
			}
			e.Pop(x.R8)
			e.Jmp(failed)
		})
	)

	// Most unknown members are scalars, which need no state.
	e.skipScalar(checks, done, container, failed)
	e.Bind(container)
	e.Push(x.R8)
	if checks == checkNamesAndText {
		e.Mov(x.RAX, namesAt)
		e.Mov(x.RAX, x.Ptr(x.RAX, namesTop))
		e.Push(x.RAX)
	}
	loadDepth(x.RAX)
	e.Mov(x.ECX, x.Imm(maxSkipDepth))
	e.Cmp(x.RAX, x.RCX)
	e.Cmov(x.A, x.RAX, x.RCX)
	e.Mov(kinds.Dword(), x.Imm(1))
	e.Shlx(full, kinds, x.RAX)

	open := e.Here()
	e.Cmp(kinds, full)
	e.J(x.AE, abandon)
	e.Add(kinds, kinds)
	array := e.NewLabel()
	e.ifByte(in, x.NE, '{', array)
	e.Inc(kinds)
	e.Inc(in)
	e.maybeSpace(in)
	e.ifByte(in, x.E, '}', leave)
	if checks == checkNamesAndText {
		e.openSkippedNames(abandon)
	}
	e.Bind(key)
	e.ifByte(in, x.NE, '"', abandon)
	if checks == checkNamesAndText {
		e.measureKey(abandon)
		e.noteName(skippedFirst, abandon)
		e.Lea(in, x.Indexed(in, keyLength, 1, 2))
	} else {
		e.skipString(checks, abandon)
	}
	e.colon(abandon)
	e.Bind(value)
	e.skipScalar(checks, after, open, abandon)

	e.Bind(array)
	e.ifByte(in, x.NE, '[', abandon)
	e.Inc(in)
	e.maybeSpace(in)
	e.ifByte(in, x.NE, ']', value)
	e.Bind(leave)
	e.Inc(in)
	e.Shr(kinds, x.Imm(1))
	e.Cmp(kinds, x.Imm(1))
	e.J(x.E, e.Cold(func() {
		if checks == checkNamesAndText {
			e.Pop(x.RAX)
		}
		e.Pop(x.R8)
		e.Jmp(done)
	}))

	separator := func(closer byte, item, leave x.Label) {
		comma := e.NewLabel()
		e.ifByte(in, x.E, ',', comma)
		e.maybeSpace(in)
		e.ifByte(in, x.E, closer, leave)
		e.ifByte(in, x.NE, ',', abandon)
		e.Bind(comma)
		e.Inc(in)
		e.ifByte(in, x.A, ' ', item)
		e.skipSpace(in)
		e.Jmp(item)
	}
	e.Bind(after)
	e.Test(kinds.Byte(), x.Imm(1))
	e.J(x.NZ, afterMember)
	separator(']', value, leave)
	e.Bind(afterMember)
	leaveObject := leave
	if checks == checkNamesAndText {
		leaveObject = e.Cold(func() {
			e.closeSkippedNames()
			e.Jmp(leave)
		})
	}
	separator('}', key, leaveObject)
}

// colon moves `in` from the end of a key to the start of its value.
func (e emitter) colon(failed x.Label) {
	found, done := e.NewLabel(), e.NewLabel()
	e.ifByte(in, x.NE, ':', e.Cold(func() {
		e.skipSpace(in)
		e.ifByte(in, x.E, ':', found)
		e.Jmp(failed)
	}))
	e.Bind(found)
	e.Inc(in)
	e.ifByte(in, x.NE, ' ', done)
	e.Inc(in)
	e.Bind(done)
}

// skipScalar passes over space and a scalar, or stops before a bracket of any kind.
func (e emitter) skipScalar(checks skipChecks, done, bracket, failed x.Label) {
	start, notString, numeric := e.Here(), e.NewLabel(), e.NewLabel()
	e.ifByte(in, x.NE, '"', notString)
	e.skipString(checks, failed)
	e.Jmp(done)

	e.Bind(notString)
	e.ifByte(in, x.BE, '9', numeric)
	for _, literal := range []string{"false", "null", "true"} {
		other := e.NewLabel()
		e.expect(in, literal, other)
		e.Add(in, x.Imm(len(literal)))
		e.Jmp(done)
		e.Bind(other)
	}
	e.Jmp(bracket)

	e.Bind(numeric)
	e.ifByte(in, x.BE, ' ', e.Cold(func() {
		e.skipSpace(in)
		e.ifByte(in, x.A, ' ', start)
		e.Jmp(failed)
	}))
	e.skipNumber(done, failed)
}

func (e emitter) skipNumber(done, failed x.Label) {
	someDigits := func() {
		e.nonDigits(x.EAX, in)
		e.Tzcnt(x.EAX, x.EAX)
		e.J(x.BE, failed) // none, or more than a vector holds
		e.Add(in, x.RAX)
	}
	optional := func(c byte) {
		absent := e.NewLabel()
		e.ifByte(in, x.NE, c, absent)
		e.Inc(in)
		e.Bind(absent)
	}
	whole, noFraction, unsigned := e.NewLabel(), e.NewLabel(), e.NewLabel()
	optional('-')
	e.ifByte(in, x.E, '0', e.Cold(func() {
		e.Inc(in)
		e.Jmp(whole)
	}))
	someDigits()
	e.Bind(whole)
	e.ifByte(in, x.NE, '.', noFraction)
	e.Inc(in)
	someDigits()
	e.Bind(noFraction)
	e.Movzx(x.EAX, byteAt(in, 0))
	e.Or(x.EAX, x.Imm(0x20))
	e.Cmp(x.EAX, x.Imm('e'))
	e.J(x.NE, done)
	e.Add(in, x.Imm(2))
	for _, sign := range "+-" {
		e.Cmp(byteAt(in, -1), x.Imm(sign))
		e.J(x.E, unsigned)
	}
	e.Dec(in)
	e.Bind(unsigned)
	someDigits()
	e.Jmp(done)
}

// skipString moves `in` past the string that it points to. It clobbers RAX, RCX, R9 and R10.
func (e emitter) skipString(checks skipChecks, failed x.Label) {
	e.Lea(from, x.Ptr(in, 1))
	block, stopped := e.Here(), e.NewLabel()
	e.Vmovdqu(x.Y0, x.Ptr(from, 0))
	if checks == checkSyntax {
		e.textStops(x.EAX)
	} else {
		e.plainStops(x.EAX)
	}
	e.Tzcnt(x.EAX, x.EAX)
	e.J(x.C, e.Cold(func() {
		e.Add(from, x.Imm(vectorSize))
		e.Jmp(block)
	}))
	e.Bind(stopped)
	e.Lea(in, x.Indexed(from, x.RAX, 1, 1))
	e.Cmp(x.Indexed(from, x.RAX, 1, 0).Byte(), x.Imm('"'))
	e.J(x.NE, e.Cold(func() {
		e.Add(from, x.RAX)
		if checks != checkSyntax {
			e.ifByte(from, x.L, 0, e.Cold(func() { e.skipUnicode(stopped, failed) }))
		}
		e.ifByte(from, x.NE, '\\', failed)
		escape := e.Here()
		e.Movzx(x.EAX, byteAt(from, 1))
		e.Lea(x.R10, e.Const(shortEscapes))
		e.Cmp(x.Indexed(x.R10, x.RAX, 1, 0).Byte(), x.Imm(0))
		e.J(x.E, e.Cold(func() {
			e.skipCodeUnits(checks, failed)
			e.ifByte(from, x.E, '\\', escape)
			e.Jmp(block)
		}))
		e.Add(from, x.Imm(2))
		e.Jmp(block)
	}))
}

// skipUnicode validates text from `from` on, and goes on at stopped with RAX as
// the distance from there to the next quote, backslash or control byte.
func (e emitter) skipUnicode(stopped, failed x.Label) {
	block := e.Here()
	e.Vmovdqu(x.Y0, x.Ptr(from, 0))
	e.textStops(x.ECX)
	e.utf8Faults(x.EAX, from)
	e.Blsmsk(x.R10.Dword(), x.ECX) // up to and with the first stop, which may cut a character short
	e.Test(x.EAX, x.R10.Dword())
	e.J(x.NZ, failed)
	e.Tzcnt(x.EAX, x.ECX)
	e.J(x.NC, stopped)
	e.Add(from, x.Imm(vectorSize))
	e.Jmp(block)
}

// skipCodeUnits moves `from` past a \u escape. If text is checked, a high surrogate
// must have a low one after it, and a low one must not stand alone.
func (e emitter) skipCodeUnits(checks skipChecks, failed x.Label) {
	e.codeUnit(x.EAX, failed)
	e.Add(from, x.Imm(6))
	if checks == checkSyntax {
		return
	}
	done := e.NewLabel()
	e.Shr(x.EAX, x.Imm(10))
	e.Cmp(x.EAX, x.Imm(0xdc00>>10))
	e.J(x.E, failed)
	e.Cmp(x.EAX, x.Imm(0xd800>>10))
	e.J(x.NE, done)
	e.ifByte(from, x.NE, '\\', failed)
	e.codeUnit(x.EAX, failed)
	e.Add(from, x.Imm(6))
	e.Shr(x.EAX, x.Imm(10))
	e.Cmp(x.EAX, x.Imm(0xdc00>>10))
	e.J(x.NE, failed)
	e.Bind(done)
}
