package jit

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/saker-go/json/internal/jit/amd64/x86"
	"github.com/saker-go/json/internal/jit/execmem"
)

// ErrOff is the error of [Install] when the mode is Off.
var ErrOff = errors.New("the JIT is off")

// place is a variable so that a test can play a host that refuses.
var place = execmem.Place

// Install makes the program in a executable for the life of the process, and
// returns the address of its start. A label l is at that address plus
// a.Offset(l). The name serves dumps and profiles only.
func Install(name string, a *x86.Assembler) (uintptr, error) {
	if !Enabled() {
		return 0, ErrOff
	}
	size, err := a.Layout()
	if err != nil {
		return 0, fmt.Errorf("compiling %s: %w", name, err)
	}
	var program []byte
	base, err := place(size, func(code []byte, base uintptr) error {
		program = code
		return a.Link(code, base)
	})
	if errors.Is(err, execmem.ErrRefused) {
		SetMode(Off)
	}
	if err != nil {
		return 0, fmt.Errorf("compiling %s: %w", name, err)
	}
	if err := describe(plainName(name), program, a.CodeSize(), base); err != nil {
		// Whoever asked for a dump should hear of this, but the code is fine.
		fmt.Fprintln(os.Stderr, "saker:", err)
	}
	return base, nil
}

// describe writes what the environment asks for about a program. A dump is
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
