package scan

import (
	"math"

	"github.com/saker-go/json/internal/simd"
)

// The functions in this file pass over text without validating it: they match
// quotes and brackets and nothing else, and they do not tell '[' from '{'. Each
// starts outside any string, and "the same level" means inside no bracket that
// opens at or after the start. They stop at a stray byte, after which quotes and
// brackets may not mean what they seem to. A backslash outside any string, which is
// malformed, counts as an opening bracket: the kernels see both as one class.

// A Stop says why a search ended.
type Stop int

const (
	// AtEnd means that the data ran out.
	AtEnd Stop = iota
	// AtClose means that a bracket closed the level being searched.
	AtClose
	// AtComma means that the wanted comma was found.
	AtComma
	// AtKey means that a string spells the key byte for byte.
	AtKey
	// AtEscape means that a string starts like the key and goes on with an
	// escape, so that only unescaping can tell whether it is the key.
	AtEscape
	// AtStray means that one of strayBytes stands outside any string. A kernel
	// returns it at the start of the block, also for a backslash there, and leaves
	// the rest to its twin.
	AtStray
)

// strayBytes start a comment or a string in single quotes.
const strayBytes = `/#'`

// MaxSoughtKey is the length of the longest key that SkipToKey takes. It keeps
// the time spent in one call of a kernel short.
const MaxSoughtKey = 256

// A search is the question put to a kernel, and its state between calls.
type search struct {
	pos      int
	depth    int    // brackets opened since the start and not yet closed
	commas   int    // how many more to pass, when key is empty
	key      string // the string to find, if any
	inString uint64 // all ones if pos is inside a string

	anyBracket uint64 // all ones if an opening bracket counts as a closing one
}

// SkipToKey finds the next string at the level of data[i] that may be key, and
// returns the position of its opening quote, or that of the closing bracket.
// The string may be a value: the caller looks for the colon. The key must have
// 1 to MaxSoughtKey bytes, and no quote or backslash among them.
func SkipToKey(data []byte, i int, key string) (int, Stop) {
	s := search{pos: i, key: key}
	stop := s.run(data)
	return s.pos, stop
}

// SkipToComma returns the position of the n-th comma at the level of data[i],
// counting from 1, or that of the closing bracket.
func SkipToComma(data []byte, i, n int) (int, Stop) {
	s := search{pos: i, commas: n}
	stop := s.run(data)
	return s.pos, stop
}

// SkipToClose returns the position of the bracket that closes the level of
// data[i], negative if there is none, and the number of commas on that level.
func SkipToClose(data []byte, i int) (pos, commas int) {
	s := search{pos: i, commas: math.MaxInt}
	return s.countCommas(data)
}

// SkipToBracket is like SkipToClose, but stops at an opening bracket too.
func SkipToBracket(data []byte, i int) (pos, commas int) {
	s := search{pos: i, commas: math.MaxInt, anyBracket: math.MaxUint64}
	return s.countCommas(data)
}

func (s *search) countCommas(data []byte) (pos, commas int) {
	if s.run(data) != AtClose {
		return -1, 0
	}
	return s.pos, math.MaxInt - s.commas
}

// runPlain is the twin of the vector kernels.
func (s *search) runPlain(data []byte) Stop {
	i, depth := s.pos, s.depth
	if s.inString != 0 {
		i = closingQuote(data, i) + 1
	}
	for ; i < len(data); i++ {
		c := data[i]
		if !searchLooksAt[c] {
			continue
		}
		switch c {
		case '"':
			if depth == 0 && s.key != "" {
				if stop := mayBeKey(data[i+1:], s.key); stop != AtEnd {
					s.pos = i
					return stop
				}
			}
			i = closingQuote(data, i+1)
		case '/', '#', '\'':
			s.pos = i
			return AtStray
		case '[', '{', '\\':
			if s.anyBracket != 0 {
				s.pos = i
				return AtClose
			}
			depth++
		case ']', '}':
			depth--
			if depth < 0 {
				s.pos = i
				return AtClose
			}
		case ',':
			if depth == 0 && s.key == "" {
				s.commas--
				if s.commas == 0 {
					s.pos = i
					return AtComma
				}
			}
		}
	}
	s.pos = len(data)
	return AtEnd
}

var searchLooksAt = func() (table [256]bool) {
	for _, c := range []byte(`"\[]{},` + strayBytes) {
		table[c] = true
	}
	return table
}()

// closingQuote returns the position of the first unescaped quote from i on, or
// one that is past the end of data.
func closingQuote(data []byte, i int) int {
	for i < len(data) {
		if i+8 <= len(data) {
			w := word(data, i)
			n := simd.First((simd.Equal(w, '"') | simd.Equal(w, '\\')) & simd.Marks)
			i += n
			if n == 8 {
				continue
			}
		}
		switch data[i] {
		case '"':
			return i
		case '\\':
			i++
		}
		i++
	}
	return i
}

// mayBeKey compares the text after an opening quote with key, and returns
// AtEnd if they differ.
func mayBeKey(text []byte, key string) Stop {
	if len(text) <= len(key) {
		return AtEnd // an escape is never shorter than what it stands for
	}
	for j := range len(key) {
		if text[j] == '\\' {
			return AtEscape
		}
		if text[j] != key[j] {
			return AtEnd
		}
	}
	if text[len(key)] == '"' {
		return AtKey
	}
	return AtEnd
}

// NextBracket returns the position of the next bracket outside strings in valid text, and the
// number of commas before it. About half of all brackets follow another with at most a comma
// between them, so it tests for that before it calls SkipToBracket.
func NextBracket(data []byte, i int) (pos, commas int) {
	i = Space(data, i)
	if data[i] == ',' {
		i, commas = Space(data, i+1), 1
	}
	if c := data[i] | 0x20; c == '{' || c == '}' { // or the square ones
		return i, commas
	}
	pos, more := SkipToBracket(data, i)
	return pos, commas + more
}
