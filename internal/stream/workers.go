package stream

import (
	"errors"
	"io"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/saker-go/json/internal/lex"
)

const (
	maxWorkers = 256

	// A batch ends at either of these, and before every read.
	batchBytes   = 128 << 10
	batchRecords = 1024

	// readGrace is how long a loop that is left early waits for a Read that is
	// under way. A reader in memory or on disk is then the caller's again, and
	// one that blocks cannot hang the caller.
	readGrace = 100 * time.Millisecond
)

// A batch is a run of records that one worker decodes.
type batch[T any] struct {
	text   []byte       // a copy of the input from the first record to the last
	buffer *batchBuffer // holds text, unless a long record has outgrown it
	start  lex.Position // of text
	spans  []span
	first  int64 // the index of the first record
	after  error // from the source, to be yielded after the records

	values []T
	errs   []error
	unwind func() // repeats the panic or Goexit of the reader or a user's method, after len(errs) records
	ready  chan struct{}
}

// A batchBuffer leaves room for the record that passes batchBytes.
type batchBuffer [batchBytes + batchBytes/4]byte

var buffers = sync.Pool{New: func() any { return new(batchBuffer) }}

type span struct{ from, to int }

// A pipeline has one goroutine that cuts the input into batches and several that
// decode them. A fixed set of batches circulates, which bounds its memory.
type pipeline[T any] struct {
	source  source
	src     io.Reader
	free    chan *batch[T]
	work    chan *batch[T]
	ordered chan *batch[T]
	quit    chan struct{}
	stopped atomic.Bool // quit is closed

	filling *batch[T] // the cutting goroutine's
}

func inParallel[T any](s source, src io.Reader, workers int, yield func(T, error) bool) {
	workers = min(workers, maxWorkers)
	batches := 2*workers + 2
	p := &pipeline[T]{
		source: s, src: src, quit: make(chan struct{}),
		free: make(chan *batch[T], batches), work: make(chan *batch[T], batches), ordered: make(chan *batch[T], batches),
	}
	for range batches {
		p.free <- &batch[T]{ready: make(chan struct{}, 1)}
	}
	var decoders sync.WaitGroup
	for range workers {
		decoders.Go(p.decodeBatches)
	}
	go p.cut()
	defer func() {
		p.stopped.Store(true)
		close(p.quit)
		decoders.Wait()
		p.awaitCutter()
	}()

	for b := range p.ordered {
		<-b.ready
		if !b.deliver(yield) {
			return
		}
		b.clear()
		p.free <- b
	}
}

func (p *pipeline[T]) awaitCutter() {
	grace := time.NewTimer(readGrace)
	defer grace.Stop()
	for open := true; open; {
		select {
		case _, open = <-p.ordered:
		case <-grace.C:
			return
		}
	}
}

func (b *batch[T]) deliver(yield func(T, error) bool) bool {
	var zero T
	for i, err := range b.errs {
		if err != nil {
			b.values[i] = zero
		}
		if !yield(b.values[i], err) {
			return false
		}
	}
	if b.unwind != nil {
		b.unwind()
	}
	return b.after == nil || yield(zero, b.after)
}

func (b *batch[T]) clear() {
	clear(b.values)
	clear(b.errs)
	b.spans, b.values, b.errs, b.after = b.spans[:0], b.values[:0], b.errs[:0], nil
}

var errStopped = errors.New("json: the loop has ended")

// Read sends off the records at hand before it reads, as that may block. It
// also means that the records of a batch are neighbours in the window.
func (p *pipeline[T]) Read(buf []byte) (int, error) {
	if p.filling != nil {
		p.send()
	}
	if p.stopped.Load() {
		return 0, errStopped
	}
	return p.src.Read(buf)
}

func (p *pipeline[T]) send() {
	p.work <- p.filling
	p.ordered <- p.filling
	p.filling = nil
}

// claim makes sure of a batch to fill, unless the loop has ended.
func (p *pipeline[T]) claim() bool {
	if p.filling == nil {
		select {
		case p.filling = <-p.free:
		case <-p.quit:
		}
	}
	return p.filling != nil
}

// unwinder returns a function that ends its goroutine as another has ended
// without returning, given what recover gave there.
func unwinder(cause any) func() {
	if cause == nil {
		return runtime.Goexit
	}
	return func() { panic(cause) }
}

func (p *pipeline[T]) cut() {
	r, returned := new(lex.Reader), false
	defer func() {
		if cause := recover(); !returned && p.claim() {
			p.filling.unwind = unwinder(cause)
		}
		if p.filling != nil {
			p.send()
		}
		r.Window().Close()
		close(p.ordered)
	}()
	p.cutRecords(r)
	returned = true
}

func (p *pipeline[T]) cutRecords(r *lex.Reader) {
	if err := p.source.open(r, p); err != nil {
		p.report(err)
		return
	}
	for index := int64(0); ; {
		record, offset, more, err := p.source.next()
		if err != nil {
			p.report(err)
			if !more {
				return
			}
			continue
		}
		if !p.add(r.Window(), offset, len(record), index) {
			return
		}
		index++
	}
}

func (p *pipeline[T]) report(err error) {
	if err != io.EOF && p.claim() {
		p.filling.after = err
		p.send()
	}
}

// add puts the record of the given offset and size into a batch.
func (p *pipeline[T]) add(in *lex.Window, offset int64, size int, index int64) bool {
	// A filter between the window and Read can refill the window without a read.
	if b := p.filling; b != nil && b.start.Offset+int64(len(b.text)) < in.Base {
		p.send()
	}
	if !p.claim() {
		return false
	}
	b := p.filling
	if len(b.spans) == 0 {
		b.start, b.first = in.Locate(offset), index
		b.buffer = buffers.Get().(*batchBuffer)
		b.text = b.buffer[:0]
	}
	copied := b.start.Offset + int64(len(b.text))
	b.text = append(b.text, in.Buf[copied-in.Base:int(offset-in.Base)+size]...)
	b.spans = append(b.spans, span{len(b.text) - size, len(b.text)})
	if len(b.text) >= batchBytes || len(b.spans) == batchRecords {
		p.send()
	}
	return true
}

func (p *pipeline[T]) decodeBatches() {
	for {
		select {
		case b := <-p.work:
			p.decode(b)
			// Let the loop and the cutter run here. Left waiting, they would starve
			// the other cores, and waking one takes about as long as a batch.
			runtime.Gosched()
		case <-p.quit:
			return
		}
	}
}

func (p *pipeline[T]) decode(b *batch[T]) {
	returned := false
	defer func() {
		if !returned {
			b.unwind = unwinder(recover())
		}
		if b.buffer != nil {
			buffers.Put(b.buffer)
		}
		b.buffer, b.text = nil, nil
		b.ready <- struct{}{}
	}()
	b.values = append(b.values, make([]T, len(b.spans))...)
	var current span
	cursor := b.start
	position := func() lex.Position {
		cursor.Advance(b.text[cursor.Offset-b.start.Offset : current.from])
		return cursor
	}
	for i := 0; i < len(b.spans) && !p.stopped.Load(); i++ {
		current = b.spans[i]
		record := b.text[current.from:current.to]
		b.errs = append(b.errs, p.source.decode(record, b.first+int64(i), &b.values[i], position))
	}
	returned = true
}
