package lex

import "github.com/saker-go/json/internal/scan"

// A state is a place between two tokens, for readers and writers alike.
type state uint8

// In this order, the states that accept one kind of token are neighbours.
const (
	atTop        state = iota // before any of a sequence of values
	beforeValue               // after a colon, or a comma in an array
	arrayStart                // after '['
	afterElement              // before a comma or ']'
	beforeKey                 // after a comma in an object
	objectStart               // after '{'
	afterMember               // before a comma or '}'
	afterKey                  // before the colon
	finished                  // a codec has dealt with its one value
	failed
)

func (s state) wantsValue() bool   { return s <= arrayStart }
func (s state) mayEndArray() bool  { return s-arrayStart <= 1 }
func (s state) wantsKey() bool     { return s-beforeKey <= 1 }
func (s state) mayEndObject() bool { return s-objectStart <= 1 }

// grammarStates gives the scanner's name for each state that can meet a fault.
var grammarStates = [...]scan.State{
	atTop: scan.BeforeValue, beforeValue: scan.BeforeMemberValue, beforeKey: scan.NextKey, afterKey: scan.AfterKey,
	afterMember: scan.AfterMember, afterElement: scan.AfterElement,
	objectStart: scan.FirstKey, arrayStart: scan.FirstElement,
}
