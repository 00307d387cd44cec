package shape

// Recursive is the kind of the shapes whose size is a depth.
const Recursive = "recursive"

type pointerNode struct {
	ID   int          `json:"id"`
	Next *pointerNode `json:"next,omitempty"`
}

type sliceNode struct {
	ID      int         `json:"id"`
	Replies []sliceNode `json:"replies,omitempty"`
}

type mapNode struct {
	ID       int                `json:"id"`
	Children map[string]mapNode `json:"children,omitempty"`
}

func recursive() []Shape {
	shapes := chains("pointer", func(id int, inner pointerNode) pointerNode {
		return pointerNode{id, &inner}
	})
	shapes = append(shapes, chains("slice", func(id int, inner sliceNode) sliceNode {
		return sliceNode{id, []sliceNode{inner}}
	})...)
	return append(shapes, chains("map", func(id int, inner mapNode) mapNode {
		return mapNode{id, map[string]mapNode{"child": inner}}
	})...)
}

// chains returns shapes in which each node but the last holds one other. A slice
// or map is a level of JSON too, so 5,000 nodes are the most that a decoder accepts.
func chains[T any](place string, wrap func(id int, inner T) T) (shapes []Shape) {
	for _, depth := range []int{10, 100, 1000, 5000} {
		shapes = append(shapes, Shape{Kind: Recursive, Place: place, Size: depth, New: fresh[T], Value: func() any {
			var node T
			for id := 1; id < depth; id++ {
				node = wrap(id, node)
			}
			return node
		}})
	}
	return shapes
}
