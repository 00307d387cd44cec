package plan

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/saker-go/json/internal/rules"
)

// A Member is a struct field, perhaps promoted from an embedded struct, as it
// appears in JSON.
type Member struct {
	Name      string
	Index     []int // as for reflect.Type.FieldByIndex
	OmitEmpty bool
	OmitZero  bool
	Quoted    bool // the tag has the string option, and the rules apply it to this field's type
	Required  bool
	Folds     bool // keys match in any case
	FoldRank  int  // if a key matches several members when case is ignored, the lowest rank wins

	tagged     bool   // a tag gives the name
	goName     string // of the field
	formatName string // from the jsonformat tag
	tagQuotes  bool   // the tag has the string option, whatever the field's type
}

// Members describes the JSON object of one struct, after tags, embedding and
// clashing names have been resolved.
type Members struct {
	List []Member // in the order of output

	// Rest is the index of the field that collects unmatched members, or nil.
	// It is a map with string keys or a RawMessage, or a pointer to one.
	Rest []int

	// Refusal, if not nil, says why the struct cannot be used.
	Refusal *Refusal
}

// A Refusal is a mistake in the declaration of a struct.
type Refusal struct {
	Err error

	// Standard is set if the standard library refuses the struct too. Its error
	// names the struct that has the mistake. Index leads to that one from the
	// outermost struct, and is empty unless the mistake is in an embedded struct.
	Standard bool
	Index    []int
}

// Resolve turns the fields of the struct type t into an object's members. The fields
// of embedded structs are promoted, unless a shallower field has their name. With
//
//	type Base struct{ ID, Name string }
//
// struct{ Base; ID int } has the members Name, with the Index [0 1], and ID, with [1].
func Resolve(t Type, options *Options) Members {
	w := fieldWalk{Options: options, queue: []embeddedStruct{{t, nil, true}}}
	w.List = make([]Member, 0, t.NumField())
	for i := 0; i < len(w.queue); i++ { // breadth first, so shallower fields come first
		w.visitStruct(w.queue[i])
	}
	w.chooseRest()
	w.dropHidden()
	slices.SortFunc(w.List, func(a, b Member) int { return slices.Compare(a.Index, b.Index) })
	if w.Rules.Has(rules.Go126Fields) {
		for i := range w.List {
			w.List[i].FoldRank = i
		}
	}
	if w.malformed != nil {
		w.Refusal = w.malformed
	}
	return w.Members
}

// An embeddedStruct is a struct whose fields are to be visited: the outermost one,
// or one that is embedded in it at the given index.
type embeddedStruct struct {
	typ   Type
	index []int
	first bool // false when the type was met before: its fields can still clash, but its embedded structs are left alone
}

// A collector is a field that could take the unmatched members.
type collector struct {
	name    string
	index   []int
	unknown bool // by the unknown option, and not by embed
}

// A fieldWalk is the state of Resolve. It visits structs breadth first, so List is
// ordered by depth until Resolve sorts it.
type fieldWalk struct {
	*Options
	Members
	queue      []embeddedStruct
	collectors []collector // shallowest first
	malformed  *Refusal    // json/v2's first complaint, which is reported before any other refusal

	// The struct being visited, and where its own entries start in List and collectors.
	parent                      embeddedStruct
	firstMember, firstCollector int
}

// complain notes what json/v2 finds wrong with the struct being visited.
// encoding/json overlooks all such things.
func (w *fieldWalk) complain(text string, args ...any) {
	if w.malformed == nil && !w.Rules.Has(rules.ReportErrorsWithLegacySemantics) {
		w.malformed = &Refusal{standardError(text, args...), true, w.parent.index}
	}
}

// refuse notes a mistake in the use of one of saker's own options.
func (w *fieldWalk) refuse(text string, args ...any) {
	if w.Refusal == nil {
		w.Refusal = &Refusal{Err: fmt.Errorf(text, args...)}
	}
}

func (w *fieldWalk) visitStruct(parent embeddedStruct) {
	w.parent, w.firstMember, w.firstCollector = parent, len(w.List), len(w.collectors)
	count := parent.typ.NumField()
	indexes, usable := make([]int, 0, count*(len(parent.index)+1)), count == 0
	for i := range count {
		f := parent.typ.Field(i)
		t := w.parseTag(f)
		usable = usable || t.present || !t.ignored
		if t.problem != nil {
			w.complain("%v", t.problem)
		}
		if !t.ignored {
			start := len(indexes)
			indexes = append(append(indexes, parent.index...), i)
			w.visitField(f, t, slices.Clip(indexes[start:]))
		}
	}
	if !usable {
		w.complain("Go struct has no exported fields")
	}
}

// visitField sorts a field that is not ignored: it becomes a member, a collector or
// an embedded struct to visit later, or it is a mistake.
func (w *fieldWalk) visitField(f StructField, t tag, index []int) {
	target := f.Type
	if target.Kind() == reflect.Pointer && !target.Named() {
		target = target.Elem()
	}
	isStruct := target.Kind() == reflect.Struct

	if w.isUnion(target) && (t.embed || f.Embedded && (t.name == "" || !f.Exported)) {
		w.refuse("field %s embeds the interface of a Union, whose members cannot be merged into the struct's; "+
			`make it an exported field with a name, or tag it json:"-"`, f.Name)
		return
	}
	if f.Embedded && t.name == "" {
		t.embed = t.embed || isStruct
		if !isStruct {
			w.complain("embedded Go struct field %s of non-struct type must be explicitly given a JSON name", f.Name)
		}
	}
	if t.unknown && (!canCollect(target) || !f.Exported) {
		w.refuse("field %s has the tag option unknown, which needs a map with string keys or a RawMessage, not %v", f.Name, f.Type)
		return
	}
	if t.embed && (t.name != "" || t.tagOptions != tagOptions{embed: true}) {
		w.complain("Go struct field %s cannot have any options other than `embed` specified", f.Name)
	}
	if t.embed && t.name == "" {
		if w.embed(f, target, index) {
			return
		}
		t.tagOptions = tagOptions{} // embedding cancels the other options
	}

	switch {
	case t.unknown:
		w.collectors = append(w.collectors, collector{f.Name, index, true})
	case f.Exported:
		w.add(f, target, t, index)
	case !isStruct:
		w.complain("Go struct field %s is not exported", f.Name)
	case !w.Rules.Has(rules.Go126Fields) && (hasJSONMethods(target) || t.omitZero && target.Methods().Has(IsZero)):
		w.complain("Go struct field %s is not exported for method calls", f.Name)
	default:
		w.add(f, target, t, index)
	}
}

// embed merges a field into its struct's object. It returns false for a type
// that cannot be merged, which then counts as an ordinary field.
func (w *fieldWalk) embed(f StructField, target Type, index []int) bool {
	if !w.Rules.Has(rules.ReportErrorsWithLegacySemantics) && hasJSONMethods(target) && !target.IsRawMessage() {
		w.complain("embedded Go struct field %s of type %s must not implement marshal or unmarshal methods", f.Name, target)
	}
	switch {
	case target.Kind() == reflect.Struct:
		if w.parent.first {
			seen := slices.ContainsFunc(w.queue, func(e embeddedStruct) bool { return e.typ == target })
			w.queue = append(w.queue, embeddedStruct{target, index, !seen})
		}
	case !f.Exported:
		w.complain("embedded Go struct field %s is not exported", f.Name)
	case canCollect(target):
		if last := len(w.collectors) - 1; last >= w.firstCollector {
			w.complain("embedded Go struct fields %s and %s cannot both be a Go map or jsontext.Value", w.collectors[last].name, f.Name)
		}
		w.collectors = append(w.collectors, collector{f.Name, index, false})
	case hasStringKeys(target):
		w.complain("embedded map field %s of type %s must have a string key that does not implement marshal or unmarshal methods", f.Name, target)
		return false
	default:
		w.complain("embedded Go struct field %s of type %s must be a Go struct, Go map of string key, or jsontext.Value", f.Name, target)
		return false
	}
	return true
}

func hasJSONMethods(t Type) bool { return t.Methods().Has(Marshalers | Unmarshalers) }
func hasStringKeys(t Type) bool  { return t.Kind() == reflect.Map && t.Key().Kind() == reflect.String }
func canCollect(t Type) bool     { return t.IsRawMessage() || hasStringKeys(t) && !hasJSONMethods(t.Key()) }

// add appends the member for f. target is f's type, without its pointer if it has one.
func (w *fieldWalk) add(f StructField, target Type, t tag, index []int) {
	m := Member{
		Name:       t.name,
		Index:      index,
		OmitEmpty:  t.omitEmpty || w.Has(OmitEmpty),
		OmitZero:   t.omitZero || w.Rules.Has(rules.OmitZeroStructFields),
		Quoted:     t.quoted && w.stringOptionReaches(f.Type, target),
		Required:   t.required,
		Folds:      !w.Has(CaseSensitive),
		FoldRank:   len(w.List),
		tagged:     t.name != "",
		goName:     f.Name,
		formatName: t.format,
		tagQuotes:  t.quoted,
	}
	if !m.tagged {
		m.Name = f.Name
		if w.Naming != nil {
			m.Name = w.Naming(f.Name)
		}
	}
	if t.ignoreCase != t.strictCase {
		m.Folds = t.ignoreCase
	}
	if t.hasFormat && (w.Refusal == nil || !w.Refusal.Standard) {
		w.Refusal = &Refusal{standardError("Go struct field %s has unsupported `format` tag option", f.Name), true, w.parent.index}
	}
	w.List = append(w.List, m)
	if !w.Rules.Has(rules.ReportErrorsWithLegacySemantics) {
		for _, sibling := range w.List[w.firstMember : len(w.List)-1] {
			if sibling.Name == m.Name {
				w.complain("Go struct fields %s and %s conflict over JSON object name %q", sibling.goName, f.Name, m.Name)
			}
		}
	}
}

// stringOptionReaches reports whether the string option counts for a field of the
// declared type, which is target or a pointer to it. Go 1.26 applies it only to
// numbers, booleans and strings. Go 1.27's encoding/json ignores it for a **T.
func (w *fieldWalk) stringOptionReaches(declared, target Type) bool {
	if w.Rules.Has(rules.Go126Fields) {
		return IsNumeric(target.Kind()) || target.Kind() == reflect.Bool || target.Kind() == reflect.String
	}
	stopsAtSecondPointer := w.Rules.Has(rules.StringifyWithLegacySemantics) && w.Rules.Has(rules.ReportErrorsWithLegacySemantics)
	return !stopsAtSecondPointer || declared.Kind() != reflect.Pointer || declared.Elem().Kind() != reflect.Pointer
}

// chooseRest picks the shallowest collector. Between two embedded ones of equal
// depth the standard library picks none.
func (w *fieldWalk) chooseRest() {
	switch c := w.collectors; {
	case len(c) == 0:
	case len(c) == 1 || len(c[0].index) < len(c[1].index):
		w.Rest = c[0].index
	case c[0].unknown || c[1].unknown:
		w.refuse("fields %s and %s would both collect the unknown members", c[0].name, c[1].name)
	}
}

// dropHidden keeps one member of each name: the shallowest, or among those the
// one named by a tag. A tie removes the name. The list is ordered by depth.
func (w *fieldWalk) dropHidden() {
	type claim struct {
		holder int
		tied   bool
	}
	list, claims := w.List, make(map[string]claim, len(w.List))
	for i, m := range list {
		c, taken := claims[m.Name]
		holder := &list[c.holder]
		sameDepth := len(m.Index) == len(holder.Index)
		if taken && m.nameBeforeNaming() != holder.nameBeforeNaming() && (sameDepth || !m.tagged && !holder.tagged) {
			w.refuse("fields %s and %s both get the name %q from Naming; give one of them a tag", holder.goName, m.goName, m.Name)
		}
		switch {
		case !taken, sameDepth && m.tagged && !holder.tagged:
			claims[m.Name] = claim{holder: i}
		case sameDepth && m.tagged == holder.tagged:
			claims[m.Name] = claim{c.holder, true}
		}
	}
	if len(claims) == len(list) {
		return
	}
	w.List = list[:0]
	for i, m := range list {
		if claims[m.Name] == (claim{holder: i}) {
			w.List = append(w.List, m)
		}
	}
}

func (m *Member) nameBeforeNaming() string {
	if m.tagged {
		return m.Name
	}
	return m.goName
}
