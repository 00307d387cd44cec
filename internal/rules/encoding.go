package rules

// Switches for encoding.
const (
	// OmitEmptyWithLegacySemantics makes omitempty look at the Go value, and
	// not at the JSON that it would give.
	OmitEmptyWithLegacySemantics Set = firstEncoding << iota

	legacyEncoding = OmitEmptyWithLegacySemantics
	go126Encoding  = 0
)
