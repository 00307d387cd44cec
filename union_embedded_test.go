package json_test

import (
	"testing"

	"github.com/saker-go/json"
)

type (
	Vehicle interface{ wheels() int }
	vehicle interface{ Vehicle }
	bicycle struct{ Gears int }
	garage  struct{ Vehicle }
)

func (bicycle) wheels() int { return 2 }

func TestEmbeddedUnionIsRefused(t *testing.T) {
	const doc = `{"kind":"bicycle","Gears":7}`
	unions := json.New(json.Union[Vehicle]("kind", json.Case[bicycle]("bicycle")), json.Union[vehicle]("kind", json.Case[bicycle]("bicycle")))
	checkRefusal[garage](t, unions, doc, "field Vehicle embeds")
	checkRefusal[struct{ *garage }](t, unions, doc, "field Vehicle embeds")
	checkRefusal[struct{ vehicle }](t, unions, doc, "field vehicle embeds")
	checkRefusal[struct {
		vehicle `json:"v"`
	}](t, unions, `{"v":`+doc+`}`, "field vehicle embeds")

	type tagged struct {
		Vehicle `json:"v"`
		vehicle `json:"-"`
	}
	checkDecoding(t, unions, []decodeCase[tagged]{{name: "named or omitted", doc: `{"v":` + doc + `}`, want: tagged{Vehicle: bicycle{7}, vehicle: nil}}})
}
