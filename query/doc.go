// Package query reads and edits JSON by path, without decoding it.
//
// A path is a list of steps: a string is a key of an object, and an int is an
// index into an array. [Get] reads one path and [Paths] reads several in one
// pass. [Set] and [Delete] return an edited copy of a document. [Parse] makes a
// [Document], which is cheaper for many reads or edits, and [ParseJSONC] makes one
// that keeps comments.
//
// [Select] runs JSONPath (RFC 9535). [Patch] applies a JSON Patch (RFC 6902), and
// [MergePatch] a JSON Merge Patch (RFC 7396).
//
// # Validation
//
// Parse and the patches validate the whole document. The other functions validate
// the values that they return, replace or remove, and only match quotes and brackets
// in the text that they pass over, so they may succeed on a document that is
// malformed elsewhere. A comment in that text is an error.
//
// # Duplicate keys
//
// Keys match after unescaping, and case matters. When an object repeats a key,
// reads take the first member, whereas Unmarshal keeps the last. Edits apply to
// every one.
package query
