package explain

// A Remedy is a feature that accepts what an error refuses. It is kept apart from
// the message, since the library and the command have different names for it.
type Remedy uint8

// The remedies.
const (
	NoRemedy           Remedy = iota
	AllowComment              // for // or #
	AllowBlockComment         // for /*, which may also be a comment that is not closed
	AllowTrailingComma        // before a closing bracket
	RaiseLimit                // for a value that is too long
	ReadSequence              // for several documents
	ReadSequenceInLine        // for several documents on one line of JSON Lines
	ReadWholeDocument         // for a line that is part of a value
	ReadArray                 // for a line that is an element of an array
)

// libraryRemedies words each remedy for a caller of the library.
var libraryRemedies = map[Remedy]string{
	AllowComment:       "AllowComments accepts // and /* */",
	AllowBlockComment:  "AllowComments accepts one that is closed",
	AllowTrailingComma: "AllowComments accepts it",
	RaiseLimit:         "MaxValueBytes sets it",
	ReadSequence:       "Lines or a Decoder reads a sequence",
	ReadSequenceInLine: "a Decoder reads those",
	ReadWholeDocument:  "Elements or a Decoder reads those",
	ReadArray:          "Elements reads an array",
}

// Worded returns p's message, followed by the words for its remedy if there are any.
func (p *Problem) Worded(remedies map[Remedy]string) string {
	if words := remedies[p.Remedy]; words != "" {
		return p.Message + " (" + words + ")"
	}
	return p.Message
}
