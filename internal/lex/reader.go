package lex

import (
	"io"
	"slices"

	"github.com/saker-go/json/internal/scan"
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
		r.outer, r.maxDepth = r.shallow[:], scan.MaxDepth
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
	r.limit = n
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

// Next returns the next token.
//
// It handles a well-formed token that is wholly in the window, and changes
// nothing until it has one. All else is left to nextSlowly.
func (r *Reader) Next() (Token, error) {
	buf, i := r.in.Buf, r.in.Pos
	var end int
	var kind Kind
	if uint(i) >= uint(len(buf)) {
		goto slow
	}

	switch c := buf[i]; {
	case r.state == afterKey:
		if c != ':' {
			goto slow
		}
		if i++; uint(i) < uint(len(buf)) && buf[i] == ' ' {
			i++
		}
	case r.state == afterMember:
		if c == ',' {
			i = scan.Space(buf, i+1)
			goto key
		}
		if i = scan.Space(buf, i); uint(i) < uint(len(buf)) && buf[i] == '}' {
			kind = EndObject
			goto leave
		}
		goto slow
	case r.state == afterElement:
		if c == ',' {
			i++
			break
		}
		if i = scan.Space(buf, i); uint(i) < uint(len(buf)) && buf[i] == ']' {
			kind = EndArray
			goto leave
		}
		goto slow
	case r.state == objectStart:
		if i = scan.Space(buf, i); uint(i) < uint(len(buf)) && buf[i] == '}' {
			kind = EndObject
			goto leave
		}
		goto key
	case r.state == arrayStart:
		if i = scan.Space(buf, i); uint(i) < uint(len(buf)) && buf[i] == ']' {
			kind = EndArray
			goto leave
		}
	case r.state == beforeKey:
		goto key
	case r.state > beforeValue:
		goto slow
	}

	if i = scan.Space(buf, i); uint(i) >= uint(len(buf)) {
		goto slow
	}
	switch kind = valueKinds[buf[i]]; {
	case kind == String:
		end, _ = scan.String(buf, i)
	case kind == Number:
		if end = scan.Number(buf, i); end == len(buf) && !r.drained {
			goto slow
		}
	case kind >= BeginObject:
		depth := len(r.outer)
		if depth >= r.maxDepth || depth >= cap(r.outer) {
			goto slow
		}
		r.count++
		r.outer = r.outer[:depth+1]
		r.outer[depth] = r.level
		r.level, r.state = level{after: afterElement}, arrayStart
		if kind == BeginObject {
			r.key, r.after, r.state = keySaved, afterMember, objectStart
		}
		r.in.Pos = i + 1
		return tokenAt(kind, buf, i, i+1), nil
	case len(buf)-i >= 4 && (string(buf[i:i+4]) == "null" || string(buf[i:i+4]) == "true"):
		end = i + 4
	case len(buf)-i >= 5 && string(buf[i:i+5]) == "false":
		end = i + 5
	default:
		goto slow
	}
	if uint(end-i) > uint(r.limit) { // or end is negative
		goto slow
	}
	r.count++
	r.in.Pos, r.state = end, r.after
	return tokenAt(kind, buf, i, end), nil

key:
	if uint(i) >= uint(len(buf)) || buf[i] != '"' {
		goto slow
	}
	if end, _ = scan.String(buf, i); uint(end-i) > uint(r.limit) {
		goto slow
	}
	r.in.Pos, r.state, r.key = end, afterKey, i
	return tokenAt(Key, buf, i, end), nil

leave:
	{
		depth := len(r.outer) - 1
		r.level = r.outer[depth]
		r.outer = r.outer[:depth]
		r.saved = min(r.saved, depth)
		r.in.Pos, r.state = i+1, r.after
		return tokenAt(kind, buf, i, i+1), nil
	}

slow:
	return r.nextSlowly()
}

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
		if r.in.Pos = scan.Space(r.in.Buf, r.in.Pos); r.in.Pos == len(r.in.Buf) {
			if err := r.Fill(); err != nil {
				return Invalid, r.failBetweenTokens(err)
			}
			continue
		}
		switch c, s := r.in.Buf[r.in.Pos], r.state; {
		case c == ':' && s == afterKey, c == ',' && s == afterElement:
			r.state = beforeValue
		case c == ',' && s == afterMember:
			r.state = beforeKey
		case c == '}' && (s == afterMember || s == objectStart):
			return EndObject, nil
		case c == ']' && (s == afterElement || s == arrayStart):
			return EndArray, nil
		case c == '"' && (s == beforeKey || s == objectStart):
			return Key, nil
		case valueKinds[c] != Invalid && (s <= beforeValue || s == arrayStart):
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
		if n, r.readErr = r.in.Fill(); n > 0 {
			return nil
		}
	}
	return io.ErrNoProgress
}
