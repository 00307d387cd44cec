package schema

import (
	"math/big"
	"net/netip"
	"strconv"
	"time"

	"github.com/saker-go/json"
)

type scalars struct {
	Flag    bool
	Small   int8 `json:",required"`
	Port    uint16
	Count   int32 `json:",omitempty"`
	OrderID int64
	Serial  uint64
	Ratio   float32
	Amount  float64
	Name    string `json:"a/b<name>,required"`
	Number  json.Number
	When    time.Time `json:",omitzero"`
	Wait    time.Duration
	Bytes   []byte
	Digest  [2]byte
	Secret  string `json:"-"`
}

type quoted struct {
	Flag   bool        `json:",string"`
	Small  int8        `json:",string"`
	Port   *uint16     `json:",string"`
	Long   int64       `json:",string,required"`
	Serial uint64      `json:",string"`
	Amount float64     `json:",string"`
	Name   string      `json:",string"`
	Number json.Number `json:",string"`
}

type formats struct {
	Unix     time.Time                `jsonformat:"unix"`
	Nano     *time.Time               `jsonformat:"unixnano"`
	Day      json.Optional[time.Time] `jsonformat:"DateOnly" json:",omitzero" yaml:",omitzero"`
	Stamp    time.Time                `jsonformat:"2006-01-02T15:04:05.000Z07:00"`
	Units    time.Duration            `jsonformat:"units"`
	Fraction time.Duration            `jsonformat:"sec"`
	Hex      []byte                   `jsonformat:"hex"`
	HexArray [2]byte                  `jsonformat:"hex"`
	URL      []byte                   `jsonformat:"base64url" json:",omitempty"`
	URLOne   [1]byte                  `jsonformat:"base64url"`
	URLFive  [5]byte                  `jsonformat:"base64url"`
}

type (
	Audit struct {
		CreatedBy string `json:",required"`
	}
	Extras struct{ Note string }
	forest []forest

	containers struct {
		Audit
		*Extras
		Parent   *containers `json:",omitempty"`
		Children []containers
		Corner   [2]Audit
		Forest   forest
		Twice    **int8
		Patch    json.Optional[[]uint8] `json:",omitzero" yaml:",omitzero"`
		Needed   json.Optional[Audit]   `json:",omitzero,required" yaml:",omitzero"`
		ByName   map[string]*Audit      `json:",omitzero"`
		BySmall  map[int8]bool
		ByLong   map[uint64]string `json:",omitempty"`
		ByTime   map[time.Time]bool
		Any      any
		Raw      json.RawMessage
	}

	collecting struct {
		Kind string          `json:",required"`
		Rest map[string]int8 `json:",unknown"`
	}
)

// methods has types that refuse more strings than their schemas can, so its text is not mutated.
type methods struct {
	Address netip.Addr
	Big     big.Int
	Level   level
	Levels  [1]level
	Grades  []grade
	ByLevel map[grade]level
	Kitchen time.Time `jsonformat:"Kitchen"`
	Quoted  time.Time `jsonformat:"unixmilli" json:",string"` //nolint:staticcheck // the option quotes a format that is a number
}

// A level is text only where the encoder has its address. A grade always is.
type (
	level int8
	grade uint8
)

func (l *level) MarshalText() ([]byte, error) { return strconv.AppendInt(nil, int64(*l), 10), nil }
func (l *level) UnmarshalText([]byte) error   { return nil }
func (g grade) MarshalText() ([]byte, error)  { return strconv.AppendInt(nil, int64(g), 10), nil }
func (g *grade) UnmarshalText([]byte) error   { return nil }

type (
	shape  interface{ isShape() }
	circle struct {
		Radius uint8 `json:",required"`
	}
	group struct {
		Type  string
		Parts []shape
	}
	// A blob writes itself.
	blob    struct{}
	unknown json.RawMessage
	unnamed struct{ Label string }

	drawing struct {
		Root   shape `json:",required"`
		Spare  shape `json:",omitempty"`
		Circle circle
	}
)

func (circle) isShape()  {}
func (*group) isShape()  {}
func (blob) isShape()    {}
func (unknown) isShape() {}
func (unnamed) isShape() {}

func (blob) MarshalJSON() ([]byte, error) { return []byte(`{"size":1}`), nil }
func (*blob) UnmarshalJSON([]byte) error  { return nil }

func shapes(more ...json.UnionCase) json.Option {
	return json.Union[shape]("type", append(more, json.Case[circle]("circle"), json.Case[*group]("group"), json.Case[blob]("blob"))...)
}
