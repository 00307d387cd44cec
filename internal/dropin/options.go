//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package json

import "encoding/json"

// Options is the type of Go 1.27's options for json/v2. Their constructors follow.
type Options = json.Options

func DefaultOptionsV1() Options { return json.DefaultOptionsV1() }

func CallMethodsWithLegacySemantics(v bool) Options { return json.CallMethodsWithLegacySemantics(v) }

func FormatByteArrayAsArray(v bool) Options { return json.FormatByteArrayAsArray(v) }

func FormatBytesWithLegacySemantics(v bool) Options { return json.FormatBytesWithLegacySemantics(v) }

func FormatDurationAsNano(v bool) Options { return json.FormatDurationAsNano(v) }

func MatchCaseSensitiveDelimiter(v bool) Options { return json.MatchCaseSensitiveDelimiter(v) }

func MergeWithLegacySemantics(v bool) Options { return json.MergeWithLegacySemantics(v) }

func OmitEmptyWithLegacySemantics(v bool) Options { return json.OmitEmptyWithLegacySemantics(v) }

func ParseBytesWithLooseRFC4648(v bool) Options { return json.ParseBytesWithLooseRFC4648(v) }

func ParseTimeWithLooseRFC3339(v bool) Options { return json.ParseTimeWithLooseRFC3339(v) }

func ReportErrorsWithLegacySemantics(v bool) Options { return json.ReportErrorsWithLegacySemantics(v) }

func StringifyWithLegacySemantics(v bool) Options { return json.StringifyWithLegacySemantics(v) }

func UnmarshalArrayFromAnyLength(v bool) Options { return json.UnmarshalArrayFromAnyLength(v) }
