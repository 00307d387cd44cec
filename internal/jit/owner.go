package jit

import (
	"runtime"
	"sync"

	"github.com/saker-go/json/internal/jit/execmem"
)

// An Owner is an object whose collection unmaps an engine's native code. The engine
// points to it, and whoever runs that code must keep it reachable until the run has
// ended, also while the code has exited to Go and waits to be entered again.
//
// Code that is installed with a nil Owner stays for the life of the process. That
// is for the routines that all programs share.
type Owner struct {
	zone     execmem.Zone // the share of executable memory that its programs count against
	programs *programList
}

// A programList holds the mapped pages of an Owner's programs. It is a separate
// object because a cleanup that pointed to the Owner would keep that alive.
type programList struct {
	mu    sync.Mutex
	pages [][]byte
}

// NewOwner returns an Owner without programs.
//
// Set transient for an engine whose options hold functions. A user can make any
// number of such engines, by passing a new closure to each call, so together they
// get only a part of the executable memory.
func NewOwner(transient bool) *Owner {
	o := &Owner{zone: execmem.Lasting, programs: new(programList)}
	if transient {
		o.zone = execmem.Transient
	}
	return o
}

// HasSpace reports whether a new program might fit. It turns false when a program
// does not fit in o's zone, and true again when any program is freed.
func (o *Owner) HasSpace() bool { return !execmem.IsFull(o.zone) }

// adopt makes o responsible for the pages of a program.
func (o *Owner) adopt(pages []byte) {
	list := o.programs
	list.mu.Lock()
	defer list.mu.Unlock()
	if list.pages == nil { // registered late, since most transient engines compile nothing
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
