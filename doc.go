// Package json is an exact, fast replacement for encoding/json.
//
// Change the import, and a program gets the same bytes, values and errors as
// from the encoding/json of the toolchain that builds it:
//
//	import "github.com/saker-go/json"
//
// The documentation of encoding/json therefore describes [Marshal], [Unmarshal],
// [Encoder] and [Decoder] in full, struct tags included. Beyond those:
//
//   - [New] makes a [Config] with other behaviour, and with codecs for types
//     that you don't own.
//   - [Parse], [Read], [ReadFile], [Elements], [Lines] and [Write] handle files
//     and streams of any size, with errors that say where.
//   - [Optional], [Union] and [Error] model an HTTP API without hand-written methods.
//   - Package token reads and writes tokens, and package query reads and edits
//     documents by path.
//
// For code that is written against encoding/json/v2, use package
// github.com/saker-go/json/v2 instead.
package json
