package race

// The contests that set one of saker's features against the way to do without it.

import (
	std "encoding/json"
	"fmt"
	"strings"

	"github.com/saker-go/json"
)

// The names of the entries that do without the feature.
const (
	WithPointers = "saker-pointers"
	WithStructs  = "saker-structs"
	WithDefaults = "saker-default"
)

// decodingInto makes a job that decodes text into a new T.
func decodingInto[T any](unmarshal func([]byte, any) error, text []byte) Job {
	return func() (any, error) {
		v := new(T)
		return v, unmarshal(text, v)
	}
}

func encodingOf(marshal func(any) ([]byte, error), v any) Job {
	return producing(func() ([]byte, error) { return marshal(v) })
}

// encodedAs returns an empty heat whose results, of whatever type, must encode as text does.
func encodedAs(text []byte) *Heat {
	return &Heat{Size: len(text), want: string(text), byEncoding: true}
}

type optionalPatch struct {
	Name, Owner  json.Optional[string]  `json:",omitzero"`
	Count, Limit json.Optional[int64]   `json:",omitzero"`
	Enabled      json.Optional[bool]    `json:",omitzero"`
	Weight       json.Optional[float64] `json:",omitzero"`
}

type pointerPatch struct {
	Name, Owner  *string  `json:",omitzero"`
	Count, Limit *int64   `json:",omitzero"`
	Enabled      *bool    `json:",omitzero"`
	Weight       *float64 `json:",omitzero"`
}

// patchList returns a hundred patches that set every field, or a third of them.
func patchList(d document) []byte {
	patches := make([]string, 100)
	for i := range patches {
		members := []string{
			fmt.Sprintf(`"Name":"item %d"`, i), `"Owner":"the night shift"`, fmt.Sprintf(`"Count":%d`, i*i),
			`"Limit":25000`, fmt.Sprintf(`"Enabled":%t`, i%2 == 0), fmt.Sprintf(`"Weight":%d.25`, i),
		}
		if d.name == "sparse" {
			members = []string{members[i%3], members[3+i/3%3]}
		}
		patches[i] = "{" + strings.Join(members, ",") + "}"
	}
	return []byte("[" + strings.Join(patches, ",") + "]")
}

func decodeOptionals(d document) *Heat {
	text := patchList(d)
	h := encodedAs(text)
	h.add(Subject, decodingInto[[]optionalPatch](json.Unmarshal, text))
	h.add(WithPointers, decodingInto[[]pointerPatch](json.Unmarshal, text))
	return h
}

func encodeOptionals(d document) *Heat {
	text := patchList(d)
	h := encodedAs(text)
	h.add(Subject, encodingOf(json.Marshal, must(decodingInto[[]optionalPatch](std.Unmarshal, text)())))
	h.add(WithPointers, encodingOf(json.Marshal, must(decodingInto[[]pointerPatch](std.Unmarshal, text)())))
	return h
}

// The cases have a field for the tag, which the peers need to write it.
type (
	block     interface{ isBlock() }
	textBlock struct {
		Type  string `json:"type"`
		Index int    `json:"index"`
		Text  string `json:"text"`
	}
	imageBlock struct {
		Type   string `json:"type"`
		Index  int    `json:"index"`
		URL    string `json:"url"`
		Width  int    `json:"width"`
		Height int    `json:"height"`
	}
	// anyBlock has the members of both, as a program without unions would declare it.
	anyBlock struct {
		Type   string `json:"type"`
		Index  int    `json:"index"`
		Text   string `json:"text,omitempty"`
		URL    string `json:"url,omitempty"`
		Width  int    `json:"width,omitempty"`
		Height int    `json:"height,omitempty"`
	}
)

func (*textBlock) isBlock()  {}
func (*imageBlock) isBlock() {}

func withBlocks() *json.Config {
	return json.New(json.Union[block]("type", json.Case[*textBlock]("text"), json.Case[*imageBlock]("image")))
}

// blockList returns a hundred blocks of text, or of text and images in no pattern.
func blockList(d document) []byte {
	random, blocks := newRandom(), make([]block, 100)
	for i := range blocks {
		blocks[i] = &textBlock{"text", i, strings.Repeat("A few words of a reply. ", 1+random.IntN(4))}
		if d.name == "mixed" && random.IntN(2) == 0 {
			blocks[i] = &imageBlock{"image", i, fmt.Sprintf("https://example.com/%x.png", random.Uint64()), 640, 480}
		}
	}
	return must(std.Marshal(blocks))
}

// A twoPassBlock is the usual hand-written union: it reads the tag, and then everything.
type twoPassBlock struct{ block }

// twoPassUnmarshal is the function of the library whose turn it is.
var twoPassUnmarshal func([]byte, any) error

func (b *twoPassBlock) UnmarshalJSON(text []byte) error {
	var head struct {
		Type string `json:"type"`
	}
	if err := twoPassUnmarshal(text, &head); err != nil {
		return err
	}
	switch head.Type {
	case "text":
		b.block = new(textBlock)
	case "image":
		b.block = new(imageBlock)
	default:
		return fmt.Errorf("unknown type %q", head.Type)
	}
	return twoPassUnmarshal(text, b.block)
}

func (b twoPassBlock) MarshalJSON() ([]byte, error) { return std.Marshal(b.block) }

// plainBlocks returns a job that decodes the blocks into structs, without a union.
func plainBlocks(d document, text []byte) Job {
	if d.name == "mixed" {
		return decodingInto[[]anyBlock](json.Unmarshal, text)
	}
	return decodingInto[[]textBlock](json.Unmarshal, text)
}

func decodeUnions(d document) *Heat {
	text := blockList(d)
	h := encodedAs(text)
	h.add(Subject, decodingInto[[]block](withBlocks().Unmarshal, text))
	h.add(WithStructs, plainBlocks(d, text))
	for _, l := range libraries {
		if l.unmarshal != nil && IsPeer(l.name) {
			job := decodingInto[[]twoPassBlock](l.unmarshal, text)
			h.add(l.name, func() (any, error) {
				twoPassUnmarshal = l.unmarshal
				return job()
			})
		}
	}
	return h
}

func encodeUnions(d document) *Heat {
	text, api := blockList(d), withBlocks()
	blocks := must(decodingInto[[]block](api.Unmarshal, text)())
	h := encodedAs(text)
	h.add(Subject, encodingOf(api.Marshal, blocks))
	h.add(WithStructs, encodingOf(json.Marshal, must(plainBlocks(d, text)())))
	for _, l := range libraries {
		if l.marshal != nil && IsPeer(l.name) {
			h.add(l.name, encodingOf(l.marshal, blocks))
		}
	}
	return h
}

// strict decodes with and without Strict. Where the type leaves out some of the
// document's members, those are skipped, but checked all the same.
func strict(d document) *Heat {
	api := json.New(json.Strict())
	if api.Unmarshal(d.text(), d.target()) != nil {
		api = api.With(json.RejectUnknown(false))
	}
	return decode([]library{{name: WithDefaults, unmarshal: json.Unmarshal}, {name: Subject, unmarshal: api.Unmarshal}}, d)
}
