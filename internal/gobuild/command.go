package gobuild

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// A Command is one command line of saker go.
type Command struct {
	Verb   string   // "build", "install", "run", "test", or saker's own "list", "report" or "exec"
	Keep   []string // patterns of the packages that stay on encoding/json
	Verify bool
	Stderr io.Writer // for warnings and the go command's notes on downloads

	given    []string // the arguments after the verb
	args     []string // what the go command gets after the verb
	insertAt int      // the index in args at which added flags outrank the user's
	flags    []goFlag // those of GOFLAGS, then those of args
	patterns []string // the packages; for exec, the command
	unknown  []goFlag // those of args that are neither in the lists below nor learned

	learned map[string]flagInfo // what the go command has said of flags that were unknown

	goPath   string
	goEnv    goEnv
	env      []string // added to the environment of the go commands that saker runs for itself
	cacheDir string
	viaShim  bool  // the command line was a script's "go ..."
	shim     *Shim // of the saker go exec that this process runs under, or nil
}

// onlyPrints reports whether c's verb describes a build instead of making one.
func (c *Command) onlyPrints() bool { return c.Verb == "list" || c.Verb == "report" }

// A goFlag is a flag of the go command. The value of a bare boolean is "true".
type goFlag struct{ name, value string }

func (f goFlag) String() string { return "-" + f.name + "=" + f.value }

// The go command's flags. Parsing needs to know which ones take the next argument.
var (
	// sharedFlags choose files or change compiled code in the same way for every
	// package, so each go list gets them as they are.
	sharedFlags = strings.Fields(`asan buildmode compiler installsuffix linkshared mod modcacherw modfile
		msan overlay p pkgdir race tags toolexec trimpath`)

	buildBooleans = strings.Fields("a asan buildvcs cover json linkshared modcacherw msan n race trimpath v work x")
	buildValues   = strings.Fields(`C asmflags buildmode compiler covermode coverpkg debug-actiongraph
		debug-runtime-trace debug-trace exec gccgoflags gcflags installsuffix ldflags mod modfile o overlay p pgo
		pkgdir tags toolexec`)

	testBooleans = strings.Fields("artifacts benchmem c failfast fullpath short v")
	testValues   = strings.Fields(`bench benchtime blockprofile blockprofilerate count coverprofile cpu cpuprofile
		fuzz fuzzminimizetime fuzztime list memprofile memprofilerate mutexprofile mutexprofilefraction outputdir
		parallel run shuffle skip timeout trace vet`)
)

// lookUp reports whether c's verb has a flag, and whether that needs a value.
func (c *Command) lookUp(name string) (known, needsValue bool) {
	short := strings.TrimPrefix(name, "test.")
	if name == "keep" || name == "verify" {
		return !c.viaShim, !c.viaShim && name == "keep"
	}
	if info := c.learned[name]; info.known {
		return true, info.needsValue
	}
	needsValue = slices.Contains(buildValues, name) ||
		c.Verb == "test" && slices.Contains(testValues, short)
	return needsValue || slices.Contains(buildBooleans, name) ||
		c.Verb == "test" && slices.Contains(testBooleans, short) ||
		c.onlyPrints() && name == "test", needsValue
}

// cutFlag splits "-name", "--name" or "-name=value". The name is "" for any other argument.
func cutFlag(arg string) (f goFlag, hasValue bool) {
	text, ok := strings.CutPrefix(arg, "-")
	if !ok {
		return f, false
	}
	f.name, f.value, hasValue = strings.Cut(strings.TrimPrefix(text, "-"), "=")
	if !hasValue {
		f.value = "true"
	}
	return f, hasValue
}

// Parse reads the arguments that follow "saker go". It takes out -keep and -verify
// wherever the go command would take a flag of its own, and leaves all other
// mistakes for the go command to report.
func Parse(args []string) (*Command, error) { return parse(args, false) }

// parse is Parse. Through a Shim, -keep and -verify are not saker's: a test may have such flags.
func parse(args []string, viaShim bool) (*Command, error) {
	args = withVerbFirst(args)
	if len(args) == 0 || !slices.Contains([]string{"build", "install", "run", "test", "list", "report", "exec"}, args[0]) {
		return nil, errors.New("the first argument is build, install, run, test, list, report or exec")
	}
	c := &Command{Verb: args[0], Stderr: io.Discard, given: args[1:], viaShim: viaShim}
	return c, c.read()
}

// read parses c.given, in place of any earlier reading.
func (c *Command) read() error {
	c.args, c.insertAt, c.flags, c.patterns, c.unknown = nil, 0, nil, nil, nil
	if !c.viaShim {
		c.Keep, c.Verify = nil, false
	}
	rest, err := c.parseFlags(c.given)
	if err != nil {
		return err
	}
	c.args = append(c.args, rest...)
	if len(rest) > 0 && rest[0] == "--" {
		rest = rest[1:]
	}
	switch c.Verb {
	case "test": // its packages stand among the flags
	case "run": // files or one package, and then the program's arguments
		files := slices.IndexFunc(append(slices.Clip(rest), ""), func(arg string) bool { return !strings.HasSuffix(arg, ".go") })
		c.patterns = rest[:min(max(files, 1), len(rest))]
	default:
		c.patterns = rest
	}
	switch {
	case c.Verb == "exec" && (len(rest) == 0 || len(c.flags)+len(c.unknown) > 0):
		return errors.New("exec takes -keep and -verify, and then a command")
	case c.onlyPrints() && len(c.unknown) > 0:
		return fmt.Errorf("%s takes -test, -keep and build flags, not -%s", c.Verb, c.unknown[0].name)
	}
	return nil
}

// parseFlags returns the arguments that follow the last flag.
//
// go test has rules of its own. Its one list of packages may stand between flags,
// and a flag that it does not know is the test binary's: that ends the list, and may
// have the next argument as its value. So in "./a -db x -v y -race", the package is
// ./a, -v is the go command's, and all from y on is the test binary's.
func (c *Command) parseFlags(args []string) (rest []string, err error) {
	listEnded, mayBeValue := false, false
	for len(args) > 0 {
		f, hasValue := cutFlag(args[0])
		known, needsValue := c.lookUp(f.name)
		n := 1
		switch {
		case args[0] == "--", f.name == "args" && c.Verb == "test":
			return args, nil
		case f.name == "" && (c.Verb != "test" || listEnded && !mayBeValue):
			return args, nil
		case f.name == "" && !listEnded:
			c.patterns = append(c.patterns, args[0])
		case f.name == "":
		case !known:
			c.unknown = append(c.unknown, f)
		case needsValue && !hasValue && len(args) == 1:
			return nil, fmt.Errorf("flag needs an argument: %s", args[0])
		case needsValue && !hasValue:
			f.value, n = args[1], 2
		}
		if f.name != "" {
			listEnded = listEnded || !known || len(c.patterns) > 0
		}
		mayBeValue = f.name != "" && !known && !hasValue
		if err := c.take(f, known, args[:n]); err != nil {
			return nil, err
		}
		args = args[n:]
	}
	return nil, nil
}

// take records one flag or package, which is spelled as words.
func (c *Command) take(f goFlag, known bool, words []string) (err error) {
	switch {
	case !known:
	case f.name == "keep":
		for pattern := range strings.SplitSeq(f.value, ",") {
			pattern = strings.TrimSpace(pattern)
			if pattern != "" {
				c.Keep = append(c.Keep, pattern)
			}
		}
		return nil
	case f.name == "verify":
		c.Verify, err = strconv.ParseBool(f.value)
		if err != nil {
			return fmt.Errorf("-verify is true or false, not %q", f.value)
		}
		return nil
	}
	c.args = append(c.args, words...)
	if known {
		c.flags = append(c.flags, f)
	}
	if f.name == "C" || f.name == "gcflags" || f.name == "toolexec" {
		c.insertAt = len(c.args)
	}
	return nil
}

// addGOFLAGS puts the flags of that variable before those of the command line.
func (c *Command) addGOFLAGS(text string) error {
	words, err := splitQuoted(text)
	if err != nil {
		return fmt.Errorf("GOFLAGS: %w", err)
	}
	var flags []goFlag
	for _, word := range words {
		f, _ := cutFlag(word)
		if known, _ := c.lookUp(f.name); known {
			flags = append(flags, f)
		}
	}
	c.flags = append(flags, c.flags...)
	return nil
}

// values returns every value that a flag was given, in order.
func (c *Command) values(name string) (list []string) {
	for _, f := range c.flags {
		if f.name == name {
			list = append(list, f.value)
		}
	}
	return list
}

// value returns the last value of a flag, or "".
func (c *Command) value(name string) string {
	if list := c.values(name); len(list) > 0 {
		return list[len(list)-1]
	}
	return ""
}

func (c *Command) isOn(name string) bool {
	on, _ := strconv.ParseBool(c.value(name))
	return on
}

// commandLine returns the go command's arguments, with more flags.
func (c *Command) commandLine(added ...string) []string {
	return slices.Concat([]string{c.goPath, c.Verb}, c.args[:c.insertAt], added, c.args[c.insertAt:])
}

// withVerbFirst turns "-C dir build ." into "build -C dir .". The go command takes both.
func withVerbFirst(args []string) []string {
	if len(args) == 0 {
		return nil
	}
	f, hasValue := cutFlag(args[0])
	verb := 2
	if hasValue {
		verb = 1
	}
	if f.name != "C" || verb >= len(args) {
		return args
	}
	return slices.Concat(args[verb:verb+1], args[:verb], args[verb+1:])
}
