package main

import (
	"net/http/httptest"
	"slices"
	"testing"

	"github.com/gin-gonic/gin"
	ginjson "github.com/gin-gonic/gin/codec/json"

	"github.com/saker-go/json"
	"github.com/saker-go/json/examples/internal/servertest"
)

func replies(t *testing.T, api ginjson.Core) []servertest.Reply {
	defer func(previous ginjson.Core) { ginjson.API = previous }(ginjson.API)
	ginjson.API = api
	gin.SetMode(gin.TestMode)
	server := httptest.NewServer(newServer())
	defer server.Close()
	return servertest.Replies(t, server.URL)
}

func TestAnswersAsWithEncodingJSON(t *testing.T) {
	std := replies(t, ginjson.API)
	servertest.Compare(t, replies(t, codec{json.New()}), std)
	for _, option := range []json.Option{json.Strict(), json.NilAsEmpty(true)} {
		if slices.Equal(replies(t, codec{json.New(option)}), std) {
			t.Error("an option has no effect, so gin does not use the codec")
		}
	}
}
