package query

import (
	"sync"
	"unicode/utf8"

	"github.com/saker-go/json/internal/jsonpath"
)

// A Filter is a compiled JSONPath condition that tests whole documents, such as
// the records of a log. Any number of goroutines can use it at once. It validates
// and limits its work as a [Selector] does.
type Filter struct{ condition *jsonpath.Expr }

// CompileFilter parses what follows the ? in a JSONPath filter (RFC 9535), such as
// `@.level == "error"`. Both @ and $ stand for the document. The error is a
// [*SelectorError].
func CompileFilter(condition string) (*Filter, error) {
	x, fault := jsonpath.ParseCondition(condition)
	if fault != nil {
		return nil, &SelectorError{condition, fault.Offset, 1 + utf8.RuneCountInString(condition[:fault.Offset]), fault.Message}
	}
	return &Filter{x}, nil
}

// filterEvaluators spares each of many short records an allocation.
var filterEvaluators = sync.Pool{New: func() any { return new(evaluator) }}

// Match reports whether the document in data passes the filter.
func (f *Filter) Match(data []byte) (bool, error) {
	e := filterEvaluators.Get().(*evaluator)
	e.data = data
	passes := e.start() && e.test(f.condition, e.root)
	err := e.failure()
	*e = evaluator{} // the pool must not keep data alive
	filterEvaluators.Put(e)
	return passes && err == nil, err
}
