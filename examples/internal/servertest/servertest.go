// Package servertest checks that a server answers alike with saker and with
// encoding/json.
package servertest

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/saker-go/json/examples/internal/shop"
)

const (
	order  = `{"customer":"Zoë <z@example.com>","items":[{"sku":"a","quantity":3,"cents":250}],"notes":{"b":"","a":""}}`
	priced = `{"customer":"Zoë \u003cz@example.com\u003e","items":[{"sku":"a","quantity":3,"cents":250}],"notes":{"a":"","b":""},"total":750}`
)

// A status of 0 stands for a body on which frameworks disagree with one another.
var requests = []struct {
	name, body string
	status     int
}{
	{"order", order, http.StatusCreated},
	{"null", `null`, http.StatusCreated},
	{"other case", `{"CUSTOMER":"a"}`, http.StatusCreated},
	{"unknown field", `{"coupon":[1]}`, http.StatusCreated},
	{"duplicate key", `{"customer":"a","customer":"b"}`, http.StatusCreated},
	{"invalid UTF-8", "{\"customer\":\"\xff\"}", http.StatusCreated},
	{"truncated", order[:40], http.StatusBadRequest},
	{"trailing comma", `{"customer":"a",}`, http.StatusBadRequest},
	{"bad syntax in an unknown field", `{"coupon":[01]}`, http.StatusBadRequest},
	{"control character", "{\"customer\":\"\t\"}", http.StatusBadRequest},
	{"byte order mark", "\uFEFF{}", http.StatusBadRequest},
	{"form", `customer=a`, http.StatusBadRequest},
	{"wrong type", `{"items":[{"sku":1}]}`, http.StatusBadRequest},
	{"wrong root", `[]`, http.StatusBadRequest},
	{"out of range", `{"items":[{"quantity":256}]}`, http.StatusBadRequest},
	{"bad time", `{"due":"tomorrow"}`, http.StatusBadRequest},
	{"too deep", `{"coupon":` + strings.Repeat("[", 10001) + strings.Repeat("]", 10001) + `}`, http.StatusBadRequest},
	{"empty", ``, 0},
	{"trailing data", `{} x`, 0},
	{"too long", `{"customer":"` + strings.Repeat("a", shop.MaxBody) + `"}`, 0},
}

// A Reply is a server's answer to one request.
type Reply struct {
	Status            int
	ContentType, Body string
}

// Replies posts good and bad orders to the server at url.
func Replies(t *testing.T, url string) []Reply {
	t.Helper()
	client := &http.Client{Transport: new(http.Transport)}
	defer client.CloseIdleConnections()
	var replies []Reply
	for _, r := range requests {
		response, err := client.Post(url+"/orders", "application/json", strings.NewReader(r.body))
		if err != nil {
			t.Fatalf("%s: %v", r.name, err)
		}
		body, err := io.ReadAll(response.Body)
		response.Body.Close()
		if err != nil {
			t.Fatalf("%s: %v", r.name, err)
		}
		replies = append(replies, Reply{response.StatusCode, response.Header.Get("Content-Type"), string(body)})
	}
	return replies
}

// Compare checks saker's replies against encoding/json's, byte for byte.
func Compare(t *testing.T, saker, std []Reply) {
	t.Helper()
	for i, r := range requests {
		if saker[i] != std[i] {
			t.Errorf("%s: saker gives %+v, encoding/json %+v", r.name, saker[i], std[i])
		}
		if r.status != 0 && saker[i].Status != r.status {
			t.Errorf("%s: got %+v, want status %d", r.name, saker[i], r.status)
		}
	}
	if got := strings.TrimSpace(saker[0].Body); got != priced {
		t.Errorf("the order came back as %s, want %s", got, priced)
	}
}
