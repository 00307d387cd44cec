package token_test

import (
	"fmt"

	"github.com/saker-go/json"
	"github.com/saker-go/json/token"
)

// An Event's name says what its payload is.
type Event struct{ Payload any }

func (e *Event) DecodeJSON(r *token.Reader) error {
	var head struct {
		Name    string
		Payload json.RawMessage
	}
	if err := r.Decode(&head); err != nil {
		return err
	}
	switch head.Name {
	case "login":
		e.Payload = new(struct{ UserID int })
	default:
		e.Payload = new(any)
	}
	return r.DecodeRaw(head.Payload, e.Payload)
}

func ExampleReader_DecodeRaw() {
	snake := json.Naming(json.SnakeCase)
	event, _ := json.Parse[Event]([]byte(`{"payload":{"user_id":7},"name":"login"}`), snake)
	fmt.Printf("%+v\n", event.Payload)

	_, err := json.Parse[Event]([]byte(`{"payload":{"user_id":"7"},"name":"login"}`), snake)
	e := json.Errors(err)[0]
	fmt.Println(e.Column, e.Pointer, e.Message)
	// Output:
	// &{UserID:7}
	// 23 /payload/user_id expected an integer, found a string
}
