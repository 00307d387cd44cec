// Fiber serves POST /orders with fiber, whose hooks take a Config's methods as they are.
package main

import (
	"log"

	"github.com/gofiber/fiber/v3"

	"github.com/saker-go/json"
	"github.com/saker-go/json/examples/internal/shop"
)

// withSaker is the adapter. Fiber reuses its request buffers, so a Config with
// AliasInput or Fastest decodes strings that are good only until the handler returns.
func withSaker(c *json.Config) fiber.Config {
	return fiber.Config{JSONEncoder: c.Marshal, JSONDecoder: c.Unmarshal}
}

func createOrder(c fiber.Ctx) error {
	var order shop.Order
	if err := c.Bind().WithAutoHandling().JSON(&order); err != nil {
		return err
	}
	return c.Status(fiber.StatusCreated).JSON(order.Priced())
}

func newServer(config fiber.Config) *fiber.App {
	app := fiber.New(config) // it limits the length of a body itself
	app.Post("/orders", createOrder)
	return app
}

func main() { log.Fatal(newServer(withSaker(json.New())).Listen(shop.Address())) }
