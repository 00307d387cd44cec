package race

import (
	"compress/gzip"
	_ "embed"
	std "encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/saker-go/json/bench/model"
)

// A document is a JSON text and the type that it decodes into.
type document struct {
	name   string
	text   func() []byte
	target func() any
	path   []any // to a string late in the text

	file string // its name in the corpus, if it is a public document
}

//go:embed course.json
var courseText string

const (
	tinyText = `{"Foo":123,"Bar":"benchmark","Baz":123.456}`
	bookText = `{"Title":"山海经图说","Price":128,"Tags":["古籍","地理","插图"],"Press":"东方文化出版社",` +
		`"Author":{"Name":"佚名","Age":42,"School":"江南文理学院","Company":"古籍馆","Title":"研究员"}}`
)

var builtIn = append([]document{
	{name: "tiny", text: literal(tinyText), target: fresh[model.Tiny]},
	{name: "book", text: literal(bookText), target: fresh[model.Book], path: []any{"Author", "Title"}},
	{name: "course", text: literal(courseText), target: fresh[model.Course], path: []any{"data", "resourceConfig", "grade_id"}},
	{name: "example", file: "example", text: exampleStandIn, target: fresh[model.Example], path: []any{"statuses", 3, "user", "screen_name"}},
	{name: "twitter", file: "twitter", text: twitterStandIn, target: fresh[model.Twitter], path: []any{"statuses", 90, "user", "screen_name"}},
	{name: "twitter-part", file: "twitter", text: twitterStandIn, target: fresh[model.TwitterPart]},
	{name: "citm", file: "citm_catalog", text: citmStandIn, target: fresh[model.Citm], path: []any{"performances", 200, "venueCode"}},
	{name: "canada", file: "canada", text: canadaStandIn, target: fresh[model.Canada]},
	{name: "code", file: "code", text: codeStandIn, target: fresh[model.Code], path: []any{"username"}},
	{name: "sample", file: "sample", text: sampleStandIn},
}, fieldTypes...)

func fresh[T any]() any { return new(T) }

func literal(s string) func() []byte {
	return func() []byte { return []byte(s) }
}

func loadDocuments(corpus string) ([]document, error) {
	documents := slices.Concat(builtIn, messages, moduleDocuments)
	for i, d := range documents {
		if corpus == "" || d.file == "" {
			continue
		}
		name := filepath.Join(corpus, d.file+".json.gz")
		text, err := gunzip(name)
		if err != nil {
			return nil, fmt.Errorf("corpus document %s: %w", d.file, err)
		}
		documents[i].text = literal(string(text))
	}
	return documents, nil
}

func gunzip(name string) ([]byte, error) {
	f, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	r, err := gzip.NewReader(f)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(r)
}

// value returns the document as encoding/json decodes it.
func (d document) value() any {
	v := d.target()
	check(std.Unmarshal(d.text(), v))
	return v
}

func (d document) untyped() document {
	d.target = fresh[any]
	return d
}

// shuffled gives every object a key order of its own, so that none can be predicted.
func (d document) shuffled() document {
	random := newRandom()
	var shuffle func(text std.RawMessage) std.RawMessage
	shuffle = func(text std.RawMessage) std.RawMessage {
		var out []byte
		switch {
		case text[0] == '{' && len(text) > 2:
			var members map[string]std.RawMessage
			check(std.Unmarshal(text, &members))
			keys := slices.Sorted(maps.Keys(members))
			random.Shuffle(len(keys), func(i, j int) { keys[i], keys[j] = keys[j], keys[i] })
			for _, key := range keys {
				out = fmt.Appendf(out, ",%s:%s", must(std.Marshal(key)), shuffle(members[key]))
			}
		case text[0] == '[' && len(text) > 2:
			var elements []std.RawMessage
			check(std.Unmarshal(text, &elements))
			for _, element := range elements {
				out = append(append(out, ','), shuffle(element)...)
			}
		default:
			return text
		}
		out[0] = text[0]
		return append(out, text[len(text)-1])
	}
	d.text = literal(string(shuffle(compact(d.text()))))
	return d
}
