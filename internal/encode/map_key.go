package encode

import (
	"encoding"
	"encoding/base64"
	"encoding/json"
	"reflect"
	"slices"
	"time"
	"unicode/utf8"
	"unsafe"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/number"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/stdjson"
	"github.com/saker-go/json/internal/typemap"
)

// In this file m is the plan of a map, and n that of its key or of what the key
// leads to. Nothing is written at out, which serves only to give a fault its place.

// namesOf returns the names of count keys in the stack, from index first on. Those
// that it has to make lie in s.nameText, and last until that is cut back.
func (s *State) namesOf(m *plan.EncodePlan, stack *entryStack, first, count int, out OutputPtr) []string {
	if m.Key.IsPlainString() {
		return unsafe.Slice((*string)(stack.keyAt(first)), count)
	}
	if stack.names == nil {
		stack.names = make([]string, len(stack.order))
	}
	names := stack.names[first:][:count]
	if !m.Key.Kind.Is(plan.WritesInteger) {
		for i := range names {
			names[i] = s.name(m, stack.keyAt(first+i), out)
		}
		return names
	}
	text := slices.Grow(s.nameText, count*len("-9223372036854775808")+number.Room)
	for i := range names {
		start := endOf(text)
		size := int(uintptr(s.value(m.Key, stack.keyAt(first+i), start).p) - uintptr(start.p))
		names[i], text = viewString(start.next(size)), text[:len(text)+size]
	}
	s.nameText = text
	return names
}

// name returns the name for the key at p.
func (s *State) name(m *plan.EncodePlan, p unsafe.Pointer, out OutputPtr) string {
	start := len(s.nameText)
	s.nameText = s.appendName(s.nameText, m, m.Key, p, 0, out)
	name := viewString(s.nameText[start:])
	if !s.has(rules.Go126MapKeys) && !utf8.ValidString(name) {
		if !s.has(rules.AllowInvalidUTF8) {
			s.reportName(out, fault.Encoding{Kind: fault.StringNotUTF8})
		}
		return string([]rune(name)) // json/v2 sorts by the text that is written, with U+FFFD
	}
	return name
}

// checkName fails if an entry must not have the name. For a repeated name,
// json/v2 blames the key's method only if the entries are unsorted.
func (s *State) checkName(m *plan.EncodePlan, guard *nameGuard, name string, unsorted bool, out OutputPtr) {
	if !utf8.ValidString(name) {
		if guard.collector != nil && !s.has(rules.AllowInvalidUTF8) {
			s.reportName(out, fault.Encoding{Kind: fault.RestNameNotUTF8, Type: m.Key.Type})
		}
		name = string([]rune(name))
	}
	if guard.collector != nil {
		s.checkCollected(out, guard, name)
	} else if !guard.seen.add(name) {
		n := m.Key
		for n.Kind == plan.AsPointer {
			n = n.Elem
		}
		f := fault.Encoding{Kind: fault.NameRepeated}
		if unsorted && n.Kind == plan.AsMethod {
			f = methodFault(n, fault.NameRepeated, nil)
		}
		f.Text = []byte(name)
		s.reportName(out, f)
	}
}

// appendName appends a key's name to dst. hops counts the pointers followed.
func (s *State) appendName(dst []byte, m, n *plan.EncodePlan, p unsafe.Pointer, hops int, out OutputPtr) []byte {
	if n.Kind.Is(plan.WritesNumber) {
		if isNonFinite(n, p) {
			s.reportName(out, nonFiniteFault(n, p))
		}
		return appendScalar(dst, n.Kind, p, 0)
	}
	switch n.Kind {
	case plan.AsString:
		return append(dst, *(*string)(p)...)
	case plan.AsQuoted:
		return s.appendName(dst, m, n.Elem, p, hops, out)
	case plan.AsNumber:
		text := numberText(*(*string)(p))
		if !isNumber(text) {
			s.reportName(out, numberFault(text, true))
		}
		return append(dst, text...)
	case plan.AsTime:
		dst, err := (*time.Time)(p).AppendText(dst)
		if err != nil {
			s.reportName(out, timeFault(n, p))
		}
		return dst
	case plan.AsMethod, plan.AsRaw:
		if dst, ok := s.appendMethodName(dst, m, n, receiver(n.Receiver, n.Type, p), out); ok {
			return dst
		}
		return s.appendName(dst, m, n.Elem, p, hops, out)
	case plan.AsBase64Array:
		return base64.StdEncoding.AppendEncode(dst, unsafe.Slice((*byte)(p), n.Len))
	case plan.AsBase64:
		if data := *(*[]byte)(p); data != nil || !n.NilAsNull {
			return base64.StdEncoding.AppendEncode(dst, data)
		}
	case plan.AsPointer:
		if target := loadPointer(p); target != nil && hops < maxCallbacks {
			return s.appendName(dst, m, n.Elem, target, hops+1, out)
		} else if n == m.Key && n.Method != 0 && s.has(rules.CallMethodsWithLegacySemantics) {
			return dst
		}
	case plan.AsAny, plan.AsUnion, plan.AsInterface:
		switch v := loadInterface(n.Type, p); {
		case v == nil && s.has(rules.Go126MapKeys):
			return dst
		case v == nil:
		case s.has(rules.Go126MapKeys) || isNilPointer(v) && n.Method.Has(plan.MarshalText|plan.AppendText):
			dst, _ = s.appendMethodName(dst, m, n, v, out)
			return dst
		default:
			held, data := s.engine.planner.KeyOf(reflect.TypeOf(v)), typemap.Split(v).Data
			if held.Direct {
				data = unsafe.Pointer(new(data))
			}
			return s.appendName(dst, m, held, data, hops, out)
		}
	case plan.AsUnsupported, plan.AsSeq, plan.AsRefused:
		s.reportName(out, refusal(n))
	}
	s.reportName(out, fault.Encoding{Kind: fault.NameNotString, Type: m.Key.Type})
	return dst
}

// appendMethodName appends the name that n.Method gives the key v, unless it declines.
func (s *State) appendMethodName(dst []byte, m, n *plan.EncodePlan, v any, out OutputPtr) (_ []byte, ok bool) {
	var text []byte
	var err error
	switch {
	case s.has(rules.Go126MapKeys):
		if n.Type.Kind() == reflect.Pointer && isNilPointer(v) {
			return dst, true
		}
		text, err = v.(encoding.TextMarshaler).MarshalText()
		if err != nil {
			s.reportName(out, fault.Encoding{Kind: fault.KeyMarshalerFailed, Type: m.Type, Cause: err})
		}
	case n.Method == plan.MarshalJSON:
		text, err = v.(json.Marshaler).MarshalJSON()
		if err == nil {
			text = s.nameIn(out, n, text)
		}
	case n.Method == plan.MarshalJSONTo:
		var declined bool
		text, declined, err = stdjson.CallMarshalJSONTo(v, s.standardCall(), stdjson.AsName, s.depth)
		if declined {
			return dst, false
		}
		if err == nil {
			text = s.nameIn(out, n, text)
		}
	default:
		text, err = s.callText(n, v)
		if err == nil && s.rejects(text) {
			s.reportName(out, methodFault(n, fault.StringNotUTF8, nil))
		}
	}
	if err != nil {
		s.reportName(out, methodFault(n, fault.MarshalerFailed, err))
	}
	return append(dst, text...), true
}

// nameIn returns the content of the JSON string that a key's method has given.
func (s *State) nameIn(out OutputPtr, n *plan.EncodePlan, text []byte) []byte {
	if start := scan.Space(text, 0); start < len(text) && text[start] == '"' {
		if end, flags := scan.String(text, start); end >= 0 && scan.Space(text, end) == len(text) {
			if name, ok := s.unquote(text[start:end], flags); ok {
				return viewBytes(name)
			}
		}
	}
	f := methodFault(n, fault.MalformedOutput, nil)
	f.Text = text
	s.reportName(out, f)
	return nil
}
