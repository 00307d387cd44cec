package main

import (
	"net/http/httptest"
	"slices"
	"testing"

	"github.com/labstack/echo/v5"

	"github.com/saker-go/json"
	"github.com/saker-go/json/examples/internal/servertest"
)

func replies(t *testing.T, s echo.JSONSerializer) []servertest.Reply {
	server := httptest.NewServer(newServer(s))
	defer server.Close()
	return servertest.Replies(t, server.URL)
}

func TestAnswersAsWithEncodingJSON(t *testing.T) {
	std := replies(t, echo.DefaultJSONSerializer{})
	servertest.Compare(t, replies(t, serializer{json.New()}), std)
	for _, option := range []json.Option{json.Strict(), json.NilAsEmpty(true), json.WithIndent("\t")} {
		if slices.Equal(replies(t, serializer{json.New(option)}), std) {
			t.Error("an option has no effect, so echo does not use the serializer")
		}
	}
}
