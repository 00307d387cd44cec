package abi

import "unsafe"

// A native decoder handles well-formed values that fit their types, and nothing
// else. For the rest it exits at a [DecodeSite], the portable engine takes that
// one step, and the code resumes. It follows three rules, which docs/design.md explains:
//
//   - It reads the input only from [DecodeState.Window], a copy that ends in
//     zeros. No token holds a zero byte, so it needs no bounds checks, and it
//     exits at least once a window.
//   - It never stores a heap pointer where the collector looks. It writes a
//     [Record] to [DecodeState.Log], for Go to carry out.
//   - It keeps its nesting in [DecodeState.Frames], so an exit leaves nothing on the stack.

// Sizes of the parts of a DecodeState.
const (
	WindowSize      = 16 << 10
	WindowPadding   = 64 // on either side of the window
	MaxDecodeFrames = 192
	LogSize         = 384
	SeenWords       = 4 // so native code tracks the members of structs with up to 256
)

// A DecodeState is what a native decoder works on. It lives on the heap, which
// does not move. Its uintptr fields are addresses that keep nothing alive.
type DecodeState struct {
	// The registers, while Go runs.
	Resume  uintptr // where to go on
	In      uintptr // in Window
	Base    uintptr // the value being filled
	Frame   uintptr // the first of Frames that the current function may use
	Logged  uintptr // the end of the records in Log; empty again on every entry
	TextEnd uintptr // the end of the strings in Text; likewise

	Depth     int     // the levels of nesting that are left at the start of the current function
	Alias     uintptr // added to an address in Window, gives that of the same byte in the input
	Origin    uintptr // added to an address in Window, gives that byte's offset in the input
	Mode      DecodeMode
	MaxShared uintptr // the length of the longest string that shares a block
	Saving    *bool   // whether to take ExitSnapshot

	Allocators unsafe.Pointer // to a slice of pointers to arena.TypeAllocator, by the plan's ID
	Names      *NameStack

	// Only native code uses these.
	Scratch [2]uint64
	Gaps    [256]uint8 // how much space each place in the code met last

	Log    [LogSize]Record
	Frames [MaxDecodeFrames]DecodeFrame
	Window [WindowPadding + WindowSize + 2*WindowPadding]byte

	// Text holds the strings that the log refers to, without their escapes. They are
	// never longer than the part of the window that they came from, so it cannot fill up.
	Text [WindowSize + WindowPadding]byte
}

// A DecodeMode holds the options that the routines which all programs share must know.
type DecodeMode uint64

// The modes.
const (
	// NullZeroes is json/v2's rule that null zeroes a scalar, and that a value
	// merges into what an interface holds.
	NullZeroes DecodeMode = 1 << iota
	// BoxesFloats says that a number in an interface is a float64.
	BoxesFloats
	// BoxesStrings says that a string in an interface is a copy.
	BoxesStrings
)

// A DecodeFrame is a level of nesting that changed the base register or has other state.
type DecodeFrame struct {
	Base   uintptr // of the enclosing value
	Site   uintptr // for a slice or map, the number of the site that closes it; else 0
	Return uintptr // for a call

	// For a slice, array or map: the memory for its elements.
	Start, Limit uintptr
	Stage        uintptr // the arena.Stage that it is in, or 0 if it is the target's own
	First        int     // the index of Start in the stage; in the target, the elements begun
	Key          uintptr // for a map: where the current element's key goes

	Names int               // the object's first entry in the NameStack
	Seen  [SeenWords]uint64 // a bit for each slot of a struct that has had a member
}

// A Record is a store that native code asks Go to make.
type Record struct {
	Kind RecordKind
	Plan uint32  // an ID, where the kind says so
	Slot uintptr // the variable to store in

	Value        uintptr
	First, Count uint32
}

// A RecordKind says what a Record stores in its Slot.
type RecordKind uint32

// The kinds of records.
const (
	StoreSharedText RecordKind = iota // a pointer to the Count bytes at Value in Text, once they are in a block
	StoreOwnText                      // a pointer to a copy of the Count bytes at Value
	StorePointer                      // Value
	StoreRaw                          // a RawMessage with a copy of the Count bytes at Value in the window
	NewScalar                         // a pointer to a new variable of Count bytes that holds Value
	TakePointer                       // entry First of the free list of Plan
	TakeCase                          // an interface of the method table Value and that entry
	BoxString                         // an interface of a copy of the Count bytes at Value
	BoxFloat                          // an interface of the float64 whose bits are Value
	BoxBool                           // an interface of true if Value is not 0
	StoreTime                         // the time at the offset Value of the input, which rfc3339.Parse accepts
	CommitSlice                       // a slice of type Plan: the Count elements from First on of the stage Value
	CommitMap                         // likewise for a map, which may be there already
)

// Pending stands in a nil pointer, slice or map, or in the second word of a nil
// interface, while its real value is in the log. That lets native code see its own
// store when a key repeats. Storing the address of a global over nil needs no write barrier.
var Pending uint64

// Nothing is where empty slices point, since they must differ from nil.
var Nothing [0]uint64
