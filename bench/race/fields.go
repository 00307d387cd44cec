package race

import (
	std "encoding/json"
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
}

type list[T any] struct{ Items []T }

func listOf[T any](name string) document {
	return document{name: name, target: fresh[list[T]], text: func() []byte {
		return must(std.Marshal(invent[list[T]](lengths{"Items": 100, "Blob": 300, "Labels": 6, "Tags": 8})))
	}}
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
