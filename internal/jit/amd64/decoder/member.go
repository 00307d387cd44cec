package decoder

import (
	"encoding/binary"
	"math/bits"
	"strings"

	x "github.com/saker-go/json/internal/jit/amd64/x86"
	"github.com/saker-go/json/internal/plan"
)

// A key table finds the members that do not come in the predicted order. It has
// this header, then buckets, then entries. Its offsets count from its start.
const (
	tableLengths   = 0  // 8 bytes: a bit for each length that a name has
	tableClosed    = 8  // where to go on after '}'
	tableFirstExit = 12 // and where, if Go must read the first member
	tableNextExit  = 16 // or a later one
	tableDepth     = 20 // the levels that the function has opened, with this object
	tableShift     = 24 // 1 byte: makes a bucket's index of a hash
	tableFold      = 25 // 1 byte: 0x20 if the names are in lower case and match any case
	tableSkips     = 26 // 1 byte: 1 if a key that is not here can be skipped
	tableBuckets   = 28 // each the offset of an entry or 0; a search never passes the last

	entryValue  = 0 // the code for the member's value
	entryLength = 4 // 1 byte
	entryName   = 5

	maxKey = 2*vectorSize - 1
)

const (
	caseBits = 0x2020202020202020
	hashMix  = 0x9e3779b97f4a7c15
	hashEnd  = 0xd6e8feb86659fd93
)

// hash is what member computes.
func hash(key string) uint64 {
	var first, last [8]byte
	copy(first[:], key)
	if len(key) >= 8 {
		copy(last[:], key[len(key)-8:])
	}
	h := (binary.LittleEndian.Uint64(first[:]) | caseBits) * hashMix
	return (bits.RotateLeft64(h, 32) + (binary.LittleEndian.Uint64(last[:]) | caseBits) + uint64(len(key))) * hashEnd
}

// objectLabels are the places in an object's code that its table names.
type objectLabels struct {
	closed, firstExit, nextExit x.Label
	values                      []x.Label
}

func (p *program) keyTable(table x.Label, o *plan.Object, labels objectLabels) {
	// Folding natively needs every name to fold, and to differ from the others then.
	folds, anyFolds, lower := true, false, make(map[string]bool, len(o.Slots))
	for i := range o.Slots {
		s := &o.Slots[i]
		name := strings.ToLower(s.Name)
		folds, anyFolds, lower[name] = folds && s.Folds && !lower[name], anyFolds || s.Folds, true
	}
	folds = folds && !o.Keys.Unicode
	skips := (folds || !anyFolds) && o.Rest == nil && !p.flags.Has(plan.RejectUnknown|plan.RejectDuplicates)

	type entry struct {
		label x.Label
		name  string
		value x.Label
	}
	var (
		indexBits = bits.Len(uint(len(o.Slots))) + 1
		buckets   = make([]entry, 1<<indexBits+1)
		lengths   uint64
	)
	for i := range o.Slots {
		name := o.Slots[i].Name
		if len(name) > maxKey {
			continue
		}
		if folds {
			name = strings.ToLower(name)
		}
		at := int(hash(name) >> (64 - indexBits))
		for buckets[at].label != 0 {
			at++
		}
		if buckets[at] = (entry{p.NewLabel(), name, labels.values[i]}); at == len(buckets)-1 {
			buckets = append(buckets, entry{})
		}
		lengths |= 1 << len(name)
	}

	flag := func(on bool, value byte) byte {
		if on {
			return value
		}
		return 0
	}
	p.Data(8, func() {
		p.Bind(table)
		p.Uint64(lengths)
		p.Offset32(labels.closed, table)
		p.Offset32(labels.firstExit, table)
		p.Offset32(labels.nextExit, table)
		p.Uint32(uint32(p.depth))
		p.Bytes(byte(64-indexBits), flag(folds, 0x20), flag(skips, 1), 0)
		for _, b := range buckets {
			if b.label == 0 {
				p.Uint32(0)
			} else {
				p.Offset32(b.label, table)
			}
		}
		for _, b := range buckets {
			if b.label != 0 {
				p.Bind(b.label)
				p.Offset32(b.value, table)
				p.Bytes(byte(len(b.name)))
				p.Bytes([]byte(b.name)...)
			}
		}
		p.Bytes(make([]byte, 2*vectorSize)...) // names are read by the vector
	})
}

// member emits the routine for the place after a member, and returns the label of
// the one for the place after '{'. Unknown members are skipped on the way.
func (e emitter) member() (first x.Label) {
	const (
		table  = x.R8
		length = x.RCX
		// Twice the place at which Go would take over, plus 1 after '{'.
		fallback = dest
	)
	var key, measured, unknown, closed, failed = e.NewLabel(), e.NewLabel(), e.NewLabel(), e.NewLabel(), e.NewLabel()
	goOnAt := func(offset x.Mem) {
		e.Movsx(x.RAX, offset.Dword())
		e.Add(x.RAX, table)
		e.Ret()
	}

	next, comma := e.Here(), e.NewLabel()
	e.Lea(fallback, x.Indexed(in, in, 1, 0))
	e.ifByte(in, x.NE, ',', e.Cold(func() {
		e.maybeSpace(in)
		e.ifByte(in, x.E, '}', closed)
		e.ifByte(in, x.E, ',', comma)
		e.Jmp(failed)
	}))
	e.Bind(comma)
	e.Inc(in)
	e.maybeSpace(in)

	e.Bind(key)
	e.ifByte(in, x.NE, '"', failed)
	e.Vmovdqu(x.Y0, x.Ptr(in, 1))
	e.plainStops(x.EAX)
	e.Tzcnt(length.Dword(), x.EAX)
	e.J(x.C, e.Cold(func() {
		e.Vmovdqu(x.Y0, x.Ptr(in, 1+vectorSize))
		e.plainStops(x.EAX)
		e.Tzcnt(length.Dword(), x.EAX)
		e.J(x.C, failed)
		e.Add(length, x.Imm(vectorSize))
		e.Jmp(measured)
	}))
	e.Bind(measured)
	e.Cmp(x.Indexed(in, length, 1, 1).Byte(), x.Imm('"'))
	e.J(x.NE, failed)
	e.Mov(x.RAX, x.Ptr(table, tableLengths))
	e.Bt(x.RAX, length)
	e.J(x.NC, unknown)
	e.findEntry(table, length, unknown)
	e.Lea(in, x.Indexed(in, length, 1, 2))
	e.colon(failed)
	goOnAt(x.Indexed(table, x.R10, 1, entryValue))

	e.Bind(unknown)
	e.Cmp(byteAt(table, tableSkips), x.Imm(0))
	e.J(x.E, failed)
	e.Lea(in, x.Indexed(in, length, 1, 2))
	e.colon(failed)
	e.skipValue(func(depth x.Reg) {
		e.Mov(x.ECX, x.Ptr(table, tableDepth))
		e.Mov(depth, depthLeft)
		e.Sub(depth, x.RCX)
	}, next, failed)

	first = e.Here()
	e.Lea(fallback, x.Indexed(in, in, 1, 1))
	e.maybeSpace(in)
	e.ifByte(in, x.NE, '}', key)
	e.Bind(closed)
	e.Inc(in)
	goOnAt(x.Ptr(table, tableClosed))

	e.Bind(failed)
	e.Mov(in, fallback)
	e.Shr(in, x.Imm(1))
	e.J(x.C, e.Cold(func() { goOnAt(x.Ptr(table, tableFirstExit)) }))
	goOnAt(x.Ptr(table, tableNextExit))
	return first
}

// findEntry sets R10 to the offset of the entry for the key at `in`.
func (e emitter) findEntry(table, length x.Reg, unknown x.Label) {
	const bucket, entry = x.R9, x.R10

	// The first word without what follows a short key, and the last word of a long one.
	e.Lea(x.EAX, x.Scaled(length, 8, 0))
	e.Bzhi(bucket, x.Ptr(in, 1), x.RAX)
	e.Xor(x.EDX, x.EDX)
	e.Cmp(length, x.Imm(8))
	e.Cmov(x.AE, bucket, x.Ptr(in, 1))
	e.Cmov(x.AE, x.RDX, x.Indexed(in, length, 1, 1-8))
	e.Or(bucket, e.Const64(caseBits))
	e.Or(x.RDX, e.Const64(caseBits))
	e.Imul(bucket, e.Const64(hashMix))
	e.Rorx(bucket, bucket, 32)
	e.Add(x.RDX, length)
	e.Add(bucket, x.RDX)
	e.Imul(bucket, e.Const64(hashEnd))
	e.Movzx(x.EAX, byteAt(table, tableShift))
	e.Shrx(bucket, bucket, x.RAX)

	e.Vpbroadcastb(x.Y3, byteAt(table, tableFold))
	differences := func(offset int) {
		e.Vmovdqu(x.Y0, x.Ptr(in, 1+offset))
		e.Vpaddb(x.Y1, x.Y0, e.Splat(1, 0x7f-'Z')) // lifts the capitals to the top of the signed range
		e.Vpcmpgtb(x.Y1, x.Y1, e.Splat(1, 0x7f-26))
		e.Vpand(x.Y1, x.Y1, x.Y3)
		e.Vpor(x.Y0, x.Y0, x.Y1)
		e.Vpcmpeqb(x.Y0, x.Y0, x.Indexed(table, entry, 1, entryName+offset))
		e.Vpmovmskb(x.EAX, x.Y0)
		e.Not(x.EAX)
	}
	probe, found := e.Here(), e.NewLabel()
	e.Mov(entry.Dword(), x.Indexed(table, bucket, 4, tableBuckets))
	e.Inc(bucket)
	e.Test(entry, entry)
	e.J(x.Z, unknown)
	e.Cmp(x.Indexed(table, entry, 1, entryLength), length.Byte())
	e.J(x.NE, probe)
	differences(0)
	e.Bzhi(x.EAX, x.EAX, length.Dword())
	e.J(x.NZ, probe)
	e.Cmp(length, x.Imm(vectorSize))
	e.J(x.A, e.Cold(func() {
		differences(vectorSize)
		e.Shl(x.RAX, x.Imm(vectorSize))
		e.Bzhi(x.RAX, x.RAX, length)
		e.J(x.NZ, probe)
		e.Jmp(found)
	}))
	e.Bind(found)
}
