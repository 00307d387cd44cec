package format

import (
	"encoding/binary"

	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/simd"
)

// AppendCompact appends src without the space between its tokens. With
// escapeHTML it also does the work of [AppendHTMLEscape].
func AppendCompact(dst, src []byte, escapeHTML bool) []byte {
	// Most marshalers return a text with nothing to change.
	if simd.Enabled() && len(src) >= simd.MinInput && len(src) <= simd.Window && simd.IsCompact(src, escapeHTML) {
		return append(dst, src...)
	}
	if len(src) <= blockSize && !hasSpace(src) {
		return appendRun(dst, src, escapeHTML)
	}
	return new(lexer).compact(dst, src, escapeHTML)
}

func hasSpace(src []byte) bool {
	var found uint64
	for ; len(src) >= 8; src = src[8:] {
		found |= simd.Less(binary.LittleEndian.Uint64(src), ' '+1)
	}
	for _, c := range src {
		found |= uint64(c) - (' ' + 1)
	}
	return found&simd.Marks != 0
}

// compact never writes ahead of what it has read, unless it escapes, so a
// buffer can be compacted in place.
func (l *lexer) compact(dst, src []byte, escapeHTML bool) []byte {
	var m marker
	copied := 0
	for base := 0; base < len(src); {
		window, marks := m.next(l, src[base:], false)
		for _, mark := range marks {
			at := base + int(mark)
			dst = appendRun(dst, src[copied:at], escapeHTML)
			copied = base + scan.Space(window, int(mark))
		}
		base += len(window)
	}
	return appendRun(dst, src[copied:], escapeHTML)
}

func appendRun(dst, run []byte, escapeHTML bool) []byte {
	if escapeHTML {
		return AppendHTMLEscape(dst, run)
	}
	return append(dst, run...)
}

// AppendHTMLEscape appends src with <, >, &, U+2028 and U+2029 as \u escapes.
// src need not be valid.
func AppendHTMLEscape(dst, src []byte) []byte { return AppendEscaped(dst, src, true, true) }

// AppendEscaped is AppendHTMLEscape with a choice: html stands for the first
// three characters, and separators for the other two.
func AppendEscaped(dst, src []byte, html, separators bool) []byte {
	const separatorLead = 0xE2 // the first byte of U+2028 and U+2029
	copied := 0
	for i := 0; i < len(src); i++ {
		for ; i+8 < len(src); i += 8 {
			w := binary.LittleEndian.Uint64(src[i:])
			angle := simd.Equal(w|simd.Ones*('<'^'>'), '>')
			lead := simd.Equal(^w, ^byte(separatorLead))
			if stop := (angle | simd.Equal(w, '&') | lead) & simd.Marks; stop != 0 {
				i += simd.First(stop)
				break
			}
		}
		escape, size := "", 1
		switch src[i] {
		case '<':
			escape = `\u003c`
		case '>':
			escape = `\u003e`
		case '&':
			escape = `\u0026`
		case separatorLead:
			size = len("\u2028")
			switch string(src[i:min(i+size, len(src))]) {
			case "\u2028":
				escape = `\u2028`
			case "\u2029":
				escape = `\u2029`
			}
		}
		if escape != "" && (size == 1 && html || size > 1 && separators) {
			dst = append(append(dst, src[copied:i]...), escape...)
			copied = i + size
		}
	}
	return append(dst, src[copied:]...)
}
