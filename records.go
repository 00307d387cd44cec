package json

import (
	"io"
	"iter"

	"github.com/saker-go/json/internal/stream"
)

// Elements yields the elements of the array at an RFC 6901 pointer in the
// document that r holds: "" is the root, and "/data/items" a nested array. A null
// there has no elements. Memory is bounded by the longest element, which may have
// 256 MiB unless [MaxValueBytes] says otherwise.
//
// An element that does not fit T yields an error, and the next one is read. A
// syntax error, a missing path, an element that is too long or a document that
// is cut short, even after the array, yields an error and ends the loop. Every
// error is an [*Error], and comes with the zero T. Text is treated as by [Read].
func Elements[T any](r io.Reader, pointer string, opts ...Option) iter.Seq2[T, error] {
	call := streamCall(opts)
	return func(yield func(T, error) bool) { stream.Elements(call, r, pointer, publishing(yield)) }
}

// Lines yields the values of JSON Lines, each as soon as its line has arrived.
// Blank lines, CRLF and a missing last newline are fine. A line may have 256 MiB
// unless [MaxValueBytes] says otherwise.
//
// A line that is malformed, too long or does not fit T yields an error, and the
// next one is read. Only an error from r, or input that is no text, such as gzip,
// ends the loop early. Every error is an [*Error], and
// comes with the zero T. Text is treated as by [Read].
func Lines[T any](r io.Reader, opts ...Option) iter.Seq2[T, error] {
	call := streamCall(opts)
	return func(yield func(T, error) bool) { stream.Lines(call, r, publishing(yield)) }
}

func publishing[T any](yield func(T, error) bool) func(T, error) bool {
	return func(v T, err error) bool { return yield(v, publish(err)) }
}

// Workers makes [Elements] and [Lines] decode on n goroutines, at most 256. The
// values are still yielded in order, to the caller's goroutine, and memory stays
// bounded; methods such as UnmarshalJSON run concurrently. Leaving the loop stops
// the workers. With n below 2, the default, no goroutine is started.
func Workers(n int) Option { return workers(max(n, 1)) }
