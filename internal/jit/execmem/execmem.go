// Package execmem hands out executable memory.
//
// All of it lies in one range of [Capacity] bytes, reserved on first use, so a
// 32-bit displacement reaches any code from any other. Each program gets whole
// pages, which are writable, then executable, and never both. They do not
// change until they are freed.
package execmem

import (
	"errors"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"unsafe"
)

// Capacity is the most memory that a process spends on generated code.
const Capacity = 64 << 20

var (
	// ErrFull means that a program does not fit in what is left of its zone.
	ErrFull = errors.New("the space for generated code is used up")
	// ErrRefused means that the system does not allow generated code.
	ErrRefused = errors.New("executable memory was refused")
)

// A Zone is the part of the range that a kind of program may use. All zones end
// where the range does, and each starts later than the one before, so no kind
// can take all the space of an earlier one.
type Zone uint8

// The zones.
const (
	Shared    Zone = iota // the whole range: routines that every program calls
	Lasting               // all but the first 1/256: programs that are likely to stay
	Transient             // the second half
	zoneCount
)

var process = region{capacity: Capacity, seal: makeExecutable}

// Place has fill write size bytes of code for the page-aligned address base,
// makes them executable, and returns their pages. An error from fill is passed on.
func Place(zone Zone, size int, fill func(code []byte, base uintptr) error) (pages []byte, err error) {
	return process.place(zone, size, fill)
}

// Free takes back pages that Place returned. No code in them may run again.
func Free(pages []byte) { process.free(pages) }

// IsFull reports whether a program did not fit in the zone, and none has been freed since.
func IsFull(zone Zone) bool { return process.full[zone].Load() }

// Used returns how much of [Capacity] is taken.
func Used() int {
	process.mu.Lock()
	defer process.mu.Unlock()
	return process.used
}

// Address returns the address at which pages start.
func Address(pages []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(pages))) }

var pageSize = os.Getpagesize()

type region struct {
	capacity int
	seal     func(pages []byte) error
	full     [zoneCount]atomic.Bool

	mu     sync.Mutex
	memory []byte // the whole range, once it is reserved
	taken  []bool // by page
	used   int    // in bytes
}

func (r *region) place(zone Zone, size int, fill func(code []byte, base uintptr) error) ([]byte, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.memory == nil {
		memory, err := reserve(r.capacity)
		if err != nil {
			return nil, refusal(err)
		}
		r.memory, r.taken = memory, make([]bool, r.capacity/pageSize)
	}
	count := (max(size, 1) + pageSize - 1) / pageSize
	first := r.findFree(zone, count)
	if first < 0 {
		r.full[zone].Store(true)
		return nil, ErrFull
	}
	pages := r.memory[first*pageSize : (first+count)*pageSize]
	if err := makeWritable(pages); err != nil {
		return nil, refusal(err)
	}
	if err := fill(pages[:size], Address(pages)); err != nil {
		return nil, err
	}
	if err := r.seal(pages); err != nil {
		return nil, refusal(err)
	}
	r.setTaken(pages, true)
	r.used += len(pages)
	return pages, nil
}

// findFree returns the first of count free pages in a row, or -1.
func (r *region) findFree(zone Zone, count int) int {
	first := [zoneCount]int{Lasting: len(r.taken) / 256, Transient: len(r.taken) / 2}[zone]
	for page := first; page < len(r.taken); page++ {
		if r.taken[page] {
			first = page + 1
		} else if page+1-first == count {
			return first
		}
	}
	return -1
}

func (r *region) free(pages []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if release(pages) != nil {
		return // they stay taken, which is safe
	}
	r.setTaken(pages, false)
	r.used -= len(pages)
	for zone := range r.full {
		r.full[zone].Store(false)
	}
}

func (r *region) setTaken(pages []byte, taken bool) {
	first := int(Address(pages)-Address(r.memory)) / pageSize
	for i := range len(pages) / pageSize {
		r.taken[first+i] = taken
	}
}

func refusal(cause error) error { return fmt.Errorf("%w: %w", ErrRefused, cause) }
