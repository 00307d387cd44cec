package scan

import "github.com/saker-go/json/internal/simd"

// Value checks the value that starts at data[i], nested at most depth levels,
// and returns its end. A number ends where Number says.
func Value(data []byte, i, depth int) int {
	if i >= len(data) {
		return -1
	}
	switch data[i] {
	case '"':
		end, _ := String(data, i)
		return end
	case '{', '[':
		return container(data, i, depth)
	case 't', 'f', 'n':
		return literal(data, i)
	}
	return Number(data, i)
}

// container is Value for an object or array. One call of the kernel is usually
// enough, and then no Checker is set up.
func container(data []byte, i, depth int) int {
	if i+1 < len(data) && data[i+1] == data[i]+2 && depth > 0 {
		return i + 2 // {} or []
	}
	next, near := i, uint64(noLevels)
	if simd.Enabled() {
		if len(data) < simd.MinInput { // zeros end no value, and a copy is cheaper than doing without the kernel
			var padded [simd.MinInput]byte
			copy(padded[:], data)
			data = padded[:]
		}
		next, near = simd.Tokens(window(data, i), i, noLevels, ceiling(depth), simd.Colon)
		if near == noLevels && next > i {
			return next
		}
	}
	return finishContainer(data, i, depth, next, near)
}

// finishContainer carries on from where the kernel got to.
func finishContainer(data []byte, i, depth, next int, near uint64) int {
	c := Checker{nesting: nesting{near: noLevels, limit: depth}}
	if next > i {
		c.land(data[next-1], near)
	}
	if end, status := c.run(data, next); status == Done {
		return end
	}
	return -1
}

// Valid reports whether data is one value with nothing but space around it.
func Valid(data []byte) bool {
	// Small documents are worth sparing the calls on the way to the kernel.
	var end int
	if len(data) >= minSkeletonInput && simd.HasSkeleton() {
		return validBySkeleton(data)
	} else if len(data) >= simd.MinInput && len(data) <= simd.Window && data[0]|0x20 == '{' && simd.Enabled() {
		var near uint64
		end, near = simd.Tokens(data, 0, noLevels, ceiling(MaxDepth), simd.Colon)
		if near != noLevels || end == 0 {
			end = finishContainer(data, 0, MaxDepth, end, near)
		}
	} else {
		end = Value(data, Space(data, 0), MaxDepth)
	}
	return end >= 0 && Space(data, end) == len(data)
}

// Check is Valid that also says what is wrong.
func Check(data []byte) (fault Fault, ok bool) {
	var c Checker
	end, status := c.Feed(data)
	if status == More {
		status = c.End()
	}
	if status == Failed {
		return c.Fault(), false
	}
	end = Space(data, end)
	if end < len(data) {
		return Fault{Offset: int64(end), State: AfterValue, Byte: data[end]}, false
	}
	return Fault{}, true
}
