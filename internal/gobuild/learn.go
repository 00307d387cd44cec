package gobuild

import (
	"slices"
	"strings"
)

// A flagInfo is what the go command has said of a flag.
type flagInfo struct {
	known, needsValue bool
	inList            bool // go list has it too, so it may choose files or change compiled code
}

// learnFlags asks the go command about each flag that saker does not know, and reads
// the command line again. Otherwise, in "-new x -keep y", x would be taken for a package.
func (c *Command) learnFlags() error {
	c.learned = map[string]flagInfo{}
	for {
		i := slices.IndexFunc(c.unknown, func(f goFlag) bool {
			_, asked := c.learned[f.name]
			return !asked
		})
		if i < 0 {
			return nil
		}
		name := c.unknown[i].name
		info := c.askAbout(c.Verb, name)
		info.inList = info.known && c.askAbout("list", name).known
		c.learned[name] = info
		if err := c.read(); err != nil {
			return err
		}
	}
}

// askAbout misuses a flag of a verb, and reads the complaint.
func (c *Command) askAbout(verb, name string) flagInfo {
	complains := func(arg, complaint string) bool {
		// Should the flags be accepted, this value of -mod still stops the command.
		_, err := c.output("", verb, "-mod=none", arg)
		return err != nil && strings.Contains(err.Error(), complaint)
	}
	if complains("-"+name, "flag needs an argument") {
		return flagInfo{known: true, needsValue: true}
	}
	return flagInfo{known: complains("-"+name+"=neither", "invalid boolean")}
}
