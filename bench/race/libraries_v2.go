//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package race

import (
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"io"

	sakerv2 "github.com/saker-go/json/v2"
)

// json/v2 keeps its own defaults: set to behave as encoding/json does, it is encoding/json.
func init() {
	duplicates := jsontext.AllowDuplicateNames(true) // looking for them is work that no other library does
	libraries = append(libraries, library{
		name:      "jsonv2",
		marshal:   func(v any) ([]byte, error) { return jsonv2.Marshal(v, duplicates) },
		unmarshal: func(text []byte, v any) error { return jsonv2.Unmarshal(text, v, duplicates) },
		valid:     func(text []byte) bool { return jsontext.Value(text).IsValid(duplicates) },
		tokens:    func(r io.Reader) (int, error) { return countTokens(jsontext.NewDecoder(r, duplicates).ReadToken) },
	})
	v2Libraries = []library{
		{
			name:      "jsonv2",
			marshal:   func(v any) ([]byte, error) { return jsonv2.Marshal(v) },
			unmarshal: func(text []byte, v any) error { return jsonv2.Unmarshal(text, v) },
		},
		{
			name:      Subject,
			marshal:   func(v any) ([]byte, error) { return sakerv2.Marshal(v) },
			unmarshal: func(text []byte, v any) error { return sakerv2.Unmarshal(text, v) },
		},
	}
}
