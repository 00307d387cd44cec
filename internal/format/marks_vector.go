//go:build !purego && (amd64 || arm64)

package format

import "github.com/saker-go/json/internal/simd"

func findMarks(l *lexer, list *markList, window []byte, punctuation bool) int {
	if simd.Active == simd.Off {
		return findMarksGo(l, list, window, punctuation)
	}
	tables := &spaceOnly
	if punctuation {
		tables = &spaceAndPunctuation
	}
	return findMarksInBlocks(l, list, window, tables)
}

// nibbleTables give, for each low nibble, the one byte of a class that has it.
type nibbleTables struct {
	space       [16]byte
	punctuation [16]byte // with bit 5 set, which folds square brackets into curly ones
}

var (
	spaceOnly           = nibbleTables{space: [16]byte{0: ' ', 0x9: '\t', 0xA: '\n', 0xD: '\r'}}
	spaceAndPunctuation = nibbleTables{spaceOnly.space, [16]byte{0xA: ':', 0xB: '{', 0xC: ',', 0xD: '}'}}
)

// findMarksInBlocks reads whole blocks: window is not empty, and is padded with
// zeros to a multiple of blockSize.
//
//go:noescape
func findMarksInBlocks(l *lexer, list *markList, window []byte, tables *nibbleTables) int
