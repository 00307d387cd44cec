package gobuild

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestReadResponseFile(t *testing.T) {
	want := []string{toolArgument, `C:\new "x"`, "", "a\nb$", "-o"}
	for _, tt := range []struct {
		name, text string
		ok         bool
	}{
		{"Go 1.26", "-run tool\nC:\\\\new \"x\"\n\na\\nb$\n-o\n", true},
		{"Go 1.27", "\"-run tool\"\n\"C:\\\\new \\\"x\\\"\"\n\"\"\n\"a\nb\\$\"\n-o\n", true},
		{"another format", "'-run tool' -o\n", false},
		{"empty", "", false},
	} {
		t.Run(tt.name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "args")
			if err := os.WriteFile(path, []byte(tt.text), 0o666); err != nil {
				t.Fatal(err)
			}
			if _, got, err := readResponseFile(path); (err == nil) != tt.ok || tt.ok && !slices.Equal(got, want) {
				t.Errorf("got %q, %v", got, err)
			}
		})
	}
}

func FuzzResponseFile(f *testing.F) {
	f.Add("a b,,\\n\n,\"$`\\", true)
	f.Add("a b,,\\n\n,\"$`\\", false)
	f.Fuzz(func(t *testing.T, text string, quoted bool) {
		file, args := &responseFile{quoted: quoted}, strings.Split(text, ",")
		file.split(text) // must not panic
		if got := file.split(file.join(args)); !slices.Equal(got, args) {
			t.Errorf("%q comes back as %q", args, got)
		}
	})
}
