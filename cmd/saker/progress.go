package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode/utf8"
)

const (
	progressDelay    = time.Second // short jobs show nothing
	progressInterval = 200 * time.Millisecond
)

// A progress is a reader that keeps a line on a terminal up to date.
type progress struct {
	terminal   io.Writer // may be nil
	src        io.Reader
	name       string
	read, size int64 // size is 0 if unknown
	due        time.Time
	width      int // of the line on show
}

// progressTerminal returns stderr if it is a terminal that output, which may be
// nil, does not go to as well. Otherwise it returns nil.
func progressTerminal(stderr, output io.Writer) io.Writer {
	if !isTerminal(stderr) || isTerminal(output) {
		return nil
	}
	return stderr
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	null, _ := os.Stat(os.DevNull)
	return err == nil && info.Mode()&os.ModeCharDevice != 0 && !os.SameFile(info, null)
}

func (p *progress) start(name string, src io.Reader, size int64) {
	p.name, p.src, p.size, p.due = filepath.Base(name), src, size, time.Now().Add(progressDelay)
	if isTerminal(src) { // somebody is typing
		p.terminal = nil
	}
}

func (p *progress) Read(buf []byte) (int, error) {
	n, err := p.src.Read(buf)
	p.read += int64(n)
	if p.terminal != nil && time.Now().After(p.due) {
		p.show()
	}
	return n, err
}

func (p *progress) show() {
	line := fmt.Sprintf("%.40s: %d MB", p.name, p.read/1e6)
	if p.size >= max(p.read, 1) {
		line += fmt.Sprintf(" (%d%%)", 100*p.read/p.size)
	}
	fmt.Fprintf(p.terminal, "\r%-*s", p.width, line)
	p.width, p.due = max(p.width, utf8.RuneCountInString(line)), time.Now().Add(progressInterval)
}

func (p *progress) clear() {
	if p.width > 0 {
		fmt.Fprint(p.terminal, "\r", strings.Repeat(" ", p.width), "\r")
		p.width = 0
	}
}
