package schema

import (
	"cmp"
	"path"
	"regexp"
	"strconv"
	"strings"
)

// assignNames gives each definition a name of its own. That is its type's name if
// no other has it. Otherwise it gains the package or the variant, whichever tells
// the two apart, and a number as the last resort.
func assignNames(defs []*definition) {
	namesakes := map[string][]*definition{}
	for _, def := range defs {
		def.name = shortName(def)
		namesakes[def.name] = append(namesakes[def.name], def)
	}
	taken := map[string]bool{}
	for _, def := range defs {
		var prefix, suffix string
		for _, other := range namesakes[def.name] {
			switch {
			case other == def:
			case other.typ == def.typ:
				suffix = string(def.variant)
			case other.typ.PkgPath() != def.typ.PkgPath() && def.typ.PkgPath() != "":
				prefix = identifier(path.Base(def.typ.PkgPath())) + "."
			}
		}
		wanted := prefix + def.name + suffix
		def.name = wanted
		for n := 2; taken[def.name]; n++ {
			def.name = wanted + "_" + strconv.Itoa(n)
		}
		taken[def.name] = true
	}
}

var (
	packagePath = regexp.MustCompile(`[\pL\pN_./%~-]+\.`)
	punctuation = regexp.MustCompile(`[^\pL\pN]+`)
)

// shortName returns the name of a definition's type without any package:
// Page[[]example.com/shop.Item] gives Page_List_Item.
func shortName(def *definition) string {
	name := packagePath.ReplaceAllString(def.typ.Name(), "")
	name = strings.ReplaceAll(name, "[]", " List ")
	return cmp.Or(identifier(name), def.field, "Object")
}

func identifier(text string) string {
	return strings.Trim(punctuation.ReplaceAllString(text, "_"), "_")
}
