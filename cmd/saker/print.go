package main

import (
	"bufio"

	"github.com/saker-go/json/internal/format"
	"github.com/saker-go/json/internal/lex"
	"github.com/saker-go/json/internal/stream"
	"github.com/saker-go/json/token"
)

const defaultIndent = "  "

// A printer writes values, each followed by a line break. It changes only their white space.
type printer struct {
	out      *bufio.Writer
	indent   string // "" for compact output
	raw      bool   // a value that is a string is written as its text
	tokens   *token.Writer
	indenter *format.Writer
}

func newPrinter(out *bufio.Writer, compact, raw bool) *printer {
	p := &printer{out: out, indent: defaultIndent, raw: raw, tokens: token.NewWriter(out)}
	if compact {
		p.indent = ""
	}
	p.indenter = format.NewWriter(out, format.Indenting("", p.indent))
	p.tokens.SetEscapeHTML(false)
	p.tokens.SetIndent(p.indent)
	return p
}

// failed reports whether a write has failed. Flushing the buffer returns that error.
func (p *printer) failed() bool {
	_, err := p.out.Write(nil)
	return err != nil
}

// value prints a valid value that is in memory. Here and below, the buffer keeps
// its first error, so only the last write needs a check.
func (p *printer) value(text []byte) error {
	switch {
	case p.raw && text[0] == '"':
		_, _ = p.out.Write(unquoted(text))
	case p.indent == "" || text[0] != '{' && text[0] != '[':
		_, _ = p.out.Write(format.AppendCompact(p.out.AvailableBuffer(), text, false))
	default:
		_, _ = p.indenter.Write(text)
	}
	return p.out.WriteByte('\n')
}

// stream prints the value at a pointer in the next document, however large. A short
// value is not printed unless the whole document is good.
func (p *printer) stream(documents *stream.Documents, pointer string) error {
	var text []byte // of a string that is printed raw
	first := true
	p.tokens.Reset(p.out)
	err := documents.Walk(pointer, func(t lex.Token) error {
		if first && p.raw && t.Kind() == lex.String {
			text = append(text, t.Raw()...)
			return nil
		}
		first = false
		return p.tokens.Token(token.Token(t))
	})
	switch {
	case err != nil:
		return err
	case text != nil:
		return p.value(text)
	}
	return p.tokens.Close()
}
