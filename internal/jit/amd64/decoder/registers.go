package decoder

import (
	"unsafe"

	"github.com/saker-go/json/internal/arena"
	"github.com/saker-go/json/internal/jit/abi"
	x "github.com/saker-go/json/internal/jit/amd64/x86"
)

// The registers that keep their meaning throughout. RAX, RCX, RDX and R8 to R10 are scratch.
const (
	state      = x.Context
	in         = x.RSI // the next byte of the window
	base       = x.RBX // the value being filled
	frame      = x.R14 // the current function's first frame
	log        = x.R13 // the next free record
	text       = x.RDI // the next free byte of the state's Text
	maxShared  = x.R12 // the state's MaxShared
	allocators = x.RBP // the table of arena.TypeAllocators
	dest       = x.R11 // where a shared routine stores its value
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
	frameSize  = int(unsafe.Sizeof(abi.DecodeFrame{}))
)

// Offsets within the structures that Go shares with native code.
const (
	frameBase   = int(unsafe.Offsetof(abi.DecodeFrame{}.Base))
	frameSite   = int(unsafe.Offsetof(abi.DecodeFrame{}.Site))
	frameReturn = int(unsafe.Offsetof(abi.DecodeFrame{}.Return))
	frameStart  = int(unsafe.Offsetof(abi.DecodeFrame{}.Start))
	frameLimit  = int(unsafe.Offsetof(abi.DecodeFrame{}.Limit))
	frameStage  = int(unsafe.Offsetof(abi.DecodeFrame{}.Stage))
	frameFirst  = int(unsafe.Offsetof(abi.DecodeFrame{}.First))
	frameKey    = int(unsafe.Offsetof(abi.DecodeFrame{}.Key))
	frameNames  = int(unsafe.Offsetof(abi.DecodeFrame{}.Names))
	frameSeen   = int(unsafe.Offsetof(abi.DecodeFrame{}.Seen))

	recordKind  = int(unsafe.Offsetof(abi.Record{}.Kind))
	recordPlan  = int(unsafe.Offsetof(abi.Record{}.Plan))
	recordSlot  = int(unsafe.Offsetof(abi.Record{}.Slot))
	recordValue = int(unsafe.Offsetof(abi.Record{}.Value))
	recordFirst = int(unsafe.Offsetof(abi.Record{}.First))
	recordCount = int(unsafe.Offsetof(abi.Record{}.Count))
	recordSize  = int(unsafe.Sizeof(abi.Record{}))

	namesTop     = int(unsafe.Offsetof(abi.NameStack{}.Top))
	namesHashes  = int(unsafe.Offsetof(abi.NameStack{}.Hashes))
	namesOffsets = int(unsafe.Offsetof(abi.NameStack{}.Offsets))

	stageList  = int(unsafe.Offsetof(arena.TypeAllocator{}.Stages))
	stagesOpen = int(unsafe.Offsetof(arena.TypeAllocator{}.Open))
	freeCount  = int(unsafe.Offsetof(arena.TypeAllocator{}.FreeList) + unsafe.Offsetof(arena.FreeList{}.Count))
	freeValues = int(unsafe.Offsetof(arena.TypeAllocator{}.FreeList) + unsafe.Offsetof(arena.FreeList{}.Values))

	stageBase = int(unsafe.Offsetof(arena.Stage{}.Base))
	stageKeys = int(unsafe.Offsetof(arena.Stage{}.Keys))
	stageUsed = int(unsafe.Offsetof(arena.Stage{}.Used))
	stageCap  = int(unsafe.Offsetof(arena.Stage{}.Cap))

	keySize = x.Imm(unsafe.Sizeof(arena.Key{})) // its Text comes first

	headerLen     = 8 // in a string or slice
	headerCap     = 16
	interfaceData = 8
)

func stateField(offset uintptr) x.Mem { return x.Ptr(state, int(offset)).Qword() }

// The fields of the state.
var (
	savedResume  = stateField(unsafe.Offsetof(abi.DecodeState{}.Resume))
	savedIn      = stateField(unsafe.Offsetof(abi.DecodeState{}.In))
	savedBase    = stateField(unsafe.Offsetof(abi.DecodeState{}.Base))
	savedFrame   = stateField(unsafe.Offsetof(abi.DecodeState{}.Frame))
	savedLog     = stateField(unsafe.Offsetof(abi.DecodeState{}.Logged))
	depthLeft    = stateField(unsafe.Offsetof(abi.DecodeState{}.Depth))
	aliasDelta   = stateField(unsafe.Offsetof(abi.DecodeState{}.Alias))
	origin       = stateField(unsafe.Offsetof(abi.DecodeState{}.Origin))
	saving       = stateField(unsafe.Offsetof(abi.DecodeState{}.Saving))
	modes        = stateField(unsafe.Offsetof(abi.DecodeState{}.Mode)).Byte()
	maxSharedAt  = stateField(unsafe.Offsetof(abi.DecodeState{}.MaxShared))
	textStart    = stateField(unsafe.Offsetof(abi.DecodeState{}.Text))
	savedText    = stateField(unsafe.Offsetof(abi.DecodeState{}.TextEnd))
	allocatorsAt = stateField(unsafe.Offsetof(abi.DecodeState{}.Allocators))
	namesAt      = stateField(unsafe.Offsetof(abi.DecodeState{}.Names))
	scratch      = stateField(unsafe.Offsetof(abi.DecodeState{}.Scratch)) // for use within one value's code
	skippedFirst = scratch.Plus(8)
	gaps         = stateField(unsafe.Offsetof(abi.DecodeState{}.Gaps))
	logStart     = stateField(unsafe.Offsetof(abi.DecodeState{}.Log))
	logEnd       = logStart.Plus(int(unsafe.Sizeof(abi.DecodeState{}.Log)))
	framesEnd    = stateField(unsafe.Offsetof(abi.DecodeState{}.Frames) + unsafe.Sizeof(abi.DecodeState{}.Frames))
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

// record completes the next record of the log, which must not be full. It clears the carry flag.
func (e emitter) record(kind abi.RecordKind, slot, value x.Reg) {
	e.Mov(x.Ptr(log, recordKind).Dword(), x.Imm(kind))
	e.Mov(x.Ptr(log, recordSlot), slot)
	e.Mov(x.Ptr(log, recordValue), value)
	e.Add(log, x.Imm(recordSize))
}

// markPending puts abi.Pending in a pointer, if that is nil. It clobbers RAX.
func (e emitter) markPending(pointer x.Mem) {
	set := e.NewLabel()
	e.Cmp(pointer, x.Imm(0))
	e.J(x.NE, set)
	e.Mov(x.RAX, addressOf(&abi.Pending))
	e.Mov(pointer, x.RAX)
	e.Bind(set)
}
