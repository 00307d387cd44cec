package stream_test

import (
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/saker-go/json"
)

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

// quitter ends its goroutine on the value 0, and panics on -1.
type quitter struct{}

func (*quitter) UnmarshalJSON(data []byte) error {
	switch string(data) {
	case "0":
		runtime.Goexit()
	case "-1":
		panic("method")
	}
	return nil
}

func TestWorkersEndTheLoopAsOneGoroutineWould(t *testing.T) {
	then := func(text string, end func()) io.Reader {
		return io.MultiReader(strings.NewReader(text), readerFunc(func([]byte) (int, error) { end(); return 0, io.EOF }))
	}
	for _, c := range []struct {
		name   string
		src    io.Reader
		values int
		cause  any // nil for Goexit
	}{
		{"Goexit in a method", strings.NewReader("1\n0\n1\n"), 1, nil},
		{"Goexit in every worker", strings.NewReader(strings.Repeat("0\n"+strings.Repeat("1\n", 1023), 8)), 0, nil},
		{"Goexit in the reader", then("1\n1\n", runtime.Goexit), 2, nil},
		{"panic in a method", strings.NewReader("1\n-1\n1\n"), 1, "method"},
		{"panic in the reader", then("1\n1\n", func() { panic("reader") }), 2, "reader"},
	} {
		t.Run(c.name, func(t *testing.T) {
			values, ended := 0, make(chan any)
			go func() {
				defer func() { ended <- recover() }()
				for _, err := range json.Lines[quitter](c.src, json.Workers(2)) {
					values++
					if err != nil {
						t.Error(err)
					}
				}
				t.Error("the loop ended normally")
			}()
			if cause := <-ended; cause != c.cause || values != c.values {
				t.Errorf("ended with %v after %d values", cause, values)
			}
		})
	}
}
