package race

// The contests on one whole value at a time.

import (
	"bytes"
	std "encoding/json"
	"errors"
)

func decode(entrants []library, d document) *Heat {
	text := d.text()
	h := &Heat{Size: len(text)}
	for _, l := range entrants {
		if l.unmarshal != nil {
			h.add(l.name, func() (any, error) {
				v := d.target()
				return v, l.unmarshal(text, v)
			})
		}
	}
	return h
}

// producing makes a job of a function that returns a text.
func producing[T []byte | string](produce func() (T, error)) Job {
	out := new(T)
	return func() (_ any, err error) {
		*out, err = produce()
		return out, err
	}
}

func encode(entrants []library, d document) *Heat { return encodeValue(entrants, d.value()) }

func encodeValue(entrants []library, v any) *Heat {
	h := &Heat{Size: len(must(std.Marshal(v)))}
	for _, l := range entrants {
		if l.marshal != nil {
			h.add(l.name, encodingOf(l.marshal, v))
		}
	}
	return h
}

// reuse decodes into the same variable again and again.
func reuse(d document) *Heat {
	text := d.text()
	h := &Heat{Size: len(text), want: d.value()}
	for _, l := range libraries {
		if l.unmarshal != nil {
			v := d.target()
			h.add(l.name, func() (any, error) { return v, l.unmarshal(text, v) })
		}
	}
	return h
}

func indent(d document) *Heat {
	v := d.value()
	h := &Heat{Size: len(indented(v))}
	for _, l := range libraries {
		if l.indent != nil {
			h.add(l.name, producing(func() ([]byte, error) { return l.indent(v, "", "  ") }))
		}
	}
	return h
}

func valid(d document) *Heat {
	text := d.text()
	h := &Heat{Size: len(text)}
	for _, l := range libraries {
		if l.valid != nil {
			h.add(l.name, func() (any, error) {
				if !l.valid(text) {
					return nil, errors.New("a valid document was refused")
				}
				return true, nil
			})
		}
	}
	return h
}

// reject decodes a message that was cut off shortly before its end.
func reject(d document) *Heat {
	text := d.text()
	cut := bytes.Clone(text[:len(text)*9/10])
	h := &Heat{Size: len(cut)}
	for _, l := range libraries {
		if l.unmarshal != nil {
			h.add(l.name, func() (any, error) { return l.unmarshal(cut, d.target()) != nil, nil })
		}
	}
	return h
}
