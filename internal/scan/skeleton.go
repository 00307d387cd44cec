package scan

import (
	"strings"

	"github.com/saker-go/json/internal/simd"
)

// Most documents are mostly text and indentation, in which the grammar has no
// interest. Their skeleton, with strings emptied and space cut short, takes far
// less to make than to check, and is valid if they are.
const (
	skeletonPiece = 4 << 10

	// minSkeletonInput is the length from which a skeleton pays for its buffer.
	minSkeletonInput = 3 << 10
)

// validBySkeleton is Valid. It needs simd.HasSkeleton.
func validBySkeleton(data []byte) bool {
	var (
		buffer [skeletonPiece]byte
		state  simd.SkeletonState
		c      Checker
	)
	for len(data) > 0 {
		var read, written int
		if len(data) >= simd.Block {
			read, written = simd.Skeleton(buffer[:len(buffer)-simd.Block], window(data, 0), &state)
		}
		data = data[read:]
		if len(data) < simd.Block {
			last := blanks
			copy(last[:], data)
			_, n := simd.Skeleton(buffer[written:], last[:], &state)
			data, written = nil, written+n
		}
		if state.Failed() || !c.feedAll(buffer[:written]) {
			return false
		}
		if !state.InString() && 4*written > 3*read {
			break // too dense to gain
		}
	}
	return c.feedAll(data) && c.End() == Done
}

var blanks = [simd.Block]byte([]byte(strings.Repeat(" ", simd.Block)))

// feedAll reports whether piece can be the next part of a document of one value.
func (c *Checker) feedAll(piece []byte) bool {
	n, status := c.Feed(piece)
	return status == More || status == Done && Space(piece, n) == len(piece)
}
