package number

import (
	"math"
	"math/big"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/saker-go/json/internal/number/numbertest"
)

var (
	attempt = regexp.MustCompile(`^-?\d*(\.\d*)?([eE][-+]?\d*)?`)
	grammar = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?$`)
)

// checkParse compares all parsers with strconv on the start of text.
func checkParse(t *testing.T, text string) {
	number := attempt.FindString(text)
	if !grammar.MatchString(number) {
		number = ""
	}
	checkNumber(t, text, number)
}

// checkNumber is checkParse for a text known to start with number.
func checkNumber(t *testing.T, text, number string) {
	// Digits on both sides expose a read outside the slice.
	data := []byte("7" + text + "77777777")[:1+len(text)]
	check := func(name string, got uint64, end int, want uint64, err error) {
		if err != nil && end >= 0 || err == nil && (got != want || end != 1+len(number)) {
			t.Fatalf("%s(%.80q) = %#x, %d; want %#x, %v", name, text, got, end, want, err)
		}
	}
	i, end := ParseInt(data, 1)
	wantInt, err := strconv.ParseInt(number, 10, 64)
	check("ParseInt", uint64(i), end, uint64(wantInt), err)
	u, end := ParseUint(data, 1)
	wantUint, err := strconv.ParseUint(number, 10, 64)
	check("ParseUint", u, end, wantUint, err)
	f, end := ParseFloat64(data, 1)
	want, err := strconv.ParseFloat(number, 64)
	check("ParseFloat64", math.Float64bits(f), end, math.Float64bits(want), err)
	g, end := ParseFloat32(data, 1)
	want, err = strconv.ParseFloat(number, 32)
	check("ParseFloat32", math.Float64bits(float64(g)), end, math.Float64bits(want), err)
}

const padding = ", 1234567890123456789"

var edgeCases = []string{
	"", "-", "+1", "0", "-0", "-0.0", "00", "01", "-01", "0123456789", "1.", ".5", "1.e1", "1e", "1e+", "1E-2", "1.5.5",
	"12345678.", "123456789e", "1234567890123456E1", "1\xb0", "1.2\xb9", "0e999999999999999999999", "1e99999999999",
	"1e-99999999999", "9223372036854775807", "9223372036854775808", "-9223372036854775808", "-9223372036854775809",
	"18446744073709551615", "18446744073709551616", "36893488147419103232", "184467440737095516160",
	"9007199254740993", "9007199254740993.0001", "16777217", "1.7976931348623158e308", "1.7976931348623159e308",
	"3.4028235e38", "3.4028236e38", "2.2250738585072011e-308", "2.4703282292062327e-324", "2.4703282292062328e-324",
	"7.038531e-26", "1.00000017881393432617187499", "0.00012345678901234567", "0.000000000000000000000000",
	"0." + strings.Repeat("0", 20_000) + "1e20001", "1" + strings.Repeat("0", 20_000) + "e-20000",
}

func TestParseEdgeCases(t *testing.T) {
	for _, text := range edgeCases {
		for n := range len(padding) {
			checkParse(t, text+padding[:n])
		}
	}
}

func TestParseRandomText(t *testing.T) {
	const alphabet = "0000123456789123456789123456789..--+eE,/:"
	r := rand.New(rand.NewPCG(5, 6))
	for range 50_000 {
		text := make([]byte, r.IntN(30))
		for i := range text {
			text[i] = alphabet[r.IntN(len(alphabet))]
		}
		checkParse(t, string(text))
	}
}

func TestParseValues(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	check := func(number string) { checkNumber(t, number+padding[:r.IntN(len(padding))], number) }
	for v := range numbertest.Integers(10_000) {
		check(strconv.FormatUint(v, 10))
		check(strconv.FormatInt(int64(v), 10))
	}
	for _, size := range []int{32, 64} {
		for f := range numbertest.Floats(size, 3000) {
			check(strconv.FormatFloat(f, 'g', -1, size))
			next := math.Nextafter(f, 0)
			if size == 32 {
				next = float64(math.Nextafter32(float32(f), 0))
			}
			mid := new(big.Float).SetPrec(64).Add(big.NewFloat(f), big.NewFloat(next))
			check(mid.SetMantExp(mid, -1).Text('e', 18-r.IntN(3)))
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range edgeCases[:len(edgeCases)-2] {
		f.Add(text)
	}
	f.Fuzz(checkParse)
}

func BenchmarkParse(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 1))
	var ints, floats []byte
	for range 4096 {
		ints = append(AppendInt(ints, r.Int64()>>r.IntN(64)), ',')
		floats = append(AppendFloat64(floats, r.NormFloat64()*100), ',')
	}
	b.Run("int", func(b *testing.B) { benchmarkParse(b, ints, ParseInt) })
	b.Run("float64", func(b *testing.B) { benchmarkParse(b, floats, ParseFloat64) })
	b.Run("float32", func(b *testing.B) { benchmarkParse(b, floats, ParseFloat32) })
}

func benchmarkParse[T any](b *testing.B, list []byte, parse func([]byte, int) (T, int)) {
	b.SetBytes(int64(len(list)))
	for b.Loop() {
		for i := 0; i < len(list); i++ {
			_, i = parse(list, i)
		}
	}
}
