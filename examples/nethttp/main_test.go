package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/saker-go/json/examples/internal/servertest"
	"github.com/saker-go/json/examples/internal/shop"
)

func TestAnswersAsWithEncodingJSON(t *testing.T) {
	saker := httptest.NewServer(newServer())
	defer saker.Close()
	std := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var order shop.Order
		if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, shop.MaxBody)).Decode(&order); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(http.StatusCreated)
		_ = json.NewEncoder(w).Encode(order.Priced()) // a failure shows in the reply
	}))
	defer std.Close()
	servertest.Compare(t, servertest.Replies(t, saker.URL), servertest.Replies(t, std.URL))
}
