package shape

import "github.com/saker-go/json/bench/race"

// Cases returns the cells of the matrix, with names such as "decode/int8/slice/10".
func Cases() []race.Case {
	var decoding, encoding []race.Case
	for _, s := range All() {
		decode, encode := race.ValueCases(s.Name(), s.Value, s.New, s.Kind == Recursive)
		decoding, encoding = append(decoding, decode), append(encoding, encode)
	}
	return append(decoding, encoding...)
}
