package shape

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
)

// kinds returns the shapes of every kind of value, in every place.
func kinds() []Shape {
	return slices.Concat(
		places("int8", integer[int8]),
		places("int16", integer[int16]),
		places("int32", integer[int32]),
		places("int64", integer[int64]),
		places("uint8", integer[uint8]),
		places("uint16", integer[uint16]),
		places("uint32", integer[uint32]),
		places("uint64", integer[uint64]),
		places("float32", func(r *rand.Rand) float32 { return float32(float(r)) }),
		places("float64", float),
		places("bool", func(r *rand.Rand) bool { return r.IntN(2) == 0 }),
		places("string", func(r *rand.Rand) string { return phrase(r, " ") }),
		places("escaped", func(r *rand.Rand) string { return `"` + phrase(r, "\n") + `" & café` }),
		places("bytes", func(r *rand.Rand) []byte { return []byte(phrase(r, "\x00\xff")) }),
		places("Number", func(r *rand.Rand) json.Number { return json.Number(strconv.FormatFloat(float(r), 'f', -1, 64)) }),
		places("RawMessage", func(r *rand.Rand) json.RawMessage {
			return json.RawMessage(`{"id":` + strconv.Itoa(r.IntN(1e6)) + `,"tags":["` + phrase(r, `","`) + `"]}`)
		}),
		places("Time", func(r *rand.Rand) time.Time { return time.UnixMilli(1.7e12 + r.Int64N(1e11)).UTC() }),
		places("Duration", func(r *rand.Rand) time.Duration { return time.Duration(r.IntN(1e5)) * time.Millisecond }),
		places("text-methods", func(r *rand.Rand) textID { return textID{r.Int64N(1e6)} }),
		places("json-methods", func(r *rand.Rand) jsonAmount { return jsonAmount{r.Int64N(1e6)} }),
		places("any", anything),
		places("empty-struct", func(*rand.Rand) struct{} { return struct{}{} }),
		places("small-struct", func(r *rand.Rand) item { return item{r.IntN(1e6), word(r), r.IntN(2) == 0} }),
	)
}

// integer returns numbers of every length that T holds, and of both signs if it has them.
func integer[T int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64](r *rand.Rand) T {
	bits := reflect.TypeFor[T]().Bits()
	return T(r.Uint64()) >> r.IntN(bits-2)
}

// float returns prices of two decimals, and measurements that need every digit.
func float(r *rand.Rand) float64 {
	x := r.Float64() * 1000
	if r.IntN(2) == 0 {
		return math.Round(x*100) / 100
	}
	return x
}

var words = strings.Fields("order cart id shipping warehouse north pending invoice customer to region delivered")

func word(r *rand.Rand) string { return words[r.IntN(len(words))] }

// phrase returns two to five words.
func phrase(r *rand.Rand, separator string) string {
	text := word(r)
	for range 1 + r.IntN(4) {
		text += separator + word(r)
	}
	return text
}

// anything returns one of the values that decoding into any gives.
func anything(r *rand.Rand) any {
	switch r.IntN(8) {
	case 0:
		return r.IntN(2) == 0
	case 1:
		return []any{word(r), nil}
	case 2:
		return map[string]any{"id": float64(r.IntN(1e6)), "name": word(r)}
	case 3, 4:
		return float(r)
	}
	return phrase(r, " ")
}

type item struct {
	ID     int    `json:"id"`
	Name   string `json:"name"`
	Active bool   `json:"active"`
}

// A textID is written as "id-42". The methods of textID and jsonAmount do
// little and call no JSON library, so that the time measured is the caller's.
type textID struct{ n int64 }

func (id textID) MarshalText() ([]byte, error) {
	return strconv.AppendInt(append(make([]byte, 0, 16), "id-"...), id.n, 10), nil
}

func (id *textID) UnmarshalText(text []byte) (err error) {
	id.n, err = strconv.ParseInt(strings.TrimPrefix(string(text), "id-"), 10, 64)
	return err
}

// A jsonAmount is written as a bare number.
type jsonAmount struct{ cents int64 }

func (a jsonAmount) MarshalJSON() ([]byte, error) {
	return strconv.AppendInt(make([]byte, 0, 16), a.cents, 10), nil
}

func (a *jsonAmount) UnmarshalJSON(text []byte) (err error) {
	a.cents, err = strconv.ParseInt(string(text), 10, 64)
	return err
}
