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
// version -m prints. It puts the user's -gcflags in place of the stamp. For a program
// that uses saker, it adds saker's modules and the setting "saker".
func (p *plan) editBuildInfo(quoted string, usesSaker bool) (string, error) {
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
	if i := slices.IndexFunc(info.Settings, func(s debug.BuildSetting) bool { return s.Key == "-gcflags" }); i >= 0 {
		info.Settings[i].Value = p.Gcflags
		if p.Gcflags == "" {
			info.Settings = slices.Delete(info.Settings, i, i+1)
		}
	}
	if usesSaker {
		for _, m := range p.Modules {
			if m.Path != info.Main.Path {
				info.Deps = withModule(info.Deps, m)
			}
		}
		mode := "switched"
		if p.Verify {
			mode = "verify"
		}
		info.Settings = append(info.Settings, debug.BuildSetting{Key: "saker", Value: mode})
	}
	return strconv.Quote(start + info.String() + end), nil
}
