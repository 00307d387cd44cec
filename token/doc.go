// Package token reads and writes JSON one token at a time, without allocating.
//
// It deals with syntax only. A [Reader] checks the full grammar of a stream of
// any size in a fixed amount of memory, and a [Writer] can only produce valid
// JSON. Custom codecs of package json are written with the same two types.
package token
