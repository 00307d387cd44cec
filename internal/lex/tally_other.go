//go:build purego || !(amd64 || arm64)

package lex

func tally(text []byte) (lines, unseen int) { return tallyWords(text) }
