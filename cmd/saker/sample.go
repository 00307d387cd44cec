package main

import (
	std "encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"
)

// A sample is a page of orders, as a web service might return it.
type sample struct {
	Page   int           `json:"page"`
	Next   string        `json:"next"`
	Orders []sampleOrder `json:"orders"`
}

type sampleOrder struct {
	ID       int64     `json:"id"`
	Placed   time.Time `json:"placed_at"`
	Paid     bool      `json:"paid"`
	Note     *string   `json:"note"`
	Tags     []string  `json:"tags,omitempty"`
	Customer struct {
		Name    string `json:"name"`
		Email   string `json:"email"`
		Address string `json:"address"`
	} `json:"customer"`
	Items []sampleItem `json:"items"`
}

type sampleItem struct {
	SKU      string  `json:"sku"`
	Title    string  `json:"title"`
	Quantity int     `json:"quantity"`
	Price    float64 `json:"price"`
}

// sampleDocument returns the same sample every time.
func sampleDocument() []byte {
	r := rand.New(rand.NewPCG(1, 2))
	vocabulary := strings.Fields(`oak steel linen lamp table north river garden blue small kitchen winter set of the with café Zürich 東京 12"`)
	words := func(n int) string {
		picked := make([]string, n)
		for i := range picked {
			picked[i] = vocabulary[r.IntN(len(vocabulary))]
		}
		return strings.Join(picked, " ")
	}
	page := sample{Page: 1, Next: "https://example.com/orders?page=2&size=100", Orders: make([]sampleOrder, 100)}
	for i := range page.Orders {
		o := &page.Orders[i]
		o.ID, o.Placed, o.Paid = r.Int64N(1e12), time.Unix(1.7e9+r.Int64N(1e7), 0).UTC(), r.IntN(4) > 0
		o.Tags = strings.Fields(words(r.IntN(4)))
		o.Customer.Name, o.Customer.Email, o.Customer.Address = words(2), fmt.Sprintf("user%d@example.com", r.IntN(1e6)), words(5)
		if r.IntN(3) == 0 {
			o.Note = new(words(20))
		}
		for range 1 + r.IntN(5) {
			o.Items = append(o.Items, sampleItem{fmt.Sprintf("SKU-%06d", r.IntN(1e6)), words(4), 1 + r.IntN(9), float64(r.IntN(50000)) / 100})
		}
	}
	data, _ := std.Marshal(page) // these types cannot fail
	return data
}
