package stream

import (
	"io"
	"math"

	"github.com/saker-go/json/internal/explain"
	"github.com/saker-go/json/internal/lex"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/stdjson"
)

// fill adds at least one byte to the window, or returns the source's error.
func (d *Decoder) fill() error {
	for d.readErr == nil {
		n, err := d.in.Fill()
		// Go 1.27 drops an error that comes with data, and reads again.
		if n == 0 || d.followsGo126() {
			d.readErr = err
		}
		if n > 0 {
			return nil
		}
	}
	err := d.readErr
	d.readErr = nil
	return err
}

// skipSpace returns the position of the first byte from i on that is not space.
func (d *Decoder) skipSpace(i int) (int, error) {
	if unread := d.in.Unread(); i < len(unread) && unread[i] > ' ' {
		return i, nil
	} else if i+1 < len(unread) && unread[i] == '\n' && unread[i+1] > ' ' { // as between JSON Lines
		return i + 1, nil
	}
	return d.skipSpaceRun(i)
}

func (d *Decoder) skipSpaceRun(i int) (int, error) {
	for leading := i == 0; ; {
		unread := d.in.Unread()
		i = scan.Space(unread, i)
		if i < len(unread) {
			return i, nil
		}
		// The space is kept, as offsets depend on it, unless memory is limited.
		if limit := d.limit(0); limit > 0 && leading && i > min(limit, lex.LimitMargin/2) {
			d.in.Pos, d.scanned, i = d.in.Pos+i, d.scanned+int64(i), 0
		} else if limit > 0 && i > limit {
			return i, lex.TooLong(limit)
		}
		if err := d.fill(); err != nil {
			d.in.Park()
			return i, err
		}
	}
}

// A framer finds the end of a value that may arrive in pieces.
type framer struct {
	start, end int // end is how far the checker has come
	done       bool
	checker    scan.Checker
}

// frame brings the value at start into the window, and returns its end.
func (d *Decoder) frame(start int) (end int, err error) {
	f := framer{start: start, end: start}
	for err == nil && !f.done {
		err = d.advance(&f)
	}
	return f.end, err
}

// advance checks what is in the window, and reads more if the value goes on.
func (d *Decoder) advance(f *framer) error {
	if f.end == f.start {
		f.checker.Reset(d.depthLeft())
	}
	unread := d.in.Unread()
	n, status := f.checker.Feed(unread[f.end:])
	f.end += n
	if limit := d.limit(math.MaxInt); f.end-f.start > limit {
		return d.detailed(lex.TooLong(limit), f.start)
	}
	if status == scan.Done && f.end == len(unread) && !scan.IsOpener(unread[f.start]) {
		f.done = true
		return d.lookPast(f.end)
	}
	if status == scan.More {
		if err := d.fill(); err == io.EOF {
			status = f.checker.End()
		} else if err != nil {
			return d.detailed(err, f.end)
		}
	}
	if status == scan.Failed {
		return d.faultError(f.checker.Fault(), f.start)
	}
	f.done = status == scan.Done
	return nil
}

// lookPast follows a string or literal that ends with the window, at the position
// end. Go 1.26 sees such an end only at the next byte, and so reads once more.
func (d *Decoder) lookPast(end int) error {
	if d.followsGo126() {
		if err := d.fill(); err != nil && err != io.EOF {
			return d.detailed(err, end)
		}
	}
	return nil
}

// faultError returns the error for a fault in the value at start.
func (d *Decoder) faultError(fault scan.Fault, start int) error {
	value := d.in.Unread()[start:]
	err := io.ErrUnexpectedEOF
	if !fault.Truncated {
		reported := fault
		if !d.followsGo126() {
			reported.State = d.blamedStateV2(fault)
			reported.Offset += d.in.Offset() + int64(start)
		} else {
			reported.Offset += d.scanned + int64(start)
		}
		err = d.syntaxError(reported, value[fault.Offset:])
	}
	if d.in.Tracked != nil {
		return d.locate(explain.Syntax(value, fault, err), start)
	}
	return err
}

// syntaxError is stdjson.FaultError, or its counterpart for sigs.k8s.io/json.
func (d *Decoder) syntaxError(fault scan.Fault, rest []byte) error {
	if d.fork {
		return stdjson.ForkFaultError(fault)
	}
	return stdjson.FaultError(fault, rest)
}

// depthLeft returns how deep the next value may be nested. Go 1.26 does not
// count the containers that Token has opened.
func (d *Decoder) depthLeft() int {
	if d.walk != nil && d.limitsTokenDepth() {
		return d.maxDepth() - len(d.walk.outer)
	}
	return d.maxDepth()
}

func (d *Decoder) limitsTokenDepth() bool { return !d.followsGo126() || d.MaxDepth > 0 }
