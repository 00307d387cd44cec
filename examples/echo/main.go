// Echo serves POST /orders with echo, which takes saker as its JSONSerializer.
package main

import (
	"io"
	"log"
	"net/http"

	"github.com/labstack/echo/v5"
	"github.com/labstack/echo/v5/middleware"

	"github.com/saker-go/json"
	"github.com/saker-go/json/examples/internal/shop"
)

// serializer is the adapter.
type serializer struct{ *json.Config }

func (s serializer) Serialize(c *echo.Context, v any, indent string) error {
	encoder := s.NewEncoder(c.Response())
	if indent != "" { // an empty one would cancel the Config's WithIndent
		encoder.SetIndent("", indent)
	}
	return encoder.Encode(v)
}

// Deserialize leaves the status of an error to echo's binder.
func (s serializer) Deserialize(c *echo.Context, v any) error {
	body, err := io.ReadAll(c.Request().Body)
	if err != nil {
		return err
	}
	return s.Unmarshal(body, v)
}

func createOrder(c *echo.Context) error {
	var order shop.Order
	if err := c.Bind(&order); err != nil {
		return err
	}
	return c.JSON(http.StatusCreated, order.Priced())
}

func newServer(s echo.JSONSerializer) http.Handler {
	e := echo.New()
	e.JSONSerializer = s
	e.POST("/orders", createOrder, middleware.BodyLimit(shop.MaxBody))
	return e
}

func main() { log.Fatal(http.ListenAndServe(shop.Address(), newServer(serializer{json.New()}))) }
