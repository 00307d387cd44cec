//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package json

import (
	"encoding/json/jsontext"
	std "encoding/json/v2"

	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/stdjson"
)

// MarshalEncode writes in as the next value of out, under the options of out and
// then the given ones. The encoder checks the text once more, so [Marshal] and
// [MarshalWrite] are faster.
func MarshalEncode(out *jsontext.Encoder, in any, opts ...Options) (err error) {
	var few [4]Options
	all := append(append(few[:0], out.Options()), opts...)
	own := outputFor(all[:1])
	o := own
	for _, opt := range opts {
		o.apply(opt)
	}
	_, writesItself := in.(MarshalerTo)                             // perhaps without end, so it needs out itself
	hidesText := o.rules.Has(rules.ReportErrorsWithLegacySemantics) // what a failed method wrote must reach out
	if writesItself || hidesText || o.needsStandard() || !o.hasLayoutOf(&own) || dependsOnEncoder(out) {
		return std.MarshalEncode(out, in, opts...)
	}
	into := &stdjson.TextEncoder{Encoder: out}
	text, err := o.engine().MarshalCall(in, o.layout(), all, into)
	if err != nil {
		into.WriteUnfinished(text, o.rules.Has(rules.AllowDuplicateNames))
		return err
	}
	return into.WriteFinished(text)
}

// maxMethodNesting is how many MarshalJSONTo methods may call MarshalEncode inside
// each other before the standard package takes over. Each level here checks and
// copies its text again, and does not see the pointers that the others follow.
const maxMethodNesting = 3

// dependsOnEncoder reports whether the next value of out depends on state that
// only the standard package can read: the names of its object so far, or the
// pointers that lead to it.
func dependsOnEncoder(out *jsontext.Encoder) bool {
	const looksForCyclesAt = 1000
	kind, length := out.StackIndex(out.StackDepth())
	atName := kind == '{' && length%2 == 0
	return atName || out.StackDepth() >= looksForCyclesAt || stdjson.MethodNesting(out) >= maxMethodNesting
}
