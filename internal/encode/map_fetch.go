package encode

import (
	"unsafe"

	"github.com/saker-go/json/internal/plan"
)

// The entries of a large map lie at random places in memory, and the code that sorts and
// writes them would wait for each in turn. So a short loop first reads a little of the
// next few, for all of which the processor then waits at once. The results of these
// functions only keep the compiler from dropping the reads.
const (
	minUncached    = 8192 // the entries from which a map outgrows a core's own cache
	fetchedEntries = 128
)

//go:noinline
func fetchNames(names []string, order []uint64) (sum int) {
	for _, i := range order {
		sum += firstByte(names[i])
	}
	return sum
}

//go:noinline
func fetchValues(elem *plan.EncodePlan, values unsafe.Pointer, order []uint64) (sum int) {
	for _, i := range order {
		switch p := unsafe.Add(values, uintptr(i)*elem.Size); {
		case elem.Kind == plan.AsString:
			sum += firstByte(*(*string)(p))
		case elem.Kind == plan.AsAny:
			if f, ok := (*(*any)(p)).(float64); ok {
				sum += int(f)
			} else if text, ok := (*(*any)(p)).(string); ok {
				sum += firstByte(text)
			}
		case elem.Size > 0:
			sum += int(*(*byte)(p))
		}
	}
	return sum
}

func firstByte(text string) int {
	if text == "" {
		return 0
	}
	return int(text[0])
}
