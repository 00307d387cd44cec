// Nethttp serves POST /orders with net/http, which needs no adapter: only the
// import differs from a server that uses encoding/json.
package main

import (
	"log"
	"net/http"

	"github.com/saker-go/json"
	"github.com/saker-go/json/examples/internal/shop"
)

func createOrder(w http.ResponseWriter, r *http.Request) {
	var order shop.Order
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, shop.MaxBody)).Decode(&order); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(http.StatusCreated)
	if err := json.NewEncoder(w).Encode(order.Priced()); err != nil {
		log.Print(err)
	}
}

func newServer() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /orders", createOrder)
	return mux
}

func main() { log.Fatal(http.ListenAndServe(shop.Address(), newServer())) }
