package stream

import (
	"bytes"
	"io"

	"github.com/saker-go/json/internal/explain"
	"github.com/saker-go/json/internal/jsonc"
	"github.com/saker-go/json/internal/lex"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/stdjson"
)

// A Decoder behaves as the toolchain's encoding/json.Decoder does. The two
// toolchains walk between values in different ways, which are in decoder_v1.go
// and decoder_v2.go; this file has what they share.
//
// Positions are indexes into the window's unread bytes, which a refill keeps.
type Decoder struct {
	Settings
	in  lex.Window
	err error // sticky

	walk     *walk // nil until Token needs it
	lastSize int   // of the previous object or array

	// Go 1.26 only.
	readErr error // came with the last bytes read
	scanned int64 // the bytes taken as values, which is what syntax errors count

	// Go 1.27 only: both move InputOffset on to the next token.
	peeked, tokenEOF bool

	state scan.State // between tokens, as Token sees it
	fork  bool       // it stands in for the Decoder of sigs.k8s.io/json

	checker Checker // nil but under saker go -verify
}

// followsGo126 says which of the two toolchains' Decoders to follow.
func (d *Decoder) followsGo126() bool { return stdjson.Rules&rules.Go126Decoder != 0 || d.fork }

// Init prepares a zero Decoder.
func (d *Decoder) Init(src io.Reader, s *Settings) {
	d.Settings, d.in.Source, d.in.Limit = *s, src, s.limit(0)
	d.fork = s.Engine.Rules() == rules.Kubernetes
	if checked, ok := src.(*CheckedReader); ok {
		d.in.Source, d.checker = checked.Reader, checked.Checker
	}
	if s.Has(plan.AllowComments) {
		d.in.Source = s.withoutComments(src)
	}
	if s.Locates() {
		d.in.Tracked = new(lex.Position)
	}
}

// Decode reads the next value into v.
func (d *Decoder) Decode(v any) error {
	if d.err != nil {
		return d.err
	}
	if !d.followsGo126() {
		return d.decodeV2(v)
	}
	return d.decodeV1(v)
}

// More reports whether the current array or object has another item.
func (d *Decoder) More() bool {
	if !d.followsGo126() {
		return d.moreV2()
	}
	c, err := d.peekV1()
	return err == nil && c != ']' && c != '}'
}

// InputOffset returns the stream offset of the current position.
func (d *Decoder) InputOffset() int64 {
	if d.peeked || d.tokenEOF {
		return d.in.Offset() + int64(d.lookaheadV2())
	}
	return d.in.Offset()
}

// Buffered returns what has been read from the source but not consumed.
func (d *Decoder) Buffered() io.Reader {
	d.in.Pin()
	unread := bytes.NewReader(d.in.Unread())
	if filter, ok := d.in.Source.(*jsonc.Reader); ok {
		return io.MultiReader(unread, bytes.NewReader(filter.Buffered()))
	}
	return unread
}

// decodeValue decodes the value that starts at start.
func (d *Decoder) decodeValue(start int, v any) error {
	// Go 1.26 counts the offsets of type errors from the space before the value.
	from := 0
	if !d.followsGo126() {
		from = start
	}
	if d.checker != nil {
		return d.decodeChecked(from, start, v)
	}
	untried := scan.IsOpener(d.in.Unread()[start])
	if untried && likelyWhole(d.in.Unread()[start:], d.lastSize) {
		if took, err := d.onePass(from, start, v); took {
			return err
		}
		untried = false
	}
	return d.decodeInPieces(from, start, v, untried)
}

// decodeInPieces is decodeValue for a value whose end has to be found first. If
// untried is set, it still tries onePass once the value seems to have arrived.
func (d *Decoder) decodeInPieces(from, start int, v any, untried bool) error {
	f := framer{start: start, end: start}
	for !f.done {
		if untried && likelyWhole(d.in.Unread()[start:], d.lastSize) {
			untried = false
			if took, err := d.onePass(from, start, v); took {
				return err
			}
		}
		if err := d.advance(&f); err != nil {
			return d.stop(err)
		}
	}
	value := d.in.Unread()[from:f.end]
	d.lastSize = f.end - start
	d.consume(f.end)
	return d.decoded(value, d.decodeValid(value, v))
}

// onePass decodes the unread bytes from from on, unless the value at start is incomplete or malformed.
func (d *Decoder) onePass(from, start int, v any) (took bool, err error) {
	data, returned := d.in.Unread(), false
	data = data[from : start+d.safeLength(len(data)-start)]
	defer func() {
		// A user's method panicked, which it can only do on a valid value.
		if !returned {
			d.consume(max(start, scan.Value(d.in.Unread(), start, scan.MaxDepth)))
		}
	}()
	n, err := d.decodePrefix(data, v)
	returned = true
	if n == 0 {
		return false, nil
	}
	d.lastSize = from + n - start
	d.consume(from + n)
	return true, d.decoded(data[:n], err)
}

// safeLength shortens n so that no value of that length can break a limit that
// the engine does not know of.
func (d *Decoder) safeLength(n int) int {
	if left := d.depthLeft(); left < d.maxDepth() {
		n = min(n, 2*left)
	}
	return min(n, d.limit(n))
}

// likelyWhole guesses whether data holds all of the container that it starts
// with. A wrong guess costs only time: an attempt to decode that is thrown away.
func likelyWhole(data []byte, lastSize int) bool {
	if lastSize > 0 && len(data) >= lastSize {
		return true
	}
	end := len(data) - 1
	for end > 0 && end > len(data)-4 && data[end] <= ' ' {
		end--
	}
	return data[end] == data[0]+2 // as ']' is to '[', and '}' to '{'
}

// consume moves past a value or key that ends at end.
func (d *Decoder) consume(end int) {
	d.in.Pos += end
	d.scanned += int64(end)
	d.state, d.peeked, d.tokenEOF = stateAfter[d.state], false, false
}

var stateAfter = [scan.AfterValue]scan.State{
	scan.BeforeValue:  scan.BeforeValue,
	scan.FirstElement: scan.AfterElement, scan.NextElement: scan.AfterElement, scan.AfterElement: scan.AfterElement,
	scan.FirstKey: scan.AfterKey, scan.NextKey: scan.AfterKey, scan.AfterMember: scan.AfterKey,
	scan.BeforeMemberValue: scan.AfterMember, scan.AfterKey: scan.AfterMember,
}

// decoded finishes with the value just consumed, given the engine's error.
func (d *Decoder) decoded(value []byte, err error) error {
	if err != nil && d.in.Tracked != nil {
		err = d.locate(explain.Value(value, err), -len(value))
	}
	d.in.Park()
	return err
}

// stop makes err sticky.
func (d *Decoder) stop(err error) error {
	d.err = err
	d.in.Detach()
	return err
}

// locate gives a line and column to a problem whose offset counts from index i.
func (d *Decoder) locate(p *explain.Problem, i int) error {
	cursor := d.in.Locate(d.in.Offset() + int64(min(i, 0)))
	text := d.in.Buf[cursor.Offset-d.in.Base:]
	return p.In(cursor, text, max(i, 0))
}

// detailed returns err, with the position i if the Config asks for that.
func (d *Decoder) detailed(err error, i int) error {
	if d.in.Tracked == nil || err == io.EOF {
		return err
	}
	return d.locate(explain.Other(err), i)
}

// unexpected is detailed for a byte at i that does not belong in this state.
func (d *Decoder) unexpected(err error, state scan.State, i int) error {
	if d.in.Tracked == nil {
		return err
	}
	rest := d.in.Unread()[i:]
	return d.locate(explain.Syntax(rest, scan.Fault{State: state, Byte: rest[0]}, err), i)
}
