package rules

// Switches for encoding.
const (
	// OmitEmptyWithLegacySemantics makes omitempty look at the Go value, and
	// not at the JSON that it would give.
	OmitEmptyWithLegacySemantics Set = firstEncoding << iota
	// EscapeForJS writes U+2028 and U+2029 as escapes.
	EscapeForJS
	// FormatNilMapAsNull writes a nil map as null and not as {}.
	FormatNilMapAsNull
	// FormatNilSliceAsNull writes a nil slice as null and not as [] or "".
	FormatNilSliceAsNull
	// PreserveRawStrings leaves the strings in a method's output as they are
	// spelled. Without it "\u0041" becomes "A".
	PreserveRawStrings

	// Go126Escapes writes invalid UTF-8 as the escape \ufffd and not as that
	// character, and escapes U+2028 in a method's output only along with HTML.
	Go126Escapes
	// Go126Indent makes Indent copy the space after a value as it is.
	Go126Indent
	// Go126Nesting sets no limit to the depth of compact output, and counts
	// pointers, not brackets, to decide when to look for cycles.
	Go126Nesting

	legacyEncoding = OmitEmptyWithLegacySemantics | EscapeForJS | FormatNilMapAsNull | FormatNilSliceAsNull | PreserveRawStrings
	go126Encoding  = Go126Escapes | Go126Indent | Go126Nesting
)
