package json

import (
	"reflect"
	"strings"
	"unsafe"

	"github.com/saker-go/json/internal/config"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/token"
)

// An Option changes one behaviour, or a bundle of them. Without options,
// everything behaves as in encoding/json. A nil Option does nothing.
type Option interface {
	applyTo(config.Config) config.Config
}

// EscapeHTML sets whether <, > and & in strings are escaped. The default is true.
func EscapeHTML(on bool) Option { return flagSetting(plan.EscapeHTML, on) }

// SortKeys sets whether a map's members are written in order. The default is true.
func SortKeys(on bool) Option { return flagSetting(plan.SortKeys, on) }

// NilAsEmpty writes a nil slice as [], a nil []byte as "" and a nil map as {}.
func NilAsEmpty(on bool) Option { return flagSetting(plan.NilAsEmpty, on) }

// OmitEmpty treats every struct field as if its tag had the option omitempty.
func OmitEmpty(on bool) Option { return flagSetting(plan.OmitEmpty, on) }

// Int64AsString writes int, int64, uint, uint64 and uintptr values as strings,
// which JavaScript can read without rounding. Decoding accepts both forms.
func Int64AsString(on bool) Option { return flagSetting(plan.Int64AsString, on) }

// NonFiniteAsNull writes NaN and the infinities as null instead of failing.
func NonFiniteAsNull(on bool) Option { return flagSetting(plan.NonFiniteAsNull, on) }

// WithIndent puts each element and member on a line of its own, with one indent
// for each level of nesting. The empty string gives compact output.
func WithIndent(indent string) Option { return indentation(indent) }

// TagKey sets the keys of the struct tags to read in place of "json". Each field
// uses the first of them that it has.
func TagKey(keys ...string) Option {
	text := strings.Join(keys, " ") // the key of a struct tag cannot hold a space
	return &planChange{
		ID:    config.ChangeID{Option: "TagKey", Text: text},
		Apply: func(o *plan.Options) { o.TagKeys = append([]string{}, strings.Fields(text)...) },
	}
}

// Naming sets the function that makes a member's name from that of its field,
// where no tag gives one. See [SnakeCase] and [CamelCase]. Nil keeps the names.
func Naming(name func(field string) string) Option {
	return &planChange{
		ID:    config.ChangeID{Option: "Naming", Func: config.FuncID(name)},
		Apply: func(o *plan.Options) { o.Naming = name },
	}
}

// CaseSensitive makes a key match a field only if their cases agree.
func CaseSensitive(on bool) Option { return flagSetting(plan.CaseSensitive, on) }

// RejectUnknown makes a key that matches no field of its struct an error.
func RejectUnknown(on bool) Option { return flagSetting(plan.RejectUnknown, on) }

// RejectDuplicates makes it an error for any object in the input to repeat a
// name, or to have two keys that match the same field.
func RejectDuplicates(on bool) Option { return flagSetting(plan.RejectDuplicates, on) }

// RejectInvalidUTF8 makes invalid UTF-8 and unpaired surrogate escapes in the
// input an error, instead of replacing them with U+FFFD.
func RejectInvalidUTF8(on bool) Option { return flagSetting(plan.RejectInvalidUTF8, on) }

// UseNumber decodes a number into an interface as a [Number]. It outranks [UseInt64].
func UseNumber(on bool) Option { return flagSetting(plan.UseNumber, on) }

// UseInt64 decodes a number into an interface as an int64, if it is written as
// an integer and fits. Other numbers still become a float64.
func UseInt64(on bool) Option { return flagSetting(plan.UseInt64, on) }

// Coerce accepts a scalar of the wrong kind where nothing is lost: "12" or 12.0
// for an int, "true" for a bool, 12 or true for a string, [] for a map. 12.5 for
// an int is still an error. A string for a float is rounded as the bare number would be.
func Coerce(on bool) Option { return flagSetting(plan.Coerce, on) }

// AllowComments accepts // and /* */ comments and trailing commas.
func AllowComments(on bool) Option { return flagSetting(plan.AllowComments, on) }

// MaxDepth refuses input whose arrays and objects nest deeper than depth. The
// default and most is 10000, which a depth below 1 also sets.
func MaxDepth(depth int) Option { return maxDepth(max(depth, 0)) }

// MaxValueBytes refuses a document, or one value, element or line of a stream,
// that is longer than size. A size below 1 sets the default of each call.
func MaxValueBytes(size int64) Option { return maxValueBytes(max(size, 0)) }

// AliasInput lets decoded strings point into the input, which then must never
// change, and stays in memory while any of them does. Streams always copy.
func AliasInput(on bool) Option { return flagSetting(plan.AliasInput, on) }

// ShareMemory sets how much memory a small decoded value may keep alive. By
// default, the strings and numbers of one call share allocations of 64 bytes.
// With true they share up to 4 KB, which is faster, and suits results that are
// dropped as a whole. With false each value has an allocation of its own.
func ShareMemory(on bool) Option { return flagSetting(plan.ShareMemory|plan.ShareLargeBlocks, on) }

// ExtendedTags turns on two more options in struct tags: required makes a
// missing member an error, and unknown marks a map with string keys that collects
// the unmatched members and writes them back. It also turns on the tag jsonformat,
// which chooses the spelling of a time, a duration or bytes.
func ExtendedTags(on bool) Option { return flagSetting(plan.ExtendedTags, on) }

// Strict is the bundle for input that cannot be trusted: [CaseSensitive],
// [RejectUnknown], [RejectDuplicates] and [RejectInvalidUTF8]. It also enforces
// the tag option required, and refuses an array whose length is not its Go array's.
func Strict() Option {
	return flags{on: plan.CaseSensitive | plan.RejectUnknown | plan.RejectDuplicates | plan.RejectInvalidUTF8 |
		plan.EnforceRequired | plan.ExactArrays}
}

// Fastest is the bundle for speed: it turns off [EscapeHTML] and [SortKeys], and
// turns on [AliasInput] and [ShareMemory]. Input is still validated, and output is
// still valid and lossless.
func Fastest() Option {
	return flags{on: plan.AliasInput | plan.ShareMemory | plan.ShareLargeBlocks, off: plan.EscapeHTML | plan.SortKeys}
}

// EncodeFunc makes encode the way to write values of exactly the type T, except
// as map keys. It must write one value, and may hand a nested one to
// [token.Writer.Encode]. A type of your own can have the method
//
//	EncodeJSON(*token.Writer) error
//
// instead, which outranks MarshalJSON.
func EncodeFunc[T any](encode func(*token.Writer, T) error) Option {
	t := reflect.TypeFor[T]()
	return &planChange{
		ID: config.ChangeID{Option: "EncodeFunc", Type: t, Func: config.FuncID(encode)},
		Apply: func(o *plan.Options) {
			var codec plan.EncodeFunc
			if encode != nil {
				codec = func(w *token.Writer, p unsafe.Pointer) error { return encode(w, *(*T)(p)) }
			}
			o.Encoders = withEntry(o.Encoders, t, codec)
		},
	}
}

// DecodeFunc makes decode the way to read values of exactly the type T, except
// as map keys. It must read one value, which may be null, and may hand a nested
// one to [token.Reader.Decode]. A type of your own can have the method
//
//	DecodeJSON(*token.Reader) error
//
// instead, which outranks UnmarshalJSON.
func DecodeFunc[T any](decode func(*token.Reader, *T) error) Option {
	t := reflect.TypeFor[T]()
	return &planChange{
		ID: config.ChangeID{Option: "DecodeFunc", Type: t, Func: config.FuncID(decode)},
		Apply: func(o *plan.Options) {
			var codec plan.DecodeFunc
			if decode != nil {
				codec = func(r *token.Reader, p unsafe.Pointer) error { return decode(r, (*T)(p)) }
			}
			o.Decoders = withEntry(o.Decoders, t, codec)
		},
	}
}
