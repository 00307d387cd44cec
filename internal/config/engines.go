package config

import (
	"sync/atomic"

	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
)

// An engineKey is the options that are on or off. They have a limited number of
// combinations, so a table of them needs no eviction.
type engineKey struct {
	flags plan.Flags
	rules rules.Set
}

// An engineTable holds one engine for each key. It takes no lock: each bucket is
// a list that only grows at its head. The zero table is empty.
type engineTable[E any] struct {
	buckets [1 << bucketBits]atomic.Pointer[engineEntry[E]]
}

const bucketBits = 5

type engineEntry[E any] struct {
	key    engineKey
	engine *E
	next   *engineEntry[E]
}

// get returns the engine for key. If there is none yet, it has create make one
// from base, with the key's flags and rules.
func (t *engineTable[E]) get(key engineKey, base *plan.Options, create func(*plan.Options) *E) *E {
	bucket := &t.buckets[(uint64(key.flags)^uint64(key.rules))*0x9e3779b97f4a7c15>>(64-bucketBits)]
	for {
		head := bucket.Load()
		for e := head; e != nil; e = e.next {
			if e.key == key {
				return e.engine
			}
		}
		options := *base
		options.Flags, options.Rules = key.flags, key.rules
		bucket.CompareAndSwap(head, &engineEntry[E]{key, create(&options), head})
	}
}
