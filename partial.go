package json

// ParsePartial is [Parse] for a document that may not have fully arrived, such as
// a reply that is shown while it streams in. data is any prefix of a JSON text,
// and complete reports whether it is a whole one.
//
// Open objects and arrays are closed, and an unfinished string is kept up to its
// last whole character. An unfinished key or literal is dropped, and so is a number
// at the very end, which may still grow. Empty input gives the zero T. So the value
// only grows from one prefix to the next. A number that is all of data is a whole text.
//
// Unfinished text never goes to a method, a codec, a [RawMessage], a time, base64,
// a number in a string or a [Union]'s tag. That member or element is left out, and
// so is a Union whose tag has not arrived.
//
// The tag option required and the lengths of arrays apply only to what the input has
// closed. Every other rule applies at once: text that no ending could mend, or a
// value of the wrong type, gives an [*Error], the zero T and false.
func ParsePartial[T any](data []byte, opts ...Option) (value T, complete bool, err error) {
	var v T
	complete, err = locatingCall(opts, 0).ParsePartial(data, &v)
	value, err = orZero(&v, err)
	return value, complete && err == nil, err
}
