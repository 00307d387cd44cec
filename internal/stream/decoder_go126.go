package stream

import (
	"encoding/json"

	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/stdjson"
)

// Go 1.26's Decoder consumes space and separators as it meets them. Only errors
// inside a value are sticky, and Token heeds them only when it reads a value.

// peekV1 consumes space and returns the byte after it.
func (d *Decoder) peekV1() (byte, error) {
	d.readErr = nil
	i, err := d.skipSpace(0)
	d.readErr = nil
	if err != nil {
		return 0, d.detailed(err, i)
	}
	d.in.Pos += i
	return d.in.Buf[d.in.Pos], nil
}

// separatorV1 consumes c if it is the comma or colon that is due.
func (d *Decoder) separatorV1(c byte) bool {
	switch {
	case c == ':' && d.state == scan.AfterKey:
		d.state = scan.BeforeMemberValue
	case c == ',' && d.state == scan.AfterMember:
		d.state = scan.NextKey
	case c == ',' && d.state == scan.AfterElement:
		d.state = scan.NextElement
	default:
		return false
	}
	d.in.Pos++
	return true
}

func (d *Decoder) wantsValueV1() bool { return d.state <= scan.NextElement && d.state != scan.FirstKey }

func (d *Decoder) decodeV1(v any) error {
	if d.state != scan.BeforeValue {
		if err := d.reachValueV1(); err != nil {
			return err
		}
	}
	d.readErr = nil
	start, err := d.skipSpace(0)
	if err != nil {
		return d.stop(d.detailed(err, start))
	}
	return d.decodeValue(start, v)
}

// reachValueV1 consumes the separator that Token has left before a value.
func (d *Decoder) reachValueV1() error {
	misstep := stdjson.NotAtValue
	switch {
	case d.wantsValueV1():
		return nil
	case d.state == scan.AfterElement:
		misstep = stdjson.NoComma
	case d.state == scan.AfterKey:
		misstep = stdjson.NoColon
	}
	if misstep != stdjson.NotAtValue {
		if c, err := d.peekV1(); err != nil || d.separatorV1(c) {
			return err
		}
	}
	if d.fork {
		return stdjson.ForkMisstepError(misstep, d.in.Offset())
	}
	return d.detailed(stdjson.MisstepError(misstep, d.in.Offset()), 0)
}

func (d *Decoder) tokenV1() (json.Token, error) {
	c, err := d.peekV1()
	if err == nil && d.separatorV1(c) {
		c, err = d.peekV1()
	}
	switch {
	case err != nil:
		return nil, err
	case c == '"' && (d.state == scan.FirstKey || d.state == scan.NextKey):
	case d.closes(c):
		return d.close(c, 0)
	case !d.wantsValueV1() || c == ']' || c == '}' || c == ',' || c == ':':
		return nil, d.misplacedV1(c)
	case scan.IsOpener(c):
		return d.open(c, 0)
	}
	if d.err != nil {
		return nil, d.err
	}
	end, err := d.frameScalar(0)
	if err != nil {
		return nil, d.stop(err)
	}
	return d.scalar(0, end)
}

// misplacedV1 returns Token's error for the next byte, c.
func (d *Decoder) misplacedV1(c byte) error {
	offset := d.in.Offset()
	switch {
	case d.state == scan.FirstKey && d.fork:
		return stdjson.ForkFirstKeyError(c, offset)
	case d.state == scan.FirstKey:
		return d.unexpected(stdjson.FirstKeyError(c, offset), d.state, 0)
	}
	// Unlike the scanner's errors, these do not count the offending byte.
	return d.unexpected(d.syntaxError(scan.Fault{Offset: offset - 1, State: d.state, Byte: c}, nil), d.state, 0)
}
