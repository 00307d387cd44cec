package abi

import "github.com/saker-go/json/internal/plan"

// A DecodeExit is a step that a native decoder asks Go to take.
type DecodeExit uint8

// The exits. Each says where the input stands, and what Go does.
const (
	ExitValue       DecodeExit = iota // before a value: decode it
	ExitLeaf                          // the same for one that needs no precautions: no user's code or native code can run
	ExitSlot                          // before a value behind a nil embedded pointer: decode it
	ExitFirstMember                   // after a struct's '{': read a key or the end
	ExitMember                        // after a struct's member: read a key or the end
	ExitKey                           // before a map's key: read it and its colon
	ExitSeparator                     // after an element or a map's value: read a comma or the end
	ExitPointer                       // before a pointer's value: fill its free list
	ExitSnapshot                      // before a value that goes to a pointer's or slice's older memory: save that
	ExitStage                         // before a slice or map: provide a stage for it
	ExitGrow                          // before an element or a map's key: make room for it
	ExitClose                         // after a slice or map: store it
	ExitExcess                        // before an element that an array has no room for: skip to the end
	ExitShort                         // after an array's last element: zero the rest
	ExitRepeated                      // before the value of a member that came before: report that
	ExitMissing                       // after an object: report the required members that it lacked
)

// MayBeWindowEnd reports whether native code takes this exit when it meets the
// zeros at the end of its window. If that is near, Go moves the window and retries.
func (e DecodeExit) MayBeWindowEnd() bool {
	const set = 1<<ExitValue | 1<<ExitLeaf | 1<<ExitSlot | 1<<ExitFirstMember | 1<<ExitMember | 1<<ExitKey | 1<<ExitSeparator
	return set>>e&1 != 0
}

// IsBetweenItems reports whether, at this exit, the innermost slice or map has no unfinished element.
func (e DecodeExit) IsBetweenItems() bool {
	return e == ExitKey || e == ExitSeparator || e == ExitGrow || e == ExitClose
}

// A DecodeSite is a place at which a native decoder exits.
type DecodeSite struct {
	Exit   DecodeExit
	Plan   *plan.DecodePlan
	Slot   *plan.Slot // for ExitSlot
	Offset uintptr    // of the value from the base, or from the frame's for a slice, array or map

	Depth  int // the levels that the current function has opened
	Frames int // the frames that it has in use

	// Where to resume.
	Retry  uintptr   // with the input where it stood
	Next   uintptr   // after the step
	Closed uintptr   // if the step reached the end of the array or object
	Slots  []uintptr // before the value of each member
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
