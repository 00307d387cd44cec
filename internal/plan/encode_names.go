package plan

import (
	"slices"
	"strings"

	"github.com/saker-go/json/internal/rules"
)

// FieldNames finds the field whose name a collected member would repeat.
type FieldNames struct {
	rules   rules.Set
	exact   map[string]NamedField
	folding []NamedField // the fields whose names match in any case, in the order in which decoding tries them
}

// A NamedField is a field as FieldNames knows it.
type NamedField struct {
	Name   string
	Member int // its index in EncodePlan.Members, or -1 if it is never written
	rank   int
}

// reserveName records the name of one of the struct's fields, and its index in Members. r
// may be nil.
func (r *EncodedRest) reserveName(f *Member, member int) {
	if r == nil || r.Fields == nil {
		return
	}
	n := r.Fields
	field := NamedField{f.Name, member, f.FoldRank}
	n.exact[f.Name] = field
	if f.Folds && !n.rules.Has(rules.AllowDuplicateNames) {
		at, _ := slices.BinarySearchFunc(n.folding, field, func(a, b NamedField) int { return a.rank - b.rank })
		n.folding = slices.Insert(n.folding, at, field)
	}
}

var delimiters = strings.NewReplacer("_", "", "-", "")

// Find returns the field that has the name. Where json/v2 rejects duplicates, that
// includes a field which the name would match when decoding.
func (n *FieldNames) Find(name string) (NamedField, bool) {
	field, ok := n.exact[name]
	for i := 0; !ok && i < len(n.folding); i++ {
		field = n.folding[i]
		if n.rules.Has(rules.MatchCaseSensitiveDelimiter) {
			ok = strings.EqualFold(name, field.Name)
		} else {
			ok = strings.EqualFold(delimiters.Replace(name), delimiters.Replace(field.Name))
		}
	}
	return field, ok
}
