package jit

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/saker-go/json/internal/jit/execmem"
)

var (
	// ErrOff is the error of [Install] when the mode is Off.
	ErrOff = errors.New("the JIT is off")

	// ErrFull is the error of [Install] when the space for code is used up. It is
	// the only temporary one: the caller may try again once [Owner.HasSpace] is true.
	ErrFull = execmem.ErrFull
)

// A Program is machine code that has not been given an address yet. The x86
// assembler is one. In memory, its constants follow its instructions.
type Program interface {
	// Layout returns the size of the code and the constants that follow it, or
	// the first mistake in the program. It is called before the other methods.
	Layout() (size int, err error)
	// CodeSize returns the size without the constants.
	CodeSize() int
	// Link writes the program to dst for running at the address base.
	Link(dst []byte, base uintptr) error
}

// place is a variable so that a test can simulate a host that refuses executable memory.
var place = execmem.Place

// Install copies a program to executable memory, where it stays until its owner is
// collected, and returns the address of its start. The name appears only in dumps
// and profiles. If the host refuses such memory, Install turns the JIT off for good.
func Install(owner *Owner, name string, program Program) (uintptr, error) {
	if !Enabled() {
		return 0, ErrOff
	}
	size, err := program.Layout()
	if err != nil {
		return 0, failed(name, err)
	}
	zone := execmem.Shared
	if owner != nil {
		zone = owner.zone
	}
	pages, err := place(zone, size, program.Link)
	switch {
	case errors.Is(err, ErrFull):
		return 0, err
	case errors.Is(err, execmem.ErrRefused):
		SetMode(Off)
		return 0, err
	case err != nil:
		return 0, failed(name, err)
	}
	if owner != nil {
		owner.adopt(pages)
	}
	statistics.installed.Add(1)

	base := execmem.Address(pages)
	if err := describe(plainName(name), pages[:size], program.CodeSize(), base); err != nil {
		// Whoever asked for a dump should hear of this, but the code is fine.
		fmt.Fprintln(os.Stderr, "saker:", err)
	}
	return base, nil
}

var statistics struct {
	installed, failed atomic.Int64
	lastError         atomic.Pointer[error]
}

func failed(name string, cause error) error {
	err := fmt.Errorf("compiling %s: %w", name, cause)
	statistics.lastError.Store(&err)
	statistics.failed.Add(1)
	return err
}

// Installed returns how many programs the process has installed.
func Installed() int64 { return statistics.installed.Load() }

// Failures returns how many programs a compiler got wrong, and the error of the last.
// Users never see such a bug, because the portable engine then serves the type, so
// tests ask here. A lack of space or of permission does not count.
func Failures() (count int64, last error) {
	count = statistics.failed.Load()
	if count > 0 {
		last = *statistics.lastError.Load()
	}
	return count, last
}

// describe writes a dump and a line for perf, if the environment asks for them. A dump is
// NAME-ADDRESS.code, and the constants that follow it are NAME-ADDRESS.data:
//
//	objdump -D -b binary -m i386:x86-64 -M intel --adjust-vma=0xADDRESS NAME-ADDRESS.code
func describe(name string, program []byte, codeSize int, base uintptr) error {
	if dir := os.Getenv("SAKER_JIT_DUMP"); dir != "" {
		path := filepath.Join(dir, fmt.Sprintf("%s-%x", name, base))
		if err := errors.Join(
			os.MkdirAll(dir, 0o777),
			os.WriteFile(path+".code", program[:codeSize], 0o666),
			os.WriteFile(path+".data", program[codeSize:], 0o666),
		); err != nil {
			return err
		}
	}
	if os.Getenv("SAKER_JIT_PERF") != "1" {
		return nil
	}
	f, err := os.OpenFile(perfMapPath(), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(f, "%x %x saker:%s\n", base, codeSize, name)
	return errors.Join(err, f.Close())
}

// perfMapPath returns where perf looks, whatever TMPDIR says.
func perfMapPath() string { return fmt.Sprintf("/tmp/perf-%d.map", os.Getpid()) }

// plainName makes a name, which may spell out a whole struct type with its
// tags, safe as part of a file name and as one line of a perf map.
func plainName(name string) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9' || r == '.' {
			return r
		}
		return '_'
	}, name[:min(len(name), 100)])
}
