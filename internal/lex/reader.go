package lex

import (
	"io"
	"slices"

	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/simd"
)

// DefaultLimit is the longest token or value that is held in memory, unless
// the user sets another limit.
const DefaultLimit = 256 << 20

// A level is an open object or array, or the top level.
type level struct {
	count int64 // the values begun in it
	key   int   // where its current key starts in Buf, or keySaved
	after state // the state that follows a value in it
}

// A Reader reads tokens and checks their order.
type Reader struct {
	in Window
	level
	state state
	limit int
	outer []level

	indentation uint64 // eight of the white space byte that the input indents with

	maxDepth int
	names    [][]byte // by depth, the quoted keys that have left the window
	saved    int      // the keys of outer[:saved] are in names

	drained bool  // the source has ended
	readErr error // from the source, due once the window is used up
	err     error
	stopped state      // the state that err was met in
	fault   scan.Fault // behind err, if that is a syntax error or an unexpected end
	checker scan.Checker

	decode  DecodeHook // set inside a codec
	extents Extents    // of a codec's value
	overran bool       // the codec tried to read past its value

	shallow [8]level // the first home of outer
}

// Reset starts afresh on src, and keeps the settings and the memory.
func (r *Reader) Reset(src io.Reader) { r.reset(src, nil) }

// ResetBytes starts afresh on data, which is neither copied nor written to.
func (r *Reader) ResetBytes(data []byte) { r.reset(nil, data) }

func (r *Reader) reset(src io.Reader, data []byte) {
	if r.decode != nil {
		_ = r.fail(errResetInCodec) // it is kept in r.err
		return
	}
	if r.outer == nil {
		r.outer, r.maxDepth, r.indentation = r.shallow[:], scan.MaxDepth, simd.Ones*' '
		r.SetLimit(r.limit)
	}
	r.in.Source, r.in.Buf, r.in.Pos, r.in.Base = src, data, 0, 0
	r.level, r.state, r.outer, r.saved = level{}, atTop, r.outer[:0], 0
	r.drained, r.readErr, r.err, r.overran = src == nil, nil, nil, false
}

// SetLimit sets the length of the longest token or raw value. A limit that is
// not positive means DefaultLimit.
func (r *Reader) SetLimit(n int) {
	if n <= 0 {
		n = DefaultLimit
	}
	r.limit, r.in.Limit = n, n
}

// SetMaxDepth sets the deepest nesting, after a Reset.
func (r *Reader) SetMaxDepth(n int) { r.maxDepth = n }

// Window gives access to the input. It is a method, and Reader has no exported
// field, because token.Reader would expose one.
func (r *Reader) Window() *Window { return &r.in }

// Offset returns the number of bytes consumed.
func (r *Reader) Offset() int64 { return r.in.Offset() }

// SetBuffer makes r read into buf for as long as that is big enough.
func (r *Reader) SetBuffer(buf []byte) { r.in.SetBuffer(buf) }

// Depth returns the number of open objects and arrays.
func (r *Reader) Depth() int { return len(r.outer) }

// nextSlowly removes whatever kept Next from succeeding, or says what is wrong.
func (r *Reader) nextSlowly() (Token, error) {
	kind, err := r.peekToConsume()
	switch kind {
	case Invalid:
	case BeginObject, BeginArray:
		if len(r.outer) >= r.maxDepth {
			fault := r.faultHere()
			fault.TooDeep = true
			return Token{}, r.failSyntax(fault)
		}
		r.outer = slices.Grow(r.outer, 1)
	case EndObject, EndArray:
	default:
		_, err = r.frame()
	}
	if err != nil {
		return Token{}, err
	}
	return r.Next()
}

// Peek returns the kind of the next token. It consumes the space and the comma
// or colon before that token.
func (r *Reader) Peek() (Kind, error) {
	for r.state < finished {
		r.in.Pos = scan.Space(r.in.Buf, r.in.Pos)
		if r.in.Pos == len(r.in.Buf) {
			if err := r.Fill(); err != nil {
				return Invalid, r.failBetweenTokens(err)
			}
			continue
		}
		switch c, s := r.in.Buf[r.in.Pos], r.state; {
		case c == separators[s].due && c != 0:
			r.state = separators[s].next
		case c == '}' && s.mayEndObject():
			return EndObject, nil
		case c == ']' && s.mayEndArray():
			return EndArray, nil
		case c == '"' && s.wantsKey():
			return Key, nil
		case valueKinds[c] != Invalid && s.wantsValue():
			if s == arrayStart {
				r.state = beforeValue
			}
			return valueKinds[c], nil
		default:
			return Invalid, r.failSyntax(r.faultHere())
		}
		r.in.Pos++
	}
	if r.state == finished {
		return Invalid, io.EOF
	}
	return Invalid, r.err
}

// peekToConsume is Peek for callers that mean to take what it finds.
func (r *Reader) peekToConsume() (Kind, error) {
	r.overran = r.overran || r.state == finished
	return r.Peek()
}

// maxEmptyReads is how often a source may return neither data nor an error.
const maxEmptyReads = 100

// Fill adds at least one byte to the window, or returns the source's error.
func (r *Reader) Fill() error {
	if r.in.Source == nil {
		return io.EOF
	}
	r.saveKeys()
	for range maxEmptyReads {
		if r.readErr != nil {
			r.drained = r.readErr == io.EOF
			return r.readErr
		}
		var n int
		n, r.readErr = r.in.Fill()
		if n > 0 {
			return nil
		}
	}
	return io.ErrNoProgress
}
