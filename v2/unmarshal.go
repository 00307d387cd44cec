//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package json

import (
	v1 "encoding/json"

	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
)

var decodingToggles = newToggleTable(
	toggle{option: MatchCaseInsensitiveNames, ifFalse: choice{flags: plan.CaseSensitive}},
	toggle{option: RejectUnknownMembers, ifTrue: choice{flags: plan.RejectUnknown}},
	toggle{option: v1.UnmarshalArrayFromAnyLength, ifFalse: choice{flags: plan.ExactArrays}},
	ruleToggle(v1.MatchCaseSensitiveDelimiter, rules.MatchCaseSensitiveDelimiter),
	ruleToggle(v1.MergeWithLegacySemantics, rules.MergeWithLegacySemantics),
	ruleToggle(v1.ParseBytesWithLooseRFC4648, rules.ParseBytesWithLooseRFC4648),
	ruleToggle(v1.ParseTimeWithLooseRFC3339, rules.ParseTimeWithLooseRFC3339),
)
