// Package rules holds the points on which the standard library's JSON packages
// differ from each other, as switches. A plan is made under one [Set] of them,
// so one engine serves Go 1.26's encoding/json, Go 1.27's, and json/v2.
//
// A switch that json/v2 has as an option bears that option's name. With all
// switches off, the rules are json/v2's.
package rules

// A Set holds the switches that are on.
type Set uint64

// Has reports whether any of the given switches is on.
func (s Set) Has(switches Set) bool { return s&switches != 0 }

// With returns s with the given switches on or off.
func (s Set) With(switches Set, on bool) Set {
	if on {
		return s | switches
	}
	return s &^ switches
}

// The presets.
const (
	V2    Set = 0
	Go127     = legacyShared | legacyDecoding | legacyEncoding
	Go126     = Go127 | go126Shared | go126Decoding | go126Encoding

	// Kubernetes is sigs.k8s.io/json, a fork that decodes as Go 1.26 does on every toolchain.
	Kubernetes = Go126 | kubernetesDecoding
)

// Each file numbers its switches from its own base.
const (
	firstShared   Set = 1 << 0
	firstDecoding Set = 1 << 16
	firstEncoding Set = 1 << 42
)

// Switches that matter in both directions.
const (
	// AllowDuplicateNames lets an object repeat a name.
	AllowDuplicateNames Set = firstShared << iota
	// AllowInvalidUTF8 replaces invalid UTF-8 with U+FFFD instead of failing.
	AllowInvalidUTF8
	// CallMethodsWithLegacySemantics calls a pointer's methods only on
	// addressable values, and no JSON method on a map key.
	CallMethodsWithLegacySemantics
	// FormatByteArrayAsArray treats [2]byte as [1,2] and not as "AQI=".
	FormatByteArrayAsArray
	// FormatBytesWithLegacySemantics gives base64 to slices of named byte types too.
	FormatBytesWithLegacySemantics
	// FormatDurationAsNano treats time.Duration as a number, instead of refusing it.
	FormatDurationAsNano
	// OmitZeroStructFields gives every field the option omitzero.
	OmitZeroStructFields
	// StringifyNumbers puts every number in a string.
	StringifyNumbers
	// ReportErrorsWithLegacySemantics gives encoding/json's error types, and
	// overlooks malformed tags. Decoding checks the syntax before it changes
	// anything, and goes on after a value that does not fit.
	ReportErrorsWithLegacySemantics
	// StringifyWithLegacySemantics lets the string option reach strings and
	// booleans, and takes Go's number syntax inside the quotes.
	StringifyWithLegacySemantics

	// Go126Fields reads tags as Go 1.26 does: without embed, case and format,
	// and with the string option only on scalars.
	Go126Fields
	// Go126Methods ignores MarshalJSONTo, UnmarshalJSONFrom and AppendText.
	Go126Methods
	// Go126MapKeys takes only strings, integers and text methods as map keys,
	// and refuses other maps by their type.
	Go126MapKeys
	// Go126Errors gives errors the wording, offsets and types of Go 1.26.
	Go126Errors

	legacyShared = AllowDuplicateNames | AllowInvalidUTF8 | CallMethodsWithLegacySemantics |
		FormatByteArrayAsArray | FormatBytesWithLegacySemantics | FormatDurationAsNano |
		ReportErrorsWithLegacySemantics | StringifyWithLegacySemantics
	go126Shared = Go126Fields | Go126Methods | Go126MapKeys | Go126Errors
)
