package rules

// Switches for decoding.
const (
	// MergeWithLegacySemantics decodes into what a value already holds, and
	// lets null leave a scalar or struct as it is.
	MergeWithLegacySemantics Set = firstDecoding << iota

	legacyDecoding = MergeWithLegacySemantics
	go126Decoding  = 0
)
