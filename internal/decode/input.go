package decode

import (
	"math/bits"
	"unsafe"

	"github.com/saker-go/json/internal/simd"
)

const (
	// lookahead is how many bytes may be read from any offset below the limit.
	lookahead = 48
	// maxPadded is the longest input that is copied, to give even its end a lookahead.
	maxPadded = 512
)

// A paddedInput lets the engine's fast paths read the input without bounds checks.
// Its invariant: for every offset i below Limit, the lookahead bytes from Input+i on
// are readable. They equal the bytes of decoder.data, with zeros after its end. Input
// points to the data itself, or to a zero-padded copy of a short input.
//
// From Limit on, the slow paths read decoder.data with bounds checks. So a Limit of 0
// is always correct, only slower.
type paddedInput struct {
	Input unsafe.Pointer
	Limit uint

	indent  uint64 // a word of blanks, or of tabs if documents have had those
	padding *[maxPadded + lookahead]byte
}

// setInput makes data the input.
func (d *decoder) setInput(data []byte) {
	d.data, d.Input, d.Limit = data, unsafe.Pointer(unsafe.SliceData(data)), uint(max(len(data)-lookahead, 0))
}

// padInput lets the quick cases reach the end of a short input, by reading a copy of it.
func (d *decoder) padInput() {
	if len(d.data) > maxPadded || d.Limit == uint(len(d.data)) {
		return
	}
	if d.padding == nil {
		d.padding = new([maxPadded + lookahead]byte)
	}
	length := copy(d.padding[:], d.data)
	*(*[lookahead]byte)(d.padding[length:]) = [lookahead]byte{}
	d.Input, d.Limit = unsafe.Pointer(d.padding), uint(length)
}

// byteAt and bytes8At read a paddedInput. The bytes must lie within the
// lookahead of an offset below its limit.

func byteAt(input unsafe.Pointer, i int) byte { return *(*byte)(unsafe.Add(input, i)) }

func bytes8At(input unsafe.Pointer, i int) uint64 { return simd.Load(unsafe.Add(input, i)) }

// isBareComma reports whether a comma stands at i, with no space after it.
func (in *paddedInput) isBareComma(i int) bool {
	return uint(i) < in.Limit && byteAt(in.Input, i) == ',' && byteAt(in.Input, i+1) > ' '
}

// blank passes the one blank that often follows a colon. The byte at i must be within the lookahead.
func (in *paddedInput) blank(i int) int {
	if byteAt(in.Input, i) == ' ' {
		return i + 1
	}
	return i
}

// indentation skips a run of blanks from i on, or of tabs if the document is indented
// with tabs. It may stop early near Limit. The byte at the returned offset is
// readable.
func (in *paddedInput) indentation(i int) int {
	for ; uint(i) < in.Limit; i += 8 {
		if other := bytes8At(in.Input, i) ^ in.indent; other != 0 {
			return i + bits.TrailingZeros64(other)>>3
		}
	}
	return i
}
