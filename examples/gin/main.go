// Gin serves POST /orders with gin, which takes saker through its codec hook.
package main

import (
	"io"
	"log"
	"net/http"

	"github.com/gin-gonic/gin"
	ginjson "github.com/gin-gonic/gin/codec/json"

	"github.com/saker-go/json"
	"github.com/saker-go/json/examples/internal/shop"
)

// codec is the adapter. A Config has gin's other three methods as they are.
type codec struct{ *json.Config }

func (c codec) NewEncoder(w io.Writer) ginjson.Encoder { return c.Config.NewEncoder(w) }
func (c codec) NewDecoder(r io.Reader) ginjson.Decoder { return c.Config.NewDecoder(r) }

func createOrder(c *gin.Context) {
	var order shop.Order
	if err := c.ShouldBindJSON(&order); err != nil {
		c.JSON(http.StatusBadRequest, gin.H{"error": err.Error()})
		return
	}
	c.JSON(http.StatusCreated, order.Priced())
}

func newServer() http.Handler {
	router := gin.New()
	router.POST("/orders", createOrder)
	return http.MaxBytesHandler(router, shop.MaxBody)
}

func main() {
	ginjson.API = codec{json.New()}
	log.Fatal(http.ListenAndServe(shop.Address(), newServer()))
}
