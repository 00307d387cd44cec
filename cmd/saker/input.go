package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/saker-go/json"
	"github.com/saker-go/json/internal/explain"
)

// stdinOperand stands for standard input among file names.
const stdinOperand = "-"

// An input is the text of one file, as UTF-8, and the place for its errors.
type input struct {
	io.Reader
	name     string
	file     *os.File // nil for standard input
	errors   io.Writer
	progress *progress
	failed   bool
}

// A session runs a command's job on each of its files.
type session struct {
	stdin    io.Reader
	errors   io.Writer
	terminal io.Writer // where to show progress; nil for nowhere
}

// each runs job on the named files, or on standard input if there are none, and
// returns the exit status.
func (s session) each(names []string, job func(*input) error) int {
	if len(names) == 0 {
		names = []string{stdinOperand}
	}
	status := exitOK
	for _, name := range names {
		in := &input{name: name, errors: s.errors, progress: &progress{terminal: s.terminal}}
		in.report(s.run(in, job))
		if in.failed {
			status = exitBadInput
		}
	}
	return status
}

func (s session) run(in *input, job func(*input) error) error {
	src, size := s.stdin, int64(0)
	if in.name == stdinOperand {
		in.name = "<stdin>"
	} else {
		file, err := os.Open(in.name)
		if err != nil {
			return err
		}
		defer file.Close()
		info, err := file.Stat()
		if err != nil {
			return err
		}
		in.file, src, size = file, file, info.Size()
	}
	in.progress.start(in.name, src, size)
	defer in.progress.clear()
	in.Reader = transform.NewReader(in.progress, unicode.BOMOverride(transform.Nop))
	return job(in)
}

// report prints err, if there is one, on a line that starts with its place.
func (in *input) report(err error) {
	if err == nil {
		return
	}
	in.failed = true
	in.progress.clear()
	fmt.Fprintln(in.errors, in.describe(err))
}

// libraryAdvice matches the hints that name an option of the library.
var libraryAdvice = regexp.MustCompile(` \((AllowComments|MaxValueBytes) [^()]*\)$`)

func (in *input) describe(err error) string {
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Path == in.name {
		return in.name + ": " + failure.Err.Error()
	}
	var line string
	switch err := err.(type) {
	case *json.Error:
		err.File = in.name
		line = err.Error()
	case *explain.Problem:
		place := json.Error{File: in.name, Pointer: err.Pointer}
		if err.Placed {
			place.Line, place.Column = int(err.Line+1), int(err.Column+1)
		}
		line = place.Error() + err.Message
	default:
		return in.name + ": " + strings.TrimPrefix(err.Error(), "json: ")
	}
	line = strings.Replace(line, "(Lines or a Decoder reads a sequence)", "(-lines reads one from each line)", 1)
	return libraryAdvice.ReplaceAllString(line, "")
}
