package scan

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

// container is Value for an object or array.
func container(data []byte, i, depth int) int {
	var c Checker
	c.Reset(depth)
	if end, status := c.run(data, i); status == Done {
		return end
	}
	return -1
}

// Valid reports whether data is one value with nothing but space around it.
func Valid(data []byte) bool {
	end := Value(data, Space(data, 0), MaxDepth)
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
	if end = Space(data, end); end < len(data) {
		return Fault{Offset: int64(end), State: AfterValue, Byte: data[end]}, false
	}
	return Fault{}, true
}
