// Package fault describes what went wrong in a call, as data. The engines record
// faults, and each API words them: package stdjson as the standard library's
// errors, and package explain as located messages.
package fault

// A Shape is what a Go type expects of a JSON value.
type Shape uint8

// The shapes.
const (
	NoShape Shape = iota // the type takes no JSON value, or only it knows which
	Bool
	Integer
	Number
	String
	Array
	Object
)
