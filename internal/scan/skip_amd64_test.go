//go:build !purego

package scan

import "testing"

func TestTheOtherAVX2Kernel(t *testing.T) {
	slowPDEP = !slowPDEP
	defer func() { slowPDEP = !slowPDEP }()
	TestSearchKernelsMatchTheirTwin(t)
	TestSearchCarriesAcrossWindows(t)
}
