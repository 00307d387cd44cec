package gobuild

import (
	"cmp"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
)

// modulesOf returns the modules of packages, as go version -m shows them.
func modulesOf(packages []*listedPackage) (modules []*debug.Module) {
	for _, pkg := range packages {
		if pkg.Module != nil {
			modules = withModule(modules, pkg.Module.forBuildInfo())
		}
	}
	return modules
}

func (m *listedModule) forBuildInfo() *debug.Module {
	module := &debug.Module{Path: m.Path, Version: cmp.Or(m.Version, "(devel)")}
	if m.Replace != nil {
		module.Replace = m.Replace.forBuildInfo()
	} else {
		module.Sum = m.Sum
	}
	return module
}

// withModule adds m to a list that is sorted by path, unless it is there.
func withModule(list []*debug.Module, m *debug.Module) []*debug.Module {
	i, found := slices.BinarySearchFunc(list, m, func(a, b *debug.Module) int { return strings.Compare(a.Path, b.Path) })
	if found {
		return list
	}
	return slices.Insert(list, i, m)
}

// editBuildInfo changes the argument of the linker's modinfo line, which is what go
// version -m prints. It adds modules, and puts the user's -gcflags in place of the stamp.
func editBuildInfo(quoted string, modules []*debug.Module, gcflags string) (string, error) {
	const markSize = 16 // of the marks at both ends, by which readers find the text
	text, err := strconv.Unquote(quoted)
	if err != nil || len(text) < 2*markSize {
		return "", errors.New("the linker's modinfo line has an unknown form")
	}
	start, body, end := text[:markSize], text[markSize:len(text)-markSize], text[len(text)-markSize:]
	if body == "" {
		return quoted, nil
	}
	info, err := debug.ParseBuildInfo(body)
	if err != nil {
		return "", fmt.Errorf("the linker's modinfo line: %w", err)
	}
	for _, m := range modules {
		if m.Path != info.Main.Path {
			info.Deps = withModule(info.Deps, m)
		}
	}
	if i := slices.IndexFunc(info.Settings, func(s debug.BuildSetting) bool { return s.Key == "-gcflags" }); i >= 0 {
		if info.Settings[i].Value = gcflags; gcflags == "" {
			info.Settings = slices.Delete(info.Settings, i, i+1)
		}
	}
	return strconv.Quote(start + info.String() + end), nil
}
