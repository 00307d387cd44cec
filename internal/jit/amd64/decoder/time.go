package decoder

import (
	"strings"

	"github.com/saker-go/json/internal/jit/abi"
	x "github.com/saker-go/json/internal/jit/amd64/x86"
)

// The lowest and highest byte at each place of a time's opening quote, date and clock.
const (
	lowestTime  = `"0000-00-00T00:00:00`
	highestTime = `"9999-19-39T29:59:59`
)

// time is the routine for a time.Time. It only makes sure that rfc3339.Parse will
// accept the text, so that Go can store the time later without an error to report.
func (e emitter) time() {
	const zone = x.RDX
	start, failed, atZone, parsed := e.Here(), e.Cold(e.fail), e.NewLabel(), e.NewLabel()
	e.ifByte(in, x.NE, '"', e.spaceOrNull(start, failed, nil))
	e.ifLogFull(failed)
	e.within(in, lowestTime, highestTime, failed)

	e.twoDigits(x.ECX, in, len(`"0000-`)) // the month; the table has 0 for those that do not exist
	e.Lea(x.RAX, e.Const("\x00\x1f\x1c\x1f\x1e\x1f\x1e\x1f\x1f\x1e\x1f\x1e\x1f"+strings.Repeat("\x00", 7)))
	e.Movzx(x.EDX, x.Indexed(x.RAX, x.RCX, 1, 0).Byte())
	e.twoDigits(x.ECX, in, len(`"0000-00-`))
	e.Dec(x.ECX)
	e.Cmp(x.ECX, x.EDX) // the 29th of February is left to Go
	e.J(x.AE, failed)
	e.belowHour24(in, len(`"0000-00-00T`), failed)

	e.Lea(zone, x.Ptr(in, len(lowestTime)))
	e.ifByte(zone, x.NE, '.', atZone)
	e.Inc(zone)
	e.nonDigits(x.EAX, zone)
	e.Tzcnt(x.EAX, x.EAX)
	e.Add(zone, x.RAX)
	e.Dec(x.EAX)
	e.Cmp(x.EAX, x.Imm(9)) // from one to nine digits
	e.J(x.AE, failed)

	e.Bind(atZone)
	e.expect(zone, `Z"`, e.Cold(func() {
		e.within(zone, `+00:00"`, `-29:59"`, failed)
		e.ifByte(zone, x.E, ',', failed) // it lies between the two signs
		e.belowHour24(zone, 1, failed)
		e.Add(zone, x.Imm(len(`+00:00"`)))
		e.Jmp(parsed)
	}))
	e.Add(zone, x.Imm(len(`Z"`)))

	e.Bind(parsed)
	e.Lea(x.RAX, x.Ptr(in, 1))
	e.Add(x.RAX, origin)
	e.record(abi.StoreTime, dest, x.RAX)
	e.Mov(in, zone)
	e.succeed()
}

// within fails unless each byte at r lies between those of lowest and highest.
func (e emitter) within(r x.Reg, lowest, highest string, failed x.Label) {
	low, spread := make([]byte, vectorSize), []byte(strings.Repeat("\xff", vectorSize))
	for i := range len(lowest) {
		low[i], spread[i] = lowest[i], highest[i]-lowest[i]
	}
	e.Vmovdqu(x.Y0, x.Ptr(r, 0))
	e.Vpsubb(x.Y0, x.Y0, e.Const(string(low)))
	e.Vpsubusb(x.Y0, x.Y0, e.Const(string(spread)))
	e.Vptest(x.Y0, x.Y0)
	e.J(x.NZ, failed)
}

// twoDigits sets sum to the number that two digits at r+offset spell. It clobbers RAX.
func (e emitter) twoDigits(sum, r x.Reg, offset int) {
	e.Movzx(x.EAX, byteAt(r, offset))
	e.Movzx(sum, byteAt(r, offset+1))
	e.Lea(x.EAX, x.Indexed(x.RAX, x.RAX, 4, 0))
	e.Lea(sum, x.Indexed(sum.Qword(), x.RAX, 2, -11*'0'))
}

func (e emitter) belowHour24(r x.Reg, offset int, failed x.Label) {
	e.twoDigits(x.ECX, r, offset)
	e.Cmp(x.ECX, x.Imm(24))
	e.J(x.AE, failed)
}
