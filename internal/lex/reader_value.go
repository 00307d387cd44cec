package lex

import (
	"errors"
	"io"

	"github.com/saker-go/json/internal/scan"
)

// RawValue returns the next value whole, as it is spelled.
func (r *Reader) RawValue() ([]byte, error) {
	if err := r.peekValue(); err != nil {
		return nil, err
	}
	n := r.wholeValue()
	if uint(n) > uint(r.limit) {
		var err error
		n, err = r.frame()
		if err != nil {
			return nil, err
		}
	}
	value := r.in.Unread()[:n:n]
	r.Consume(n)
	return value, nil
}

// Skip checks and drops the next value, or the whole member if a key is next.
func (r *Reader) Skip() error {
	if kind, _ := r.Peek(); kind == Key { // an error is met again below
		if _, err := r.Next(); err != nil {
			return err
		}
	}
	if err := r.peekValue(); err != nil {
		return err
	}
	n := r.wholeValue()
	if n < 0 {
		var err error
		n, err = r.check(false)
		if err != nil {
			return err
		}
	}
	r.Consume(n)
	return nil
}

// Consume moves past a value that Peek has found, which the caller has checked
// to end n bytes on.
func (r *Reader) Consume(n int) {
	r.count++
	r.in.Pos, r.state = r.in.Pos+n, r.after
}

func (r *Reader) peekValue() error {
	kind, err := r.peekToConsume()
	if kind == Key || kind == EndObject || kind == EndArray {
		return mismatch(kind, "a value")
	}
	return err
}

// wholeValue returns the length of the value that Peek has found, if it is
// valid and surely ends within the window, and otherwise a negative number.
func (r *Reader) wholeValue() int {
	if n := r.extents.Length(r.in.Pos); n > 0 {
		return n
	}
	unread := r.in.Unread()
	n := scan.Value(unread, 0, r.maxDepth-len(r.outer))
	if n == len(unread) && valueKinds[unread[0]] == Number && !r.drained {
		return -1
	}
	return n
}

// frame brings the whole value or key that Peek has found into the window, and
// returns its length.
func (r *Reader) frame() (int, error) { return r.check(true) }

// check reads to the end of the value or key that Peek has found, and returns
// the length of what is left of it in the window: all of it, if keep is set.
func (r *Reader) check(keep bool) (n int, err error) {
	start := r.in.Offset()
	r.checker.Reset(r.maxDepth - len(r.outer))
	for {
		took, status := r.checker.Feed(r.in.Unread()[n:])
		n += took
		if !keep {
			r.in.Pos, n = r.in.Pos+n, 0
		} else if n > r.limit {
			return 0, r.fail(TooLong(r.limit))
		}
		if status == scan.More {
			if err := r.Fill(); err == io.EOF {
				status = r.checker.End()
			} else if err != nil {
				return 0, r.fail(err)
			}
		}
		switch status {
		case scan.Done:
			return n, nil
		case scan.Failed:
			fault := r.checker.Fault()
			fault.Offset += start
			return 0, r.failSyntax(fault)
		}
	}
}

// Members reads an object, and yields each key with the Reader before its value.
func (r *Reader) Members(yield func(Token, error) bool) {
	err := r.enter(BeginObject, "an object")
	for depth := len(r.outer); err == nil; {
		var key Token
		key, err = r.Next()
		if err != nil {
			break
		}
		count := r.count
		if key.kind != Key || !yield(key, nil) {
			return
		}
		err = r.finishValue(depth, count)
	}
	yield(Token{}, err)
}

// Elements reads an array, and yields each index with the Reader before that element.
func (r *Reader) Elements(yield func(int, error) bool) {
	err := r.enter(BeginArray, "an array")
	for depth := len(r.outer); err == nil; {
		var kind Kind
		kind, err = r.Peek()
		if err != nil {
			break
		}
		if kind == EndArray {
			_, _ = r.Next() // it cannot fail after Peek
			return
		}
		count := r.count
		if !yield(int(count), nil) {
			return
		}
		err = r.finishValue(depth, count)
	}
	yield(0, err)
}

func (r *Reader) enter(want Kind, name string) error {
	kind, err := r.peekToConsume()
	if err != nil {
		return err
	}
	if kind != want {
		return mismatch(kind, name)
	}
	_, err = r.Next()
	return err
}

// finishValue skips what a loop's body has left of the value that followed
// count others in the container at the given depth.
func (r *Reader) finishValue(depth int, count int64) error {
	if err := r.SkipTo(depth); err != nil {
		return err
	}
	switch {
	case r.state == failed:
		return r.err
	case len(r.outer) == depth && r.count == count:
		return r.Skip()
	case len(r.outer) == depth && r.count == count+1 && r.state != afterKey && (r.state != beforeValue || r.after == afterElement):
		return nil
	}
	return errLoopReadMore
}

var errLoopReadMore = errors.New("json: the body of a loop over members or elements read more than one value")

// SkipTo checks and drops input until at most depth containers are open.
func (r *Reader) SkipTo(depth int) error {
	for len(r.outer) > depth {
		kind, err := r.Peek()
		if kind == EndObject || kind == EndArray {
			_, err = r.Next()
		} else if err == nil {
			err = r.Skip()
		}
		if err != nil {
			return err
		}
	}
	return nil
}
