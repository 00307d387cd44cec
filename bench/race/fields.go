package race

import (
	std "encoding/json"
	"fmt"
	"slices"
	"strconv"
	"time"
)

// fieldTypes holds a document for each kind of field that programs are full of
// and the public documents lack.
var fieldTypes = []document{
	listOf[struct{ Created, Updated time.Time }]("time"),
	listOf[struct{ Payload std.RawMessage }]("raw"),
	listOf[struct{ Blob []byte }]("bytes"),
	listOf[struct{ Labels map[string]string }]("string-map"),
	listOf[struct{ Tags []string }]("strings"),
	listOf[optionalScalars]("pointers"),
	listOf[embedding]("embedded"),
	listOf[mostlyOmitted]("omitted"),
	listOf[struct{ Owners map[string]identity }]("struct-map"),
	repeated[struct{ ID, Name, Done, Score any }]("any", `{"ID":%d,"Name":"job %[1]d","Done":false,"Score":0.%[1]d5}`),
	repeated[withMethods]("methods", `{"Price":%d.25,"Level":"warning"}`),
}

type list[T any] struct{ Items []T }

func listOf[T any](name string) document {
	return document{name: name, target: fresh[list[T]], text: func() []byte {
		return must(std.Marshal(invent[list[T]](lengths{"Items": 100, "Blob": 300, "Labels": 6, "Tags": 8, "Owners": 6})))
	}}
}

// repeated is listOf for items that cannot be invented. Each is the format with its number.
func repeated[T any](name, format string) document {
	return document{name: name, target: fresh[list[T]], text: func() []byte {
		items := make([]std.RawMessage, 100)
		for i := range items {
			items[i] = fmt.Appendf(nil, format, i+1)
		}
		return must(std.Marshal(list[std.RawMessage]{items}))
	}}
}

// The methods of withMethods do little, so that the cost of calling them shows.
type withMethods struct {
	Price price
	Level level
}

type price struct{ amount float64 }

func (p price) MarshalJSON() ([]byte, error) {
	return strconv.AppendFloat(nil, p.amount, 'f', -1, 64), nil
}

func (p *price) UnmarshalJSON(text []byte) (err error) {
	p.amount, err = strconv.ParseFloat(string(text), 64)
	return err
}

type level struct{ index int }

var levelNames = []string{"info", "warning", "error"}

func (l level) MarshalText() ([]byte, error) { return []byte(levelNames[l.index]), nil }

func (l *level) UnmarshalText(text []byte) error {
	l.index = slices.Index(levelNames, string(text))
	if l.index < 0 {
		return fmt.Errorf("unknown level %q", text)
	}
	return nil
}

type optionalScalars struct {
	Name, Owner  *string
	Count, Limit *int64
	Enabled      *bool
	Weight       *float64
}

type identity struct {
	ID   int64
	Kind string
}

type revision struct {
	identity
	Version int
	Author  string
}

type embedding struct {
	revision
	Title string
	Draft bool
}

// About one field in eight is set.
type mostlyOmitted struct {
	Name, Namespace, Image, Command, Directory, Host, User, Group, Policy, Class  string    `json:",omitempty"`
	Port, Replicas, Priority, Timeout, Retries, Period, Weight, Memory, CPU, Disk int64     `json:",omitempty"`
	Privileged, ReadOnly, Paused, Stdin, Terminal, Optional, Shared, Debug        bool      `json:",omitempty"`
	Arguments, Volumes, Secrets, Finalizers                                       []string  `json:",omitempty"`
	Owner, Parent, Source, Target                                                 *identity `json:",omitempty"`
}
