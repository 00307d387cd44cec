package main

import (
	"errors"
	"net"
	"slices"
	"testing"

	"github.com/gofiber/fiber/v3"

	"github.com/saker-go/json"
	"github.com/saker-go/json/examples/internal/servertest"
)

func replies(t *testing.T, config fiber.Config) []servertest.Reply {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	app, served := newServer(config), make(chan error, 1)
	go func() { served <- app.Listener(listener, fiber.ListenConfig{DisableStartupMessage: true}) }()
	defer func() {
		if err := errors.Join(app.Shutdown(), <-served); err != nil {
			t.Error(err)
		}
	}()
	return servertest.Replies(t, "http://"+listener.Addr().String())
}

func TestAnswersAsWithEncodingJSON(t *testing.T) {
	std := replies(t, fiber.Config{})
	servertest.Compare(t, replies(t, withSaker(json.New())), std)
	for _, option := range []json.Option{json.Strict(), json.NilAsEmpty(true)} {
		if slices.Equal(replies(t, withSaker(json.New(option))), std) {
			t.Error("an option has no effect, so fiber does not use the hooks")
		}
	}
}
