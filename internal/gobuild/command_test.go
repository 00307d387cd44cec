package gobuild

import (
	"slices"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for _, tt := range []struct{ name, args, patterns, goArgs, keep string }{
		{"values are no packages", "build -o out -tags=a --ldflags -s ./a ./b", "./a ./b", "build + -o out -tags=a --ldflags -s ./a ./b", ""},
		{"own flags are taken out", "build -keep a,b -verify -keep=c .", ".", "build + .", "a b c"},
		{"a value may look like one", "build -o -verify", "", "build + -o -verify", ""},
		{"-C stays first", "install -C dir -v", "", "install -C dir + -v", ""},
		{"terminator", "build -- -a", "-a", "build + -- -a", ""},
		{"a program's arguments", "run -race ./a -keep x", "./a", "run + -race ./a -keep x", ""},
		{"files to run", "run a.go b.go c d.go", "a.go b.go", "run + a.go b.go c d.go", ""},
		{"flags after tested packages", "test ./a ./b -run X -gcflags -N -keep k -v", "./a ./b", "test ./a ./b -run X -gcflags -N + -v", "k"},
		{"the test prefix", "test -test.run X ./a", "./a", "test + -test.run X ./a", ""},
		{"a test's flag ends the list", "test -db x -keep k", "", "test + -db x", "k"},
		{"a test's argument ends the flags", "test ./a -db x -v y -keep k", "./a", "test + ./a -db x -v y -keep k", ""},
		{"a script's flags", "exec -keep a make -keep b", "make -keep b", "exec + make -keep b", "a"},
		{"-args", "test ./a -args -keep k", "./a", "test + ./a -args -keep k", ""},
	} {
		t.Run(tt.name, func(t *testing.T) {
			c, err := Parse(strings.Fields(tt.args))
			if err != nil {
				t.Fatal(err)
			}
			got := [...]string{strings.Join(c.patterns, " "), strings.Join(c.commandLine("+")[1:], " "), strings.Join(c.Keep, " ")}
			if want := [...]string{tt.patterns, tt.goArgs, tt.keep}; got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
	for _, args := range []string{"", "mod tidy", "build -keep", "test -verify=maybe", "exec", "exec -race make", "list -m"} {
		if _, err := Parse(strings.Fields(args)); err == nil {
			t.Errorf("%q is accepted", args)
		}
	}
}

func TestFlagsForSaker(t *testing.T) {
	for _, tt := range []struct{ name, goflags, args, named, flags, stamped string }{
		{name: "the user's packages only", args: "build -gcflags=-N -asmflags=-S"},
		{name: "GOFLAGS comes first", goflags: "-gcflags=all=-N -u", args: "build -gcflags=fmt=-l", flags: "-gcflags=all=-N -gcflags=fmt=-l", stamped: "-N"},
		{name: "the last match counts", args: "build -gcflags=std=-N -gcflags=encoding/...=-l", flags: "-gcflags=std=-N -gcflags=encoding/...=-l", stamped: "-l"},
		{name: "an import of saker's is named", args: "build -gcflags=-d=x", named: "encoding/json", flags: "-gcflags=encoding/json=-d=x", stamped: "-d=x"},
		{name: "a test covers itself", args: "test -coverprofile c"},
		{name: "a build covers main modules", args: "build -covermode=count", named: "fmt", flags: "-covermode=count -coverpkg=work,fmt"},
		{name: "-coverpkg", args: "test -coverpkg a,b", flags: "-coverpkg=a,b"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			c, err := Parse(strings.Fields(tt.args))
			if err != nil || c.addGOFLAGS(tt.goflags) != nil {
				t.Fatal("the flags are refused")
			}
			named := strings.Fields(tt.named)
			if got := strings.Join(append(c.perPackageFlags(named), c.coverFlags(named)...), " "); got != tt.flags {
				t.Errorf("saker gets %q, want %q", got, tt.flags)
			}
			if got := c.gcflagsOf(&program{roots: []*listedPackage{{ImportPath: tt.named}}}, "encoding/json"); got != tt.stamped {
				t.Errorf("encoding/json gets %q, want %q", got, tt.stamped)
			}
		})
	}
}

func TestPatterns(t *testing.T) {
	paths := []string{"a.b", "a.b/c", "a.bc", "axb"}
	for pattern, want := range map[string]string{"a.b": "a.b", "a.b/...": "a.b a.b/c", "a.b...": "a.b a.b/c a.bc", ".../c": "a.b/c", "(": ""} {
		match := compilePattern(pattern)
		if got := strings.Join(slices.DeleteFunc(slices.Clone(paths), func(p string) bool { return !match(p) }), " "); got != want {
			t.Errorf("%s matches %q, want %q", pattern, got, want)
		}
	}
}

func FuzzCommandLine(f *testing.F) {
	for _, text := range []string{"test ./a -run X -- b", "run a.go -", `build -toolexec 'a b' "c`, "build -keep \xff/...", "-C dir build"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		compilePattern(text) // must not panic
		words, err := splitQuoted(text)
		if err != nil {
			return
		}
		if joined, err := joinQuoted(words...); err == nil {
			if back, err := splitQuoted(joined); err != nil || !slices.Equal(back, words) {
				t.Errorf("%q is joined as %s, and split as %q, %v", words, joined, back, err)
			}
		}
		words = withVerbFirst(words)
		if c, err := parse(words, true); err == nil && !slices.Equal(c.commandLine()[1:], words) {
			t.Errorf("%q reaches the go command as %q", words, c.commandLine()[1:])
		}
	})
}
