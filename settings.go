package json

import (
	"maps"
	"reflect"
	"strings"
	"unsafe"

	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/token"
)

// A setting is an Option other than a Config. All are comparable, so that they can be keys of a cache.
type setting interface {
	Option
	apply(*plan.Options) direction
}

// direction says which engines a setting changes.
type direction uint8

const (
	decoding direction = 1 << iota
	encoding
)

// option makes a setting an Option.
type option struct{}

func (option) isOption() {}

type flags struct {
	option
	on, off plan.Flags
}

func flagSetting(flag plan.Flags, on bool) setting {
	if on {
		return flags{on: flag}
	}
	return flags{off: flag}
}

func (f flags) apply(o *plan.Options) (changed direction) {
	const (
		output = plan.EscapeHTML | plan.SortKeys | plan.NilAsEmpty | plan.OmitEmpty | plan.NonFiniteAsNull
		both   = plan.Int64AsString | plan.ExtendedTags
	)
	before := o.Flags
	o.Flags = o.Flags&^f.off | f.on
	if (o.Flags ^ before).Has(output | both) {
		changed |= encoding
	}
	if (o.Flags ^ before).Has(^output) {
		changed |= decoding
	}
	return changed
}

// A value sets one of the options that are no flags.
type value[T comparable] struct {
	option
	field *field[T]
	value T
}

type field[T comparable] struct {
	changes direction
	set     func(*plan.Options, T)
}

func (f *field[T]) to(v T) Option { return value[T]{field: f, value: v} }

func (v value[T]) apply(o *plan.Options) direction {
	v.field.set(o, v.value)
	return v.field.changes
}

var (
	indentField   = field[string]{encoding, func(o *plan.Options, indent string) { o.Indent = indent }}
	maxDepthField = field[int]{decoding, func(o *plan.Options, depth int) { o.MaxDepth = depth }}
	maxBytesField = field[int64]{0, func(o *plan.Options, size int64) { o.MaxValueBytes = size }}
	workersField  = field[int]{0, func(o *plan.Options, n int) { o.Workers = n }}

	// The key of a struct tag cannot hold a space.
	tagKeysField = field[string]{decoding | encoding, func(o *plan.Options, keys string) {
		o.TagKeys = append([]string{}, strings.Fields(keys)...)
	}}
	namingField = field[function[func(string) string]]{decoding | encoding, func(o *plan.Options, f function[func(string) string]) {
		o.Naming = f.get()
	}}
)

// A function is a func value in comparable form. F must be a func type, whose
// values are single pointers.
type function[F any] struct{ pointer unsafe.Pointer }

func functionOf[F any](f F) function[F] { return *(*function[F])(unsafe.Pointer(&f)) }
func (f function[F]) get() F            { return *(*F)(unsafe.Pointer(&f)) }

type encodeFunc[T any] struct {
	option
	function[func(*token.Writer, T) error]
}

func (e encodeFunc[T]) apply(o *plan.Options) direction {
	var codec plan.EncodeFunc
	if f := e.get(); f != nil {
		codec = func(w *token.Writer, p unsafe.Pointer) error { return f(w, *(*T)(p)) }
	}
	o.Encoders = withEntry(o.Encoders, reflect.TypeFor[T](), codec)
	return encoding
}

type decodeFunc[T any] struct {
	option
	function[func(*token.Reader, *T) error]
}

func (d decodeFunc[T]) apply(o *plan.Options) direction {
	var codec plan.DecodeFunc
	if f := d.get(); f != nil {
		codec = func(r *token.Reader, p unsafe.Pointer) error { return f(r, (*T)(p)) }
	}
	o.Decoders = withEntry(o.Decoders, reflect.TypeFor[T](), codec)
	return decoding
}

// withEntry leaves m as it is, since another Config shares it.
func withEntry[F any](m map[reflect.Type]F, t reflect.Type, codec F) map[reflect.Type]F {
	all := map[reflect.Type]F{}
	maps.Copy(all, m)
	all[t] = codec
	return all
}
