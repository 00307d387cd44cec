package gen

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A file records its flags in its header, for example
//
//	// Flags: -all -build="linux && !cgo" -naming=snake
var (
	flagsLine = regexp.MustCompile(`(?m)^// Flags: (.*)\n`)
	flagWord  = regexp.MustCompile(`([^\s"]+)("(?:[^"\\]|\\.)*")?|"`)
	plainText = regexp.MustCompile(`^[\w,.]+$`)
)

// noFlags is recorded when comments alone choose the types.
const noFlags = "none"

func (o *Options) flagSet() *flag.FlagSet {
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	o.DefineFlags(flags)
	return flags
}

// commandLine returns the flags that o's file records.
func (o *Options) commandLine() string {
	var words []string
	o.flagSet().VisitAll(func(f *flag.Flag) {
		value := f.Value.String()
		_, isBool := f.Value.(interface{ IsBoolFlag() bool })
		switch {
		case value == "", isBool && value == "false":
		case isBool:
			words = append(words, "-"+f.Name)
		case plainText.MatchString(value):
			words = append(words, "-"+f.Name+"="+value)
		default:
			words = append(words, "-"+f.Name+"="+strconv.Quote(value))
		}
	})
	return cmp.Or(strings.Join(words, " "), noFlags)
}

// parseCommandLine is the inverse of commandLine.
func (o *Options) parseCommandLine(line string) error {
	if line == noFlags {
		return nil
	}
	var args []string
	for _, word := range flagWord.FindAllStringSubmatch(line, -1) {
		value, err := strconv.Unquote(cmp.Or(word[2], `""`))
		if err != nil || word[1] == "" {
			return fmt.Errorf("bad quotes in %s", line)
		}
		args = append(args, word[1]+value)
	}
	flags := o.flagSet()
	if err := flags.Parse(args); err != nil || flags.NArg() == 0 {
		return err
	}
	return fmt.Errorf("%q is not a flag", flags.Arg(0))
}

func recordedFlags(file []byte) (line string, ok bool) {
	if match := flagsLine.FindSubmatch(file); match != nil {
		return strings.TrimSpace(string(match[1])), true
	}
	return "", false
}

// onTopOf returns the options that wrote file, changed by the flags given in o.
func (o *Options) onTopOf(file []byte) (*Options, error) {
	merged := &Options{Dir: o.Dir, Output: o.Output, reused: true}
	if line, ok := recordedFlags(file); !ok {
		merged.inferFrom(file)
	} else if err := merged.parseCommandLine(line); err != nil {
		return nil, err
	}
	if slices.Contains(o.Given, "tags") {
		merged.Tags = nil
	}
	from, to := o.flagSet(), merged.flagSet()
	for _, name := range o.Given {
		if f := from.Lookup(name); f != nil {
			if err := to.Set(name, f.Value.String()); err != nil {
				return nil, err
			}
		}
	}
	// -methods=false ends a recorded -reject-unknown too.
	merged.RejectUnknown = merged.RejectUnknown && merged.Methods
	return merged, merged.Validate()
}

// Format 1 does not require the line of flags. The rest of this file finds them
// for a file that has none.

// inferFrom sets the options that show in the text of a file.
func (o *Options) inferFrom(file []byte) {
	for style, n := range namings {
		if n.name != "" && bytes.Contains(file, []byte("// Written for json.New(json.Naming(json."+n.name)) {
			o.Naming = style
		}
	}
	o.OmitEmpty = bytes.Contains(file, []byte("json.OmitEmpty(true)).\n"))
	o.Methods = hasMethods(file)
	o.RejectUnknown = bytes.Contains(file, []byte("\tRejectUnknown: true,\n"))
}

// A part is a function or a method of a generated file, or its build constraint.
type part struct {
	kind    string // "Encode", "Decode", "Marshal", "Unmarshal" or "build"
	subject string // the type, or the constraint
}

func (p part) isMethod() bool { return p.kind == "Marshal" || p.kind == "Unmarshal" }

var partPatterns = []*regexp.Regexp{
	regexp.MustCompile(`(?m)^func saker(?P<kind>Encode|Decode).*\n\s*v := \(\*(?P<subject>[^)]+)\)`),
	regexp.MustCompile(`(?m)^func \(v \*?(?P<subject>[^)]+)\) (?P<kind>Marshal|Unmarshal)JSON\(`),
	regexp.MustCompile(`(?m)^//go:(?P<kind>build) (?P<subject>.*)`),
}

func partsOf(file []byte) map[part]bool {
	parts := map[part]bool{}
	for _, pattern := range partPatterns {
		for _, match := range pattern.FindAllSubmatch(file, -1) {
			parts[part{string(match[pattern.SubexpIndex("kind")]), string(match[pattern.SubexpIndex("subject")])}] = true
		}
	}
	return parts
}

func hasMethods(file []byte) bool {
	return bytes.Contains(file, []byte("arshalJSON implements json."))
}

// reproduce returns the new text of a file that records no flags. It takes the
// narrowest choice of types that keeps all of the file's parts.
func (p *program) reproduce(j *job) ([]byte, error) {
	scope, before := p.packageOf[j].Types.Scope(), partsOf(j.old)
	// A type is gone unless it is imported, or has one of the file's own aliases.
	gone := func(old part) bool {
		return old.kind != "build" && scope.Lookup(old.subject) == nil &&
			!strings.Contains(old.subject, ".") && !strings.HasPrefix(old.subject, "saker")
	}
	for _, choice := range []struct{ all, dependencies bool }{{false, false}, {true, false}, {false, true}, {true, true}} {
		o := *j.options
		o.All, o.Dependencies = choice.all, o.Dependencies || choice.dependencies
		text, _, err := p.content(j, &o)
		if err != nil {
			return nil, err
		}
		after, fits := partsOf(text), text != nil
		for old := range before {
			fits = fits && (after[old] || gone(old) || old.isMethod() && !o.Methods)
		}
		for added := range after { // a guess must not change how other types are written
			fits = fits && (before[added] || !added.isMethod() || !choice.all)
		}
		if fits {
			return text, nil
		}
	}
	return nil, fmt.Errorf("%s records no flags, and would lose code without them: give its -all or -type once more, or remove it", j.path)
}
