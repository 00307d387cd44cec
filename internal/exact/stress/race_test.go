//go:build race && (go1.28 || (go1.27 && goexperiment.jsonv2))

package suite

const raceDetector = true
