package plan

import (
	"reflect"
	"slices"
)

// Rules says how a struct's fields become an object's members.
type Rules struct {
	*Options
	V2 bool // the dialect of Go 1.27
}

// A Member is a struct field, perhaps promoted from an embedded struct, as it
// appears in JSON.
type Member struct {
	Name      string
	Index     []int // as for reflect.Type.FieldByIndex
	OmitEmpty bool
	OmitZero  bool
	Quoted    bool // the string option, where the dialect lets it reach the value
	Required  bool
	Folds     bool // keys match in any case
	FoldRank  int  // of the members that a key matches by folding, the lowest wins

	tagged bool
}

// Members is the outcome of the field rules for one struct.
type Members struct {
	List []Member // in the order of output

	// Rest is the index of the field that collects unmatched members, or nil.
	// It is a map with string keys or a RawMessage, or a pointer to one.
	Rest []int

	// Formatted is the index of the first field with a format option, or nil.
	// The json/v2 dialect refuses such a struct.
	Formatted []int
}

// Resolve applies the rules to the struct type t.
func (r Rules) Resolve(t Type) Members {
	w := fieldWalk{Rules: r, queue: []embeddedStruct{{t, nil, true}}}
	w.List = make([]Member, 0, t.NumField())
	for i := 0; i < len(w.queue); i++ { // breadth first, so shallower fields come first
		parent := w.queue[i]
		indexes := make([]int, 0, parent.typ.NumField()*(len(parent.index)+1))
		for j := range parent.typ.NumField() {
			start := len(indexes)
			indexes = append(append(indexes, parent.index...), j)
			w.visit(parent, parent.typ.Field(j), slices.Clip(indexes[start:]))
		}
	}
	if len(w.rests) == 1 || len(w.rests) > 1 && len(w.rests[0]) < len(w.rests[1]) {
		w.Rest = w.rests[0]
	}

	w.List = dropHidden(w.List)
	slices.SortFunc(w.List, func(a, b Member) int { return slices.Compare(a.Index, b.Index) })
	if !r.V2 {
		for i := range w.List {
			w.List[i].FoldRank = i
		}
	}
	return w.Members
}

type embeddedStruct struct {
	typ   Type
	index []int
	first bool // false when the type was met before: its fields can still clash, but its embedded structs are left alone
}

type fieldWalk struct {
	Rules
	Members
	queue []embeddedStruct
	rests [][]int
}

func (w *fieldWalk) visit(parent embeddedStruct, f StructField, index []int) {
	if !f.Exported && !f.Embedded {
		return
	}
	t := w.parseTag(f.Tag)
	if t.ignored {
		return
	}
	target := f.Type
	if target.Kind() == reflect.Pointer && !target.Named() {
		target = target.Elem()
	}
	isStruct := target.Kind() == reflect.Struct

	if t.name == "" && (t.embed || f.Embedded && isStruct) {
		if isStruct {
			if parent.first {
				seen := slices.ContainsFunc(w.queue, func(e embeddedStruct) bool { return e.typ == target })
				w.queue = append(w.queue, embeddedStruct{target, index, !seen})
			}
			return
		}
		t = tag{embed: true} // embedding cancels the other options
	}
	switch {
	case !f.Exported && !isStruct:
	case !f.Exported && w.V2 && (target.Methods().Has(Marshalers|Unmarshalers) || t.omitZero && target.Methods().Has(IsZero)):
	case (t.unknown || t.embed && t.name == "") && canCollect(target):
		w.rests = append(w.rests, index)
	default:
		w.add(f, target, t, index)
	}
}

func canCollect(t Type) bool {
	return t.IsRawMessage() ||
		t.Kind() == reflect.Map && t.Key().Kind() == reflect.String && !t.Key().Methods().Has(Marshalers|Unmarshalers)
}

func (w *fieldWalk) add(f StructField, target Type, t tag, index []int) {
	m := Member{
		Name:      t.name,
		Index:     index,
		OmitEmpty: t.omitEmpty || w.Has(OmitEmpty),
		OmitZero:  t.omitZero,
		Required:  t.required,
		Folds:     !w.Has(CaseSensitive),
		FoldRank:  len(w.List),
		tagged:    t.name != "",
	}
	if !m.tagged {
		if m.Name = f.Name; w.Naming != nil {
			m.Name = w.Naming(f.Name)
		}
	}
	if t.ignoreCase != t.strictCase {
		m.Folds = t.ignoreCase
	}
	if w.V2 {
		m.Quoted = t.quoted && (f.Type.Kind() != reflect.Pointer || f.Type.Elem().Kind() != reflect.Pointer)
	} else {
		kind := target.Kind()
		m.Quoted = t.quoted && (reflect.Bool <= kind && kind <= reflect.Float64 || kind == reflect.String)
	}
	if t.format && w.Formatted == nil {
		w.Formatted = index
	}
	w.List = append(w.List, m)
}

// dropHidden keeps one member of each name: the shallowest, or among those the
// one named by a tag. A tie removes the name. The list is ordered by depth.
func dropHidden(list []Member) []Member {
	type claim struct {
		holder int
		tied   bool
	}
	claims := make(map[string]claim, len(list))
	for i, m := range list {
		c, taken := claims[m.Name]
		switch holder := &list[c.holder]; {
		case !taken, len(m.Index) == len(holder.Index) && m.tagged && !holder.tagged:
			claims[m.Name] = claim{holder: i}
		case len(m.Index) == len(holder.Index) && m.tagged == holder.tagged:
			claims[m.Name] = claim{c.holder, true}
		}
	}
	if len(claims) == len(list) {
		return list
	}
	kept := list[:0]
	for i, m := range list {
		if claims[m.Name] == (claim{holder: i}) {
			kept = append(kept, m)
		}
	}
	return kept
}
