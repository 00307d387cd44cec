// Package shop holds what the example servers have in common.
package shop

import (
	"flag"
	"time"
)

// MaxBody is the length of the longest request body.
const MaxBody = 64 << 10

// An Order is the body of POST /orders, and of its response.
type Order struct {
	Customer string            `json:"customer,required"` // only Strict enforces it
	Items    []Item            `json:"items"`
	Due      time.Time         `json:"due,omitzero"`
	Notes    map[string]string `json:"notes,omitempty"`
	Total    int64             `json:"total"`
}

// An Item is one line of an Order.
type Item struct {
	SKU      string `json:"sku"`
	Quantity uint8  `json:"quantity"`
	Cents    int32  `json:"cents"`
}

// Priced returns o with its Total worked out.
func (o Order) Priced() Order {
	o.Total = 0
	for _, item := range o.Items {
		o.Total += int64(item.Quantity) * int64(item.Cents)
	}
	return o
}

// Address parses the command line, and returns the address to listen on.
func Address() string {
	address := flag.String("addr", "127.0.0.1:8080", "the address to listen on")
	flag.Parse()
	return *address
}
