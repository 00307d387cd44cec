package json

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/saker-go/json/internal/explain"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/stream"
)

// Parse decodes the one document in data as a T. Unlike [Unmarshal], it skips a
// byte order mark, refuses text that is not UTF-8 unless it is given
// RejectInvalidUTF8(false), and returns an [*Error] and the zero T on failure.
func Parse[T any](data []byte, opts ...Option) (T, error) {
	var v T
	return orZero(&v, locatingCall(opts, 0).Parse(data, &v))
}

// Read is [Parse] for all that r holds, so anything but white space after the
// document is an error. So is more than 256 MiB, unless [MaxValueBytes] allows it.
// It also reads UTF-16 that has a byte order mark.
func Read[T any](r io.Reader, opts ...Option) (T, error) {
	var v T
	return orZero(&v, streamCall(opts).Read(r, 0, &v))
}

func orZero[T any](v *T, err error) (T, error) {
	if err != nil {
		var zero T
		return zero, publish(err)
	}
	return *v, nil
}

// ReadFile decodes the named file into the value that v points to, which keeps
// whatever the file does not mention; under [AllowComments], a file may be all
// comments. It is otherwise like [Read], but takes a regular file of any size.
func ReadFile(name string, v any, opts ...Option) error {
	err := readFile(name, v, streamCall(opts))
	if err == nil {
		return nil
	}
	p, ok := err.(*explain.Problem)
	if !ok {
		p = explain.Other(err)
	}
	if failure, ok := errors.AsType[*fs.PathError](p.Err); ok && failure.Path == name {
		p.Message, p.Placed = failure.Err.Error(), false // the name is given once
	}
	return newError(name, p)
}

func readFile(name string, v any, call stream.Call) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	text := transform.NewReader(bufio.NewReaderSize(file, 64<<10), unicode.BOMOverride(transform.Nop))
	call.AllowOnlyComments = true
	return call.Read(text, info.Size(), v)
}

// locatingCall returns the settings for a call that returns an *Error, with some flags off.
func locatingCall(opts []Option, off plan.Flags) stream.Call {
	c := std.with(opts)
	return stream.Call{Settings: c.settings(plan.Locate, off), ReplaceInvalid: c.options.TurnsOff(plan.RejectInvalidUTF8)}
}

// streamCall is locatingCall for input that passes through a buffer, which must not be aliased.
func streamCall(opts []Option) stream.Call { return locatingCall(opts, plan.AliasInput) }
