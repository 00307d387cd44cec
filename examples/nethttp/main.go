// Nethttp serves POST /orders with net/http, as a strict handler: it limits the
// body, refuses whatever is doubtful, and tells the client each of its mistakes.
package main

import (
	"log"
	"net/http"

	"github.com/saker-go/json"
	"github.com/saker-go/json/examples/internal/shop"
)

var requests = json.New(json.Strict(), json.AllErrors(true))

func createOrder(w http.ResponseWriter, r *http.Request) {
	order, err := json.Read[shop.Order](http.MaxBytesReader(w, r.Body, shop.MaxBody), requests)
	if err != nil {
		refuse(w, err)
		return
	}
	respond(w, http.StatusCreated, order.Priced())
}

// refuse answers with the errors of json.Read, which returns no other type.
func refuse(w http.ResponseWriter, err error) {
	all, status := json.Errors(err), http.StatusBadRequest
	switch all[0].Code {
	case json.CodeTooLong:
		status = http.StatusRequestEntityTooLarge
	case json.CodeInternal:
		log.Print(err) // only the error's text says what is wrong with the program
		status = http.StatusInternalServerError
	}
	respond(w, status, map[string]any{"errors": all})
}

func respond(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	if err := json.Write(w, body); err != nil {
		log.Print(err)
	}
}

func newServer() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /orders", createOrder)
	return mux
}

func main() { log.Fatal(http.ListenAndServe(shop.Address(), newServer())) }
