package decoder

import (
	"unsafe"

	"github.com/saker-go/json/internal/arena"
	x "github.com/saker-go/json/internal/jit/amd64/x86"
)

// The registers that keep their meaning throughout. RAX, RCX, RDX and R8 to R10 are scratch.
const (
	state     = x.Context
	in        = x.RSI // the next byte of the window
	base      = x.RBX // the value being filled
	frame     = x.R14 // the current function's first frame
	log       = x.R13 // the next free Store
	text      = x.RDI // the next free byte of the chunk
	textLimit = x.R12 // the last place in the chunk at which a vector fits
	rooms     = x.RBP // the table of supplies
	dest      = x.R11 // where a shared routine stores its value
)

// The vector registers that hold constants. Y0 to Y7 are scratch.
const (
	twos        = x.Y15
	bangs       = x.Y14 // '!', the first byte above the space
	backslashes = x.Y13
	spaceTable  = x.Y12 // each kind of space, at the index of its low nibble
	zeroDigits  = x.Y11 // '0'
	aboveNine   = x.Y10 // what lifts 10, but not 9, into the top bit
)

const (
	vectorSize = 32
	frameSize  = int(unsafe.Sizeof(Frame{}))
)

// Offsets within the structures that Go shares with native code.
const (
	frameBase   = int(unsafe.Offsetof(Frame{}.Base))
	frameSlice  = int(unsafe.Offsetof(Frame{}.Slice))
	frameReturn = int(unsafe.Offsetof(Frame{}.Return))
	frameStart  = int(unsafe.Offsetof(Frame{}.Start))
	frameLimit  = int(unsafe.Offsetof(Frame{}.Limit))
	frameHome   = int(unsafe.Offsetof(Frame{}.Home))
	frameSeen   = int(unsafe.Offsetof(Frame{}.Seen))

	blockBase = int(unsafe.Offsetof(arena.Block{}.Base))
	blockUsed = int(unsafe.Offsetof(arena.Block{}.Used))
	blockSize = int(unsafe.Offsetof(arena.Block{}.Size))

	supplySlab  = int(unsafe.Offsetof(arena.Supply{}.Slab))
	stockCount  = int(unsafe.Offsetof(arena.Supply{}.Stock) + unsafe.Offsetof(arena.Stock{}.Count))
	stockValues = int(unsafe.Offsetof(arena.Supply{}.Stock) + unsafe.Offsetof(arena.Stock{}.Values))

	headerLen = 8 // in a string or slice
	headerCap = 16
)

func stateField(offset uintptr) x.Mem { return x.Ptr(state, int(offset)).Qword() }

// The fields of the State.
var (
	savedResume = stateField(unsafe.Offsetof(State{}.Resume))
	savedIn     = stateField(unsafe.Offsetof(State{}.In))
	savedBase   = stateField(unsafe.Offsetof(State{}.Base))
	savedFrame  = stateField(unsafe.Offsetof(State{}.Frame))
	savedLog    = stateField(unsafe.Offsetof(State{}.Logged))
	depthLeft   = stateField(unsafe.Offsetof(State{}.Depth))
	aliasDelta  = stateField(unsafe.Offsetof(State{}.Alias))
	chunkAt     = stateField(unsafe.Offsetof(State{}.Chunk))
	roomsAt     = stateField(unsafe.Offsetof(State{}.Rooms))
	quotedValue = stateField(unsafe.Offsetof(State{}.quoted))
	gaps        = stateField(unsafe.Offsetof(State{}.gaps))
	logStart    = stateField(unsafe.Offsetof(State{}.Log))
	logEnd      = logStart.Plus(int(unsafe.Sizeof(State{}.Log)))
	framesEnd   = stateField(unsafe.Offsetof(State{}.Frames) + unsafe.Sizeof(State{}.Frames))
)

// An emitter writes the idioms that programs and shared routines have in common.
type emitter struct{ *x.Assembler }

func byteAt(r x.Reg, offset int) x.Mem { return x.Ptr(r, offset).Byte() }

// word returns the bytes of s as a little-endian immediate.
func word(s string) (w x.Imm) {
	for i := range len(s) {
		w |= x.Imm(s[i]) << (8 * i)
	}
	return w
}

func addressOf[T any](global *T) x.Imm { return x.Imm(uintptr(unsafe.Pointer(global))) }

// ifByte jumps if the byte at r compares with c as cond says.
func (e emitter) ifByte(r x.Reg, cond x.Cond, c byte, to x.Target) {
	e.Cmp(byteAt(r, 0), x.Imm(c))
	e.J(cond, to)
}

// expect jumps unless s stands at r. It clobbers RAX.
func (e emitter) expect(r x.Reg, s string, otherwise x.Target) {
	for done := 0; done < len(s); {
		// The last piece overlaps the one before it, rather than being split further.
		size := 8
		for size > 1 && (size > len(s) || size/2 >= len(s)-done) {
			size /= 2
		}
		if size == 2 && len(s) >= 4 {
			size = 4 // a 16-bit immediate decodes slowly
		}
		from := min(done, len(s)-size)
		if size == 8 {
			e.Mov(x.RAX, word(s[from:from+8]))
			e.Cmp(x.Ptr(r, from), x.RAX)
		} else {
			e.Cmp(x.Ptr(r, from).Sized(size), word(s[from:from+size]))
		}
		e.J(x.NE, otherwise)
		done = from + size
	}
}

// countSpace sets RAX to the number of spaces at r, up to 32.
func (e emitter) countSpace(r x.Reg) {
	e.Vmovdqu(x.Y0, x.Ptr(r, 0))
	e.Vpshufb(x.Y1, spaceTable, x.Y0)
	e.Vpcmpeqb(x.Y0, x.Y0, x.Y1)
	e.Vpmovmskb(x.EAX, x.Y0)
	e.Not(x.EAX)
	e.Tzcnt(x.EAX, x.EAX)
}

// skipSpace moves r past any space. It clobbers RAX.
func (e emitter) skipSpace(r x.Reg) {
	again := e.Here()
	e.countSpace(r)
	e.Add(r, x.RAX)
	e.Cmp(x.EAX, x.Imm(vectorSize))
	e.J(x.E, again)
}

// maybeSpace is skipSpace for places that often have none.
func (e emitter) maybeSpace(r x.Reg) {
	none := e.NewLabel()
	e.ifByte(r, x.A, ' ', none)
	e.skipSpace(r)
	e.Bind(none)
}

// ifLogFull jumps unless another store can be logged. It clobbers RAX.
func (e emitter) ifLogFull(to x.Target) {
	e.Lea(x.RAX, logEnd)
	e.Cmp(log, x.RAX)
	e.J(x.AE, to)
}

// logStore has Go write value to the address in slot.
func (e emitter) logStore(slot, value x.Reg) {
	e.Mov(x.Ptr(log, int(unsafe.Offsetof(Store{}.Slot))), slot)
	e.Mov(x.Ptr(log, int(unsafe.Offsetof(Store{}.Value))), value)
	e.Add(log, x.Imm(unsafe.Sizeof(Store{})))
}
