package gobuild

import (
	"os"
	"path/filepath"
)

// The checking mode adds a file to two kinds of package. Each imports what the go
// command would not let saker's own source import. No other build has such a file.

const (
	verifyPackage = modulePath + "/internal/verify"

	// exitHooks is how coverage writes its data, even if TestMain calls os.Exit.
	exitHooks = "internal/runtime/exithook"

	// testHarness is imported by the main package of every test binary, and by no
	// other. Its stamp keeps that package apart from a plain build's in the cache.
	testHarness = "testing/internal/testdeps"

	// originalFork is an import path for kubernetesFork itself, whose own leads to the stand-in.
	originalFork = "saker/original"
)

// summarySource makes a test binary print the summary of -verify.
const summarySource = `package main

import (
	"` + exitHooks + `"
	"` + verifyPackage + `"
)

func init() { exithook.Add(exithook.Hook{F: verify.ExitHook(), RunOnFailure: true}) }
`

// originalSource gives the stand-in of kubernetesFork the fork to compare with.
const originalSource = `package json

import (
	original "` + originalFork + `"
	standin "` + kubernetesFork + `"
)

func init() {
	standin.Original = func(data []byte, v any, disallowDuplicates, disallowUnknown bool) error {
		options := []original.UnmarshalOpt{original.CaseSensitive, original.PreserveInts}
		if disallowDuplicates {
			options = append(options, original.DisallowDuplicateFields)
		}
		if disallowUnknown {
			options = append(options, original.DisallowUnknownFields)
		}
		return original.Unmarshal(data, v, options...)
	}
}
`

// addFile writes the package's added file to dir, if it has one, and adds that to the
// compiler's arguments. It returns the lines of the -importcfg file that the file needs.
func (t *toolRun) addFile(dir string, redirected map[string]string) (imports string, err error) {
	var source string
	switch {
	case t.PrintsSummary[t.importPath]:
		source, imports = summarySource, t.packageFile(exitHooks)+t.packageFile(verifyPackage)
	case t.Verify && redirected[kubernetesFork] != "":
		source, imports = originalSource, "importmap "+originalFork+"="+kubernetesFork+"\n"
	default:
		return "", nil
	}
	path := filepath.Join(dir, "_saker_verify.go")
	t.args = append(t.args, path)
	return imports, os.WriteFile(path, []byte(source), 0o666)
}
