package json_test

import (
	"bytes"
	"errors"
	"io"
	"iter"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/saker-go/json"
	"github.com/saker-go/json/token"
)

type shipment struct {
	TrackingID uint64 `db:"tid"`
	Label      string `json:"label,required"`
	Weights    []float32
	Stops      []position
	Delay      *time.Duration
	Parts      []shipment
	Raw        json.RawMessage
	Rest       map[string]int64 `json:",unknown"`
}

func soleValue[T any](seq iter.Seq2[T, error]) (v T, err error) {
	for value, failure := range seq {
		v, err = value, errors.Join(err, failure)
	}
	return v, err
}

// Whatever the options, every call that writes must give the same text, and every
// call that reads must turn it into the value again.
func TestEveryCallAgreesUnderAnyOptions(t *testing.T) {
	all := []json.Option{
		json.Fastest(), json.Strict(), json.NilAsEmpty(true), json.OmitEmpty(true), json.Int64AsString(true),
		json.NonFiniteAsNull(true), json.WithIndent("\t"), json.TagKey("db", "json"), json.Naming(json.SnakeCase),
		json.UseNumber(true), json.UseInt64(true), json.Coerce(true), json.AllowComments(true), json.MaxDepth(5),
		json.MaxValueBytes(2000), json.ShareMemory(false), json.ExtendedTags(true), json.DetailedErrors(true), json.Workers(2),
		json.New(
			json.EncodeFunc(func(w *token.Writer, d time.Duration) error { return w.Encode([]int64{int64(d)}) }),
			json.DecodeFunc(func(r *token.Reader, d *time.Duration) error { return r.Decode(&[]*int64{(*int64)(d)}) }),
		),
	}
	part := shipment{1<<64 - 1, "<é> // \"\n", []float32{0.1, 0}, []position{{1, 2}}, new(time.Hour), nil, json.RawMessage("7"), map[string]int64{"x": -1 << 63}}
	want := part
	want.Parts = []shipment{part}

	random := rand.New(rand.NewPCG(1, 2))
	for round := range 150 {
		var opts []json.Option
		for _, i := range random.Perm(len(all))[:random.IntN(len(all))] {
			opts = append(opts, all[i])
		}
		inBothEngines(t, opts, func(config *json.Config) {
			var written, encoded, line bytes.Buffer
			text, err := config.MarshalString(want)
			appended, appendErr := config.Append(nil, &want)
			err = errors.Join(err, appendErr, json.Write(&written, want, opts...), config.NewEncoder(&encoded).Encode(want), json.Compact(&line, appended))
			if err != nil || string(appended) != text || written.String() != text+"\n" || encoded.String() != text+"\n" || !config.Valid(appended) {
				t.Fatalf("round %d: %v\n%s\n%s\n%s%s", round, err, text, appended, &written, &encoded)
			}
			check := func(got shipment, err error) {
				t.Helper()
				if len(got.Parts) == 1 && len(got.Parts[0].Parts) == 0 {
					got.Parts[0].Parts = nil // NilAsEmpty has made it empty
				}
				if err != nil || !reflect.DeepEqual(got, want) {
					t.Fatalf("round %d: %s came back as %+v, %v", round, text, got, err)
				}
			}
			slowly := func(s string) io.Reader { return iotest.OneByteReader(strings.NewReader(s)) }
			var unmarshaled, decoded shipment
			err = errors.Join(config.UnmarshalString(text, &unmarshaled), config.NewDecoder(slowly(text)).Decode(&decoded))
			check(unmarshaled, err)
			check(decoded, err)
			check(json.Parse[shipment](appended, opts...))
			check(json.Read[shipment](slowly(text), config))
			check(soleValue(json.Elements[shipment](slowly(`{"all":[`+text+`]}`), "/all", config)))
			check(soleValue(json.Lines[shipment](&line, config)))
		})
	}
}
