package encode

import (
	"encoding"
	"encoding/base64"
	"fmt"
	"reflect"
	"slices"
	"unicode/utf8"
	"unsafe"

	"github.com/saker-go/json/internal/jsonpointer"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/stdjson"
	"github.com/saker-go/json/internal/typemap"
)

// name returns the name for the key at p of a map of the kind m. Text that has
// to be made is appended to store, and lasts until that is cut back.
func (s *State) name(b []byte, m, n *plan.EncodePlan, p unsafe.Pointer, store *[]byte) string {
	if n.Kind == plan.AsString && n.Method == 0 {
		return *(*string)(p)
	}
	start := len(*store)
	*store = s.appendName(*store, b, m, n, p, 0)
	name := viewString((*store)[start:])
	if stdjson.V2 && !utf8.ValidString(name) {
		return string([]rune(name)) // json/v2 sorts such names as they are written
	}
	return name
}

// appendName appends a key's name to dst. The output b serves only to place an
// error. hops counts the pointers followed.
func (s *State) appendName(dst, b []byte, m, n *plan.EncodePlan, p unsafe.Pointer, hops int) []byte {
	switch n.Kind {
	case plan.AsString:
		return append(dst, *(*string)(p)...)
	case plan.AsInt8, plan.AsInt16, plan.AsInt32, plan.AsInt64, plan.AsUint8, plan.AsUint16, plan.AsUint32, plan.AsUint64,
		plan.AsFloat32, plan.AsFloat64:
		if isNonFinite(n, p) {
			s.fail(nonFiniteError(n, p))
		}
		return s.value(dst, n, p)
	case plan.AsTime:
		return s.timeBody(dst, n, p)
	case plan.AsMethod:
		return append(dst, s.keyText(m, n, receiver(n.Receiver, n.Type, p))...)
	case plan.AsBase64:
		if data := *(*[]byte)(p); data != nil {
			return base64.StdEncoding.AppendEncode(dst, data)
		}
	case plan.AsPointer:
		if target := loadPointer(p); target != nil && hops < maxCallbacks {
			return s.appendName(dst, b, m, n.Elem, target, hops+1)
		} else if n == m.Key && n.Method != 0 {
			return dst
		}
	case plan.AsAny, plan.AsInterface:
		v := reflect.NewAt(n.Type, p).Elem().Interface()
		switch {
		case v == nil && stdjson.V2:
		case v == nil:
			return dst
		case !stdjson.V2 || isNilPointer(v) && n.Method&(plan.MarshalText|plan.AppendText) != 0:
			return append(dst, s.keyText(m, n, v)...)
		default:
			held, data := s.engine.planner.KeyOf(reflect.TypeOf(v)), typemap.Split(v).Data
			if held.Direct {
				data = unsafe.Pointer(new(data))
			}
			return s.appendName(dst, b, m, held, data, hops)
		}
	case plan.AsUnsupported, plan.AsRefused:
		s.fail(typeError(n))
	}
	s.fail(stdjson.NameError(s.offset(b), s.objectPointer(b)))
	return dst
}

// keyText calls the text method of the key v of a map of the kind m.
func (s *State) keyText(m, n *plan.EncodePlan, v any) []byte {
	if stdjson.V2 {
		return s.callText(n, v)
	}
	if n.Type.Kind() == reflect.Pointer && isNilPointer(v) {
		return nil
	}
	text, err := v.(encoding.TextMarshaler).MarshalText()
	if err != nil {
		s.fail(fmt.Errorf("json: encoding error for type %q: %q", m.Type.String(), err.Error()))
	}
	return text
}

// objectPointer returns the JSON Pointer of the object that b has just opened,
// or "" if the output no longer tells.
func (s *State) objectPointer(b []byte) string {
	if s.flushed > 0 || !isOpening(b) || s.indented && !isBlank(s.line) {
		return ""
	}
	return jsonpointer.Format(jsonpointer.AtOffset(b, len(b)-1))
}

func isBlank(text []byte) bool {
	return !slices.ContainsFunc(text, func(c byte) bool { return c != ' ' && c != '\t' && c != '\n' && c != '\r' })
}
