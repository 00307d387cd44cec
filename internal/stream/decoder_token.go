package stream

import (
	"encoding/json"

	"github.com/saker-go/json/internal/lex"
	"github.com/saker-go/json/internal/number"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/scan"
)

// A walk is the state that only Token needs, kept apart so that a Decoder that
// is made for one Decode stays small.
type walk struct {
	outer   []scan.State // the state before each open container
	shallow [16]scan.State

	// Keys repeat, and a cached one costs neither a string nor a box.
	keys   *[256]any
	misses int
}

// Token returns the next token.
func (d *Decoder) Token() (token json.Token, err error) {
	if d.followsGo126() {
		token, err = d.tokenV1()
	} else {
		token, err = d.tokenV2()
	}
	if d.state == scan.BeforeValue && err == nil { // a whole value has ended
		d.in.Park()
	}
	return token, err
}

// open consumes the opening bracket at i.
func (d *Decoder) open(bracket byte, i int) (json.Token, error) {
	if d.walk == nil {
		d.walk = new(walk)
		d.walk.outer = d.walk.shallow[:0]
	}
	if d.depthLeft() <= 0 {
		return nil, d.faultError(scan.Fault{Byte: bracket, TooDeep: true}, i)
	}
	d.walk.outer = append(d.walk.outer, d.state)
	d.in.Pos, d.peeked, d.tokenEOF = d.in.Pos+i+1, false, false
	if bracket == '{' {
		d.state = scan.FirstKey
		return json.Delim('{'), nil
	}
	d.state = scan.FirstElement
	return json.Delim('['), nil
}

// closes reports whether c ends the current container.
func (d *Decoder) closes(c byte) bool {
	return c == '}' && (d.state == scan.AfterMember || d.state == scan.FirstKey) ||
		c == ']' && (d.state == scan.AfterElement || d.state == scan.FirstElement)
}

// close consumes the closing bracket at i.
func (d *Decoder) close(bracket byte, i int) (json.Token, error) {
	depth := len(d.walk.outer) - 1
	d.state, d.walk.outer = stateAfter[d.walk.outer[depth]], d.walk.outer[:depth]
	d.in.Pos, d.peeked, d.tokenEOF = d.in.Pos+i+1, false, false
	if bracket == '}' {
		return json.Delim('}'), nil
	}
	return json.Delim(']'), nil
}

// frameScalar is frame for what is not a container, and is usually in the window.
func (d *Decoder) frameScalar(start int) (end int, err error) {
	unread := d.in.Unread()
	switch end := scan.Value(unread, start, 0); {
	case end < 0 || d.MaxValueBytes > 0:
	case end < len(unread):
		return end, nil
	case unread[start] == '"':
		return end, d.lookPast(end)
	}
	return d.frame(start)
}

// scalar consumes and converts the well-formed scalar or key in [start, end).
func (d *Decoder) scalar(start, end int) (json.Token, error) {
	raw := d.in.Unread()[start:end]
	d.consume(end)
	switch c := raw[0]; {
	case c == 'n':
		return nil, nil
	case c == 't':
		return true, nil
	case c == 'f':
		return false, nil
	case c == '"' && d.Has(plan.RejectInvalidUTF8), c != '"' && d.Has(plan.UseInt64):
	case c == '"' && d.state == scan.AfterKey:
		return d.walk.key(raw), nil
	case c == '"':
		return lex.Unquote(raw), nil
	case d.Has(plan.UseNumber):
		return json.Number(raw), nil
	default:
		if v, end := number.ParseFloat64(raw, 0); end >= 0 {
			return v, nil
		} else if !d.followsGo126() && d.in.Tracked == nil {
			return nil, d.rangeErrorV2(raw)
		}
	}
	var v any
	if err := d.decoded(raw, d.decodeValid(raw, &v)); err != nil {
		return nil, err
	}
	return v, nil
}

// key returns the text of a quoted key, boxed.
func (w *walk) key(raw []byte) any {
	const missesBeforeCaching, longestCached = 32, 64
	if w.keys == nil || len(raw) > longestCached {
		w.misses++
		if w.keys == nil && w.misses > missesBeforeCaching {
			w.keys = new([256]any)
		}
		return lex.Unquote(raw)
	}
	body := raw[1 : len(raw)-1]
	slot := &w.keys[byte(len(raw))*37+raw[1]*11+raw[len(raw)/2]*5+raw[len(raw)-2]]
	if text, ok := (*slot).(string); ok && text == string(body) {
		return *slot
	}
	text := lex.Unquote(raw)
	if text != string(body) { // a cached text must be its own spelling
		return text
	}
	*slot = text
	return *slot
}
