package abi

import "unsafe"

// Native code decodes only well-formed values that fit their types. For anything else
// it exits at a [DecodeSite], the portable engine takes that one step, and the code
// resumes. It follows three rules, which docs/design.md explains:
//
//   - It reads the input only from [DecodeState.Window], a copy of a part of the input
//     that is followed by zeros. No token contains a zero byte, so every scan stops
//     there without a bounds check. The code thus exits at least once per window, which
//     lets the goroutine be preempted.
//   - It has no write barriers, so it never stores a heap pointer where the garbage
//     collector looks. It appends a [Record] to [DecodeState.Log] instead, and Go
//     performs the store after the next exit.
//   - It keeps its nesting in [DecodeState.Frames], so an exit leaves nothing on the
//     stack.

// Sizes of the parts of a DecodeState.
const (
	WindowSize      = 16 << 10
	WindowPadding   = 64 // on either side of the window
	MaxDecodeFrames = 192
	LogSize         = 384
	SeenWords       = 4 // so native code tracks the members of structs with up to 256
)

// A DecodeState is the memory that Go and a native decoder share. It is on the heap,
// so it never moves. Its uintptr fields are addresses that the garbage collector
// ignores: something else must keep their objects alive.
type DecodeState struct {
	// Native code's registers, saved here while Go runs.
	Resume  uintptr // the code address at which the next entry starts
	In      uintptr // the address in Window of the next byte to read
	Base    uintptr // the value being filled
	Frame   uintptr // the first of Frames that the current function may use
	Logged  uintptr // the end of the records in Log; empty again on every entry
	TextEnd uintptr // the end of the strings in Text, which is also emptied on every entry

	Depth     int     // the levels of nesting that are left at the start of the current function
	Alias     uintptr // added to an address in Window, gives that of the same byte in the input
	Origin    uintptr // added to an address in Window, gives that byte's offset in the input
	Mode      DecodeMode
	MaxShared uintptr // the length of the longest string that shares a block
	Saving    *bool   // whether existing memory needs a snapshot, and so an ExitSnapshot

	Allocators unsafe.Pointer // to a slice of pointers to arena.TypeAllocator, by the plan's ID
	Names      *NameStack

	// Only native code uses these.
	Scratch [2]uint64
	Gaps    [256]uint8 // the amount of whitespace last seen at each place in the code; only a prediction

	Log    [LogSize]Record
	Frames [MaxDecodeFrames]DecodeFrame

	// A load or store that crosses a page is slow. A DecodeState starts a page, and this
	// puts the starts of Text and Window early in theirs, so that short inputs cross none.
	_ [1 << 10]byte

	// Text holds the unescaped strings that the log's records refer to. Unescaping never
	// lengthens a string that native code accepts, and Text is emptied on every entry, so
	// it needs no more room than the window.
	Text   [WindowSize + WindowPadding]byte
	Window [WindowPadding + WindowSize + 2*WindowPadding]byte
}

// A DecodeMode holds the options that the shared routines test at run time. Those
// routines are compiled once for all engines, so they cannot have the options built
// in.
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

// A DecodeFrame is native code's stack frame, kept in DecodeState.Frames. The code
// takes a frame when it must change the base register or keep other state: for a
// slice, array or map, a pointer's target, a call of another type's function, and a
// struct that tracks its keys. A plain nested struct needs none, because its fields
// are at constant offsets from the base.
//
// For example, while an element of the field Items []Item is decoded, the base
// register points to that element. The slice's frame has the enclosing struct's
// address in Base, and the bounds of the elements' memory in Start and Limit.
type DecodeFrame struct {
	Base   uintptr // the base register's value before this frame
	Site   uintptr // for a slice or map, the number of the site that closes it; else 0
	Return uintptr // for a call, the code address to return to

	// For a slice, array or map: the memory for its elements.
	Start, Limit uintptr
	Stage        uintptr // the arena.Stage of that memory, or 0 if a slice is filled in place
	First        int     // the index of Start in the stage; in place, the elements begun so far, if they are counted
	Key          uintptr // for a map: where the current element's key goes

	Names int               // the object's first entry in the NameStack
	Seen  [SeenWords]uint64 // a bit for each slot of a struct that has had a member
}

// A Record is an entry in the log: a store that native code asks Go to perform,
// because it needs a write barrier or an allocation. Kind says how the other fields
// are used.
//
// For example, for the string "abc" native code copies abc to Text, sets the string's
// length to 3, and logs StoreSharedText with the string's address in Slot. Go then
// copies the text to the heap and sets the string's pointer.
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

// Pending is a marker. Native code stores its address in a nil pointer, slice or map,
// or in the data word of a nil interface, while the real value is still in the log.
// If a duplicate key leads to the same variable again, the code sees the marker and
// leaves the value to Go. Storing the address of a global over nil needs no write
// barrier.
var Pending uint64

// Nothing is where empty slices point, since they must differ from nil.
var Nothing [0]uint64
