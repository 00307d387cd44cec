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

// Hints that name a part of the library are dropped, or put in the command's terms.
var (
	libraryAdvice = regexp.MustCompile(` \((AllowComments|MaxValueBytes|a Decoder) [^()]*\)$`)
	commandAdvice = strings.NewReplacer(
		"(Lines or a Decoder reads a sequence)", "(check, fmt and get read JSON Lines with -lines)",
		"(Elements or a Decoder reads those)", "(leave out -lines for one document)",
		"(Elements reads an array)", "(leave out -lines for an array)",
	)
)

func (in *input) describe(err error) string {
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Path == in.name {
		return in.name + ": " + failure.Err.Error()
	}
	var line string
	switch err := err.(type) {
	case *json.Error:
		err.File = in.name
		line = err.Error()
		if missing, ok := errors.AsType[missingPath](err); ok { // the codec that met it is no concern of the user's
			line = fmt.Sprintf("%s:%d:%d: %v", in.name, err.Line, err.Column, missing)
		}
	case *explain.Problem:
		place := json.Error{File: in.name, Pointer: err.Pointer}
		if err.Placed {
			place.Line, place.Column = int(err.Line+1), int(err.Column+1)
		}
		line = place.Error() + err.Message
	default:
		return in.name + ": " + strings.TrimPrefix(err.Error(), "json: ")
	}
	return commandAdvice.Replace(libraryAdvice.ReplaceAllString(line, ""))
}
