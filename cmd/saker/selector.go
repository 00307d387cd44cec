package main

import (
	"github.com/saker-go/json/internal/jsonpath"
	"github.com/saker-go/json/query"
)

// A selector is a JSONPath selector whose matches are printed.
type selector struct {
	compiled *query.Selector
	syntax   *jsonpath.Query
	path     []any // the names and indexes that it starts with
	matched  bool  // printMatches has printed something

	// These are set if it can run on one item of a container at a time.
	split  *jsonpath.Split
	filter *query.Filter // nil if split has no condition
	rest   *selector
}

// compileSelector compiles a selector as a whole, and in parts if it can be split.
func compileSelector(text string) (*selector, error) {
	s, err := compileWhole(text)
	if err != nil {
		return nil, err
	}
	s.split = s.syntax.Split(text)
	if s.split != nil && s.split.Condition != "" {
		s.filter, err = query.CompileFilter(s.split.Condition)
	}
	if s.split != nil && err == nil {
		s.rest, err = compileWhole(s.split.Rest)
	}
	return s, err
}

func compileWhole(text string) (*selector, error) {
	compiled, err := query.CompileSelector(text)
	if err != nil {
		return nil, err
	}
	syntax, _ := jsonpath.Parse(text) // it is valid
	return &selector{compiled: compiled, syntax: syntax, path: syntax.Path()}, nil
}

func (s *selector) hasMatched() bool { return s.matched || s.rest != nil && s.rest.matched }

// printItem prints the matches in one item of the container at s.path.
func (s *selector) printItem(p *printer, item []byte, index int64) error {
	if !s.split.Takes(index) {
		return nil
	}
	if s.filter != nil {
		if passes, err := s.filter.Match(item); !passes {
			return err
		}
	}
	return s.rest.printMatches(p, item)
}

// printMatches prints the matches in a valid document.
func (s *selector) printMatches(p *printer, document []byte) error {
	if len(s.path) < len(s.syntax.Segments) {
		return s.printAll(p, document)
	}
	// A plain path needs no evaluator, whose set-up would outweigh a short record.
	value := valueAt(document, s.path)
	if value == nil {
		return nil
	}
	s.matched = true
	return p.value(value)
}

func (s *selector) printAll(p *printer, document []byte) error {
	for match, err := range s.compiled.All(document) {
		if err == nil {
			s.matched = true
			err = p.value(match.Value.Raw())
		}
		if err != nil {
			return err
		}
	}
	return nil
}
