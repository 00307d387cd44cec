package rules

// Switches for decoding.
const (
	// MatchCaseSensitiveDelimiter keeps "_" and "-" significant when case is
	// ignored. Without it, "user_id" matches a field named UserID.
	MatchCaseSensitiveDelimiter Set = firstDecoding << iota
	// MergeWithLegacySemantics lets null leave a scalar or struct as it is,
	// decodes over a slice's old elements, and replaces a map's old values and
	// whatever an interface holds but a pointer. Without it, each is the other way round.
	MergeWithLegacySemantics
	// ParseBytesWithLooseRFC4648 accepts line breaks in base64.
	ParseBytesWithLooseRFC4648
	// ParseTimeWithLooseRFC3339 accepts what time.Parse does, such as the hour "1:".
	ParseTimeWithLooseRFC3339

	// Go126Quoted reads the content of a field with the string option as a JSON
	// value of its own, and passes it to the field's methods.
	Go126Quoted
	// Go126Slices lengthens a slice element by element, and not to its capacity
	// at once, which shows after a panic. Base64 never reuses a slice's memory.
	Go126Slices
	// Go126Decoder gives a Decoder the tokenizer of Go 1.26, which reads ahead
	// and counts offsets differently from the one built on jsontext.
	Go126Decoder

	// KubernetesMethods calls only UnmarshalJSON and UnmarshalText, whatever other
	// methods the toolchain or saker knows.
	KubernetesMethods
	// KubernetesErrors gives syntax errors the words of Go 1.26 and a type of their own.
	KubernetesErrors
	// KubernetesStrictness lists the keys that RejectUnknown and RejectDuplicates
	// object to, and decodes as if neither were set. A key counts as repeated only
	// if its value is stored: not if it is unknown, or inside a value that is
	// skipped, kept raw or given to a method.
	KubernetesStrictness

	legacyDecoding = MatchCaseSensitiveDelimiter | MergeWithLegacySemantics | ParseBytesWithLooseRFC4648 | ParseTimeWithLooseRFC3339
	go126Decoding  = Go126Quoted | Go126Slices | Go126Decoder

	kubernetesDecoding = KubernetesMethods | KubernetesErrors | KubernetesStrictness
)
