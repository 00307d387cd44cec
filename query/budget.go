package query

import "fmt"

// A writeBudget limits what one patch or edit may write. Without a limit, 40 operations
// that each copy the document into itself would make a terabyte, and a patch that moves
// a value back and forth would fill its journal with the old copies.
//
// Values count by their indexedSize. The limit is baseBudget, plus budgetPerInput times
// the size of the inputs. A nil *writeBudget has no limit.
type writeBudget struct {
	spent, limit int64

	// inputs are the document and what is applied to it. Measuring them takes a pass, so
	// they are added to limit, and cleared, only once baseBudget is spent.
	inputs [][]byte
}

const (
	baseBudget     = 16 << 20
	budgetPerInput = 4
)

func newBudget(inputs ...[]byte) *writeBudget { return &writeBudget{limit: baseBudget, inputs: inputs} }

// pay spends size, and returns an error that wraps ErrLimit if that exceeds the limit.
func (b *writeBudget) pay(size int64) error {
	if b == nil {
		return nil
	}
	b.spent += size
	if b.spent > b.limit {
		for _, text := range b.inputs {
			b.limit += budgetPerInput * indexedSize(text)
		}
		b.inputs = nil
	}
	if b.spent > b.limit {
		return overBudget(b.limit)
	}
	return nil
}

func overBudget(limit int64) error {
	return fmt.Errorf("%w: more than %d bytes would be written or reread", ErrLimit, limit)
}

// payForDuplicates pays for repeating an edit in every member with the same key but the
// first. Each repetition follows the rest of the path and reads the value.
func (b *writeBudget) payForDuplicates(members int, rest []any, value []byte) error {
	const perStep = 128 // covers the step's entries in the journal
	if members < 2 {
		return nil
	}
	each := int64(perStep + len(value))
	for _, step := range rest {
		each += int64(perStep + len(stepOf(step).key))
	}
	return b.pay(int64(members-1) * each)
}
