package jsonc

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

var cases = []struct{ name, in, want string }{
	{"plain", `{"a":[1,2]}`, `{"a":[1,2]}`},
	{"line comment", "1 // x\r\n2//", "1     \r\n2  "},
	{"block comment", "[/*a\n**/1]", "[   \n   1]"},
	{"slash does not close its own comment", "/*/ */1", "      1"},
	{"markers in strings", `["//","/*\"*/,]","\\",]`, `["//","/*\"*/,]","\\" ]`},
	{"quote in comment", `/*"*/[1,]`, `     [1 ]`},
	{"trailing commas", `{"a":[1,],}`, `{"a":[1 ] }`},
	{"comment after trailing comma", "[1,/**/ //\n]", "[1        \n]"},
	{"wide characters keep one column", "/*é*/1", "   \r  1"},
	{"lone comma", `[,]`, `[,]`},
	{"two commas", `[1,,]`, `[1,,]`},
	{"comma after colon", `{"a":,}`, `{"a":,}`},
	{"unclosed comment", `[1,/* x`, `[1,/* x`},
	{"lone slash", `[1,/]/`, `[1,/]/`},
}

const maxHeld = 1 << 20

var errTooLong = errors.New("too long")

func newReader(src io.Reader) *Reader {
	return NewReader(src, maxHeld, func() error { return errTooLong })
}

func TestBytes(t *testing.T) {
	for _, c := range cases {
		in := []byte(c.in)
		got := Blank(in)
		if string(got) != c.want || string(in) != c.in {
			t.Errorf("%s: got %q, want %q; the input is now %q", c.name, got, c.want, in)
		}
		if c.in == c.want && &got[0] != &in[0] {
			t.Errorf("%s: copied needlessly", c.name)
		}
	}
}

func TestReaderBoundsWhatItHolds(t *testing.T) {
	src := strings.NewReader("[1," + strings.Repeat(" ", 2*maxHeld))
	if got, err := io.ReadAll(newReader(src)); string(got) != "[1" || err != errTooLong {
		t.Errorf("got %d bytes and %v", len(got), err)
	}
}

func FuzzRelax(f *testing.F) {
	for _, c := range cases {
		f.Add([]byte(c.in))
	}
	f.Fuzz(func(t *testing.T, in []byte) {
		want := Blank(in)
		if len(want) != len(in) || json.Valid(in) && !bytes.Equal(want, in) {
			t.Fatalf("%q became %q", in, want)
		}
		for _, src := range []io.Reader{iotest.DataErrReader(bytes.NewReader(in)), iotest.OneByteReader(bytes.NewReader(in))} {
			if got, err := io.ReadAll(newReader(src)); err != nil || !bytes.Equal(got, want) {
				t.Fatalf("%q streamed as %q, %v; want %q", in, got, err, want)
			}
		}
	})
}
