// Package execmem hands out executable memory.
//
// All of it lies in one range of [Capacity] bytes, reserved on first use, so a
// 32-bit displacement reaches any code from any other. Each program gets whole
// pages, which are writable, then executable, and never both. They are not
// remapped or freed afterwards, so no running code ever changes.
package execmem

import (
	"errors"
	"fmt"
	"os"
	"sync"
	"unsafe"
)

// Capacity is the most memory that a process spends on generated code.
const Capacity = 64 << 20

var (
	// ErrFull means that a program does not fit in what is left of [Capacity].
	ErrFull = errors.New("the space for generated code is used up")
	// ErrRefused means that the system does not allow generated code.
	ErrRefused = errors.New("executable memory was refused")
)

var process = region{capacity: Capacity, seal: makeExecutable}

// Place has fill write size bytes of code for the page-aligned address base,
// makes them executable, and returns base. An error from fill is passed on.
func Place(size int, fill func(code []byte, base uintptr) error) (uintptr, error) {
	return process.place(size, fill)
}

// Used returns how much of [Capacity] is taken.
func Used() int {
	process.mu.Lock()
	defer process.mu.Unlock()
	return len(process.memory)
}

type region struct {
	capacity int
	seal     func(pages []byte) error

	mu     sync.Mutex
	memory []byte // the pages taken; the rest of the range is spare capacity
}

func (r *region) place(size int, fill func(code []byte, base uintptr) error) (uintptr, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	used, page := len(r.memory), os.Getpagesize()
	if size > r.capacity-used || used == r.capacity {
		return 0, ErrFull
	}
	if r.memory == nil {
		memory, err := reserve(r.capacity)
		if err != nil {
			return 0, refusal(err)
		}
		r.memory = memory[:0]
	}
	end := used + (max(size, 1)+page-1)/page*page
	pages := r.memory[used:end]
	if err := makeWritable(pages); err != nil {
		return 0, refusal(err)
	}
	if err := fill(pages[:size], address(pages)); err != nil {
		return 0, err
	}
	if err := r.seal(pages); err != nil {
		return 0, refusal(err)
	}
	r.memory = r.memory[:end]
	return address(pages), nil
}

func refusal(cause error) error { return fmt.Errorf("%w: %w", ErrRefused, cause) }

func address(pages []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(pages))) }
