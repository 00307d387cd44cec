package codec

import (
	"reflect"
	"sync"

	"github.com/saker-go/json/internal/decode"
	"github.com/saker-go/json/internal/encode"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/stdjson"
)

// Methods does the work of the MarshalJSON and UnmarshalJSON methods of one
// generated file. Its fields must not change after the first call.
type Methods struct {
	// These hold a nil pointer to each type that has the generated method. Such a
	// type is treated as if it had none, at any depth.
	Marshalers, Unmarshalers []any

	// These are the options of the same names in package json.
	Naming                   func(field string) string
	OmitEmpty, RejectUnknown bool

	once    sync.Once
	decoder *decode.Engine
	encoder *encode.Engine
}

// Marshal returns the encoding of the value that v points to.
func (m *Methods) Marshal(v any) ([]byte, error) {
	m.once.Do(m.start)
	return m.encoder.Marshal(v, nil)
}

// Unmarshal decodes data into the value that v points to.
func (m *Methods) Unmarshal(data []byte, v any) error {
	m.once.Do(m.start)
	return m.decoder.Unmarshal(data, v)
}

func (m *Methods) start() {
	options := &plan.Options{
		Flags:    plan.DefaultFlags.With(plan.OmitEmpty, m.OmitEmpty).With(plan.RejectUnknown, m.RejectUnknown),
		Rules:    stdjson.Rules,
		Naming:   m.Naming,
		Bypassed: map[reflect.Type]plan.Methods{},
	}
	for _, v := range m.Marshalers {
		options.Bypassed[reflect.TypeOf(v).Elem()] |= plan.MarshalJSON
	}
	for _, v := range m.Unmarshalers {
		options.Bypassed[reflect.TypeOf(v).Elem()] |= plan.UnmarshalJSON
	}
	m.decoder, m.encoder = decode.NewEngine(options), encode.NewEngine(options)
}
