package decoder

import (
	"math/bits"
	"strings"

	"github.com/saker-go/json/internal/jit/abi"
	x "github.com/saker-go/json/internal/jit/amd64/x86"
	"github.com/saker-go/json/internal/plan"
)

// A key table is a hash table of one struct's names, stored as data beside its code.
// The shared member routine searches it for keys that are not in the predicted order.
// Its layout is:
//
//	| header | buckets, 4 bytes each | entries: value, length, name |
//
// A key's first bucket is abi.KeyHash(key) >> shift. The search goes on through the
// following buckets until it finds the name or an empty bucket. The last bucket is
// always empty, so it never wraps around.
//
// The constants are the offsets of the fields in the header and in an entry. Fields
// have 4 bytes unless noted. References to code and to entries are offsets from the
// table's start.
const (
	tableLengths   = 0  // 8 bytes: a bit for each length that a name has
	tableClosed    = 8  // the code that follows '}'
	tableFirstExit = 12 // the exit at which Go reads the first member
	tableNextExit  = 16 // the exit at which Go reads a later member
	tableDepth     = 20 // the levels that the function has opened, with this object
	tableNames     = 24 // the offset from the register frame of the object's first entry in the name stack
	tableShift     = 28 // 1 byte: the right shift that turns a hash into a bucket's index
	tableFold      = 29 // 1 byte: 0x20 if the names are in lower case and match any case
	tableSkips     = 30 // 1 byte: 1 if a key that is not here can be skipped
	tableBuckets   = 32 // the first bucket; each holds an entry's offset, or 0 if it is empty

	entryValue  = 0 // the code for the member's value
	entryLength = 4 // 1 byte
	entryName   = 5
)

// maxProbes bounds a search in a key table. A name that would take more is left out, for Go to find.
const maxProbes = 8

func (p *program) keyTable(table x.Label, o *plan.Object, labels objectLabels) {
	folds, skips := o.Keys.Folding == plan.ASCIIFolding, o.SkipsUnknown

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
		home := int(abi.KeyHash(name) >> (64 - indexBits))
		at := home
		for buckets[at].label != 0 {
			at++
		}
		if at-home >= maxProbes {
			skips = false
			continue
		}
		buckets[at] = (entry{p.NewLabel(), name, labels.values[i]})
		if at == len(buckets)-1 {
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
		p.Uint32(uint32((p.frames-1)*frameSize + frameNames))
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

// member emits the routine that finds an object's next known member in the key table
// at R8, and skips unknown members on the way. It has two entries: its start, for
// input that is just after a value, and the returned label, for input just after '{'.
//
// The routine returns in RAX the address at which to continue: the code for the
// member's value, the code after '}', or an exit that leaves the member to Go.
func (e emitter) member(checks skipChecks) (first x.Label) {
	const (
		table  = x.R8
		length = keyLength
		// fallback is position<<1 | isFirst. position is the address in the window at which
		// Go resumes if the routine gives up on this member, and isFirst is 1 if that is just
		// after '{'.
		fallback = dest
	)
	var atKey, unknown, closed, failed = e.NewLabel(), e.NewLabel(), e.NewLabel(), e.NewLabel()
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

	e.Bind(atKey)
	e.ifByte(in, x.NE, '"', failed)
	e.measureKey(failed)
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
	if checks == checkNamesAndText {
		e.Mov(x.EDX, x.Ptr(table, tableNames))
		e.Mov(x.RDX, x.Indexed(frame, x.RDX, 1, 0))
		e.noteName(x.RDX, failed)
	}
	e.Lea(in, x.Indexed(in, length, 1, 2))
	e.colon(failed)
	e.skipValue(checks, func(depth x.Reg) {
		e.Mov(x.ECX, x.Ptr(table, tableDepth))
		e.Mov(depth, depthLeft)
		e.Sub(depth, x.RCX)
	}, next, failed)

	first = e.Here()
	e.Lea(fallback, x.Indexed(in, in, 1, 1))
	e.maybeSpace(in)
	e.ifByte(in, x.NE, '}', atKey)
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

// findEntry sets R10 to the offset of the table's entry for the measured key at `in`,
// or jumps to unknown.
func (e emitter) findEntry(table, length x.Reg, unknown x.Label) {
	const bucket, entry = x.R9, x.R10

	e.hashKey()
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
