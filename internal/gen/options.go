package gen

import (
	"errors"
	"flag"
	"fmt"
	"go/build/constraint"
	"path/filepath"
	"strings"

	"github.com/saker-go/json"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
)

// DefaultOutput is the usual name of a generated file.
const DefaultOutput = "saker_gen.go"

// Options are the flags of saker gen.
type Options struct {
	Dir    string // where patterns are resolved; "" is the current folder
	Output string // the name of the file in each package

	All                  bool
	Types                []string
	Dependencies         bool
	NoEncoder, NoDecoder bool

	Tags  []string // to read the packages with
	Build string   // a constraint for the file

	Methods                  bool
	Naming                   string // "", "snake" or "camel"
	OmitEmpty, RejectUnknown bool

	// Given names the flags on the command line. They outrank a file's recorded ones.
	Given []string

	reused bool // the options come from a file's record
}

// DefineFlags binds the flags that decide a file's content to o. It keeps o's values.
func (o *Options) DefineFlags(flags *flag.FlagSet) {
	flags.BoolVar(&o.All, "all", o.All, "choose every type of the package")
	flags.Var((*listFlag)(&o.Types), "type", "choose the types in this comma-separated `list`")
	flags.BoolVar(&o.Dependencies, "deps", o.Dependencies, "also write code for the types of other modules")
	flags.BoolVar(&o.NoEncoder, "no-encoder", o.NoEncoder, "write no code for encoding")
	flags.BoolVar(&o.NoDecoder, "no-decoder", o.NoDecoder, "write no code for decoding")
	flags.Var((*listFlag)(&o.Tags), "tags", "read the packages with this comma-separated `list` of build tags")
	flags.StringVar(&o.Build, "build", o.Build, "give the file this //go:build `constraint`")
	flags.BoolVar(&o.Methods, "methods", o.Methods, "add MarshalJSON and UnmarshalJSON methods to the chosen types")
	flags.StringVar(&o.Naming, "naming", o.Naming, "write the code for json.Naming, in this `style`: snake or camel")
	flags.BoolVar(&o.OmitEmpty, "omit-empty", o.OmitEmpty, "write the code for json.OmitEmpty")
	flags.BoolVar(&o.RejectUnknown, "reject-unknown", o.RejectUnknown, "make the methods refuse unknown keys")
}

// A listFlag is a flag whose value splits at the commas outside brackets, so that
// "A,Pair[K,V]" has two items. A repeated flag adds to the list.
type listFlag []string

func (l *listFlag) String() string { return strings.Join(*l, ",") }

func (l *listFlag) Set(text string) error {
	depth, start := 0, 0
	for i, r := range text + "," {
		switch {
		case r == '[':
			depth++
		case r == ']':
			depth--
		case r == ',' && (depth == 0 || i == len(text)):
			if item := strings.TrimSpace(text[start:i]); item != "" {
				*l = append(*l, item)
			}
			start = i + 1
		}
	}
	return nil
}

// choosesTypes reports whether flags choose types, and not comments alone.
func (o *Options) choosesTypes() bool { return o.All || len(o.Types) > 0 }

type naming struct {
	name     string // in package json
	function func(string) string
}

var namings = map[string]naming{"": {}, "snake": {"SnakeCase", json.SnakeCase}, "camel": {"CamelCase", json.CamelCase}}

// Validate reports a mistake in the options.
func (o *Options) Validate() error {
	if _, known := namings[o.Naming]; !known {
		return fmt.Errorf("-naming is snake or camel, not %q", o.Naming)
	}
	if _, err := o.constraint(); err != nil {
		return fmt.Errorf("-build %q: %w", o.Build, err)
	}
	switch name := o.Output; {
	case name != filepath.Base(name) || !strings.HasSuffix(name, ".go") || strings.ContainsAny(name[:1], "._"):
		return fmt.Errorf("-o takes the name of a Go file, without a folder, not %q", name)
	case o.NoEncoder && o.NoDecoder:
		return errors.New("-no-encoder and -no-decoder leave nothing to generate")
	case o.RejectUnknown && !o.Methods:
		return errors.New("-reject-unknown needs -methods; without them, decode with json.New(json.RejectUnknown(true))")
	}
	return nil
}

// constraint returns Build parsed, or nil if there is none.
func (o *Options) constraint() (constraint.Expr, error) {
	if o.Build == "" {
		return nil, nil
	}
	return constraint.Parse("//go:build " + o.Build)
}

func (o *Options) planOptions(r rules.Set) *plan.Options {
	return &plan.Options{Rules: r, Flags: plan.DefaultFlags.With(plan.OmitEmpty, o.OmitEmpty), Naming: namings[o.Naming].function}
}
