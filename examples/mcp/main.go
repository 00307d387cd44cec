// Command mcp serves a tool through the official Go SDK of the Model Context Protocol,
// and calls it in the same process. The tool's schemas come from package schema, and a
// bad argument is answered with the *json.Error, from which a model can mend its call.
package main

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/saker-go/json"
	"github.com/saker-go/json/schema"
)

// One Config serves the schemas, the arguments and the results, so they cannot disagree.
var api = json.New(json.Strict(), json.ExtendedTags(true), json.Naming(json.SnakeCase), json.AllErrors(true))

// A Stay is the tool's argument.
type Stay struct {
	FirstNight time.Time `json:",required" jsonformat:"DateOnly" jsonschema:"The day of arrival."`
	Nights     uint8     `json:",required"`
}

// A Quote is the tool's result.
type Quote struct {
	CheckOut   time.Time `jsonformat:"DateOnly"`
	TotalCents uint32
}

func quote(stay Stay) Quote {
	const centsPerNight = 9500
	return Quote{stay.FirstNight.AddDate(0, 0, int(stay.Nights)), uint32(stay.Nights) * centsPerNight}
}

// addTool serves a function as a tool.
func addTool[In, Out any](server *mcp.Server, name, description string, run func(In) Out) error {
	input, err := schema.Input[In](api)
	if err != nil {
		return err
	}
	output, err := schema.Output[Out](api)
	if err != nil {
		return err
	}
	tool := &mcp.Tool{Name: name, Description: description, InputSchema: input, OutputSchema: output}
	server.AddTool(tool, func(_ context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		arguments := request.Params.Arguments
		if len(arguments) == 0 { // a client may leave them out
			arguments = []byte("{}")
		}
		in, err := json.Parse[In](arguments, api)
		if err != nil {
			text, err := api.MarshalString(json.Errors(err))
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}, IsError: true}, err
		}
		text, err := api.MarshalString(run(in))
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}, StructuredContent: json.RawMessage(text)}, err
	})
	return nil
}

// connect starts the server, and returns a client's session with it. A real server
// would call Run with an mcp.StdioTransport instead.
func connect(ctx context.Context) (*mcp.ClientSession, error) {
	server := mcp.NewServer(&mcp.Implementation{Name: "hotel", Version: "1.0.0"}, nil)
	if err := addTool(server, "quote", "Prices a stay.", quote); err != nil {
		return nil, err
	}
	serverEnd, clientEnd := mcp.NewInMemoryTransports()
	if _, err := server.Connect(ctx, serverEnd, nil); err != nil {
		return nil, err
	}
	return mcp.NewClient(&mcp.Implementation{Name: "guest", Version: "1.0.0"}, nil).Connect(ctx, clientEnd, nil)
}

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	session, err := connect(ctx)
	if err != nil {
		return err
	}
	defer session.Close()

	for tool, err := range session.Tools(ctx, nil) {
		if err != nil {
			return err
		}
		input, err := json.MarshalString(tool.InputSchema)
		if err != nil {
			return err
		}
		fmt.Println(tool.Name, "takes", input)
	}
	for _, arguments := range []string{`{"first_night":"2031-05-14","nights":3}`, `{"first_night":"2031-05-14","nights":300}`} {
		result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: "quote", Arguments: json.RawMessage(arguments)})
		if err != nil {
			return err
		}
		fmt.Printf("error: %v, text: %s\n", result.IsError, result.Content[0].(*mcp.TextContent).Text)
	}
	return nil
}
