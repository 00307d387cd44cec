package decode

import (
	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/rules"
)

// ListedKeys is the error of a call under [rules.KubernetesStrictness] that has
// met unknown or repeated keys, and has succeeded in all else.
type ListedKeys struct {
	Keys []ListedKey // in the order of the input
}

func (*ListedKeys) Error() string { return "json: unknown or duplicate fields" }

// A ListedKey is one unknown or repeated key.
type ListedKey struct {
	Offset   int  // of its opening quote
	Repeated bool // or else it is unknown
}

// listKey notes the key of f, and reports true, if the rules only list faults of that kind.
func (d *decoder) listKey(f *fault.Decoding) bool {
	repeated := f.Kind == fault.DuplicateName
	if !d.rules.Has(rules.KubernetesStrictness) || !repeated && f.Kind != fault.UnknownName {
		return false
	}
	if d.strict.listed == nil {
		d.strict.listed = new(ListedKeys)
		d.needsReset = true
	}
	d.strict.listed.Keys = append(d.strict.listed.Keys, ListedKey{f.Offset, repeated})
	return true
}
