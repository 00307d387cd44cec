// Package query reads and edits JSON by path, without decoding it.
//
// A path is a list of steps: a string is a key of an object, and an int is an
// index into an array. [Get] reads one path and [Paths] reads several in one
// pass. [Set] and [Delete] return an edited copy of a document. [Parse] makes a
// [Document], which is cheaper for many reads or edits.
//
// # Validation
//
// Parse validates the whole document. The other functions validate the values
// that they return, replace or remove, and only match quotes and brackets in the
// text that they pass over, so they may succeed on a document that is malformed
// elsewhere.
//
// # Duplicate keys
//
// Keys match after unescaping, and case matters. When an object repeats a key,
// reads take the first member, whereas Unmarshal keeps the last. Edits apply to
// every one.
package query
