package migrating

import (
	"github.com/mailru/easyjson"
	"github.com/mailru/easyjson/opt"
)

// This file is also compiled with easyjson's generated code.

type Record struct {
	easyjson.UnknownFieldsProxy
	Age  opt.Int `json:"age,omitempty"`
	Name string  `json:"name,!omitempty"` //nolint:staticcheck // easyjson defines this option
}

const recordText = `{"NAME":"a"}`
