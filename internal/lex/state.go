package lex

import "github.com/saker-go/json/internal/scan"

// A state is a place between two tokens, for readers and writers alike.
type state uint8

const (
	atTop        state = iota // before any of a sequence of values
	beforeValue               // after a colon, or a comma in an array
	beforeKey                 // after a comma in an object
	afterKey                  // before the colon
	afterMember               // before a comma or '}'
	afterElement              // before a comma or ']'
	objectStart
	arrayStart
	finished // a codec has dealt with its one value
	failed
)

// grammarStates gives the scanner's name for each state that can meet a fault.
var grammarStates = [...]scan.State{
	atTop: scan.BeforeValue, beforeValue: scan.BeforeMemberValue, beforeKey: scan.NextKey, afterKey: scan.AfterKey,
	afterMember: scan.AfterMember, afterElement: scan.AfterElement,
	objectStart: scan.FirstKey, arrayStart: scan.FirstElement,
}
