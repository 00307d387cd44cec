package decode

import (
	"runtime"
	"unsafe"

	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/jit/abi"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
)

// A nativeRun is the Go side of native code's state.
type nativeRun struct {
	*abi.DecodeState // nil until first needed
	window

	top   int // the frames in use while Go takes a step
	steps int // taken so far; tests use it to see what ran natively

	// The offsets of the key that Go has last read for native code, and of its value.
	steppedKey, steppedValue int

	// Native code holds addresses that the collector cannot see. These keep their
	// objects alive, by frame, even if a step unlinks them from the target.
	pins   *[abi.MaxDecodeFrames + 1]pin
	pinned int
}

type pin struct{ value, elements unsafe.Pointer }

func (m *nativeRun) unpin() {
	if m.pinned > 0 {
		clear(m.pins[:m.pinned])
		m.pinned = 0
	}
}

const frameSize = unsafe.Sizeof(abi.DecodeFrame{})

// runNative decodes a value with the code at the given address.
func (d *decoder) runNative(entry uintptr, t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	m, code := &d.native, d.engine.compiler.code.Load()
	if m.DecodeState == nil || len(d.states) < code.Plans {
		if d.call.handBack.level() > maxNativeHandBacks {
			return d.value(t, p, i)
		}
		d.prepareNative(code)
	}
	if uint(m.top) >= abi.MaxDecodeFrames-1 {
		return d.value(t, p, i)
	}
	outermost := &m.Frames[m.top]
	outermost.Base, outermost.Site, outermost.Return = uintptr(p), 0, code.Finished
	m.Resume, m.Base, m.Frame, m.Depth = entry, uintptr(p), uintptr(unsafe.Pointer(outermost))+frameSize, d.depth

	// The copy comes first, so that its stores are done by the time that native code loads from it.
	if m.reach == 0 {
		d.fill(i)
	} else {
		d.seek(i)
	}
	number := jit.Enter(code.Enter, unsafe.Pointer(m.DecodeState))
	d.replay()
	i = m.position()
	if number != abi.Decoded {
		i = d.serve(code, code.Sites[number], i)
	}
	runtime.KeepAlive(p)
	return i
}

func (d *decoder) prepareNative(code *abi.DecodeCode) {
	if m := &d.native; m.DecodeState == nil {
		m.DecodeState = &abi.DecodeState{MaxShared: uintptr(d.maxShared), Allocators: unsafe.Pointer(&d.states), Names: &d.strict.names, Saving: &d.saved.following}
		m.pins = new([abi.MaxDecodeFrames + 1]pin)
		if !d.rules.Has(rules.MergeWithLegacySemantics) {
			m.Mode |= abi.NullZeroes
		}
		if !d.flags.Has(plan.UseNumber | plan.UseInt64) {
			m.Mode |= abi.BoxesFloats
		}
		if !d.flags.Has(plan.AliasInput) {
			m.Mode |= abi.BoxesStrings
		}
	}
	d.reserveStates(code.Plans)
}

// serve takes over from native code that has exited at the given site, and
// resumes it until it has finished its value.
func (d *decoder) serve(code *abi.DecodeCode, site *abi.DecodeSite, i int) int {
	m := &d.native
	bottom, depth, flushAt := m.top, d.depth, d.allocated+d.stagingLimit(d.depth)
	for {
		m.top = int((m.Frame-uintptr(unsafe.Pointer(&m.Frames)))/frameSize) + site.Frames
		if d.known == malformed { // the replay has spent the budget, and validated
			i = stop
			d.unwind(code, site, bottom)
			break
		}
		if d.allocated > flushAt {
			m.flushMapsSoon(code, bottom)
			flushAt = d.allocated + d.stagingLimit(m.Depth-site.Depth)
		}
		if site.Exit.MayBeWindowEnd() && d.slide(i) {
			m.Resume = site.Retry
		} else {
			i = d.step(site, bottom, i)
			if i < 0 {
				d.unwind(code, site, bottom)
				break
			}
		}
		d.seek(i)
		number := jit.Enter(code.Enter, unsafe.Pointer(m.DecodeState))
		d.replay()
		i = m.position()
		if number == abi.Decoded {
			break
		}
		site = code.Sites[number]
	}
	m.top, d.depth = bottom, depth
	return i
}
