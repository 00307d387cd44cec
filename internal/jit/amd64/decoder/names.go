package decoder

import (
	"github.com/saker-go/json/internal/jit/abi"
	x "github.com/saker-go/json/internal/jit/amd64/x86"
)

// keyLength is where measureKey leaves its result.
const keyLength = x.RCX

// maxKey is the length of the longest key that measureKey takes.
const maxKey = 2*vectorSize - 1

// measureKey sets keyLength to the length of the key whose opening quote is at `in`.
// It jumps to failed unless the key is plain ASCII of at most maxKey bytes. It
// clobbers RAX.
func (e emitter) measureKey(failed x.Label) {
	measured := e.NewLabel()
	e.Vmovdqu(x.Y0, x.Ptr(in, 1))
	e.plainStops(x.EAX)
	e.Tzcnt(keyLength.Dword(), x.EAX)
	e.J(x.C, e.Cold(func() {
		e.Vmovdqu(x.Y0, x.Ptr(in, 1+vectorSize))
		e.plainStops(x.EAX)
		e.Tzcnt(keyLength.Dword(), x.EAX)
		e.J(x.C, failed)
		e.Add(keyLength, x.Imm(vectorSize))
		e.Jmp(measured)
	}))
	e.Bind(measured)
	e.Cmp(x.Indexed(in, keyLength, 1, 1).Byte(), x.Imm('"'))
	e.J(x.NE, failed)
}

// hashKey sets R9 to the abi.KeyHash of the measured key. It clobbers RAX and R10.
func (e emitter) hashKey() {
	const hash, last = x.R9, x.R10
	// The first word without what follows a short key, and the last word of a long one.
	e.Lea(x.EAX, x.Scaled(keyLength, 8, 0))
	e.Bzhi(hash, x.Ptr(in, 1), x.RAX)
	e.Xor(last.Dword(), last.Dword())
	e.Cmp(keyLength, x.Imm(8))
	e.Cmov(x.AE, hash, x.Ptr(in, 1))
	e.Cmov(x.AE, last, x.Indexed(in, keyLength, 1, 1-8))
	e.Or(hash, e.Const64(abi.CaseBits))
	e.Or(last, e.Const64(abi.CaseBits))
	e.Imul(hash, e.Const64(abi.FirstWordMix))
	e.Rorx(hash, hash, 32)
	e.Add(last, keyLength)
	e.Add(hash, last)
	e.Imul(hash, e.Const64(abi.FinalWordsMix))
}

// openNames notes in the frame where its object's keys start, and closeNames drops
// them. Both clobber RAX and RCX.
func (e emitter) openNames(f x.Mem) {
	e.Mov(x.RAX, namesAt)
	e.Mov(x.RCX, x.Ptr(x.RAX, namesTop))
	e.Mov(f.Plus(frameNames), x.RCX)
}

func (e emitter) closeNames(f x.Mem) {
	e.Mov(x.RAX, namesAt)
	e.Mov(x.RCX, f.Plus(frameNames))
	e.Mov(x.Ptr(x.RAX, namesTop), x.RCX)
}

// noteName pushes the measured key on the name stack, for the object whose first
// entry is first. It fails if that object has had the same hash, or if there is no
// room. It clobbers RAX, R9 and R10.
func (e emitter) noteName(first x.RegMem, failed x.Label) {
	const names, index, list = x.R10, x.RAX, x.R9
	e.hashKey()
	e.Shr(x.R9, x.Imm(32))
	e.Add(x.R9, first)
	e.Vmovd(x.X3, x.R9.Dword())
	e.Vpbroadcastd(x.Y3, x.X3)

	e.Mov(names, namesAt)
	e.Mov(index, x.Ptr(names, namesTop))
	e.Cmp(index, x.Ptr(names, namesOffsets+headerLen))
	e.J(x.AE, failed)
	e.Lea(list, x.Ptr(index, -abi.MaxStackedNames))
	e.Cmp(list, first)
	e.J(x.GE, failed)

	// Each round compares the eight entries below index. They start at Hashes[index],
	// because Hashes begins with a margin of eight.
	e.Mov(list, x.Ptr(names, namesHashes))
	round := e.Here()
	e.Vpcmpeqd(x.Y0, x.Y3, x.Indexed(list, index, 4, 0))
	e.Vptest(x.Y0, x.Y0)
	e.J(x.NZ, failed)
	e.Sub(index, x.Imm(abi.NameMargin))
	e.Cmp(index, first)
	e.J(x.G, round)

	e.Mov(index, x.Ptr(names, namesTop))
	e.Vmovd(x.Indexed(list, index, 4, 4*abi.NameMargin).Dword(), x.X3)
	e.Inc(x.Ptr(names, namesTop).Qword())
	e.Mov(list, x.Ptr(names, namesOffsets))
	e.Mov(names, origin)
	e.Add(names, in)
	e.Mov(x.Indexed(list, index, 8, 0), names)
}

// noteKey is the routine that does noteName for the key at `in`, with first in R8.
func (e emitter) noteKey() {
	failed := e.Cold(e.fail)
	e.measureKey(failed)
	e.noteName(x.R8, failed)
	e.succeed()
}

// openSkippedNames starts the name stack's entries for an object that is being
// skipped. Such an object has no frame, so the index of its first entry is kept in
// skippedFirst. The previous value of skippedFirst is pushed on the name stack, just
// below that entry. It clobbers RAX, RCX, R9 and R10.

// openSkippedNames clobbers RAX, RCX, R9 and R10.
func (e emitter) openSkippedNames(failed x.Label) {
	e.Mov(x.R10, namesAt)
	e.Mov(x.RAX, x.Ptr(x.R10, namesTop))
	e.Cmp(x.RAX, x.Ptr(x.R10, namesOffsets+headerLen))
	e.J(x.AE, failed)
	e.Mov(x.R9, x.Ptr(x.R10, namesOffsets))
	e.Mov(x.RCX, skippedFirst)
	e.Mov(x.Indexed(x.R9, x.RAX, 8, 0), x.RCX)
	e.Inc(x.RAX)
	e.Mov(x.Ptr(x.R10, namesTop), x.RAX)
	e.Mov(skippedFirst, x.RAX)
}

// closeSkippedNames pops the entries of a skipped object, and restores skippedFirst.
// It clobbers RAX, R9 and R10.
func (e emitter) closeSkippedNames() {
	e.Mov(x.R10, namesAt)
	e.Mov(x.RAX, skippedFirst)
	e.Dec(x.RAX)
	e.Mov(x.Ptr(x.R10, namesTop), x.RAX)
	e.Mov(x.R9, x.Ptr(x.R10, namesOffsets))
	e.Mov(x.RAX, x.Indexed(x.R9, x.RAX, 8, 0))
	e.Mov(skippedFirst, x.RAX)
}
