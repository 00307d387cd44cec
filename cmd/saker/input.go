package main

import (
	"bufio"
	"bytes"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/saker-go/json/internal/jsonc"
	"github.com/saker-go/json/internal/lex"
	"github.com/saker-go/json/internal/stream"
)

// stdinOperand stands for standard input among file names.
const stdinOperand = "-"

// An input is one file, how to read it, and the place for its errors.
type input struct {
	src  io.Reader
	name string
	file *os.File // nil for standard input
	syntax
	longest         int  // the most that is held in memory at once
	keepsBlankLines bool // eachLine passes them on

	errors   io.Writer
	output   *bufio.Writer // flushed before an error is printed; may be nil
	progress *progress
	failed   bool
}

// A syntax is what the flags say that files hold.
type syntax struct{ lines, jsonc bool }

// A fileRunner runs a command's job on each of its files.
type fileRunner struct {
	syntax
	stdin    io.Reader
	errors   io.Writer
	terminal io.Writer // where to show progress; nil for nowhere
}

// each runs job on the named files, or on standard input if there are none, and
// returns the exit status.
func (s fileRunner) each(names []string, job func(*input) error) int {
	if len(names) == 0 {
		names = []string{stdinOperand}
	}
	status := exitOK
	for _, name := range names {
		in := &input{name: name, syntax: s.syntax, errors: s.errors, progress: &progress{terminal: s.terminal}}
		in.jsonc = in.jsonc || in.hasExtension(".jsonc")
		in.lines = in.lines || in.isNamedAsLines()
		in.report(s.run(in, job))
		if in.failed {
			status = exitBadInput
		}
	}
	return status
}

func (s fileRunner) run(in *input, job func(*input) error) error {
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
	// The limit is for input without an end. A file fits, even as it grows from UTF-16.
	in.src, in.longest = in.progress, int(min(max(lex.DefaultLimit, size+size/2), math.MaxInt-1))
	if in.isCompressed() {
		text, err := newGzipReader(in.src)
		if err != nil {
			return err
		}
		in.src, in.longest = text, lex.DefaultLimit // a short file can hold any amount of text
	}
	return job(in)
}

func (in *input) isCompressed() bool { return strings.EqualFold(filepath.Ext(in.name), gzipExtension) }

// hasExtension looks at the name without any ".gz".
func (in *input) hasExtension(extension string) bool {
	return strings.HasSuffix(strings.TrimSuffix(strings.ToLower(in.name), gzipExtension), extension)
}

func (in *input) isNamedAsLines() bool {
	return in.hasExtension(".jsonl") || in.hasExtension(".ndjson")
}

func (in *input) settings() stream.TextSettings {
	return stream.TextSettings{Comments: in.jsonc, Longest: in.longest, Blanks: in.keepsBlankLines}
}

// eachLine calls use for each good line. It reports bad lines and goes on. An error
// from use ends it.
func (in *input) eachLine(use func(stream.Line) error) (failure error) {
	stream.TextLines(in.src, in.settings(), func(line stream.Line, err error) bool {
		if err == nil {
			failure = use(line)
		}
		in.report(err)
		return failure == nil
	})
	return failure
}

// eachValue calls use for each line, or for each document.
func (in *input) eachValue(use func(text []byte, start lex.Position) error) error {
	if in.lines {
		return in.eachLine(func(line stream.Line) error { return use(line.Text, line.Start) })
	}
	documents := stream.OpenDocuments(in.src, in.settings())
	defer documents.Close()
	for documents.More() {
		if err := documents.Read(use); err != nil {
			return err
		}
	}
	return nil
}

// readAll returns the whole text, as UTF-8 without a mark and with its comments, if
// it is one valid document, or if several are allowed one or more. Where comments
// are allowed, it may also be nothing else.
func (in *input) readAll(several bool) ([]byte, error) {
	decoded := transform.NewReader(in.src, unicode.BOMOverride(transform.Nop))
	text, err := io.ReadAll(io.LimitReader(decoded, int64(in.longest)+1))
	if err != nil {
		return nil, err
	}
	if len(text) > in.longest {
		return nil, lex.TooLong(in.longest)
	}
	if in.jsonc && isOnlyComments(text) {
		return text, nil
	}
	documents := stream.OpenDocuments(bytes.NewReader(text), in.settings())
	defer documents.Close()
	for err == nil && documents.More() {
		err = documents.Walk("", func(lex.Token) error { return nil })
		if err == nil && !several {
			return text, documents.WantEnd()
		}
	}
	return text, err
}

// isOnlyComments reports whether text has a comment and no value, as a file of
// settings has when all of them are commented out.
func isOnlyComments(text []byte) bool {
	for i := 0; ; {
		start, end := jsonc.NextComment(text, i)
		if start == end {
			return i > 0 && end == len(text)
		}
		i = end
	}
}

// buffered runs a job that writes to dst through a buffer. That is flushed before
// each wait for input, so that a command keeps up with a log that is being written.
func (in *input) buffered(dst io.Writer, job func(*bufio.Writer) error) error {
	in.output = bufio.NewWriterSize(dst, 64<<10)
	in.src = flushingReader{in.src, in.output}
	err := job(in.output)
	if writeErr := in.output.Flush(); writeErr != nil {
		return writeErr
	}
	return err
}

type flushingReader struct {
	src    io.Reader
	output *bufio.Writer
}

func (r flushingReader) Read(buf []byte) (int, error) {
	if r.output.Flush() != nil {
		return 0, io.ErrClosedPipe // buffered reports the real error
	}
	return r.src.Read(buf)
}
