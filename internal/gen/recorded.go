package gen

import (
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

// hasGivenFlags reports whether the command line has a flag that a file would record.
func (o *Options) hasGivenFlags() bool {
	flags := o.flagSet()
	return slices.ContainsFunc(o.Given, func(name string) bool { return flags.Lookup(name) != nil })
}

// onTopOf returns the options of a file's recorded line, changed by the flags given in o.
func (o *Options) onTopOf(line string) (*Options, error) {
	merged := &Options{Dir: o.Dir, Output: o.Output, reused: true}
	if err := merged.parseCommandLine(line); err != nil {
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
