//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package json

import (
	v1 "encoding/json"
	std "encoding/json/v2"
	"reflect"
	"sync"

	"github.com/saker-go/json/internal/config"
	"github.com/saker-go/json/internal/decode"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/stdjson"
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

// Unmarshal decodes the one document in in into the value that out points to. The
// values, the errors and what an error leaves in out are those of
// [encoding/json/v2.Unmarshal].
func Unmarshal(in []byte, out any, opts ...Options) error {
	if len(opts) == 0 {
		return defaultDecoder.Unmarshal(in, out)
	}
	d := decodingFor(opts)
	if d.needsStandard() {
		return std.Unmarshal(in, out, opts...)
	}
	return d.decode(in, out, decode.Call{}, opts)
}

var (
	defaultDecoder = new(decodingFor(nil)).engine()

	// readOnlyCall is for input in a buffer that will be reused.
	readOnlyCall = decode.Call{ReadOnly: true}
)

// A decoding is what a call's options mean for decoding.
type decoding struct {
	choice
	hasFunctions bool // the options have Unmarshalers
}

// needsStandard reports whether only the standard package can serve the call. It
// alone can look inside Unmarshalers and private options. And if it goes on after errors, as encoding/json
// does, but with json/v2's checks, which error it returns depends on its inner workings.
func (d *decoding) needsStandard() bool {
	const checks = plan.RejectDuplicates | plan.RejectInvalidUTF8 | plan.ExactArrays
	return d.beyondEngine || d.hasFunctions || d.rules.Has(rules.ReportErrorsWithLegacySemantics) && d.flags.Has(checks)
}

func decodingFor(opts []Options) decoding {
	d := decoding{choice: decodingToggles.defaults}
	for _, opt := range opts {
		d.apply(opt)
	}
	return d
}

func (d *decoding) apply(opt Options) {
	if opt == nil {
		return
	}
	decodingToggles.apply(&d.choice, opt)
	if !isBoolean(opt) {
		if functions, given := GetOption(opt, WithUnmarshalers); given {
			d.hasFunctions = functions != nil
		}
	}
}

func (d *decoding) engine() *decode.Engine {
	return config.DecoderUnder(d.flags|plan.ShareMemory, d.rules)
}

var followers = sync.Pool{New: func() any { return new(stdjson.Follower) }}

// decode makes a call of the engine, whose UnmarshalJSONFrom methods will see opts.
func (d *decoding) decode(in []byte, out any, call decode.Call, opts []Options) error {
	if len(opts) == 0 {
		_, err := d.engine().Decode(in, out, &call)
		return err
	}
	call.Follower = followers.Get().(*stdjson.Follower)
	call.Follower.Options = append(call.Follower.Options, opts...)
	_, err := d.engine().Decode(in, out, &call)
	call.Follower.Reset()
	followers.Put(call.Follower)
	return err
}

func isTarget(out any) bool {
	v := reflect.ValueOf(out)
	return v.Kind() == reflect.Pointer && !v.IsNil()
}
