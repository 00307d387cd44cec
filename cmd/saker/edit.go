package main

import (
	"bufio"
	"bytes"
	"io"
	"slices"

	"github.com/saker-go/json/internal/stream"
	"github.com/saker-go/json/query"
)

// printOrRewrite runs a job that turns each file into a new text. That is printed,
// or with write replaces the file. The job is told which line ending to use for
// lines of its own. It returns the exit status.
func (c *commandLine) printOrRewrite(files []string, syntax syntax, write bool, stdin io.Reader, job func(in *input, dst io.Writer, lineEnding string) error) int {
	if !write {
		s := fileRunner{syntax: syntax, stdin: stdin, errors: c.stderr, terminal: progressTerminal(c.stderr, c.stdout)}
		return s.each(files, func(in *input) error { return job(in, c.stdout, "\n") })
	}
	if len(files) == 0 || slices.Contains(files, stdinOperand) {
		return c.misuse("-w needs files, not standard input")
	}
	s := fileRunner{syntax: syntax, errors: c.stderr, terminal: progressTerminal(c.stderr, nil)}
	return s.each(files, func(in *input) error {
		return rewrite(in, func(dst io.Writer, lineEnding string) error { return job(in, dst, lineEnding) })
	})
}

// editFiles is the work of set and patch: it applies edit to each file's document,
// or to each of its lines.
func (c *commandLine) editFiles(files []string, syntax syntax, write bool, stdin io.Reader, edit func(*query.Document) error) int {
	return c.printOrRewrite(files, syntax, write, stdin, func(in *input, dst io.Writer, _ string) error {
		if in.lines {
			return in.buffered(dst, func(out *bufio.Writer) error { return editLines(in, out, write, edit) })
		}
		text, err := in.readAll(false)
		if err != nil {
			return err
		}
		text, err = edited(text, in.jsonc, edit)
		if err != nil {
			return err
		}
		// Neither a prompt nor the next file should start on the document's last line.
		if !write && (len(files) > 1 || isTerminal(c.stdout)) && !bytes.HasSuffix(text, []byte("\n")) {
			text = append(text, '\n')
		}
		_, err = dst.Write(text)
		return err
	})
}

func edited(text []byte, jsonc bool, edit func(*query.Document) error) ([]byte, error) {
	parse := query.Parse
	if jsonc {
		parse = query.ParseJSONC
	}
	doc, err := parse(text)
	if err == nil {
		err = edit(doc)
	}
	if err != nil {
		return nil, err
	}
	return doc.Bytes(), nil
}

// editLines keeps blank lines and the ending of each line. It reports a line that it
// cannot edit, and leaves it out.
func editLines(in *input, out *bufio.Writer, rewrites bool, edit func(*query.Document) error) error {
	if in.jsonc {
		return errLinesWithComments
	}
	in.keepsBlankLines = true
	return in.eachLine(func(line stream.Line) (err error) {
		if !line.Blank {
			line.Text, err = edited(line.Text, false, edit)
		}
		if err != nil {
			in.reportAt(line.Start, err)
			return nil
		}
		// The buffer keeps its first error, so only the last write needs a check.
		switch {
		case rewrites && line.Marked && line.Start.Line > 0: // rewrite puts back that of the first line
			_, _ = out.WriteString(byteOrderMark)
		case !rewrites && len(line.Ending) == 0: // so that more lines can follow the output
			line.Ending = []byte("\n")
		}
		_, _ = out.Write(line.Text)
		_, err = out.Write(line.Ending)
		return err
	})
}
