package decode

import (
	"runtime"
	"unsafe"

	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/jit/abi"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
)

// A nativeRun is a decoder's state for running native code: the part that is shared
// with that code, and what only Go needs. Runs can nest, because a step that Go takes
// may enter native code again. A nested run uses the frames from top on.
type nativeRun struct {
	*abi.DecodeState // nil until first needed
	window

	top   int // the frames in use while Go takes a step
	steps int // taken so far; tests use it to see what ran natively

	// The offsets of the key that Go has last read for native code, and of its value.
	steppedKey, steppedValue int

	// Frames hold addresses as integers, which the garbage collector ignores. pins
	// repeats them as real pointers, indexed by frame, so that the objects stay alive
	// even if a user's method unlinks them from the target. pins[:pinned] may be in use.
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
		i = d.handleExits(code, code.Sites[number], i)
	}
	runtime.KeepAlive(p)
	return i
}

func (d *decoder) prepareNative(code *abi.DecodeCode) {
	if m := &d.native; m.DecodeState == nil {
		m.DecodeState = &abi.DecodeState{MaxShared: uintptr(d.maxShared), Allocators: unsafe.Pointer(&d.states), Names: &d.strict.names, Saving: &d.saved.needsSnapshots}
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

// handleExits is the loop that runs after native code's first exit. It takes the step that
// site asks for, resumes native code and replays its log, until the value is complete
// or decoding stops. It returns the offset after the value, or stop.
func (d *decoder) handleExits(code *abi.DecodeCode, site *abi.DecodeSite, i int) int {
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
