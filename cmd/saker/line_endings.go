package main

import (
	"bufio"
	"bytes"
	"io"
)

// lineEndingOf returns "\r\n" or "\n", as the first line feed of text has it. For
// text that has carriage returns and no line feed, it returns "\r".
func lineEndingOf(text io.Reader) string {
	r, ending, afterCR := bufio.NewReader(text), "\n", false
	for {
		piece, err := r.ReadSlice('\n')
		switch {
		case err == nil && (afterCR && len(piece) == 1 || bytes.HasSuffix(piece, []byte("\r\n"))):
			return "\r\n"
		case err == nil:
			return "\n"
		case bytes.IndexByte(piece, '\r') >= 0:
			ending = "\r"
		}
		if err != bufio.ErrBufferFull {
			return ending
		}
		afterCR = bytes.HasSuffix(piece, []byte("\r"))
	}
}

// withLineFeeds returns text with "\n" for each "\r\n" and each lone "\r".
func withLineFeeds(text []byte) []byte {
	for _, ending := range [][]byte{[]byte("\r\n"), []byte("\r")} {
		if bytes.Contains(text, ending) { // ReplaceAll always copies
			text = bytes.ReplaceAll(text, ending, []byte("\n"))
		}
	}
	return text
}

// withLineEnding returns a writer that passes text on with ending for each "\n".
func withLineEnding(dst io.Writer, ending string) io.Writer {
	if ending == "\n" {
		return dst
	}
	return lineEndingWriter{dst, []byte(ending)}
}

type lineEndingWriter struct {
	dst    io.Writer
	ending []byte
}

func (w lineEndingWriter) Write(text []byte) (int, error) {
	if _, err := w.dst.Write(bytes.ReplaceAll(text, []byte("\n"), w.ending)); err != nil {
		return 0, err
	}
	return len(text), nil
}
