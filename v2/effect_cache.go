//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package json

import (
	"reflect"
	"sync/atomic"
)

// joinedType is the type of what JoinOptions and a coder's Options method return.
// It points to a comparable struct, which a coder goes on changing.
var joinedType = reflect.TypeOf(JoinOptions())

// maxCachedEffects is well above the number of combinations that a program uses.
const maxCachedEffects = 64

// An effectCache remembers the effects of joined options, by the value of their
// struct. Its map is never changed, only replaced. The zero cache is empty.
type effectCache struct {
	byValue atomic.Pointer[reflect.Value] // a map from that struct, whose type is private, to *effect
}

// get returns the effect of opt, or nil if it is not known.
func (c *effectCache) get(opt Options) *effect {
	byValue := c.byValue.Load()
	if byValue == nil || reflect.TypeOf(opt) != joinedType {
		return nil
	}
	if found := byValue.MapIndex(reflect.ValueOf(opt).Elem()); found.IsValid() {
		return found.Interface().(*effect)
	}
	return nil
}

// add remembers e, unless that would keep a user's functions alive. It returns e.
func (c *effectCache) add(opt Options, e *effect) *effect {
	old := c.byValue.Load()
	marshalers, _ := GetOption(opt, WithMarshalers)
	unmarshalers, _ := GetOption(opt, WithUnmarshalers)
	if reflect.TypeOf(opt) != joinedType || marshalers != nil || unmarshalers != nil || old != nil && old.Len() >= maxCachedEffects {
		return e
	}
	byValue := reflect.MakeMap(reflect.MapOf(joinedType.Elem(), reflect.TypeOf(e)))
	if old != nil {
		for key, value := range old.Seq2() {
			byValue.SetMapIndex(key, value)
		}
	}
	byValue.SetMapIndex(reflect.ValueOf(opt).Elem(), reflect.ValueOf(e))
	c.byValue.Store(&byValue) // an entry that is lost in a race is added again later
	return e
}
