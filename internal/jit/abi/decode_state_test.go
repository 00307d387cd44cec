package abi

import (
	"testing"
	"unsafe"
)

func TestShortInputsCrossNoPage(t *testing.T) {
	if unsafe.Sizeof(uintptr(0)) < 8 {
		t.Skip("there is no native code")
	}
	const page = 4 << 10
	var s DecodeState
	for name, offset := range map[string]uintptr{"Text": unsafe.Offsetof(s.Text), "Window": unsafe.Offsetof(s.Window) + WindowPadding} {
		if offset%page > page/2 {
			t.Errorf("%s starts %d bytes into its page", name, offset%page)
		}
	}
}
