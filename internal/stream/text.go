package stream

import (
	"bytes"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// asUTF8 returns the text of src, converted if it is UTF-16 with a byte order mark.
func asUTF8(src io.Reader) io.Reader { return &textReader{src: src} }

// A textReader brings in the converter only if the first byte is one that UTF-8
// never has. The converter copies in pieces of 4 KB, and waits for three bytes,
// which would hold up the line "1\n".
type textReader struct {
	src     io.Reader
	started bool
}

func (t *textReader) Read(p []byte) (int, error) {
	n, err := t.src.Read(p)
	if t.started || n == 0 {
		return n, err
	}
	t.started = true
	if p[0] < 0xFE {
		return n, err
	}
	if err != nil {
		t.src = endedReader{err}
	}
	whole := io.MultiReader(bytes.NewReader(bytes.Clone(p[:n])), t.src)
	t.src = transform.NewReader(whole, unicode.BOMOverride(transform.Nop))
	return t.src.Read(p)
}

// An endedReader stands for a source that has returned its error.
type endedReader struct{ err error }

func (r endedReader) Read([]byte) (int, error) { return 0, r.err }
