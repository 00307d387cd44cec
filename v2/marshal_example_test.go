//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package json_test

import (
	"encoding/json/jsontext"
	"log"
	"os"

	json "github.com/saker-go/json/v2"
)

func ExampleMarshalWrite() {
	type order struct {
		ID    int      `json:"id"`
		Items []string `json:"items"`
		Note  *string  `json:"note,omitempty"`
	}
	if err := json.MarshalWrite(os.Stdout, order{ID: 7}, jsontext.WithIndent("  ")); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {
	//   "id": 7,
	//   "items": []
	// }
}
