package gen

import (
	"bytes"
	"fmt"
	"go/format"
	"go/types"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"
)

const libraryPath = "github.com/saker-go/json"

// A writer makes the text of one file.
type writer struct {
	bytes.Buffer
	*namer
}

func (w *writer) line(format string, args ...any) {
	fmt.Fprintf(w, format+"\n", args...)
}

func (w *writer) codec() string   { return w.use(libraryPath+"/codec", "codec") }
func (w *writer) pointer() string { return w.use("unsafe", "unsafe") + ".Pointer" }

// A structCode is a chosenStruct with one of its layouts, and the names of its code.
type structCode struct {
	typ              string
	decoder, encoder string
	members          []member
}

// write returns the text of the file, which records the given command line.
func (g *packageGenerator) write(flags string) ([]byte, error) {
	names, err := g.newNamer()
	if err != nil {
		return nil, err
	}
	body := &writer{namer: names}
	body.codec() // before a user's package can take the name
	if len(g.receivers) > 0 {
		body.methods(g.receivers, g.options)
	}
	var codes []structCode
	for _, r := range g.structs {
		codes = append(codes, body.functions(r)...)
	}
	if len(codes) > 0 {
		body.registrations(codes)
	}

	file := &writer{namer: names}
	file.preamble(g, flags)
	text, err := format.Source(append(file.Bytes(), body.Bytes()...))
	if err != nil {
		return nil, fmt.Errorf("%s: cannot format the generated code: %w", g.pkg.PkgPath, err)
	}
	return text, nil
}

func (w *writer) preamble(g *packageGenerator, flags string) {
	w.line("%s\n// Format 1.\n// Flags: %s", header, flags)
	var options []string
	if name := namings[g.options.Naming].name; name != "" {
		options = append(options, "json.Naming(json."+name+")")
	}
	if g.options.OmitEmpty {
		options = append(options, "json.OmitEmpty(true)")
	}
	if options != nil {
		w.line("// Written for json.New(%s).", strings.Join(options, ", "))
	}
	if c := g.condition(); c != nil {
		w.line("\n//go:build %s", c)
	}
	w.line("\npackage %s\n\nimport (", g.pkg.Name)
	for _, standard := range []bool{true, false} {
		for _, imported := range slices.Sorted(maps.Keys(w.imports)) {
			if first, _, _ := strings.Cut(imported, "/"); strings.Contains(first, ".") == standard {
				continue
			}
			if i := w.imports[imported]; i.name != i.declared || i.name != path.Base(imported) {
				w.line("%s %q", i.name, imported)
			} else {
				w.line("%q", imported)
			}
		}
		w.line("")
	}
	w.line(")")
}

// functions writes the code of r.
func (w *writer) functions(r *chosenStruct) (codes []structCode) {
	typ := w.spell(r.typ)
	// An alias keeps a long type short, and a short one clear of the functions' variables.
	if named, ok := r.typ.(*types.Named); !ok || named.TypeArgs().Len() > 0 || isLocal(typ) {
		alias := w.uniqueName("saker" + r.name)
		w.line("\ntype %s = %s", alias, typ)
		typ = alias
	}
	for i, members := range r.layouts {
		if !slices.ContainsFunc(members, member.hasField) {
			continue
		}
		v, name := structCode{typ, "nil", "nil", members}, r.name
		if i > 0 {
			w.line("\n// From Go 1.27 on, encoding/json reads the fields of %s differently.", typ)
			name += "V2"
		}
		if r.without&noDecoder == 0 {
			v.decoder = w.uniqueName("sakerDecode" + name)
			w.decoder(v)
		}
		if r.without&noEncoder == 0 {
			v.encoder = w.uniqueName("sakerEncode" + name)
			w.encoder(v)
		}
		codes = append(codes, v)
	}
	return codes
}

func (w *writer) registrations(codes []structCode) {
	w.line("\nfunc init() {")
	for _, v := range codes {
		w.line("%s.RegisterV1[%s](%s, %s, []%[1]s.Member{", w.codec(), v.typ, v.decoder, v.encoder)
		for _, m := range v.members {
			fields := fmt.Sprintf("Name: %q", m.Name)
			if m.hasField() {
				fields += fmt.Sprintf(", Field: %q, Kind: %s.%s", m.Field, w.use("reflect", "reflect"), kindName(m.Kind))
			}
			w.line("{%s%s%s%s},", fields, setting("Inline", m.Inline), setting("OmitZero", m.OmitZero), setting("OmitEmpty", m.OmitEmpty))
		}
		w.line("})")
	}
	w.line("}")
}

func setting(field string, on bool) string {
	if on {
		return ", " + field + ": true"
	}
	return ""
}

func kindName(kind reflect.Kind) string {
	if kind == reflect.Pointer {
		return "Pointer"
	}
	return capitalized(kind.String())
}

func (w *writer) methods(receivers []receiver, o *Options) {
	methods := w.uniqueName("sakerMethods")
	w.line("\nvar %s = %s.Methods{", methods, w.codec())
	list := func(field string, direction directives) {
		w.line("%s: []any{", field)
		for _, r := range receivers {
			if r.without&direction == 0 {
				w.line("(*%s)(nil),", r.Obj().Name())
			}
		}
		w.line("},")
	}
	list("Marshalers", noEncoder)
	list("Unmarshalers", noDecoder)
	if name := namings[o.Naming].name; name != "" {
		w.line("Naming: %s.%s,", w.use(libraryPath, "json"), name)
	}
	if o.OmitEmpty {
		w.line("OmitEmpty: true,")
	}
	if o.RejectUnknown {
		w.line("RejectUnknown: true,")
	}
	w.line("}")

	for _, r := range receivers {
		if r.without&noEncoder == 0 {
			typ, address := r.Obj().Name(), "&v"
			if holdsLock(r.Named) {
				typ, address = "*"+typ, "v"
			}
			w.line("\n// MarshalJSON implements json.Marshaler.")
			w.line("func (v %s) MarshalJSON() ([]byte, error) { return %s.Marshal(%s) }", typ, methods, address)
		}
		if r.without&noDecoder == 0 {
			w.line("\n// UnmarshalJSON implements json.Unmarshaler.")
			w.line("func (v *%s) UnmarshalJSON(data []byte) error { return %s.Unmarshal(data, v) }", r.Obj().Name(), methods)
		}
	}
}
