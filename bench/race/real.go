package race

import (
	std "encoding/json"
	"net/netip"
	"time"
)

// realDocuments names the documents whose types are those of real programs. All
// but the first two are other modules' own, and are in real_modules.go.
const realDocuments = "rpc audit apigw dynamodb github gitlab spotify oci node terraform sbom"

// messages are shaped like those that services exchange and log.
var messages = []document{
	{name: "rpc", target: fresh[rpcCall], text: literal(`{"jsonrpc":"2.0","id":417,"method":"textDocument/hover",` +
		`"params":{"textDocument":{"uri":"file:///src/shop/cart.go"},"position":{"line":41,"character":17}}}`)},
	{name: "audit", target: fresh[auditEvent], text: literal(`{"at":"2026-03-09T14:02:11.5Z","peer":"192.0.2.44","level":"warn",` +
		`"labels":{"app":"cart","zone":"b"},"fields":{"attempt":3,"cached":false,"route":"/v1/carts","tags":["slow","retry"]}}`)},
}

// moduleDocuments is empty without the build tag realtypes.
var moduleDocuments []document

type rpcCall struct {
	Version string         `json:"jsonrpc"`
	ID      any            `json:"id,omitempty"`
	Method  string         `json:"method"`
	Params  std.RawMessage `json:"params,omitempty"`
}

type auditEvent struct {
	At     time.Time         `json:"at"`
	Peer   netip.Addr        `json:"peer"`
	Level  string            `json:"level"`
	Labels map[string]string `json:"labels"`
	Fields map[string]any    `json:"fields"`
}
