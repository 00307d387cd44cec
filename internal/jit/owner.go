package jit

import (
	"runtime"
	"sync"

	"github.com/saker-go/json/internal/jit/execmem"
)

// An Owner stands for the programs of one engine. They are unmapped once it is
// unreachable, so it must stay reachable while any of them runs or is paused.
//
// The nil Owner is the process, which owns the routines that all programs share.
type Owner struct {
	zone     execmem.Zone
	programs *programList
}

// A programList is apart from its Owner, so that the cleanup can hold it.
type programList struct {
	mu    sync.Mutex
	pages [][]byte
}

// NewOwner returns an Owner without programs.
//
// A transient one belongs to an engine whose options hold functions. A program
// can make any number of those, by passing a new closure to each call, so all
// together get only a part of the space.
func NewOwner(transient bool) *Owner {
	o := &Owner{zone: execmem.Lasting, programs: new(programList)}
	if transient {
		o.zone = execmem.Transient
	}
	return o
}

// HasSpace reports whether compiling is worth a try. It is false from the time
// that a program of such an Owner did not fit until some other program is freed.
func (o *Owner) HasSpace() bool { return !execmem.IsFull(o.zone) }

// adopt makes o responsible for the pages of a program.
func (o *Owner) adopt(pages []byte) {
	list := o.programs
	list.mu.Lock()
	defer list.mu.Unlock()
	if list.pages == nil { // most transient engines never get this far
		runtime.AddCleanup(o, (*programList).free, list)
	}
	list.pages = append(list.pages, pages)
}

func (list *programList) free() {
	list.mu.Lock()
	defer list.mu.Unlock()
	for _, pages := range list.pages {
		execmem.Free(pages)
	}
}
