// Package encoder compiles the graph that package plan makes for a type to amd64 code.
//
// The code is a leaf. It reads Go values and writes bytes, and it stores no
// pointer where the collector looks. Whatever it does not handle it leaves to
// its caller, by returning an [Exit] and being resumed afterwards. Its nesting
// lives in a [Context], so nothing stays on the goroutine's stack across an exit.
package encoder

import (
	"unsafe"

	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/plan"
)

const (
	// slack is how far native code may write after finding itself within its limit.
	slack = 2048

	// MinRoom is the spare capacity that the output needs whenever native code runs.
	MinRoom = 2 * slack

	// TextFactor times its length is the further room that a string needs to be written natively.
	TextFactor = 8

	// quantum is the most output between two exits, which are the only chances
	// to preempt the goroutine.
	quantum = 64 << 10

	// Native code stays at less than 1000 levels of either kind, where
	// encoding/json neither looks for cycles nor limits the depth. Each pointer or
	// slice that it follows takes a frame.
	maxDepth  = 900
	maxRefs   = 500
	maxFrames = 256

	// maxLevel is how many types one function nests before it calls another.
	maxLevel = 12

	// maxLine is the longest newline and indentation that is written natively.
	maxLine = 256

	vectorSize = 32
)

// A Context is the state of native code between exits. It must be on the heap.
// Its addresses are plain words: see [Context.ReplaceRoots].
type Context struct {
	out, limit uintptr
	registers
	value, subject uintptr // the operands of an exit

	frameLimit uintptr
	depthLimit uint32
	lineStart  uint32 // the length of a newline at depth 0
	lineStep   uint32
	padding    int64

	line    [maxLine + vectorSize]byte
	scratch [2 * vectorSize]byte
	frames  [maxFrames + 4*maxLevel]frame // a caller and its callee may start just under the limit
}

// registers is what native code needs in order to go on.
type registers struct {
	base    uintptr // the struct or element being written
	frame   uintptr // the first frame of the running function
	resume  uintptr
	nesting uint32 // at the start of that function: refs<<16 | depth
}

// A frame holds the base to go back to after a call, a loop or a pointer.
type frame struct {
	base uintptr
	link uintptr // a call's return address, or the elements that a loop has left
}

const frameSize = int(unsafe.Sizeof(frame{}))

// A Kind is the reason for an exit.
type Kind uint8

// The kinds. After any but Done, the caller provides MinRoom and resumes.
const (
	Done   Kind = iota
	Room        // the output has reached its limit
	Text        // write the string at Value, without its quotes
	Value       // write Value as Encoding says
	Walk        // likewise, but do not enter that Encoding's own code
	Member      // write or omit Member of the struct at Value
)

// An Exit is what native code returns: a Kind, and then the frames, brackets
// and references that the running function has open, in a byte each.
type Exit uint32

// Kind returns the reason for e.
func (e Exit) Kind() Kind { return Kind(e) }

// A Pause is native code that waits to be resumed. Other native code may run on
// the same Context meanwhile, in the frames from Height on.
type Pause struct {
	registers
	Height, Depth, Refs int
}

// NewContext returns a Context for compact output.
func NewContext() *Context {
	c := new(Context)
	c.frameLimit = uintptr(unsafe.Pointer(&c.frames[maxFrames]))
	c.SetCompact()
	return c
}

// SetCompact prepares c for code that does not indent.
func (c *Context) SetCompact() { c.depthLimit = maxDepth }

// SetIndent prepares c for code that indents.
func (c *Context) SetIndent(prefix, indent string) {
	start := 1 + len(prefix)
	levels := min(maxDepth, (maxLine-start)/max(1, len(indent))) - (maxLevel + 1)
	c.depthLimit = uint32(max(0, levels))
	c.lineStart, c.lineStep = uint32(start), uint32(len(indent))
	c.line[0] = '\n'
	rest := c.line[1+copy(c.line[1:], prefix):]
	for n := copy(rest, indent); 0 < n && n < len(rest); {
		n += copy(rest[n:], rest[:n])
	}
}

// Admits reports whether native code may start at the given nesting.
func (c *Context) Admits(height, depth, refs int) bool {
	return height < maxFrames && depth < int(c.depthLimit) && refs < maxRefs
}

// Start runs the code at entry on the value at p, and appends to b, which has
// MinRoom to spare. The caller keeps p alive until the code is Done.
func (c *Context) Start(entry uintptr, b []byte, p unsafe.Pointer, height, depth, refs int) ([]byte, Exit) {
	c.base, c.frame, c.nesting = uintptr(p), uintptr(unsafe.Pointer(&c.frames[height])), uint32(refs<<16|depth)
	start := c.setOutput(b)
	exit := Exit(jit.Enter(entry, unsafe.Pointer(c)))
	return b[:c.out-start], exit
}

// Resume goes on after an exit, and appends to b, which has MinRoom to spare.
func (c *Context) Resume(pause *Pause, b []byte) ([]byte, Exit) {
	c.base, c.frame, c.resume, c.nesting = pause.base, pause.frame, pause.resume, pause.nesting
	start := c.setOutput(b)
	exit := Exit(jit.Enter(uintptr(shared.resume), unsafe.Pointer(c)))
	return b[:c.out-start], exit
}

// setOutput returns the address of b, which is on the heap and so does not move.
func (c *Context) setOutput(b []byte) (start uintptr) {
	start = uintptr(unsafe.Pointer(unsafe.SliceData(b)))
	c.out, c.limit = start+uintptr(len(b)), start+uintptr(min(cap(b), len(b)+quantum)-slack)
	return start
}

// Pause records in p the place of the exit e, which is not Done.
func (c *Context) Pause(p *Pause, e Exit) {
	// Field by field, since a wider load would have to wait for native code's stores.
	p.base, p.frame, p.resume, p.nesting = c.base, c.frame, c.resume, c.nesting
	p.Height = int(c.frame-uintptr(unsafe.Pointer(&c.frames)))/frameSize + int(uint8(e>>8))
	p.Depth = int(uint16(c.nesting)) + int(uint8(e>>16))
	p.Refs = int(c.nesting>>16) + int(uint8(e>>24))
}

// ReplaceRoots makes roots[from:] point into each object that paused code will
// come back to. floor is the height at which that code was started.
//
// Native code reaches only objects that are reachable from its previous roots,
// or at first from its value. A user's method could unlink them, so the caller
// calls this at every exit before it does anything that could run one.
func (c *Context) ReplaceRoots(roots []unsafe.Pointer, from, floor int, pause *Pause) []unsafe.Pointer {
	// The old roots may be all that holds the new ones, so they go last.
	old := len(roots)
	for i := floor + 1; i < pause.Height; i++ {
		roots = append(roots, asPointer(&c.frames[i].base))
	}
	roots = append(roots, asPointer(&c.base))
	end := from
	for _, root := range roots[old:] {
		roots[end] = root
		end++
	}
	for i := len(roots) - 1; i >= end; i-- { // too few for a call of clear to pay
		roots[i] = nil
	}
	return roots[:end]
}

// asPointer reads a word that holds the address of a live object.
func asPointer(word *uintptr) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(word)) }

// Value returns the address of what the latest exit is about.
func (c *Context) Value() unsafe.Pointer { return asPointer(&c.value) }

// Encoding returns the subject of a Value or Walk exit. The Encoding that owns
// the code keeps it alive.
func (c *Context) Encoding() *plan.EncodePlan { return (*plan.EncodePlan)(asPointer(&c.subject)) }

// Member returns the subject of a Member exit, as a list of one.
func (c *Context) Member() []plan.EncodedMember {
	return unsafe.Slice((*plan.EncodedMember)(asPointer(&c.subject)), 1)
}

// TakePadding returns the white space that native code has written since the last call.
func (c *Context) TakePadding() (n int64) {
	n, c.padding = c.padding, 0
	return n
}
