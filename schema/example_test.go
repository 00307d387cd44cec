package schema_test

import (
	"fmt"
	"log"

	"github.com/saker-go/json"
	"github.com/saker-go/json/schema"
)

func ExampleInput() {
	type Forecast struct {
		CityName string `json:",required" jsonschema:"In English."`
		Days     uint8
	}
	api := json.New(json.Strict(), json.Naming(json.SnakeCase))

	text, err := schema.Input[Forecast](api)
	if err != nil {
		log.Fatal(err)
	}
	indented, _ := json.MarshalIndent(text, "", "  ")
	fmt.Println(string(indented))
	// Output:
	// {
	//   "$schema": "https://json-schema.org/draft/2020-12/schema",
	//   "type": "object",
	//   "properties": {
	//     "city_name": {
	//       "description": "In English.",
	//       "type": "string"
	//     },
	//     "days": {
	//       "type": "integer",
	//       "minimum": 0,
	//       "maximum": 255
	//     }
	//   },
	//   "required": [
	//     "city_name"
	//   ],
	//   "additionalProperties": false
	// }
}

func ExampleOutput() {
	type Report struct {
		Alerts []string `json:"alerts"`
		Note   *string  `json:"note,omitempty"`
	}
	text, err := schema.Output[Report](json.NilAsEmpty(true))
	fmt.Println(string(text), err)
	// Output:
	// {"$schema":"https://json-schema.org/draft/2020-12/schema","type":"object","properties":{"alerts":{"type":"array","items":{"type":"string"}},"note":{"type":"string"}},"required":["alerts"],"additionalProperties":false} <nil>
}

type Scale string

func (Scale) JSONSchema() json.RawMessage {
	return json.RawMessage(`{"type":"string","enum":["celsius","fahrenheit"]}`)
}

func Example_ownSchema() {
	text, err := schema.Input[[]Scale]()
	fmt.Println(string(text), err)
	// Output:
	// {"$schema":"https://json-schema.org/draft/2020-12/schema","type":["array","null"],"items":{"type":"string","enum":["celsius","fahrenheit"]}} <nil>
}
