package gobuild

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func writeFile(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestCheckStamps(t *testing.T) {
	object := "!<arch>\n" + archiveMember("_go_.o", "sakerstamp now")
	for _, tt := range []struct {
		name, archive, program string
		onlyInTests            bool
		count                  int
		failure                string
	}{
		{name: "stamped", archive: object + archiveMember(stampMember, "now") + archiveMember("asm.o", "x"), count: 1},
		{name: "plain", archive: object, failure: "x is not switched"},
		{name: "another build's", archive: object + archiveMember(stampMember, "old"), failure: "x is not switched"},
		{name: "no archive", archive: strings.Repeat("?", 100), failure: "cannot tell"},
		{name: "plain in its own test", archive: object, program: "x.test", onlyInTests: true, failure: "x is not switched"},
		{name: "plain in another's test", archive: object, program: "y.test", onlyInTests: true},
	} {
		t.Run(tt.name, func(t *testing.T) {
			p := &plan{Stamp: "now", Switched: map[string]bool{"x": true}, OnlyInTests: map[string]bool{"x": tt.onlyInTests}}
			run := toolRun{plan: p, importPath: tt.program}
			count, err := run.checkStamps(map[string]string{"x": writeFile(t, t.TempDir(), "x.a", tt.archive), "kept": "not read"})
			if count != tt.count || (err == nil) != (tt.failure == "") || err != nil && !strings.Contains(err.Error(), tt.failure) {
				t.Errorf("got %d, %v", count, err)
			}
		})
	}
}

func TestNoStampIfTheCompilerIgnoresTheReplacement(t *testing.T) {
	run := toolRun{plan: &plan{Stamp: "now"}, importPath: "x"}
	archive := writeFile(t, t.TempDir(), "x.a", "!<arch>\n"+archiveMember("_go_.o", "encoding/json"))
	if err := run.stampArchive(archive, replacements); err == nil {
		t.Error("a package that has encoding/json counts as switched")
	}
}
