package stream_test

import (
	"errors"
	"io"
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/saker-go/json"
	"github.com/saker-go/json/token"
)

// These break the rules by keeping the bytes that they are given.
type (
	keptJSON  []byte
	keptText  []byte
	keptCodec []byte
)

func (k *keptJSON) UnmarshalJSON(data []byte) error { *k = data; return nil }
func (k *keptText) UnmarshalText(text []byte) error { *k = text; return nil }
func (k *keptCodec) DecodeJSON(r *token.Reader) (err error) {
	*k, err = r.RawValue()
	return err
}

// delegate hands its value back to the Config.
type delegate struct{ inner keptJSON }

func (d *delegate) DecodeJSON(r *token.Reader) error { return r.Decode(&d.inner) }

func TestKeptBytesAreNeverReused(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // one pool
	type keeper struct {
		JSON   keptJSON
		Text   keptText
		Codec  keptCodec
		Nested delegate
	}
	const input = `{"JSON":"first","Text":"first","Codec":"first","Nested":"first"}`
	other := strings.ReplaceAll(input, "first", "other")
	for _, r := range readings[keeper]() {
		t.Run(r.name, func(t *testing.T) {
			v, err := r.read(strings.NewReader(r.input(input)))
			for range 4 {
				_, _ = r.read(strings.NewReader(r.input(other)))
			}
			const want = `"first"first"first""first"`
			if got := string(v.JSON) + string(v.Text) + string(v.Codec) + string(v.Nested.inner); err != nil || got != want {
				t.Errorf("got %s, %v", got, err)
			}
		})
	}
	for name, decode := range map[string]func(text string, v any) error{
		"Decoder through an interface": func(text string, v any) error { return json.NewDecoder(strings.NewReader(text)).Decode(&v) },
		"ReadFile":                     func(text string, v any) error { return json.ReadFile(writeFile(t, text), v) },
		"token.Reader": func(text string, v any) error {
			r := token.NewReader(strings.NewReader(text))
			raw, err := r.RawValue()
			defer r.Peek() //nolint:errcheck // meets the end of the input
			return errors.Join(err, json.Unmarshal(raw, v))
		},
	} {
		t.Run(name, func(t *testing.T) {
			var v keeper
			if err := errors.Join(decode(input, &v), decode(other, new(keeper))); err != nil || string(v.JSON) != `"first"` {
				t.Errorf("got %s, %v", v.JSON, err)
			}
		})
	}
}

// endless repeats one byte, and counts.
type endless struct {
	filler byte
	served int
}

func (e *endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = e.filler
	}
	e.served += len(p)
	return len(p), nil
}

func TestRefusalCostsLittleMoreThanTheLimit(t *testing.T) {
	const limit = 5 << 20
	for _, c := range []struct {
		name, start string
		filler      byte
		comments    bool
	}{
		{"string", `["`, 'a', false},
		{"string with AllowComments", `["`, 'a', true},
		{"block comment", `[[/*`, 'a', true},
		{"line comment", `[[//`, 'a', true},
		{"line comment before the value", `//`, 'a', true},
		{"space after a comma", `[[1,`, ' ', true},
	} {
		for _, r := range readings[any]() {
			if strings.HasPrefix(r.name, "Lines with") {
				continue // reads ahead, looking for the next line
			}
			t.Run(c.name+"/"+r.name, func(t *testing.T) {
				var before, after runtime.MemStats
				src := &endless{filler: c.filler}
				runtime.ReadMemStats(&before)
				_, err := r.read(io.MultiReader(strings.NewReader(c.start), src), json.MaxValueBytes(limit), json.AllowComments(c.comments))
				runtime.ReadMemStats(&after)
				if !errors.Is(err, token.ErrTooLong) || src.served > limit+128<<10 {
					t.Errorf("read %d KB; error %v", src.served>>10, err)
				}
				if allocated := after.TotalAlloc - before.TotalAlloc; allocated > limit*3/2 {
					t.Errorf("allocated %d KB", allocated>>10)
				}
			})
		}
	}
}

func TestLongValuesWithinTheLimit(t *testing.T) {
	const size = 1 << 20
	value := `"` + strings.Repeat("a", size-2) + `"`
	for name, limit := range map[string]int64{"exact": size, "ample": 3 * size, "largest": math.MaxInt64} {
		for _, r := range readings[string]() {
			t.Run(name+"/"+r.name, func(t *testing.T) {
				got, err := r.read(strings.NewReader(r.input(value)), json.MaxValueBytes(limit), json.AllowComments(true))
				if err != nil || len(got) != size-2 {
					t.Errorf("got %d bytes, %v", len(got), err)
				}
			})
		}
	}
}
