package encode

import (
	"encoding"
	"encoding/base64"
	"encoding/json"
	"reflect"
	"time"
	"unicode/utf8"
	"unsafe"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/stdjson"
	"github.com/saker-go/json/internal/typemap"
)

// In this file m is the plan of a map, and n that of its key or of what the key
// leads to. The output b, in which the map's object is open, serves only to place a fault.

// name returns the name for the key at p, which is not a plain string. The text is
// appended to store, and lasts until that is cut back.
func (s *State) name(b []byte, m *plan.EncodePlan, p unsafe.Pointer, store *[]byte) string {
	start := len(*store)
	*store = s.appendName(*store, b, m, m.Key, p, 0)
	name := viewString((*store)[start:])
	if !s.has(rules.Go126MapKeys) && !utf8.ValidString(name) {
		if !s.has(rules.AllowInvalidUTF8) {
			s.reportName(b, fault.Encoding{Kind: fault.StringNotUTF8})
		}
		return string([]rune(name)) // json/v2 sorts such names as they are written
	}
	return name
}

// checkName fails if an entry must not have the name. direct means that the
// entries are written as they come.
func (s *State) checkName(b []byte, m *plan.EncodePlan, guard *nameGuard, name string, direct bool) {
	if !utf8.ValidString(name) {
		if guard.collector != nil && !s.has(rules.AllowInvalidUTF8) {
			s.reportName(b, fault.Encoding{Kind: fault.RestNameNotUTF8, Type: m.Key.Type})
		}
		name = string([]rune(name))
	}
	if guard.collector != nil {
		s.checkCollected(b, guard, name)
	} else if !guard.seen.add(name) {
		n := m.Key
		for n.Kind == plan.AsPointer {
			n = n.Elem
		}
		f := fault.Encoding{Kind: fault.NameRepeated}
		if direct && n.Kind == plan.AsMethod {
			f = methodFault(n, fault.NameRepeated, nil)
		}
		f.Text = []byte(name)
		s.reportName(b, f)
	}
}

// appendName appends a key's name to dst. hops counts the pointers followed.
func (s *State) appendName(dst, b []byte, m, n *plan.EncodePlan, p unsafe.Pointer, hops int) []byte {
	if n.Kind.Is(plan.WritesNumber) {
		if isNonFinite(n, p) {
			s.reportName(b, nonFiniteFault(n, p))
		}
		return s.value(dst, n, p)
	}
	switch n.Kind {
	case plan.AsString:
		return append(dst, *(*string)(p)...)
	case plan.AsQuoted:
		return s.appendName(dst, b, m, n.Elem, p, hops)
	case plan.AsNumber:
		text, ok := numberText(*(*string)(p))
		if !ok {
			s.reportName(b, numberFault(text, true))
		}
		return append(dst, text...)
	case plan.AsTime:
		out, err := (*time.Time)(p).AppendText(dst)
		if err != nil {
			s.reportName(b, timeFault(n, p))
		}
		return out
	case plan.AsMethod, plan.AsRaw:
		if out, ok := s.appendMethodName(dst, b, m, n, receiver(n.Receiver, n.Type, p)); ok {
			return out
		}
		return s.appendName(dst, b, m, n.Elem, p, hops)
	case plan.AsBase64Array:
		return base64.StdEncoding.AppendEncode(dst, unsafe.Slice((*byte)(p), n.Len))
	case plan.AsBase64:
		if data := *(*[]byte)(p); data != nil || !n.NilAsNull {
			return base64.StdEncoding.AppendEncode(dst, data)
		}
	case plan.AsPointer:
		if target := loadPointer(p); target != nil && hops < maxCallbacks {
			return s.appendName(dst, b, m, n.Elem, target, hops+1)
		} else if n == m.Key && n.Method != 0 && s.has(rules.CallMethodsWithLegacySemantics) {
			return dst
		}
	case plan.AsAny, plan.AsUnion, plan.AsInterface:
		switch v := loadInterface(n.Type, p); {
		case v == nil && s.has(rules.Go126MapKeys):
			return dst
		case v == nil:
		case s.has(rules.Go126MapKeys) || isNilPointer(v) && n.Method.Has(plan.MarshalText|plan.AppendText):
			out, _ := s.appendMethodName(dst, b, m, n, v)
			return out
		default:
			held, data := s.engine.planner.KeyOf(reflect.TypeOf(v)), typemap.Split(v).Data
			if held.Direct {
				data = unsafe.Pointer(new(data))
			}
			return s.appendName(dst, b, m, held, data, hops)
		}
	case plan.AsUnsupported, plan.AsSeq, plan.AsRefused:
		s.reportName(b, refusal(n))
	}
	s.reportName(b, fault.Encoding{Kind: fault.NameNotString, Type: m.Key.Type})
	return dst
}

// appendMethodName appends the name that n.Method gives the key v, unless it declines.
func (s *State) appendMethodName(dst, b []byte, m, n *plan.EncodePlan, v any) (_ []byte, ok bool) {
	var text []byte
	var err error
	switch {
	case s.has(rules.Go126MapKeys):
		if n.Type.Kind() == reflect.Pointer && isNilPointer(v) {
			return dst, true
		}
		if text, err = v.(encoding.TextMarshaler).MarshalText(); err != nil {
			s.reportName(b, fault.Encoding{Kind: fault.KeyMarshalerFailed, Type: m.Type, Cause: err})
		}
	case n.Method == plan.MarshalJSON:
		if text, err = v.(json.Marshaler).MarshalJSON(); err == nil {
			text = s.nameIn(b, n, text)
		}
	case n.Method == plan.MarshalJSONTo:
		var declined bool
		if text, declined, err = stdjson.CallMarshalJSONTo(v, s.standardCall(), stdjson.AsName, s.depth); declined {
			return dst, false
		} else if err == nil {
			text = s.nameIn(b, n, text)
		}
	default:
		if text, err = s.callText(n, v); err == nil && s.rejects(text) {
			s.reportName(b, methodFault(n, fault.StringNotUTF8, nil))
		}
	}
	if err != nil {
		s.reportName(b, methodFault(n, fault.MarshalerFailed, err))
	}
	return append(dst, text...), true
}

// nameIn returns the content of the JSON string that a key's method has given.
func (s *State) nameIn(b []byte, n *plan.EncodePlan, text []byte) []byte {
	if start := scan.Space(text, 0); start < len(text) && text[start] == '"' {
		if end, flags := scan.String(text, start); end >= 0 && scan.Space(text, end) == len(text) {
			if name, ok := s.unquote(text[start:end], flags); ok {
				return viewBytes(name)
			}
		}
	}
	f := methodFault(n, fault.MalformedOutput, nil)
	f.Text = text
	s.reportName(b, f)
	return nil
}
