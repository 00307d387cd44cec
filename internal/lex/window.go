// Package lex reads and writes JSON one token at a time.
//
// It is the implementation of package token, kept apart so that the engines can
// reach what users must not, and it holds the sliding window that every reader
// of a stream is built on.
package lex

import (
	"bytes"
	"io"
	"math"
	"sync"
)

// Pooled buffers come in a few sizes. Longer ones are left to the collector.
const (
	smallBuffer = 4 << 10   // for sources that deliver a little at a time
	usualBuffer = 64 << 10  // takes most request bodies in one read
	largeBuffer = 256 << 10 // for long values, so that few of them straddle two reads
)

// longestRead keeps a grown window from reading far past a limit.
const longestRead = 4 << 20

// LimitMargin is the room that a full-grown window has beyond its Limit, for the
// space before a value and the bytes that show it to be too long.
const LimitMargin = 64 << 10

var smallPool, usualPool, largePool sync.Pool // of *[]byte

// poolFor returns the pool with the shortest buffers that hold size bytes, and
// their length. The pool is nil if there is none.
func poolFor(size int) (*sync.Pool, int) {
	switch {
	case size <= smallBuffer:
		return &smallPool, smallBuffer
	case size <= usualBuffer:
		return &usualPool, usualBuffer
	case size <= largeBuffer:
		return &largePool, largeBuffer
	}
	return nil, size
}

// A Window is the part of a stream that is in memory.
type Window struct {
	Buf  []byte // Buf[Pos:] is unread
	Pos  int
	Base int64 // the stream offset of Buf[0]

	// Source is where more input comes from. If it is nil, Buf is all there is
	// and is never written to.
	Source io.Reader

	// Tracked, if set, is moved over input before that is dropped.
	Tracked *Position

	// Limit, if set, is the length past which the window's user refuses a value.
	Limit int

	// Private keeps the window's buffers out of the pools, for a user who hands
	// slices of Buf to others.
	Private bool

	store    *[]byte // the memory that Source is read into, if any
	pooled   bool    // store goes back to a pool
	supplied bool    // store came from SetBuffer
	trickle  bool    // the last read was short
}

// Offset returns the stream offset of the first unread byte.
func (w *Window) Offset() int64 { return w.Base + int64(w.Pos) }

// Unread returns the bytes that are in memory and not yet consumed.
func (w *Window) Unread() []byte { return w.Buf[w.Pos:] }

// Fill drops the consumed bytes and calls the source's Read once. Indexes into
// Unread stay valid.
func (w *Window) Fill() (n int, err error) {
	// Methods often read their own short value from a bytes.Reader. Learning that it has
	// ended needs no buffer.
	if drained, ok := w.Source.(*bytes.Reader); w.Source == nil || ok && drained.Len() == 0 {
		return 0, io.EOF
	}
	w.slide()
	store, kept := *w.store, len(w.Buf)
	n, err = w.Source.Read(store[kept:][:min(len(store)-kept, longestRead)])
	w.Buf = store[:kept+n]
	w.trickle = n < smallBuffer/2
	return n, err
}

// slide moves the unread bytes to the start of a store with room for more.
func (w *Window) slide() {
	filled := len(w.Buf)
	unread := w.drop()
	if size := w.wantedSize(len(unread), filled); w.store == nil || size > len(*w.store) {
		var pool *sync.Pool
		if !w.Private {
			pool, size = poolFor(size)
		}
		var store *[]byte
		if pool != nil {
			store, _ = pool.Get().(*[]byte)
		}
		if store == nil {
			store = new(make([]byte, size))
		}
		w.Buf = (*store)[:copy(*store, unread)]
		w.release()
		w.store, w.pooled, w.supplied = store, pool != nil, false
		return
	}
	store := *w.store
	if len(unread) > 0 && &unread[0] != &store[0] {
		copy(store, unread)
	}
	w.Buf = store[:len(unread)]
}

// drop accounts for the consumed bytes and returns the rest, which the caller
// must make the new Buf.
func (w *Window) drop() []byte {
	if w.Tracked != nil {
		w.Locate(w.Offset())
	}
	unread := w.Unread()
	w.Base, w.Pos = w.Offset(), 0
	return unread
}

// wantedSize returns the least length of the store for the next read, given how
// many bytes Buf has held and how many of those are unread.
func (w *Window) wantedSize(unread, filled int) int {
	switch {
	case w.store != nil && unread == len(*w.store), w.store == nil && unread >= largeBuffer:
		return w.grownSize(unread)
	case w.Private && !w.supplied:
		return w.privateSize()
	case w.store != nil && !w.pooled:
		return 0
	case unread > usualBuffer/8, filled >= usualBuffer: // the source has more to give than the buffer takes
		return largeBuffer
	case w.trickle && unread < smallBuffer/2:
		return smallBuffer
	}
	return usualBuffer
}

// privateSize is wantedSize for a Private window. Allocating a buffer costs about as
// much as reading its tokens, so it grows only once the stream has been several times as long.
func (w *Window) privateSize() int {
	switch {
	case w.trickle || w.Base < usualBuffer:
		return smallBuffer
	case w.Base < largeBuffer:
		return usualBuffer / 4
	}
	return usualBuffer
}

// grownSize returns the size that follows a full store of n bytes. Under a limit
// L the sizes are ..., L/20, L/10, L/5 and L, so that all the stores of a value
// that is refused add up to 1.4 L.
func (w *Window) grownSize(n int) int {
	largest := min(w.Limit, math.MaxInt-LimitMargin) + LimitMargin
	if w.Limit == 0 || n < largeBuffer/2 || n >= largest {
		return 2 * n
	}
	size := largest
	for smaller := largest / 5; smaller-n >= n/2; smaller /= 2 {
		size = smaller
	}
	return size
}

// Park gives a buffer that is all but drained back to its pool, so that a stream
// that is idle or abandoned holds none. It invalidates every slice of Buf.
func (w *Window) Park() {
	const longestTail = 32
	if len(w.Buf)-w.Pos <= longestTail {
		w.Detach()
	}
}

// lineEnd stands in for the usual tails, which then need no copy.
var lineEnd = []byte("\r\n")

// Detach is Park whatever the length of the unread bytes.
func (w *Window) Detach() {
	if !w.pooled {
		return
	}
	if tail := w.drop(); bytes.HasSuffix(lineEnd, tail) {
		w.Buf = lineEnd[len(lineEnd)-len(tail):]
	} else {
		w.Buf = bytes.Clone(tail)
	}
	w.release()
}

// Close drops the unread bytes too, and gives the buffer back.
func (w *Window) Close() {
	w.Base, w.Buf, w.Pos = w.Offset(), nil, 0
	w.release()
}

func (w *Window) release() {
	if w.pooled {
		pool, _ := poolFor(len(*w.store))
		pool.Put(w.store)
	}
	w.store, w.pooled = nil, false
}

// Pooled reports whether the memory of Buf will serve another window.
func (w *Window) Pooled() bool { return w.pooled }

// Pin keeps the current buffer out of the pools, for callers that have let a
// slice of it escape.
func (w *Window) Pin() { w.pooled = false }

// SetBuffer makes the window read into buf for as long as that is big enough.
func (w *Window) SetBuffer(buf []byte) {
	buf = buf[:cap(buf)]
	if len(buf) > len(w.Unread()) || w.Source == nil && len(buf) > 0 {
		w.store, w.pooled, w.supplied = &buf, false, true
	}
}

// Locate moves Tracked forward to a stream offset within Buf.
func (w *Window) Locate(offset int64) Position {
	if c := w.Tracked; offset > c.Offset {
		c.Advance(w.Buf[c.Offset-w.Base : offset-w.Base])
	}
	return *w.Tracked
}
