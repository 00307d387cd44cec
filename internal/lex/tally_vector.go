//go:build !purego && (amd64 || arm64)

package lex

import "github.com/saker-go/json/internal/simd"

const vectorSize = 32

// tally is tallyWords with vectors. Every byte of a stream passes through it.
func tally(text []byte) (lines, unseen int) {
	for simd.Enabled() && len(text) >= vectorSize {
		n := min(len(text), simd.Window) &^ (vectorSize - 1)
		l, u := tallyVectors(text[:n])
		lines, unseen, text = lines+l, unseen+u, text[n:]
	}
	l, u := tallyWords(text)
	return lines + l, unseen + u
}

// tallyVectors takes a text whose length is a positive multiple of vectorSize.
//
//go:noescape
func tallyVectors(text []byte) (lines, unseen int)
