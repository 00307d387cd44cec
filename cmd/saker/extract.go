package main

import (
	"bufio"
	"fmt"
	"io"

	"github.com/saker-go/json"
	"github.com/saker-go/json/internal/format"
	"github.com/saker-go/json/internal/lex"
	"github.com/saker-go/json/internal/stream"
	"github.com/saker-go/json/query"
	"github.com/saker-go/json/token"
)

// An extraction copies the value at a pointer, changing only its white space. It
// is the work of both get and fmt, whose pointer is "".
type extraction struct {
	pointer string
	lines   bool
	indent  string // "" for compact output
}

func (e extraction) copy(dst io.Writer, in *input) error {
	if e.lines {
		return e.copyLines(dst, in)
	}
	w := token.NewWriter(dst)
	w.SetEscapeHTML(false)
	w.SetIndent(e.indent)
	if err := stream.Walk(in, e.pointer, func(t lex.Token) error { return w.Token(token.Token(t)) }); err != nil {
		return err
	}
	return w.Close()
}

// A missingPath is the error for a line that has no value at a pointer.
type missingPath string

func (p missingPath) Error() string { return fmt.Sprintf("path %q not found", string(p)) }

// copyLines reports bad lines and goes on.
func (e extraction) copyLines(dst io.Writer, in *input) error {
	path, err := query.Pointer(e.pointer)
	if err != nil {
		return err
	}
	// Looking the value up inside a codec gives its errors their line numbers.
	type compacted []byte
	lookUp := json.DecodeFunc(func(r *token.Reader, out *compacted) error {
		line, err := r.RawValue()
		if err != nil {
			return err
		}
		value := query.Get(line, path...)
		if err := value.Err(); err != nil {
			return missingPath(e.pointer)
		}
		*out = append(format.AppendCompact(nil, value.Raw(), false), '\n')
		return nil
	})
	w := bufio.NewWriterSize(dst, 64<<10)
	for line, err := range json.Lines[compacted](flushingReader{in, w}, lookUp) {
		if _, writeErr := w.Write(line); writeErr != nil {
			return writeErr
		}
		in.report(err)
	}
	return w.Flush()
}

// A flushingReader flushes output before it waits for input, so that a command
// keeps up with a log that is being written.
type flushingReader struct {
	src    io.Reader
	output *bufio.Writer
}

func (r flushingReader) Read(buf []byte) (int, error) {
	if err := r.output.Flush(); err != nil {
		return 0, err
	}
	return r.src.Read(buf)
}
