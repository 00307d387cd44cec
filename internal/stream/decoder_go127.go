package stream

import (
	"encoding/json"
	"io"
	"reflect"

	"github.com/saker-go/json/internal/lex"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/stdjson"
)

// Go 1.27's Decoder consumes a separator only together with the token after it,
// so its state is never NextKey, NextElement or BeforeMemberValue. The errors of
// Decode and More are sticky, and those of Token are not.

// seekV2 returns the position of the next token, past the separator that is due.
// If the input ends first it returns io.EOF, even inside a container.
func (d *Decoder) seekV2() (start int, err error) {
	first, err := d.skipSpace(0)
	if err != nil {
		return first, d.detailed(err, first)
	}
	start = first
	separator, next := byte(0), d.in.Unread()[first]
	if next == ',' || next == ':' {
		separator, next = next, '"' // what is assumed if nothing follows
		start, err = d.skipSpace(first + 1)
		if err == nil {
			next = d.in.Unread()[start]
		}
	}

	due, blamed := byte(0), scan.BeforeValue
	if d.state == scan.AfterKey {
		due, blamed = ':', d.state
	} else if d.state > scan.AfterKey && next != ']' && next != '}' {
		due, blamed = ',', d.state
	}
	switch {
	case separator != due:
		return first, d.misplacedV2(blamed, first, start)
	case err != nil:
		return start, d.detailed(err, start)
	}
	return start, nil
}

// misplacedV2 returns the error for a wrong or missing separator at i, before
// the token at next.
func (d *Decoder) misplacedV2(blamed scan.State, i, next int) error {
	rest := d.in.Unread()[i:]
	err := stdjson.FaultError(scan.Fault{Offset: d.in.Offset() + int64(i), State: blamed, Byte: rest[0]}, rest)
	if blamed == scan.BeforeValue && rest[0] == ',' && d.state > scan.AfterKey {
		if d.state == scan.AfterMember {
			return d.unexpected(err, scan.NextKey, next)
		}
		return d.unexpected(err, scan.NextElement, next)
	}
	return d.unexpected(err, blamed, i)
}

// blamedStateV2 returns the state that Go 1.27 names for a fault in a value. It
// takes the wrong closing bracket, at any depth where a value should start, for
// an attempt to close the container that Token opened last.
func (d *Decoder) blamedStateV2(fault scan.Fault) scan.State {
	switch {
	case fault.State > scan.NextElement || fault.State == scan.FirstKey:
	case fault.Byte == '}' && d.state == scan.AfterElement:
		return scan.AfterElement
	case fault.Byte == ']' && (d.state == scan.AfterKey || d.state == scan.AfterMember):
		return scan.AfterMember
	}
	return fault.State
}

func (d *Decoder) wantsKeyV2() bool { return d.state == scan.FirstKey || d.state == scan.AfterMember }

func (d *Decoder) misstepV2(m stdjson.Misstep, i int) error {
	return d.unexpected(stdjson.MisstepError(m, d.in.Offset()+int64(i)+1), d.state, i)
}

func (d *Decoder) decodeV2(v any) error {
	start, err := d.seekV2()
	if err == io.EOF && d.state != scan.BeforeValue {
		err = d.detailed(io.ErrUnexpectedEOF, start)
	}
	if err == nil && d.wantsKeyV2() && d.in.Unread()[start] != '"' {
		_, err = d.frame(start)
		if err == nil {
			err = d.misstepV2(stdjson.KeyNotString, start)
		}
	}
	if err != nil {
		return d.stop(err)
	}
	return d.decodeValue(start, v)
}

func (d *Decoder) tokenV2() (json.Token, error) {
	if d.err != nil {
		return nil, d.err
	}
	start, err := d.seekV2()
	if err != nil {
		d.tokenEOF = d.tokenEOF || err == io.EOF && d.state != scan.BeforeValue
		return nil, err
	}
	c := d.in.Unread()[start]
	switch {
	case d.closes(c):
		return d.close(c, start)
	case c == '}' && d.state == scan.AfterKey:
		return nil, d.misstepV2(stdjson.MissingValue, start)
	case scan.IsOpener(c) && d.wantsKeyV2():
		return nil, d.misstepV2(stdjson.KeyNotString, start)
	case scan.IsOpener(c):
		return d.open(c, start)
	}
	end, err := d.frameScalar(start)
	switch {
	case err != nil:
		return nil, err
	case c != '"' && d.wantsKeyV2():
		return nil, d.misstepV2(stdjson.KeyNotString, start)
	}
	return d.scalar(start, end)
}

func (d *Decoder) moreV2() bool {
	d.peeked = true
	start, err := d.seekV2()
	if err == nil {
		c := d.in.Unread()[start]
		if closer := c == ']' || c == '}'; closer || lex.ValueKind(c) != lex.Invalid {
			return !closer
		}
		err = d.faultError(scan.Fault{Byte: c}, start)
	} else if err == io.EOF && d.state != scan.BeforeValue {
		end := scan.Fault{Offset: d.in.Offset() + int64(start), State: scan.FirstElement, Truncated: true}
		err = stdjson.FaultError(end, nil)
		if d.in.Tracked != nil {
			err = d.detailed(io.ErrUnexpectedEOF, start)
		}
	}
	if d.err == nil {
		d.err = err
	}
	return d.err != io.EOF
}

// lookaheadV2 returns how far More, or a Token that met the end, has looked.
func (d *Decoder) lookaheadV2() int {
	unread := d.in.Unread()
	i := scan.Space(unread, 0)
	switch {
	case i == len(unread):
		return 0
	case d.tokenEOF && (unread[i] == ',' || unread[i] == ':'):
		return i + 1
	}
	return i
}

func (d *Decoder) rangeErrorV2(number []byte) error {
	return &json.UnmarshalTypeError{Value: "number " + string(number), Type: reflect.TypeFor[float64](), Offset: d.in.Offset()}
}
