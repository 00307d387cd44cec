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
	r := region{capacity: 3 * pageSize, seal: makeExecutable}
	first, err := r.place(Shared, pageSize+1, leaveEmpty)
	if errors.Is(err, ErrRefused) {
		t.Skip(err)
	}
	if _, err := r.place(Shared, pageSize+1, leaveEmpty); err != ErrFull {
		t.Errorf("past the capacity: %v", err)
	}
	if _, err := r.place(Shared, 1, func([]byte, uintptr) error { return os.ErrInvalid }); err != os.ErrInvalid {
		t.Errorf("failed fill: %v", err)
	}
	if second, err := r.place(Shared, pageSize, leaveEmpty); err != nil || Address(second) != Address(first)+uintptr(2*pageSize) {
		t.Errorf("got %#x, %v after %#x", Address(second), err, Address(first))
	}
	if _, err := r.place(Shared, 0, leaveEmpty); err != ErrFull {
		t.Errorf("when full: %v", err)
	}
}

func TestEachZoneLeavesSpaceToTheOneBefore(t *testing.T) {
	r := region{capacity: 256 * pageSize, seal: makeExecutable}
	var last []byte
	for _, c := range []struct {
		zone  Zone
		pages int
	}{{Transient, 128}, {Lasting, 127}, {Shared, 1}} {
		pages, err := r.place(c.zone, c.pages*pageSize, leaveEmpty)
		if errors.Is(err, ErrRefused) {
			t.Skip(err)
		}
		if _, more := r.place(c.zone, 1, leaveEmpty); err != nil || more != ErrFull || !r.full[c.zone].Load() {
			t.Errorf("zone %d: %v, then %v", c.zone, err, more)
		}
		last = pages
	}
	r.free(last)
	if again, err := r.place(Shared, 1, leaveEmpty); err != nil || Address(again) != Address(last) || r.full[Shared].Load() {
		t.Errorf("after freeing %#x: %#x, %v", Address(last), Address(again), err)
	}
}

func TestPlacedCodeIsReadOnly(t *testing.T) {
	var placed []byte
	if _, err := Place(Shared, 1, func(code []byte, _ uintptr) error {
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
	if _, err := r.place(Shared, 1, leaveEmpty); !errors.Is(err, ErrRefused) || !errors.Is(err, os.ErrPermission) {
		t.Errorf("got %v", err)
	}
}
