// Package decoder compiles decoding plans to amd64 code.
//
// The code handles well-formed values that fit their types, and nothing else.
// For the rest it exits at a [Site], the portable engine takes that one step, and
// the code resumes. It follows three rules, which docs/design.md explains:
//
//   - It reads the input only from [State.Window], a copy that ends in zeros. No
//     token holds a zero byte, so it needs no bounds checks, and it exits at
//     least once a window.
//   - It never stores a heap pointer. It writes each such store to [State.Log],
//     for Go to carry out.
//   - It keeps its nesting in [State.Frames], so an exit leaves nothing on the stack.
package decoder

import (
	"unsafe"

	"github.com/saker-go/json/internal/arena"
	"github.com/saker-go/json/internal/plan"
)

// Sizes of the parts of a State.
const (
	WindowSize = 16 << 10
	Padding    = 64 // on either side of the window
	MaxFrames  = 192
	LogSize    = 256
)

// State is what native code works on. It lives on the heap, which does not move.
// Its uintptr fields are addresses that keep nothing alive.
type State struct {
	// The registers, while Go runs.
	Resume uintptr // where to go on
	In     uintptr // in Window
	Base   uintptr // the value being filled
	Frame  uintptr // the first of Frames that the current function may use
	Logged uintptr // the end of the stores in Log; empty again on every entry

	Depth int     // the levels of nesting that are left at the start of the current function
	Alias uintptr // added to an address in Window, gives that of the same byte in the input

	Chunk *arena.Block
	Rooms unsafe.Pointer // to a slice of pointers to arena.Supply, by target ID

	quoted uint64     // an integer whose closing quote is yet to be seen
	gaps   [256]uint8 // how much space each place in the code met last

	Log    [LogSize]Store
	Frames [MaxFrames]Frame
	Window [Padding + WindowSize + 2*Padding]byte
}

// A Store is a pointer that native code wants written.
type Store struct{ Slot, Value uintptr }

// A Frame is a level of nesting that changed the base register or has other state.
type Frame struct {
	Base   uintptr // of the enclosing value
	Slice  uintptr // the Site that closes this slice, or 0 for other frames
	Return uintptr // for a call

	Start, Limit uintptr // of the memory for elements
	Home         arena.Home

	Seen uint64 // the members that a counted struct has had
}

// Pending stands in a pointer or a slice's header while the real pointer is in the
// log. Storing the address of a global over nil needs no write barrier.
var Pending uint64

// Nothing is where empty slices point, since they must differ from nil.
var Nothing [0]uint64

// An Exit is a step that native code asks Go to take.
type Exit uint8

// The exits. Each says where the input stands, and what Go does.
const (
	ExitValue       Exit = iota // before a value: decode it
	ExitLeaf                    // the same for one that needs no precautions: no user's code or native code can run
	ExitSlot                    // before a value behind a nil embedded pointer: decode it
	ExitPointer                 // before a pointer's value: provide memory for it
	ExitFirstMember             // after '{': read a key or the end
	ExitMember                  // after a member: read a key or the end
	ExitElement                 // after an element: read a comma or the end
	ExitExcess                  // before an element that an array has no room for: skip to the end
	ExitShort                   // after an array's last element: zero the rest
	ExitGrow                    // before an element: make room for it
	ExitClose                   // after a slice: set its header
	ExitRepeated                // before the value of a member that came before: report that
	ExitMissing                 // after an object: report the required members that it lacked
)

// A Site is a place at which native code exits.
type Site struct {
	Exit   Exit
	Plan   *plan.DecodePlan
	Slot   *plan.Slot // for ExitSlot
	Offset uintptr    // of the value from the base, or from the frame's for a slice or array

	Depth  int // the levels that the current function has opened
	Frames int // the frames that it has in use

	// Where to resume.
	Retry  uintptr   // with the input where it stood
	Next   uintptr   // after the step
	Closed uintptr   // if the step reached the end of the array or object
	Slots  []uintptr // before the value of each member
}

// Finished is what native code returns, in place of a site's number, once its value is decoded.
const Finished = 0
