package scan

import "github.com/saker-go/json/internal/simd"

// A Status is a Checker's verdict so far.
type Status uint8

// The verdicts.
const (
	More   Status = iota // nothing is wrong, but the value may go on
	Done                 // the value is complete
	Failed               // see Fault
)

// A Checker validates one value, and the space before it, piece by piece. It
// keeps no input, and its time is linear however the input is chopped. The zero
// Checker is ready, with the limit MaxDepth. After Done or Failed, call Reset.
type Checker struct {
	nesting
	fed     int64 // the bytes that Feed has taken
	state   State
	inKey   bool // the current string is a key
	partial partial

	stringStart int64 // see StringStart

	offender  byte
	truncated bool
	tooDeep   bool
}

// Reset prepares c for a new value, nested at most maxDepth levels.
func (c *Checker) Reset(maxDepth int) {
	*c = Checker{nesting: nesting{near: noLevels, far: c.far[:0], limit: maxDepth}}
}

// Feed takes the next piece of input. With Done, the value ends at piece[:n];
// with Failed, piece[n] is the offending byte; with More, n is len(piece).
// Only a bare number needs a byte after it, or End, to be Done.
func (c *Checker) Feed(piece []byte) (n int, status Status) {
	if c.near == 0 {
		c.Reset(MaxDepth)
	}
	n, status = c.run(piece, 0)
	c.fed += int64(n)
	if status == Failed {
		c.offender = piece[n]
	}
	return n, status
}

// End says that the input is over. It returns Done or Failed.
func (c *Checker) End() Status {
	if c.near == noLevels && (c.state == AfterValue || endsNumber(c.state)) {
		return Done
	}
	c.truncated = true
	return Failed
}

// Fault describes the failure. Its offset counts from the first byte fed.
func (c *Checker) Fault() Fault {
	return Fault{
		Offset: c.fed, State: c.state, Byte: c.offender,
		Truncated: c.truncated, TooDeep: c.tooDeep, partial: c.partial,
	}
}

// State returns the place in the grammar that the input has reached.
func (c *Checker) State() State { return c.state }

// Depth returns the number of arrays and objects that are open.
func (c *Checker) Depth() int { return c.depth() }

// StringStart returns the offset of the opening quote, if the input has ended inside a string.
func (c *Checker) StringStart() int64 { return c.stringStart }

// run is Feed from data[i] on. The kernel takes what it can vouch for, and walk
// gets past whatever stopped it, so no byte is looked at more than a few times.
func (c *Checker) run(data []byte, i int) (int, Status) {
	if !simd.Enabled() {
		return c.walk(data, i, len(data))
	}
	for {
		pause := i
		if c.state != BeforeValue && c.state <= NextKey {
			if len(data)-i >= simd.MinInput {
				i = c.leap(data, i)
			}
			pause = i + simd.Block/2
		}
		var status Status
		i, status = c.walk(data, i, pause)
		if status != More || i == len(data) {
			return i, status
		}
	}
}

// leap runs the kernel from just after an operator.
func (c *Checker) leap(data []byte, i int) int {
	after := simd.Comma
	switch c.state {
	case BeforeMemberValue:
		after = simd.Colon
	case FirstElement, FirstKey:
		after = simd.Opening
	}
	if c.near>>(nearMax-nearSlack) != 0 {
		c.spill()
	}
	next, near := simd.Tokens(window(data, i), i, c.near, ceiling(c.limit-len(c.far)*farBits), after)
	if next > i {
		c.land(data[next-1], near)
	}
	return next
}

// land takes over from the kernel, which stopped after an operator.
func (c *Checker) land(operator byte, near uint64) {
	c.near = near
	c.refill()
	inObject := State(c.near & 1)
	switch operator {
	case ':':
		c.state = BeforeMemberValue
	case ',':
		c.state = NextElement + inObject
	case '[', '{':
		c.state = FirstElement + inObject
	default:
		c.state = c.afterValue()
	}
}

// walk is the grammar in plain Go. It takes whole tokens where it can, and
// leaves those that are malformed or cut short to resume. It stops early, with
// More, at the first comma, colon or opening bracket from pause on.
func (c *Checker) walk(data []byte, i, pause int) (int, Status) {
	for c.state != AfterValue {
		if i >= len(data) || i > pause && c.state <= NextKey {
			return i, More
		}
		if c.state > AfterValue {
			var ok bool
			i, ok = c.resume(data, i)
			if !ok {
				return i, Failed
			}
			continue
		}
		b := data[i]
		switch s := c.state; {
		case IsSpace(b):
			i = spaceRun(data, i)
			continue
		case s == AfterKey && b == ':':
			c.state = BeforeMemberValue
		case s == AfterMember && b == ',':
			c.state = NextKey
		case s == AfterElement && b == ',':
			c.state = NextElement
		case b == '}' && (s == AfterMember || s == FirstKey), b == ']' && (s == AfterElement || s == FirstElement):
			c.pop()
			c.state = c.afterValue()
		case s > NextKey:
			return i, Failed
		case b == '"':
			c.inKey = s == FirstKey || s == NextKey
			start := i
			i, _ = stringBody(data, i+1)
			if i == len(data) || data[i] != '"' {
				c.state, c.stringStart = InString, c.fed+int64(start)
				continue
			}
			c.state = c.afterString()
		case s == FirstKey || s == NextKey:
			return i, Failed
		case b == '{' || b == '[':
			if !c.push(b) {
				c.tooDeep = true
				return i, Failed
			}
			c.state = FirstElement + State(c.near&1)
		case b == '-' || isDigit(b):
			if end := Number(data, i); uint(end) < uint(len(data)) {
				i, c.state = end, c.afterValue()
				continue
			}
			c.state = AfterMinus
			if b != '-' {
				continue
			}
		case b == 't' || b == 'f' || b == 'n':
			if end := literal(data, i); end >= 0 {
				i, c.state = end, c.afterValue()
				continue
			}
			c.state, c.partial = InLiteral, partial{text: [4]byte{b}, n: 1}
		default:
			return i, Failed
		}
		i++
	}
	return i, Done
}

func (c *Checker) afterString() State {
	if c.inKey {
		return AfterKey
	}
	return c.afterValue()
}

// resume takes one step inside a token, from data[i].
func (c *Checker) resume(data []byte, i int) (next int, ok bool) {
	b := data[i]
	switch c.state {
	case InString:
		i, _ = stringBody(data, i)
		switch {
		case i == len(data):
			return i, true
		case data[i] == '"':
			c.state = c.afterString()
		case data[i] == '\\':
			c.state = InEscape
		default:
			return i, false
		}
	case InEscape:
		switch {
		case b == 'u':
			c.state, c.partial = InUnicode, partial{}
		case isShortEscape(b):
			c.state = InString
		default:
			return i, false
		}
	case InUnicode:
		if !isHex(b) {
			return i, false
		}
		c.partial.add(b)
		if c.partial.n == 4 {
			c.state = InString
		}
	case InLiteral:
		switch rest := spelling(c.partial.text[0])[c.partial.n:]; {
		case b != rest[0]:
			return i, false
		case len(rest) == 1:
			c.state = c.afterValue()
		default:
			c.partial.add(b)
		}
	default:
		return c.resumeNumber(data, i)
	}
	return i + 1, true
}

// spelling returns the literal that starts with the letter.
func spelling(letter byte) string {
	switch letter {
	case 't':
		return "true"
	case 'f':
		return "false"
	}
	return "null"
}

// resumeNumber is resume inside a number.
func (c *Checker) resumeNumber(data []byte, i int) (next int, ok bool) {
	switch b, s := data[i], c.state; {
	case b == '0' && s == AfterMinus:
		c.state = AfterZero
	case isDigit(b) && s != AfterZero:
		switch s {
		case AfterMinus:
			c.state = InInteger
		case AfterPoint:
			c.state = InFraction
		case AfterE, AfterExponentSign:
			c.state = InExponent
		}
		return digits(data, i), true
	case b == '.' && (s == AfterZero || s == InInteger):
		c.state = AfterPoint
	case b|0x20 == 'e' && endsNumber(s) && s != InExponent:
		c.state = AfterE
	case (b == '+' || b == '-') && s == AfterE:
		c.state = AfterExponentSign
	case endsNumber(s):
		c.state = c.afterValue()
		return i, true
	default:
		return i, false
	}
	return i + 1, true
}

// endsNumber reports whether a number may end in state s.
func endsNumber(s State) bool {
	return s == AfterZero || s == InInteger || s == InFraction || s == InExponent
}
