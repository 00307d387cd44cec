package json_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/saker-go/json"
	"github.com/saker-go/json/schema"
	"github.com/saker-go/json/token"
)

type Signup struct {
	Email string `json:"email,required"`
	Age   uint8  `json:"age"`
}

var requests = json.New(json.Strict(), json.AllErrors(true))

func signUp(w http.ResponseWriter, r *http.Request) {
	signup, err := json.Read[Signup](http.MaxBytesReader(w, r.Body, 64<<10), requests)
	if err != nil {
		refuse(w, err)
		return
	}
	respond(w, http.StatusCreated, signup)
}

func refuse(w http.ResponseWriter, err error) {
	all, status := json.Errors(err), http.StatusBadRequest
	switch all[0].Code {
	case json.CodeTooLong:
		status = http.StatusRequestEntityTooLarge
	case json.CodeInternal:
		log.Print(err)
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

func Example_strictHandler() {
	for _, body := range []string{`{"email":"ada@example.com"}`, `{"email":null}`, strings.Repeat(" ", 70_000)} {
		w := httptest.NewRecorder()
		signUp(w, httptest.NewRequest("POST", "/signups", strings.NewReader(body)))
		fmt.Print(w.Code, " ", w.Body)
	}
	// Output:
	// 201 {"email":"ada@example.com","age":0}
	// 400 {"errors":[{"code":"type","message":"expected a string, found null","field":"email","pointer":"/email","line":1,"column":10}]}
	// 413 {"errors":[{"code":"too_long","message":"the request body is too long","pointer":"","line":1,"column":65537}]}
}

type Contact struct{ Name, Phone, Email string }

type ContactPatch struct {
	Name  json.Optional[string] `json:"name,omitzero"`
	Phone json.Optional[string] `json:"phone,omitzero"`
	Email json.Optional[string] `json:"email,omitzero"`
}

// update leaves the field alone for an absent member, and clears it for null.
func update[T any](field *T, member json.Optional[T]) {
	if !member.IsZero() {
		*field, _ = member.Get()
	}
}

func Example_patch() {
	contact := Contact{Name: "Ada", Phone: "555-0100", Email: "ada@example.com"}

	patch, err := json.Parse[ContactPatch]([]byte(`{"name":"Ada L.","phone":null}`), json.Strict())
	if err != nil {
		log.Fatal(err)
	}
	update(&contact.Name, patch.Name)
	update(&contact.Phone, patch.Phone)
	update(&contact.Email, patch.Email)

	fmt.Printf("%+v\n", contact)
	fmt.Println(json.MarshalString(patch))
	// Output:
	// {Name:Ada L. Phone: Email:ada@example.com}
	// {"name":"Ada L.","phone":null} <nil>
}

type Block interface{ isBlock() }

type Text struct {
	Text string `json:"text"`
}

type Image struct {
	URL string `json:"url"`
}

// Unknown keeps the blocks that the server adds after this client was written.
type Unknown json.RawMessage

func (Text) isBlock()    {}
func (Image) isBlock()   {}
func (Unknown) isBlock() {}

var blocks = json.New(json.Union[Block]("type",
	json.Case[Text]("text"),
	json.Case[Image]("image"),
	json.OtherCase[Unknown](),
))

func Example_taggedUnion() {
	reply, err := json.Parse[[]Block]([]byte(`[{"text":"Hello","type":"text"},{"type":"audio","seconds":3}]`), blocks)
	if err != nil {
		log.Fatal(err)
	}
	for _, block := range reply {
		switch block := block.(type) {
		case Text:
			fmt.Println("text:", block.Text)
		case Image:
			fmt.Println("image:", block.URL)
		}
	}
	fmt.Println(blocks.MarshalString(reply))
	// Output:
	// text: Hello
	// [{"type":"text","text":"Hello"},{"type":"audio","seconds":3}] <nil>
}

// Content is a list of blocks, or a string that stands for one Text.
type Content []Block

func (c *Content) DecodeJSON(r *token.Reader) error {
	if kind, _ := r.Peek(); kind != token.String {
		return r.Decode((*[]Block)(c))
	}
	var text string
	err := r.Decode(&text)
	*c = Content{Text{text}}
	return err
}

func Example_unionByKind() {
	contents, err := json.Parse[[]Content]([]byte(`["Hello", [{"type":"image","url":"cat.png"}]]`), blocks)
	fmt.Printf("%+v %v\n", contents, err)
	// Output:
	// [[{Text:Hello}] [{URL:cat.png}]] <nil>
}

type Settings struct {
	Host    string        `json:"host"`
	Port    uint16        `json:"port"`
	Timeout time.Duration `json:"timeout" jsonformat:"units"`
}

func loadSettings(name string) (Settings, error) {
	settings := Settings{Host: "localhost", Port: 8080, Timeout: 30 * time.Second}
	err := json.ReadFile(name, &settings, json.Strict(), json.AllowComments(true), json.ExtendedTags(true))
	if errors.Is(err, fs.ErrNotExist) {
		err = nil // the defaults will do
	}
	return settings, err
}

func Example_configFile() {
	folder, err := os.MkdirTemp("", "settings")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)
	name := filepath.Join(folder, "settings.json")

	fmt.Println(loadSettings(name))
	if os.WriteFile(name, []byte(`{"timeout": "2m", /* "port": 80 */}`), 0o666) == nil {
		fmt.Println(loadSettings(name))
	}
	// Output:
	// {localhost 8080 30s} <nil>
	// {localhost 8080 2m0s} <nil>
}

func toLines(dst io.Writer, src io.Reader, pointer string) error {
	buffer := bufio.NewWriter(dst)
	lines := json.New(json.EscapeHTML(false)).NewEncoder(buffer)
	for element, err := range json.Elements[json.RawMessage](src, pointer) {
		if err == nil {
			err = lines.Encode(element)
		}
		if err != nil {
			return err
		}
	}
	return buffer.Flush()
}

func Example_arrayToLines() {
	export := strings.NewReader(`{"rows": [
		{"id": 12345678901234567890, "price": 1.50},
		{"id": 2, "note": "a < b"}
	]}`)
	if err := toLines(os.Stdout, export, "/rows"); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {"id":12345678901234567890,"price":1.50}
	// {"id":2,"note":"a < b"}
}

type Itinerary struct {
	City  string   `json:"city,required" jsonschema:"In English."`
	Stops []string `json:"stops,required"`
}

var replies = json.New(json.Strict())

func Example_structuredOutput() {
	format, err := schema.Input[Itinerary](replies)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(format)) // goes into the request

	fmt.Println(json.Parse[Itinerary]([]byte(`{"city":"Oslo","stops":["Opera"]}`), replies))
	// Output:
	// {"$schema":"https://json-schema.org/draft/2020-12/schema","type":"object","properties":{"city":{"description":"In English.","type":"string"},"stops":{"type":["array","null"],"items":{"type":"string"}}},"required":["city","stops"],"additionalProperties":false}
	// {Oslo [Opera]} <nil>
}

func Example_streamedReply() {
	var received []byte
	for _, piece := range []string{`{"city":"Os`, `lo","sto`, `ps":["Opera","Vige`, `land Park"]}`} {
		received = append(received, piece...)
		soFar, complete, err := json.ParsePartial[Itinerary](received, replies)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%q %q %v\n", soFar.City, soFar.Stops, complete)
	}
	// Output:
	// "Os" [] false
	// "Oslo" [] false
	// "Oslo" ["Opera" "Vige"] false
	// "Oslo" ["Opera" "Vigeland Park"] true
}
