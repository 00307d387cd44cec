package stream

import (
	"io"

	"github.com/saker-go/json/internal/explain"
	"github.com/saker-go/json/internal/lex"
	"github.com/saker-go/json/internal/scan"
)

// Walk passes each token of the value at a JSON Pointer to visit, and checks the
// syntax of the whole document in src. Memory is bounded by the longest token.
// An error from visit is returned as it is, and any other as an *explain.Problem.
func Walk(src io.Reader, pointer string, visit func(lex.Token) error) error {
	e := &elements{pointer: pointer, longest: lex.DefaultLimit}
	r := new(lex.Reader)
	defer r.Window().Close()
	if err := e.seek(r, src); err != nil {
		return err
	}
	for depth := r.Depth(); ; {
		t, err := r.Next()
		if err != nil {
			return e.stopped(err)
		}
		if raw := t.Raw(); raw[0] == '"' && !scan.ValidUTF8(raw) {
			return explain.NotUTF8(raw).In(e.in.Locate(r.Offset()-int64(len(raw))), raw, 0).Under(r.Pointer())
		}
		if err := visit(t); err != nil {
			return err
		}
		if r.Depth() == depth {
			break
		}
	}
	if err := e.finish(); err != io.EOF {
		return err
	}
	return nil
}
