//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package stdjson

import (
	"bytes"
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"slices"
)

// A TextEncoder is the destination of one call of MarshalEncode.
//
// json/v2 turns off an Encoder's check for duplicate names in each object that it
// opens for a struct or for a map with distinct keys. If the call then fails, those
// objects are spoiled: the Encoder refuses to write to them, or to close them.
type TextEncoder struct {
	*jsontext.Encoder

	// checked holds the depths of the open objects in which json/v2 would have left
	// the check on. An object's depth counts itself.
	checked []int
}

// EnterCheckedObject notes that the object at the given depth would keep its check
// for duplicate names, until the matching LeaveCheckedObject. Both accept a nil e.
func (e *TextEncoder) EnterCheckedObject(depth int) {
	if e != nil {
		e.checked = append(e.checked, depth)
	}
}

// LeaveCheckedObject undoes the latest EnterCheckedObject.
func (e *TextEncoder) LeaveCheckedObject() {
	if e != nil {
		e.checked = e.checked[:len(e.checked)-1]
	}
}

// asWritten makes a coder take text that the engine has checked and escaped.
var asWritten = jsonv2.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true), jsontext.PreserveRawStrings(true),
	jsontext.EscapeForHTML(false), jsontext.EscapeForJS(false), json.ReportErrorsWithLegacySemantics(false), jsonv2.WithMarshalers(nil))

// WriteFinished writes a whole value that the engine has made.
func (e *TextEncoder) WriteFinished(text []byte) error {
	return jsonv2.MarshalEncode(e.Encoder, jsontext.Value(text), asWritten)
}

// WriteUnfinished leaves the Encoder as json/v2 would after an error. text is what
// came before the error, such as `[1,{"a":[`.
func (e *TextEncoder) WriteUnfinished(text []byte, allowDuplicates bool) {
	spoiled := e.innermostSpoiled(text)
	dec := jsontext.NewDecoder(bytes.NewBuffer(text), asWritten)
	var copyRest Streamer
	copyRest = func(enc *jsontext.Encoder) error {
		for {
			token, err := dec.ReadToken()
			if err != nil {
				return errStreamCallIsEnded
			}
			if dec.InputOffset() == spoiled {
				return openAsMap(enc, dec, copyRest)
			}
			if err := enc.WriteToken(token); err != nil {
				return err
			}
		}
	}
	// This call fails, and so spoils the objects that were open before it too.
	_ = jsonv2.MarshalEncode(e.Encoder, copyRest, asWritten, jsontext.AllowDuplicateNames(allowDuplicates))
}

// innermostSpoiled returns the offset after the brace of the last object that text
// leaves open and that the failure spoils, or -1. No write can reach those around it.
func (e *TextEncoder) innermostSpoiled(text []byte) int64 {
	dec := jsontext.NewDecoder(bytes.NewBuffer(text), asWritten)
	spoiled := []int64{-1} // the result so far, for each depth of dec
	for {
		token, err := dec.ReadToken()
		if err != nil {
			return spoiled[len(spoiled)-1]
		}
		switch kind := token.Kind(); {
		case kind == '{' && !slices.Contains(e.checked, e.StackDepth()+dec.StackDepth()):
			spoiled = append(spoiled, dec.InputOffset())
		case kind == '{', kind == '[':
			spoiled = append(spoiled, spoiled[len(spoiled)-1])
		case kind == '}', kind == ']':
			spoiled = spoiled[:len(spoiled)-1]
		}
	}
}

// openAsMap has json/v2 open an object for a map, which turns off the check for
// duplicate names. Its first name comes from dec, and the rest from copyRest.
func openAsMap(enc *jsontext.Encoder, dec *jsontext.Decoder, copyRest Streamer) error {
	name, err := dec.ReadToken()
	if err != nil {
		return jsonv2.MarshalEncode(enc, map[bool]bool{true: true}) // fails at its key
	}
	first := Streamer(func(enc *jsontext.Encoder) error {
		return jsonv2.MarshalEncode(enc, copyRest, jsontext.AllowInvalidUTF8(true))
	})
	// Where invalid UTF-8 is allowed, different keys could give one name.
	return jsonv2.MarshalEncode(enc, map[string]Streamer{name.String(): first}, jsontext.AllowInvalidUTF8(false))
}

// closeLevels closes the objects and arrays of enc that lie deeper than depth, until
// it meets a spoiled object. It returns how many it has closed.
func closeLevels(enc *jsontext.Encoder, depth int) (closed int) {
	for ; enc.StackDepth() > depth; closed++ {
		kind, length := enc.StackIndex(enc.StackDepth())
		end := jsontext.EndArray
		if kind == '{' {
			end = jsontext.EndObject
		}
		if kind == '{' && length%2 == 1 && enc.WriteToken(jsontext.Null) != nil || enc.WriteToken(end) != nil {
			break
		}
	}
	return closed
}
