package stdjson

import (
	"bytes"
	"encoding/json"
	"sync"
	"unicode/utf8"

	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/scan"
)

// go126Errors says which toolchain words the errors that this package provokes.
const go126Errors = Rules&rules.Go126Errors != 0

// SyntaxError returns nil if data is one valid document, and otherwise the
// *json.SyntaxError that encoding/json's Unmarshal returns for it.
func SyntaxError(data []byte) error {
	fault, ok := scan.Check(data)
	if ok {
		return nil
	}
	err := FaultError(fault, data[fault.Offset:])
	if !go126Errors && fault.Truncated {
		err.Offset = int64(unfinishedStart(fault.State, data))
	}
	return err
}

// FaultError returns the error that encoding/json's Unmarshal gives for a
// fault. rest is what is at hand of the input from fault.Offset on; Go 1.27
// quotes up to four bytes of it. The error's Offset counts from the same place
// as the fault's, so a stream adds its own position to either.
//
// A Decoder reports a Truncated fault as io.ErrUnexpectedEOF instead.
func FaultError(fault scan.Fault, rest []byte) *json.SyntaxError {
	var err json.SyntaxError
	switch {
	case fault.TooDeep && fault.Byte == '{':
		err = objectTooDeep()
	case fault.TooDeep:
		err = arrayTooDeep()
	case fault.Truncated && (!go126Errors || !rejectsSpace(fault.State)):
		err = unexpectedEnd()
	default:
		if len(rest) == 0 && !fault.Truncated {
			rest = []byte{fault.Byte}
		}
		err = provoke(fault.AppendLead(make([]byte, 0, 16)), rest[:min(len(rest), utf8.UTFMax)])
	}
	err.Offset += fault.Offset
	return &err
}

// These errors are common or costly to provoke, so they are made once and copied.
var (
	unexpectedEnd = sync.OnceValue(func() json.SyntaxError { return provoke([]byte("["), nil) })
	arrayTooDeep  = sync.OnceValue(func() json.SyntaxError { return provokeDepth('[') })
	objectTooDeep = sync.OnceValue(func() json.SyntaxError { return provokeDepth('{') })
)

func provokeDepth(bracket byte) json.SyntaxError {
	return provoke(bytes.Repeat([]byte("["), scan.MaxDepth), []byte{bracket})
}

// provoke has encoding/json reject lead followed by rest, since only it can set
// a SyntaxError's message. The Offset counts from the end of lead.
func provoke(lead, rest []byte) json.SyntaxError {
	for _, tail := range [...][]byte{rest, {0}} { // no state accepts a zero byte
		if err, ok := json.Unmarshal(append(lead, tail...), new(json.RawMessage)).(*json.SyntaxError); ok {
			err.Offset -= int64(len(lead))
			return *err
		}
	}
	panic("saker: encoding/json accepted a zero byte")
}

// rejectsSpace reports whether a space is an error in state s. Go 1.26 ends
// the input with an imaginary space, and blames that if it can.
func rejectsSpace(s scan.State) bool {
	return s == scan.InEscape || s == scan.InUnicode || s == scan.InLiteral || needsDigit(s)
}

func needsDigit(s scan.State) bool {
	return s == scan.AfterMinus || s == scan.AfterPoint || s == scan.AfterE || s == scan.AfterExponentSign
}

// unfinishedStart returns the start of the number, escape or character that
// data ends in the middle of, which is where Go 1.27 puts an unexpected end.
func unfinishedStart(s scan.State, data []byte) int {
	switch {
	case needsDigit(s):
		return len(bytes.TrimRight(data, "0123456789+-.eE"))
	case s == scan.InEscape || s == scan.InUnicode:
		return bytes.LastIndexByte(data, '\\')
	case s == scan.InString:
		for i := max(0, len(data)-utf8.UTFMax+1); i < len(data); i++ {
			if !utf8.FullRune(data[i:]) {
				return i
			}
		}
	}
	return len(data)
}
