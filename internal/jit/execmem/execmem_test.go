//go:build linux || darwin || windows

package execmem

import (
	"errors"
	"os"
	"runtime/debug"
	"testing"
)

func leaveEmpty([]byte, uintptr) error { return nil }

func TestProgramsGetWholePagesUpToTheCapacity(t *testing.T) {
	page := os.Getpagesize()
	r := region{capacity: 3 * page, seal: makeExecutable}
	first, err := r.place(page+1, leaveEmpty)
	if errors.Is(err, ErrRefused) {
		t.Skip(err)
	}
	if _, err := r.place(page+1, leaveEmpty); err != ErrFull {
		t.Errorf("past the capacity: %v", err)
	}
	if _, err := r.place(1, func([]byte, uintptr) error { return os.ErrInvalid }); err != os.ErrInvalid {
		t.Errorf("failed fill: %v", err)
	}
	if second, err := r.place(page, leaveEmpty); err != nil || second != first+uintptr(2*page) {
		t.Errorf("got %#x, %v after %#x", second, err, first)
	}
	if _, err := r.place(0, leaveEmpty); err != ErrFull {
		t.Errorf("when full: %v", err)
	}
}

func TestPlacedCodeIsReadOnly(t *testing.T) {
	var placed []byte
	if _, err := Place(1, func(code []byte, _ uintptr) error {
		placed, code[0] = code, 0xC3
		return nil
	}); err != nil {
		t.Skip(err)
	}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if recover() == nil || placed[0] != 0xC3 || Used() == 0 {
			t.Error("the code is writable, lost or not counted")
		}
	}()
	placed[0] = 0
}

func TestRefusalIsAnError(t *testing.T) {
	r := region{capacity: os.Getpagesize(), seal: func([]byte) error { return os.ErrPermission }}
	if _, err := r.place(1, leaveEmpty); !errors.Is(err, ErrRefused) || !errors.Is(err, os.ErrPermission) {
		t.Errorf("got %v", err)
	}
}
