package explain

// A Code is the sort of a problem. Package json documents each.
type Code string

// The codes.
const (
	CodeSyntax       Code = "syntax"
	CodeType         Code = "type"
	CodeRange        Code = "range"
	CodeInvalid      Code = "invalid"
	CodeUnknownField Code = "unknown_field"
	CodeMissingField Code = "missing_field"
	CodeUnknownTag   Code = "unknown_tag"
	CodeDuplicate    Code = "duplicate"
	CodeTooLong      Code = "too_long"
	CodeTooDeep      Code = "too_deep"
	CodeRead         Code = "read"
	CodeInternal     Code = "internal"
)
