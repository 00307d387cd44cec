package format

import (
	"slices"
	"strings"
	"unsafe"

	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/scan"
)

// Slack is the spare capacity that indenting needs for its copies of fixed size.
const Slack = 3 * stride

// AppendIndent appends src as encoding/json's Indent does: each element on a
// line of its own, space before the value dropped, and space after it kept.
func AppendIndent(dst, src []byte, prefix, indent string, set rules.Set) []byte {
	end := scan.SpaceBefore(src, len(src))
	var in indenter
	in.init(prefix, indent)
	dst = append(in.append(dst, src[:end]), src[end:]...)
	if !set.Has(rules.Go126Indent) && end < len(src) && strings.Trim(prefix+indent, " \t") != "" {
		overwriteMargins(dst[len(dst)-(len(src)-end):], prefix, indent)
	}
	return dst
}

// overwriteMargins copies an accident of Go 1.27. Given a prefix or indent
// that is not blank, it writes them over the spaces that start each line, even
// in the space after the value.
func overwriteMargins(space []byte, prefix, indent string) {
	rest, inMargin := "", false
	for i, c := range space {
		if c != ' ' {
			rest, inMargin = prefix, c == '\n'
			continue
		}
		if rest == "" {
			rest = indent
		}
		if inMargin && rest != "" {
			space[i], rest = rest[0], rest[1:]
		}
	}
}

// An indenter indents text piece by piece.
type indenter struct {
	lexer
	prefix, indent string

	// A line break is a newline, the prefix and the indents. It has width
	// bytes at the present depth, and template holds the start of any.
	width      int
	template   [2 * stride]byte
	quickWidth uint // the widest break that fits the template after one more indent

	// A break is written after every opening bracket and taken back if the
	// closing one comes next. These are the output's lengths around it.
	beforeBreak, afterBreak int
	breakOwed               bool // the last piece ended there, and took it back
}

var (
	spaceTemplate = [2 * stride]byte([]byte("\n" + strings.Repeat(" ", 2*stride)))
	tabTemplate   = [2 * stride]byte([]byte("\n" + strings.Repeat("\t", 2*stride)))
)

func (in *indenter) init(prefix, indent string) {
	in.prefix, in.indent, in.width = prefix, indent, 1+len(prefix)
	in.quickWidth = uint(max(0, len(in.template)-len(indent)))
	switch {
	case prefix == "" && (indent == "  " || indent == "    "):
		in.template = spaceTemplate
	case prefix == "" && indent == "\t":
		in.template = tabTemplate
	default:
		in.template[0] = '\n'
		indents := in.template[1+copy(in.template[1:], prefix):]
		for n := copy(indents, indent); 0 < n && n < len(indents); n *= 2 {
			copy(indents[n:], indents[:n])
		}
	}
}

func (in *indenter) append(dst, src []byte) []byte {
	in.afterBreak = -1
	if in.breakOwed {
		in.beforeBreak = len(dst)
		dst = in.appendBreak(dst)
		in.afterBreak = len(dst)
	}
	var m marker
	for len(src) > 0 {
		window, marks := m.next(&in.lexer, src, true)
		dst = in.appendWindow(dst, window, marks)
		src = src[len(window):]
	}
	in.breakOwed = len(dst) == in.afterBreak
	if in.breakOwed {
		dst = dst[:in.beforeBreak]
	}
	return dst
}

// appendWindow alternates between the quick loop and the general step, which
// takes the one mark at which the loop gave up.
func (in *indenter) appendWindow(dst, window []byte, marks []uint16) []byte {
	copied := 0
	for len(marks) > 0 {
		// Enough for the text, a space after each colon, and one break.
		reserve := len(window) - copied + len(marks) + Slack
		dst = slices.Grow(dst, reserve)
		var taken, length int
		taken, copied, length = in.quick(dst, cap(dst)-reserve, window, copied, marks)
		dst = dst[:length]
		if taken == len(marks) {
			break
		}
		at := int(marks[taken])
		dst = in.appendMark(append(dst, window[copied:at]...), window[at])
		copied, marks = max(at+1, scan.Space(window, at)), marks[taken+1:]
	}
	return append(dst, window[copied:]...)
}

// appendMark writes what the marked byte c becomes.
func (in *indenter) appendMark(dst []byte, c byte) []byte {
	switch c {
	case ':':
		return append(dst, ':', ' ')
	case ',':
		return in.appendBreak(append(dst, ','))
	case '{', '[':
		in.width += len(in.indent)
		in.beforeBreak = len(dst) + 1
		dst = in.appendBreak(append(dst, c))
		in.afterBreak = len(dst)
	case '}', ']':
		in.width -= len(in.indent)
		if len(dst) == in.afterBreak {
			in.afterBreak = -1
			return append(dst[:in.beforeBreak], c)
		}
		return append(in.appendBreak(dst), c)
	}
	return dst
}

func (in *indenter) appendBreak(dst []byte) []byte {
	end := len(dst) + in.width
	dst = append(append(dst, '\n'), in.prefix...)
	// Doubling what is there keeps deep nesting cheap.
	for start := len(dst); len(dst) < end; {
		if len(dst) == start {
			dst = append(dst, in.indent...)
		} else {
			dst = append(dst, dst[start:min(len(dst), start+end-len(dst))]...)
		}
	}
	return dst
}

// quick does the work of appendMark for as many marks as it can, with copies
// of fixed size and no calls. It returns how many it took, how much of the
// window it has copied, and the length of the output.
//
// dst has room for the rest of the window and one break as long as its length
// is at most limit, and the window can be read stride bytes past its end.
func (in *indenter) quick(dst []byte, limit int, window []byte, copied int, marks []uint16) (int, int, int) {
	to, from := unsafe.Pointer(unsafe.SliceData(dst)), unsafe.Pointer(unsafe.SliceData(window))
	n, i := len(dst), 0
	for ; i < len(marks); i++ {
		at := int(marks[i])
		c := *(*byte)(unsafe.Add(from, at))
		if c <= ' ' || n > limit {
			break
		}
		// Copy up to and including the mark.
		for ; at-copied >= stride; n, copied = n+stride, copied+stride {
			copyStride(unsafe.Add(to, n), unsafe.Add(from, copied))
		}
		copyStride(unsafe.Add(to, n), unsafe.Add(from, copied))
		end := n + at + 1 - copied
		switch {
		case c == ':':
			*(*byte)(unsafe.Add(to, end)) = ' '
			n = end + 1
		case uint(in.width-1) >= in.quickWidth:
			return i, copied, n
		case c == ',':
			n = in.putBreak(to, end)
		case c|0x20 == '{':
			in.width += len(in.indent)
			n = in.putBreak(to, end)
			in.beforeBreak, in.afterBreak = end, n
		default:
			if in.width <= len(in.indent) {
				return i, copied, n // unbalanced
			}
			in.width -= len(in.indent)
			if end-1 == in.afterBreak {
				n, in.afterBreak = in.beforeBreak, -1
			} else {
				n = in.putBreak(to, end-1)
			}
			*(*byte)(unsafe.Add(to, n)) = c
			n++
		}
		copied = at + 1
	}
	return i, copied, n
}

// putBreak writes a break that fits the template at index n, and returns its end.
func (in *indenter) putBreak(to unsafe.Pointer, n int) int {
	*(*[2 * stride]byte)(unsafe.Add(to, n)) = in.template
	return n + in.width
}

// copyStride copies in halves, since the compiler calls memmove for more than
// 16 bytes that might overlap.
func copyStride(to, from unsafe.Pointer) {
	type halves struct{ a, b [stride / 2]byte }
	dst, src := (*halves)(to), (*halves)(from)
	dst.a = src.a
	dst.b = src.b
}
