package main

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/saker-go/json"
	"github.com/saker-go/json/examples/internal/shop"
)

func post(body string) *httptest.ResponseRecorder {
	reply := httptest.NewRecorder()
	newServer().ServeHTTP(reply, httptest.NewRequest(http.MethodPost, "/orders", strings.NewReader(body)))
	return reply
}

func TestGoodOrder(t *testing.T) {
	const order = `{"customer":"Ada","items":[{"sku":"a","quantity":3,"cents":250}]`
	if reply := post(order + "}"); reply.Code != http.StatusCreated || reply.Body.String() != order+`,"total":750}`+"\n" {
		t.Errorf("got %d %s", reply.Code, reply.Body)
	}
}

func TestBadOrders(t *testing.T) {
	for _, c := range []struct {
		name, body string
		status     int
		want       string // each error's code and pointer
	}{
		{"empty", ``, 400, "syntax@"},
		{"null", `null`, 400, "type@"},
		{"no customer", `{}`, 400, "missing_field@"},
		{"trailing data", `{"customer":"a"} x`, 400, "syntax@"},
		{"invalid UTF-8", "{\"customer\":\"\xff\"}", 400, "syntax@/customer"},
		{"many mistakes", `{"customer":"a","customer":"b","Items":[],"items":[{"quantity":256}],"due":"tomorrow"}`, 400,
			"duplicate@/customer unknown_field@ range@/items/0/quantity invalid@/due"},
		{"too long", `{"customer":"` + strings.Repeat("a", shop.MaxBody) + `"}`, 413, "too_long@"},
	} {
		reply := post(c.body)
		body, err := json.Read[struct{ Errors []json.Error }](reply.Body)
		var got []string
		for _, e := range body.Errors {
			got = append(got, string(e.Code)+"@"+e.Pointer)
		}
		if reply.Code != c.status || reply.Header().Get("Content-Type") != "application/json" || strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %d %s, %v", c.name, reply.Code, got, err)
		}
	}
}
