package number

import "unsafe"

// These are pieces of the Append functions, for callers that have
// checked their bounds already.

// PutInt writes v at p, which has Room bytes, and returns where it ends.
func PutInt(p unsafe.Pointer, v int64) unsafe.Pointer {
	out := outputPointer{p}
	switch u := uint64(v); {
	case u < 10:
		out.putByte(0, '0'+byte(u))
		return unsafe.Add(p, 1)
	case u < 1e8:
		return unsafe.Add(p, out.putLeading(splitDigits(u)))
	case u < 1e16:
		top, n := u/1e8, 1
		if top < 10 {
			out.putByte(0, '0'+byte(top))
		} else {
			n = out.putLeading(splitDigits(top))
		}
		out.putWord(n, splitDigits(u-top*1e8)|zeros)
		return unsafe.Add(p, n+8)
	}
	return unsafe.Add(p, len(AppendInt((*[Room]byte)(p)[:0], v)))
}

// PutFloat64 writes the finite float64 with the given bits at p, which has Room
// bytes, and returns its length.
func PutFloat64(p unsafe.Pointer, raw uint64) int { return putFloat(outputPointer{p}, raw, false) }

// PutFloat32 is like [PutFloat64] for a float32.
func PutFloat32(p unsafe.Pointer, raw uint32) int {
	return putFloat(outputPointer{p}, uint64(raw), true)
}
