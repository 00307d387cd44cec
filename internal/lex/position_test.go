package lex

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestPositionCountsCharacters(t *testing.T) {
	last := strings.Repeat("aé語🍵", 20)
	text := []byte("é\r\n\n" + last + "\r")
	for cut := range text {
		var c Position
		c.Advance(text[:cut])
		c.Advance(text[cut:])
		if want := (Position{int64(len(text)), 2, int64(utf8.RuneCountInString(last))}); c != want {
			t.Fatalf("cut at %d: %v, want %v", cut, c, want)
		}
	}
}

func TestTallyMatchesItsTwin(t *testing.T) {
	text := make([]byte, 200_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(text)
	for from := range 40 {
		for _, size := range []int{0, 1, 31, 32, 33, 63, 64, 100 + from, len(text) - from} {
			lines, unseen := tally(text[from : from+size])
			if wantLines, wantUnseen := tallyWords(text[from : from+size]); lines != wantLines || unseen != wantUnseen {
				t.Fatalf("%d bytes from %d: got %d and %d, want %d and %d", size, from, lines, unseen, wantLines, wantUnseen)
			}
		}
	}
}
