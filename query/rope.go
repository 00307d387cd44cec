package query

// A rope is a text held as a binary tree of pieces, so that joining two texts costs the
// same however long they are. Ropes never change, and the nil rope is the empty text.
//
// A leaf has no children, and is the text of its piece. Any other rope has both, and is
// the text of left followed by that of right.
type rope struct {
	left, right *rope
	first       []byte // the leftmost piece; never empty
}

func newRope(text []byte) *rope {
	if len(text) == 0 {
		return nil
	}
	return &rope{first: text}
}

func join(left, right *rope) *rope {
	switch {
	case left == nil:
		return right
	case right == nil:
		return left
	}
	return &rope{left, right, left.first}
}

// pieces yields the pieces from left to right. It does not recurse, since deleting n
// items in a row makes a tree of depth n.
func (r *rope) pieces(yield func([]byte) bool) {
	if r == nil {
		return
	}
	for pending := []*rope{r}; len(pending) > 0; {
		next := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if next.left != nil {
			pending = append(pending, next.right, next.left)
		} else if !yield(next.first) {
			return
		}
	}
}
