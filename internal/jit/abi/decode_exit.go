package abi

import "github.com/saker-go/json/internal/plan"

// A DecodeExit is the reason for which native code returns to Go. Native code never
// calls Go. When it needs something, it returns the number of a DecodeSite. Go
// performs the step that the site's Exit names, and enters the code again.
type DecodeExit uint8

// The exits. Each comment gives the position of the input, and then the step that Go
// takes.
const (
	ExitValue       DecodeExit = iota // before a value: decode it
	ExitLeaf                          // like ExitValue, but no user's code or native code can run, so Go pins nothing
	ExitSlot                          // before a value behind a nil embedded pointer: decode it
	ExitFirstMember                   // after a struct's '{': read a key or the end
	ExitMember                        // after a struct's member: read a key or the end
	ExitKey                           // before a map's key: read it and its colon
	ExitSeparator                     // after an element or a map's value: read a comma or the end
	ExitPointer                       // before a pointer's value: fill its free list
	ExitSnapshot                      // before a value for a pointer's or slice's existing memory: take a snapshot
	ExitStage                         // before a slice or map: provide a stage for it
	ExitGrow                          // before an element or a map's key: make room for it
	ExitClose                         // after a slice or map: store it
	ExitExcess                        // before an element that an array has no room for: skip to the end
	ExitShort                         // after an array's last element: zero the rest
	ExitRepeated                      // before the value of a duplicate member: report the duplicate
	ExitMissing                       // after an object: report the required members that it lacked
)

// MayBeWindowEnd reports whether native code takes this exit when it meets the zeros
// at the end of its window. If the input is near that end, Go takes no step: it moves
// the window and resumes at the site's Retry.
func (e DecodeExit) MayBeWindowEnd() bool {
	const set = 1<<ExitValue | 1<<ExitLeaf | 1<<ExitSlot | 1<<ExitFirstMember | 1<<ExitMember | 1<<ExitKey | 1<<ExitSeparator
	return set>>e&1 != 0
}

// IsBetweenItems reports whether, at this exit, the innermost slice or map has no unfinished element.
func (e DecodeExit) IsBetweenItems() bool {
	return e == ExitKey || e == ExitSeparator || e == ExitGrow || e == ExitClose
}

// A DecodeSite describes one place in native code that exits to Go. It holds all that
// is known at compile time, so the code has to return only the site's index in
// DecodeCode.Sites.
//
// For example, the code for an int field meets 1.5. It exits at a site with ExitLeaf,
// the field's plan and the field's offset. Go decodes that value, which records a
// fault, and resumes at Next.
type DecodeSite struct {
	Exit DecodeExit
	Plan *plan.DecodePlan
	Slot *plan.Slot // for ExitSlot
	// Offset locates the variable. It is relative to DecodeState.Base, or, for an exit
	// between the items of a slice, array or map, to the Base of that container's frame.
	Offset uintptr

	Depth  int // the arrays and objects that the current native function has open here
	Frames int // the frames that this function has in use here

	// The code addresses at which Go can resume.
	Retry  uintptr   // to try again, without a step, after Go has moved the window
	Next   uintptr   // after the step
	Closed uintptr   // if the step reached the end of the array or object
	Slots  []uintptr // by slot index: the code for that member's value, after Go has read its key
}

// Decoded is what a native decoder returns, in place of a site's number, once its value is done.
const Decoded = 0

// DecodeCode describes all the code that has been compiled for one engine.
type DecodeCode struct {
	Enter    uintptr       // the address to give to jit.Enter
	Finished uintptr       // the return address for the outermost function
	Sites    []*DecodeSite // by number
	Plans    int           // the length that DecodeState.Allocators must have
}
