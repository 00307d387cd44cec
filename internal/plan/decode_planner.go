package plan

import (
	"encoding"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"sync"
	"unsafe"

	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/stdjson"
	"github.com/saker-go/json/internal/typemap"
	"github.com/saker-go/json/token"
)

// A DecodePlanner makes and keeps the DecodePlans of one set of options.
type DecodePlanner struct {
	options *Options

	mu    sync.Mutex
	known map[usage]*DecodePlan
	count int
	fresh []*DecodePlan // made by the current call
}

// NewDecodePlanner returns a planner that knows no type yet.
func NewDecodePlanner(options *Options) *DecodePlanner { return &DecodePlanner{options: options} }

// A usage is a type together with the context that changes how it is decoded. It is
// the key under which a plan is cached.
type usage struct {
	typ       reflect.Type
	format    *Format
	noMethods bool // the rules cannot take the value's address
	quoted    bool // the string option
	asKey     bool
}

func (p *DecodePlanner) has(rule rules.Set) bool { return p.options.Rules.Has(rule) }

// Pointer returns the plan for decoding through a pointer of type t. Its kind is
// IntoPointer whatever codec t has, since the pointer itself cannot be set.
func (p *DecodePlanner) Pointer(t reflect.Type) *DecodePlan {
	p.mu.Lock()
	defer p.mu.Unlock()
	// Only a panic in a user's Naming function leaves unfinished plans behind.
	if p.known == nil || len(p.fresh) > 0 {
		p.known, p.fresh = map[usage]*DecodePlan{}, nil
	}
	root := p.add(t, IntoPointer)
	root.Elem = p.pointee(usage{typ: t})
	p.complete()
	p.fresh = nil
	return root
}

func (p *DecodePlanner) add(t reflect.Type, kind DecodeKind) *DecodePlan {
	made := &DecodePlan{Kind: kind, Type: t, Size: t.Size(), Pointers: hasPointers(t), ID: p.count}
	made.pointerWord, made.valueWord, made.direct = typemap.KeyOf(reflect.PointerTo(t)), typemap.KeyOf(t), isDirect(t)
	p.count++
	p.fresh = append(p.fresh, made)
	return made
}

// value returns the plan for a value that is not reached through a pointer.
func (p *DecodePlanner) value(u usage) *DecodePlan {
	if p.has(rules.Go126Methods) && u.typ.Name() == "" && u.typ.Kind() == reflect.Struct {
		u.noMethods = true // Go 1.26 takes the address only of named types, so struct{ time.Time } has none
	}
	return p.plan(u)
}

func (p *DecodePlanner) plan(u usage) *DecodePlan {
	t := p.known[u]
	if t == nil {
		t = p.add(u.typ, IntoNothing)
		p.known[u] = t
		p.decide(t, u)
	}
	return t
}

// methodsOf returns the methods that the rules call in this usage.
func (p *DecodePlanner) methodsOf(u usage) Methods {
	if u.noMethods {
		return 0
	}
	methods := PointerMethodsOf(u.typ) &^ p.options.Bypassed[u.typ]
	if p.has(rules.KubernetesMethods) {
		methods &= UnmarshalJSON | UnmarshalText
	}
	if u.asKey && p.has(rules.CallMethodsWithLegacySemantics) && !p.has(rules.Go126MapKeys) {
		methods &= UnmarshalText
	}
	return methods
}

func (p *DecodePlanner) decide(t *DecodePlan, u usage) {
	methods := p.methodsOf(u)
	value, presence, isOptional := OptionalOf(u.typ)
	isOptional = isOptional && !p.has(rules.KubernetesMethods)
	switch codec := p.codecOf(u.typ, methods); {
	case u.format != nil && !isOptional && u.typ.Kind() != reflect.Pointer:
		t.Kind, t.Format = IntoFormatted, u.format
	case codec != nil && !u.asKey && u.format == nil:
		t.Kind, t.Codec = IntoCodec, codec
	case isOptional && !u.asKey && (!u.quoted || p.has(rules.CallMethodsWithLegacySemantics)): // json/v2 shows a method the string option
		t.Kind, t.Presence, t.Elem = IntoOptional, presence, p.plan(usage{typ: value, format: u.format})
	case u.typ == durationType && !p.has(rules.FormatDurationAsNano):
		t.Kind, t.Refusal = IntoRefused, errNoRepresentation
	case u.quoted && p.has(rules.Go126Quoted) && p.reachesPastPointer(u.typ):
		t.Kind, t.Elem = IntoQuoted, p.plan(usage{typ: u.typ, noMethods: u.noMethods})
	case !p.has(rules.Go126Quoted) && p.applyStringOption(t, u, methods):
	default:
		p.byMethods(t, u, methods)
	}
	if t.Kind == IntoCodec || t.Kind == IntoUnmarshalFrom {
		t.Tag, _ = p.options.TagOf(u.typ) // the union reports a bad declaration
	}
}

// The texts of these are json/v2's.
var (
	errNoRepresentation = errors.New("no default representation")
	errStringOption     = errors.New("invalid use of `string` tag option")
)

func (p *DecodePlanner) codecOf(t reflect.Type, methods Methods) DecodeFunc {
	if codec := p.options.Decoders[t]; codec != nil || !methods.Has(DecodeJSON) {
		return codec
	}
	return func(r *token.Reader, at unsafe.Pointer) error {
		return reflect.NewAt(t, at).Interface().(TokenDecoder).DecodeJSON(r)
	}
}

// reachesPastPointer reports whether the string option, if t is a pointer, still
// means something for its target. It does not for an interface or a codec.
func (p *DecodePlanner) reachesPastPointer(t reflect.Type) bool {
	return t.Kind() != reflect.Pointer ||
		t.Elem().Kind() != reflect.Interface && p.codecOf(t.Elem(), p.methodsOf(usage{typ: t.Elem()})) == nil
}

// applyStringOption decides t if json/v2's rules put its value in a string, or
// refuse the string option for it. A number is also quoted as a map key, and
// under StringifyNumbers.
func (p *DecodePlanner) applyStringOption(t *DecodePlan, u usage, methods Methods) (decided bool) {
	kind, legacy := u.typ.Kind(), p.has(rules.StringifyWithLegacySemantics)
	isNumber := IsNumeric(kind) && !methods.Has(Unmarshalers) || u.typ == NumberType && methods != 0
	switch {
	case isNumber && (u.quoted || u.asKey || p.has(rules.StringifyNumbers)):
	case !u.quoted, methods.Has(Unmarshalers) && u.typ != timeType:
		return false
	case kind == reflect.Pointer && legacy && u.typ.Elem().Kind() == reflect.Pointer:
		t.Kind, t.Refusal = IntoRefused, errStringOption
		return true
	case kind == reflect.Pointer && (!legacy || !p.reachesPastPointer(u.typ)):
		return false // the option goes on to the target
	case kind == reflect.Pointer, legacy && (kind == reflect.Bool || kind == reflect.String):
	case p.has(rules.ReportErrorsWithLegacySemantics), isUnsupported(kind):
		return false
	default:
		t.Kind, t.Refusal = IntoRefused, errStringOption
		return true
	}
	t.Kind, t.Elem = IntoQuoted, p.add(u.typ, IntoNothing)
	p.byMethods(t.Elem, u, methods)
	return true
}

func isUnsupported(k reflect.Kind) bool {
	return k == reflect.Chan || k == reflect.Func || k == reflect.Complex64 || k == reflect.Complex128 || k == reflect.UnsafePointer
}

// byMethods decides t by the first of its methods, in their order of precedence.
func (p *DecodePlanner) byMethods(t *DecodePlan, u usage, methods Methods) {
	switch {
	case t.Type == timeType && methods != 0 && (!u.asKey || !p.has(rules.Go126MapKeys)):
		t.Kind = IntoTime
	case t.Type == RawMessageType && methods != 0, p.options.HoldsRawJSON(t.Type):
		t.Kind = IntoRaw
	case t.Type == NumberType && (!u.asKey || methods != 0):
		t.Kind = IntoNumber
	case methods.Has(UnmarshalJSONFrom):
		t.Kind, t.StringOption, t.Elem = IntoUnmarshalFrom, u.quoted, p.add(t.Type, IntoNothing)
		t.MethodTable = methodTable[any](t.Type)
		declined, others := usage{typ: t.Type, asKey: u.asKey, quoted: u.quoted}, methods&^UnmarshalJSONFrom
		if !p.applyStringOption(t.Elem, declined, others) {
			p.byMethods(t.Elem, declined, others)
		}
	case methods.Has(UnmarshalJSON):
		t.Kind, t.MethodTable = IntoUnmarshalJSON, methodTable[json.Unmarshaler](t.Type)
	case methods.Has(UnmarshalText):
		t.Kind, t.MethodTable = IntoUnmarshalText, methodTable[encoding.TextUnmarshaler](t.Type)
	default:
		p.byKind(t, u)
	}
}

// methodTable returns the first word of the interface I when it holds a *t.
func methodTable[I any](t reflect.Type) unsafe.Pointer {
	holder := reflect.Zero(reflect.PointerTo(t)).Interface().(I)
	return *(*unsafe.Pointer)(unsafe.Pointer(&holder))
}

func (p *DecodePlanner) byKind(t *DecodePlan, u usage) {
	switch kind := t.Type.Kind(); {
	case kind == reflect.Bool:
		t.Kind = IntoBool
	case IsSigned(kind):
		t.Kind, t.Wide = IntoInt, p.options.Has(Int64AsString) && isWide(kind)
	case IsUnsigned(kind):
		t.Kind, t.Wide = IntoUint, p.options.Has(Int64AsString) && isWide(kind)
	case kind == reflect.Float32:
		t.Kind = IntoFloat32
	case kind == reflect.Float64:
		t.Kind = IntoFloat64
	case kind == reflect.String:
		t.Kind = IntoString
	case kind == reflect.Interface:
		t.Kind = IntoInterface
		if t.Type.NumMethod() == 0 {
			const legacy = rules.MergeWithLegacySemantics | rules.ReportErrorsWithLegacySemantics
			t.Kind = IntoAny
			t.PlainAny = p.options.Rules&(legacy|rules.StringifyNumbers|rules.AllowDuplicateNames) == legacy|rules.AllowDuplicateNames ||
				!p.has(rules.AllowDuplicateNames) && t.Type == reflect.TypeFor[any]()
		}
	case kind == reflect.Pointer:
		t.Kind, t.Elem = IntoPointer, p.pointee(u)
	case kind == reflect.Slice, kind == reflect.Array:
		p.list(t)
	case kind == reflect.Map:
		t.Kind, t.Key, t.Elem = IntoMap, p.key(t.Type.Key()), p.value(usage{typ: t.Type.Elem()})
	case kind == reflect.Struct:
		t.Kind, t.Object = IntoStruct, p.object(t.Type)
		t.RefusesNull = t.Object.Required != nil
	case !p.has(rules.ReportErrorsWithLegacySemantics):
		t.Kind = IntoRefused
	}
	if !u.asKey {
		p.union(t)
	}
}

func (p *DecodePlanner) list(t *DecodePlan) {
	elem, legacy := t.Type.Elem(), p.has(rules.FormatBytesWithLegacySemantics)
	t.Kind, t.Elem = IntoSlice, p.value(usage{typ: elem})
	t.Base64 = elem.Kind() == reflect.Uint8 && (legacy || elem.PkgPath() == "")
	if t.Type.Kind() == reflect.Array {
		t.Kind, t.Len = IntoArray, t.Type.Len()
		t.Base64 = t.Base64 && !p.has(rules.FormatByteArrayAsArray)
	}
	t.OnlyBase64 = t.Base64 && !legacy
}

// pointee returns the plan for the target of the pointer u.
func (p *DecodePlanner) pointee(u usage) *DecodePlan {
	// A type such as `type P *P` never comes to anything that could hold a value.
	for slow, fast, step := u.typ, u.typ.Elem(), 0; fast.Kind() == reflect.Pointer; fast, step = fast.Elem(), step+1 {
		if slow == fast {
			return p.add(u.typ.Elem(), IntoNothing)
		}
		if step%2 == 1 {
			slow = slow.Elem()
		}
	}
	if u.asKey {
		return p.key(u.typ.Elem())
	}
	return p.plan(usage{
		typ:       u.typ.Elem(),
		format:    u.format,
		quoted:    u.quoted && !p.has(rules.Go126Quoted),
		noMethods: p.has(rules.Go126Methods) && u.typ.Name() != "", // a defined pointer type has none
	})
}

// key returns the plan for a map key of type t, or nil if the rules refuse such maps.
func (p *DecodePlanner) key(t reflect.Type) *DecodePlan {
	switch kind := t.Kind(); {
	case !p.has(rules.Go126MapKeys), PointerMethodsOf(t).Has(UnmarshalText):
		return p.plan(usage{typ: t, asKey: true})
	case kind == reflect.String, IsSigned(kind), IsUnsigned(kind):
		return p.plan(usage{typ: t, asKey: true, noMethods: true})
	}
	return nil
}

// union makes t an IntoUnion, if the options declare one for its type.
func (p *DecodePlanner) union(t *DecodePlan) {
	declared, err := p.options.UnionOf(t.Type)
	if err != nil {
		t.Kind, t.Refusal, t.BadDeclaration = IntoRefused, err, true
	}
	if err != nil || declared == nil {
		return
	}
	u := &UnionPlan{
		Member: declared.Member, Folds: !p.options.Has(CaseSensitive),
		Cases: make([]CasePlan, len(declared.Cases)), ByTag: map[string]*CasePlan{},
	}
	t.Kind, t.Union = IntoUnion, u
	for i, declaredCase := range declared.Cases {
		c := &u.Cases[i]
		c.UnionCase, c.Pointer = declaredCase, p.add(reflect.PointerTo(declaredCase.Pointee()), IntoPointer)
		c.Pointer.Elem = p.plan(usage{typ: c.Pointee()})
		if c.Other {
			u.Other = c
		} else {
			u.ByTag[c.Tag], u.Tags = c, append(u.Tags, c.Tag)
		}
	}
}

// complete sets the fields of the new plans that depend on other plans, such as
// CallsUser. With recursive types, those are known only once the whole graph is
// built.
func (p *DecodePlanner) complete() {
	// Propagate the flags until nothing changes. A plan is listed before its parts, so
	// one backward pass is enough for most plans.
	for changed := true; changed; {
		changed = false
		for _, t := range slices.Backward(p.fresh) {
			user, from := t.Kind.Is(DecodeUserCode), t.Kind == IntoUnmarshalFrom
			interfaces := t.Type.Kind() == reflect.Interface
			for part := range t.Parts() {
				user, from, interfaces = user || part.CallsUser, from || part.CallsFrom, interfaces || part.HasInterfaces
			}
			changed = changed || user != t.CallsUser || from != t.CallsFrom || interfaces != t.HasInterfaces
			t.CallsUser, t.CallsFrom, t.HasInterfaces = user, from, interfaces
		}
	}
	for _, t := range p.fresh {
		t.AddressEscapes = addressEscapes(t)
		// Only the decoded keys can tell that "0" and "-0" are duplicates.
		if t.Kind == IntoMap && t.Key != nil && !p.options.Has(RejectDuplicates) {
			t.IntegerKey = integerOf(t.Key)
		}
		t.Staged, t.Counted = p.canStage(t), canCount(t)
	}
	for _, t := range p.fresh {
		if t.Union != nil {
			t.Union.findMethodTables(t.Type)
		}
		if t.Object != nil {
			t.Object.expectDeclaredOrder()
		}
		if t.Kind == IntoStruct && p.options.Rules == stdjson.Rules { // generated code knows no other rules
			t.Object.Generated = generatedDecoderFor(t)
		}
		if t.Kind.Is(DecodeUserCode) {
			t.ByteSlices = appendByteSlices(nil, t.Type, 0)
		}
	}
}

func (p *DecodePlanner) canStage(t *DecodePlan) bool {
	if t.Kind != IntoSlice && t.Kind != IntoMap || t.CallsUser {
		return false
	}
	// Under json/v2 with duplicates allowed, a repeated key merges into its first value.
	mergesRepeats := p.has(rules.AllowDuplicateNames) && !p.has(rules.MergeWithLegacySemantics)
	switch {
	case t.Kind == IntoSlice:
		return t.Elem.Size > 0
	case t.Key == nil || mergesRepeats:
		return false
	}
	return t.Key.Kind == IntoString || t.IntegerKey != nil
}

func canCount(t *DecodePlan) bool {
	if t.Kind != IntoMap || !t.CallsUser {
		return false
	}
	elem := t.Elem
	if elem.Kind == IntoPointer {
		elem = elem.Elem
	}
	return !elem.CallsUser || elem.Kind == IntoUnmarshalJSON || elem.Kind == IntoUnmarshalText
}

// integerOf returns the plan for the integer in a map's key, or nil if the key is something else.
func integerOf(key *DecodePlan) *DecodePlan {
	if key.Kind == IntoQuoted {
		key = key.Elem
	}
	if key.Kind != IntoInt && key.Kind != IntoUint {
		return nil
	}
	return key
}

// generatedDecoderFor returns the generated code that can decode the struct t, or nil.
func generatedDecoderFor(t *DecodePlan) *GeneratedCodec {
	for _, code := range GeneratedCodecsFor(t.Type) {
		if decode := reflect.ValueOf(code.Decode); decode.IsValid() && !decode.IsNil() && code.Decodes(t) {
			return code
		}
	}
	return nil
}

// appendByteSlices appends the offset of each []byte in a t that lies at the given offset.
func appendByteSlices(offsets []uintptr, t reflect.Type, offset uintptr) []uintptr {
	switch {
	case t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		offsets = append(offsets, offset)
	case t.Kind() == reflect.Struct:
		for field := range t.Fields() {
			offsets = appendByteSlices(offsets, field.Type, offset+field.Offset)
		}
	}
	return offsets
}

func (u *UnionPlan) findMethodTables(iface reflect.Type) {
	for i := range u.Cases {
		c := &u.Cases[i]
		value := c.Pointer.Elem
		if c.Type.Kind() == reflect.Pointer || !value.AddressEscapes && !value.direct {
			holder := reflect.New(iface)
			holder.Elem().Set(reflect.Zero(c.Type))
			c.MethodTable = *(*unsafe.Pointer)(holder.UnsafePointer())
		}
	}
}

func addressEscapes(t *DecodePlan) bool {
	switch {
	case !t.CallsUser:
		return false
	case t.Kind == IntoArray, t.Kind.Is(DecodeWrapper):
		return addressEscapes(t.Elem)
	case t.Kind == IntoStruct:
		for i := range t.Object.Slots {
			if s := &t.Object.Slots[i]; s.Via == nil && addressEscapes(s.Plan) {
				return true
			}
		}
	}
	return t.Kind.Is(DecodeUserCode)
}
