package encoder

import (
	"encoding/binary"
	"strings"

	"github.com/saker-go/json/internal/jit/abi"
	"github.com/saker-go/json/internal/jit/amd64/x86"
)

// An output is what the compiler knows about the text at the current instruction. It lets
// neighbouring constants share their stores: the quote that ends one string, the comma,
// the next key and its opening quote are one store. It also lets a run of values of
// bounded size share one check of the limit.
type output struct {
	pending string // constant text that has not been stored yet
	ahead   int    // how far the stored text reaches past out; negative after a retraction
	spent   int    // the most that can have been written since out was within the limit
}

const (
	// maxSpending leaves room for the overhang of a whole vector or a number.
	maxSpending = abi.OutputSlack - 4*vectorSize

	// callSpending is the most that is spent when a function starts or returns.
	callSpending = abi.OutputSlack / 2
)

// spend notes that up to n more bytes will be written. It first emits a check of the limit
// if they might not fit in the slack since the last one.
func (c *compiler) spend(n int) {
	if c.spent+n > maxSpending {
		c.checkLimit()
	}
	c.spent += n
}

func (c *compiler) checkLimit() {
	c.commit()
	resume := c.NewLabel()
	c.Cmp(out, limit)
	c.J(x86.A, c.Cold(func() { c.leave(abi.EncodeGrow, 0, resume) }))
	c.Bind(resume)
	c.spent = 0
}

// handOver comes before a call or a return. It leaves at most callSpending spent, which
// the other function assumes.
func (c *compiler) handOver() {
	c.commit()
	if c.spent > callSpending {
		c.checkLimit()
	}
}

// write adds constant text.
func (c *compiler) write(text string) {
	c.spend(len(text))
	c.pending += text
}

// retract takes back the last n bytes, which were just committed.
func (c *compiler) retract(n int) { c.ahead -= n }

// store emits the stores for the pending text. It changes only Y0.
func (c *compiler) store() {
	for c.pending != "" {
		n, to := min(len(c.pending), vectorSize), x86.Ptr(out, c.ahead)
		padded := func(size int) string { return c.pending[:n] + strings.Repeat("\x00", size-n) }
		switch {
		case n <= 4:
			c.Mov(to.Dword(), x86.Imm(binary.LittleEndian.Uint32([]byte(padded(4)))))
		case n <= 8:
			c.Vmovq(x86.X0, c.Const(padded(8)))
			c.Vmovq(to, x86.X0)
		case n <= 16:
			c.Vmovdqu(x86.X0, c.Const(padded(16)))
			c.Vmovdqu(to, x86.X0)
		default:
			c.Vmovdqu(x86.Y0, c.Const(padded(vectorSize)))
			c.Vmovdqu(to, x86.Y0)
		}
		c.pending, c.ahead = c.pending[n:], c.ahead+n
	}
}

// commit brings out up to date, as every branch, call and exit needs.
func (c *compiler) commit() {
	c.store()
	if c.ahead != 0 {
		c.Add(out, x86.Imm(c.ahead))
		c.ahead = 0
	}
}

// skippable has emit write code that may jump to skip, which is bound after it. out must
// be up to date at those jumps.
func (c *compiler) skippable(emit func(skip x86.Label)) {
	c.commit()
	skip, spent := c.NewLabel(), c.spent
	emit(skip)
	c.commit()
	c.Bind(skip)
	c.spent = max(c.spent, spent)
}

// The lines that newline starts.
const (
	plainLine = iota
	keyLine
)

// newline starts a line at the current depth, if the output is indented.
func (c *compiler) newline(kind int) {
	if c.Indented {
		c.spend(abi.MaxLine)
		c.commit()
		c.Mov(lineDepth, x86.Imm(c.depth))
		c.Call(shared.newline[kind])
	}
}
