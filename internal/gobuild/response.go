package gobuild

import (
	"fmt"
	"os"
	"strings"
)

// toolexecName is the name of the copy of saker that -toolexec runs. A command line
// may be too long for the system, on Windows from 32 KB on. The go command then puts
// it in a response file, but only for a program that has the name of one of its tools.
const toolexecName = "compile"

// A responseFile holds a command line's arguments, each followed by a line break.
// There are two formats:
//
//   - Go 1.26 writes a backslash as \\ and a line break as \n;
//   - Go 1.27 puts an argument in double quotes if it is empty or has spaces or special
//     characters, with a backslash before each of \ " $ `.
type responseFile struct {
	path   string
	quoted bool // the second format
}

var (
	plainEscapes  = strings.NewReplacer(`\`, `\\`, "\n", `\n`)
	quotedEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "$", `\$`, "`", "\\`")
)

// readResponseFile reads a file whose first argument is toolArgument.
func readResponseFile(path string) (*responseFile, []string, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, nil, err
	}
	file := &responseFile{path, strings.HasPrefix(string(content), `"`)}
	args := file.split(string(content))
	if len(args) == 0 || args[0] != toolArgument {
		return nil, nil, fmt.Errorf("the go command's response file has an unknown format. %s", adviceOnChange)
	}
	return file, args, nil
}

func (f *responseFile) split(text string) (args []string) {
	var arg []byte
	inQuotes := false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && i+1 < len(text):
			i++
			if text[i] == 'n' && !f.quoted {
				arg = append(arg, '\n')
			} else {
				arg = append(arg, text[i])
			}
		case c == '"' && f.quoted:
			inQuotes = !inQuotes
		case c == '\n' && !inQuotes:
			args = append(args, string(arg))
			arg = arg[:0]
		default:
			arg = append(arg, c)
		}
	}
	return args
}

func (f *responseFile) join(args []string) string {
	var text strings.Builder
	for _, arg := range args {
		if f.quoted {
			text.WriteString(`"` + quotedEscapes.Replace(arg) + "\"\n")
		} else {
			text.WriteString(plainEscapes.Replace(arg) + "\n")
		}
	}
	return text.String()
}

// write replaces the file's arguments. The go command removes the file afterwards.
func (f *responseFile) write(args []string) error {
	return os.WriteFile(f.path, []byte(f.join(args)), 0o666)
}
