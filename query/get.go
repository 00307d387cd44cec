package query

import "github.com/saker-go/json/internal/scan"

// Get returns the value at path in data. It validates that value, and only
// matches quotes and brackets on the way there; it does not look further than
// the comma or bracket that follows. With no path it validates all of data.
//
// The result borrows data, which must not change while it is in use.
func Get(data []byte, path ...any) (v Value) {
	i, closer := v.descend(data, path)
	if v.outcome == found {
		v.check(data, i, closer)
	}
	return v
}

// Get returns the value at path inside v. If v carries an error, so does the result.
func (v Value) Get(path ...any) Value {
	for len(path) > 0 && v.outcome == found && v.node != nil {
		v.enter(path)
		path = path[1:]
	}
	if len(path) > 0 && v.outcome == found {
		data := v.text
		i, _ := v.descend(data, path)
		if v.outcome == found {
			v.take(data, i)
		}
	}
	return v
}

// descend follows path from the top of data, and records the outcome in v. It
// returns the position reached, and the bracket that closes its container.
func (v *Value) descend(data []byte, path []any) (i int, closer byte) {
	i = rootStart(data)
	for _, p := range path {
		v.depth++
		var it item
		var o outcome
		// Most steps are keys that fit: spare them the general dispatch.
		if key, ok := p.(string); ok && i < len(data) && data[i] == '{' {
			v.step = pathStep{key, noIndex}
			it, o = findMember(data, i+1, key)
		} else {
			v.step = stepOf(p)
			it, o = v.step.find(data, i)
		}
		if o != found {
			v.fail(o, data, i)
			return 0, 0
		}
		i, closer = it.value, data[i]+toCloser
	}
	v.outcome = found
	return i, closer
}

// fail makes v the result of a step into the value at data[i] that had the outcome o.
func (v *Value) fail(o outcome, data []byte, i int) {
	v.outcome, v.text, v.node = o, data, nil
	if o == wrongKind {
		v.text = data[i:]
	}
}

// check validates the value at data[i] and makes v that value, or the error. It returns the
// value's end, or a negative number.
func (v *Value) check(data []byte, i int, closer byte) int {
	end, flags := checkValue(data, i, v.depth, closer)
	if end < 0 {
		v.fail(malformed, data, i)
		return end
	}
	v.outcome, v.text, v.flags = found, data[i:end:end], flags
	return end
}

// take is like check, for data that has been validated before. It only finds the value's end.
func (v *Value) take(data []byte, i int) (end int) {
	if data[i] == '"' {
		end, v.flags = scan.String(data, i)
	} else {
		end = skipValue(data, i)
	}
	if end < 0 {
		v.fail(malformed, data, i)
		return end
	}
	v.outcome, v.text = found, data[i:end:end]
	return end
}
