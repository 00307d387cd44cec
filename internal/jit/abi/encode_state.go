package abi

import (
	"unsafe"

	"github.com/saker-go/json/internal/plan"
)

// Native encoding code never calls Go. It reads Go values and writes bytes, and it stores
// no pointer where the collector looks. For whatever it does not handle, it returns an
// [EncodeExit]; Go does that step and resumes it. Its nesting lives in an [EncodeState],
// so nothing of it stays on the goroutine's stack in between.

const (
	// OutputSlack is the most that native code writes after one successful check of its limit.
	OutputSlack = 2048

	// MinOutputSpace is the spare capacity that the output needs whenever native code runs.
	MinOutputSpace = 2 * OutputSlack

	// Native code writes a string of n bytes only if TextFactor*n bytes are left before its
	// limit.
	TextFactor = 8

	// MaxInlineLevel is how many types one function nests before it calls another.
	MaxInlineLevel = 12

	// MaxLine is the longest newline and indentation that is written natively.
	MaxLine = 256

	// outputQuantum is the most output between two exits, which are the only
	// chances to preempt the goroutine.
	outputQuantum = 64 << 10

	// Native code stays under 1000 brackets and 1000 references, and so needs no check for
	// cycles or for depth. Each pointer or slice that it follows takes a frame.
	maxOutputDepth  = 900
	maxOutputRefs   = 500
	maxEncodeFrames = 256

	// The limit on frames is checked only at a call, so the caller and the callee can each
	// take more, for the types that they write in place.
	encodeFrameCount = maxEncodeFrames + 4*MaxInlineLevel

	widestStore = 32
)

// An EncodeState is what native encoding code reads on entry and writes at an exit. It
// must be on the heap, where it does not move. The addresses in its exported fields are
// plain integers, which keep nothing alive: see [EncodeState.KeepAlive].
type EncodeState struct {
	Out, Limit uintptr // where the next byte goes, and past which the code must exit
	EncodeRegisters
	Value, Subject uintptr // the operands of an exit

	// Prefetch is the distance from the output to the memory that it will be copied to, or 0.
	Prefetch uintptr

	FrameLimit uintptr
	DepthLimit uint32
	LineStart  uint32 // the length of a newline at depth 0
	LineStep   uint32 // and what each level adds
	Padding    int64  // white space written since TakePadding

	Line    [MaxLine + widestStore]byte
	Scratch [2 * widestStore]byte
	Frames  [encodeFrameCount]EncodeFrame

	roots     [encodeFrameCount + 1]unsafe.Pointer // by frame
	rootCount int                                  // the rest are nil
}

// EncodeRegisters is what native code needs in order to go on.
type EncodeRegisters struct {
	Base    uintptr // the struct or element being written
	Frame   uintptr // the first frame of the running function
	Resume  uintptr
	Nesting uint32 // at the start of that function: references<<16 | brackets
}

// An EncodeFrame is one level of native code's own stack. A call, a loop and a followed
// pointer each take one.
type EncodeFrame struct {
	Base uintptr // the base to restore afterwards
	Link uintptr // a call's return address, or the elements that a loop has left
}

// An EncodeRequest is the reason for an exit.
type EncodeRequest uint8

// The requests. After any but EncodeDone, Go provides MinOutputSpace and resumes.
const (
	EncodeDone    EncodeRequest = iota
	EncodeGrow                  // the output has reached its limit
	EncodeText                  // write the string at Value, without its quotes
	EncodeValue                 // write Value as Plan says
	EncodeParts                 // likewise, but do not enter that plan's own code
	EncodeMembers               // write or omit the Members of the struct at Value
	EncodeRetract               // take back the one of Members, just written, if its value is empty
)

// An EncodeExit is what native code returns. From the lowest up, its bytes hold:
//
//	0  the request
//	1  the frames that the running function has open
//	2  its open brackets
//	3  its open pointers and slices
//	4  the number of members, for EncodeMembers and EncodeRetract
type EncodeExit uint64

// MaxExitMembers is the most members that one exit can name.
const MaxExitMembers = 255

// NewEncodeExit packs an exit.
func NewEncodeExit(request EncodeRequest, frames, depth, refs, members int) EncodeExit {
	return EncodeExit(request) | EncodeExit(frames)<<8 | EncodeExit(depth)<<16 | EncodeExit(refs)<<24 | EncodeExit(members)<<32
}

// Request returns the reason for e.
func (e EncodeExit) Request() EncodeRequest { return EncodeRequest(e) }

// An EncodePause is native code that waits to be resumed. Other native code may
// run on the same state meanwhile, in the frames from Height on.
type EncodePause struct {
	registers           EncodeRegisters
	Height, Depth, Refs int
}

// NewEncodeState returns a state for compact output.
func NewEncodeState() *EncodeState {
	s := new(EncodeState)
	s.FrameLimit = uintptr(unsafe.Pointer(&s.Frames[maxEncodeFrames]))
	s.SetCompact()
	return s
}

// SetCompact prepares s for code that does not indent.
func (s *EncodeState) SetCompact() { s.DepthLimit = maxOutputDepth }

// SetIndent prepares s for code that indents.
func (s *EncodeState) SetIndent(prefix, indent string) {
	start := 1 + len(prefix)
	levels := min(maxOutputDepth, (MaxLine-start)/max(1, len(indent))) - (MaxInlineLevel + 1)
	s.DepthLimit = uint32(max(0, levels))
	s.LineStart, s.LineStep = uint32(start), uint32(len(indent))
	s.Line[0] = '\n'
	rest := s.Line[1+copy(s.Line[1:], prefix):]
	for n := copy(rest, indent); 0 < n && n < len(rest); {
		n += copy(rest[n:], rest[:n])
	}
}

// Admits reports whether native code may start at the given nesting.
func (s *EncodeState) Admits(height, depth, refs int) bool {
	return height < maxEncodeFrames && depth < int(s.DepthLimit) && refs < maxOutputRefs
}

// Begin prepares s for code that writes the value at p. The caller keeps p alive
// until the code is done.
func (s *EncodeState) Begin(p unsafe.Pointer, height, depth, refs int) {
	s.Base, s.Frame, s.Nesting = uintptr(p), uintptr(unsafe.Pointer(&s.Frames[height])), uint32(refs<<16|depth)
}

// SetOutput has native code write from the address out, and stay before end. They
// are at least MinOutputSpace apart, in a buffer on the heap, which does not move.
func (s *EncodeState) SetOutput(out, end uintptr) {
	s.Out, s.Limit = out, min(end, out+outputQuantum)-OutputSlack
}

// SetPrefetch has native code fetch each part of result into the cache while it
// writes the same part of output. A nil result turns that off. It is only a hint,
// which no address can make fault.
func (s *EncodeState) SetPrefetch(result, output []byte) {
	s.Prefetch = 0
	if result != nil {
		s.Prefetch = uintptr(unsafe.Pointer(unsafe.SliceData(result))) - uintptr(unsafe.Pointer(unsafe.SliceData(output)))
	}
}

// Pause records in p the place of the exit e, which is not EncodeDone.
func (s *EncodeState) Pause(p *EncodePause, e EncodeExit) {
	// Field by field, since a wider load would have to wait for native code's stores.
	r := &p.registers
	r.Base, r.Frame, r.Resume, r.Nesting = s.Base, s.Frame, s.Resume, s.Nesting
	p.Height = int((s.Frame-uintptr(unsafe.Pointer(&s.Frames)))/unsafe.Sizeof(EncodeFrame{})) + int(uint8(e>>8))
	p.Depth = int(uint16(s.Nesting)) + int(uint8(e>>16))
	p.Refs = int(s.Nesting>>16) + int(uint8(e>>24))
}

// Unpause prepares s to go on from p.
func (s *EncodeState) Unpause(p *EncodePause) {
	r := &p.registers
	s.Base, s.Frame, s.Resume, s.Nesting = r.Base, r.Frame, r.Resume, r.Nesting
}

// KeepAlive makes real pointers to each object that the code just paused will
// come back to. floor is the height at which that code was started.
//
// Native code reaches only objects that are reachable from its previous roots,
// or at first from its value. A user's method could unlink them, so Go calls this
// at an exit before it does anything that could run one. The base of each frame
// was reached from the one below, so going upwards never drops the only root of
// an object that is still to be recorded.
func (s *EncodeState) KeepAlive(floor int, p *EncodePause) {
	for i := floor + 1; i < p.Height; i++ {
		s.roots[i] = asLivePointer(&s.Frames[i].Base)
	}
	s.roots[p.Height] = asLivePointer(&s.Base)
	s.rootCount = max(s.rootCount, p.Height+1)
}

// Release drops the roots of code that was started at the height floor, and is done.
func (s *EncodeState) Release(floor int) {
	for ; s.rootCount > floor+1; s.rootCount-- {
		s.roots[s.rootCount-1] = nil
	}
}

// asLivePointer reads a word that holds the address of a live object.
func asLivePointer(word *uintptr) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(word)) }

// ValuePointer returns the address of what the latest exit is about.
func (s *EncodeState) ValuePointer() unsafe.Pointer { return asLivePointer(&s.Value) }

// Plan returns the subject of an EncodeValue or EncodeParts exit. The plan that
// owns the code keeps it alive.
func (s *EncodeState) Plan() *plan.EncodePlan { return (*plan.EncodePlan)(asLivePointer(&s.Subject)) }

// Members returns the subject of the EncodeMembers or EncodeRetract exit e.
func (s *EncodeState) Members(e EncodeExit) []plan.EncodedMember {
	return unsafe.Slice((*plan.EncodedMember)(asLivePointer(&s.Subject)), uint8(e>>32))
}

// TakePadding returns the white space that native code has written since the last call.
func (s *EncodeState) TakePadding() (n int64) {
	n, s.Padding = s.Padding, 0
	return n
}
