// Package typemap is a cache keyed by Go type whose readers take no lock.
package typemap

import (
	"reflect"
	"sync"
	"sync/atomic"
	"unsafe"
)

// A Key identifies a type. It is the first word of an empty interface that holds
// a value of the type.
type Key unsafe.Pointer

// Words is the layout of an empty interface.
type Words struct {
	Type Key
	Data unsafe.Pointer
}

// Split returns the two words of v.
func Split(v any) Words { return *(*Words)(unsafe.Pointer(&v)) }

// Join makes an interface of two words. Data must be what the compiler would
// store for a value of that type: the value itself if it is a pointer.
func Join(w Words) any { return *(*any)(unsafe.Pointer(&w)) }

// KeyOf returns the key of t. A reflect.Type holds the same pointer as its data word.
func KeyOf(t reflect.Type) Key { return Key(Split(t).Data) }

// A Map holds one *V for each type. Entries are never removed. The zero Map is empty.
type Map[V any] struct {
	table atomic.Pointer[[]slot[V]] // open addressing, at most half full
	mu    sync.Mutex
	count int
}

type slot[V any] struct {
	key   unsafe.Pointer // read and written atomically; publishes value
	value *V
}

func hash(key Key) int { return int(uint64(uintptr(key)) * 0x9e3779b97f4a7c15 >> 33) }

// Get returns the value stored for key, or nil.
func (m *Map[V]) Get(key Key) *V {
	if table := m.table.Load(); table != nil {
		for i := hash(key); ; i++ {
			s := &(*table)[i&(len(*table)-1)]
			if found := atomic.LoadPointer(&s.key); found == nil {
				break
			} else if Key(found) == key {
				return s.value
			}
		}
	}
	return nil
}

// Add stores value for key unless there is one already, and returns the one in the map.
func (m *Map[V]) Add(key Key, value *V) *V {
	m.mu.Lock()
	defer m.mu.Unlock()
	if old := m.Get(key); old != nil {
		return old
	}
	var table []slot[V]
	if current := m.table.Load(); current != nil {
		table = *current
	}
	m.count++
	if 2*m.count > len(table) {
		larger := make([]slot[V], max(16, 4*len(table)))
		for _, s := range table {
			if s.key != nil {
				insert(larger, Key(s.key), s.value)
			}
		}
		table = larger
		m.table.Store(&larger)
	}
	insert(table, key, value)
	return value
}

func insert[V any](table []slot[V], key Key, value *V) {
	for i := hash(key); ; i++ {
		if s := &table[i&(len(table)-1)]; s.key == nil {
			s.value = value
			atomic.StorePointer(&s.key, unsafe.Pointer(key))
			return
		}
	}
}
