package stream_test

import (
	"encoding/binary"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"github.com/saker-go/json"
)

func inUTF16(order binary.AppendByteOrder, text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestUTF16WithAMark(t *testing.T) {
	want := strings.Repeat("Café 😀 Ċ", 1000) // U+010A holds the byte of a newline
	for name, c := range map[string]struct {
		order binary.AppendByteOrder
		chop  func(io.Reader) io.Reader
	}{
		"little-endian":           {binary.LittleEndian, iotest.HalfReader},
		"big-endian byte by byte": {binary.BigEndian, iotest.OneByteReader},
		"data with the end":       {binary.LittleEndian, iotest.DataErrReader},
	} {
		for _, r := range readings[string]()[1:] { // a Decoder is as encoding/json's
			t.Run(name+"/"+r.name, func(t *testing.T) {
				input := inUTF16(c.order, "\uFEFF"+r.input(`"`+want+`"`)+"\r\n")
				if got, err := r.read(c.chop(strings.NewReader(input))); err != nil || got != want {
					t.Errorf("got %.20q, %v", got, err)
				}
			})
		}
	}
}

func TestShortFirstLineIsNotHeldUp(t *testing.T) {
	src := io.MultiReader(strings.NewReader("1\n"), readerFunc(func([]byte) (int, error) {
		t.Error("read again before the first line was yielded")
		return 0, io.EOF
	}))
	if got, err := first(json.Lines[int](src)); got != 1 || err != nil {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestLinesGivesOneErrorThatNamesTheCause(t *testing.T) {
	const noise = "\x00\x01\n\x9C\n7\n\xFF\n"
	for _, c := range []struct {
		name, input, cause string
		values             []int
	}{
		{"gzip", "\x1F\x8B\x08" + noise, "gzip", nil},
		{"zstd", "\x28\xB5\x2F\xFD" + noise, "zstd", nil},
		{"zip", "PK\x03\x04" + noise, "zip", nil},
		{"UTF-16LE without a mark", inUTF16(binary.LittleEndian, "10\n20\n30\n"), "UTF-16", nil},
		{"UTF-16BE without a mark", inUTF16(binary.BigEndian, "10\n20\n30\n"), "UTF-16", nil},
		{"a banner", "log opened\n1\n2\n", "invalid character", []int{1, 2}},
		{"zeros first", "\x00\x00\x00\x00\x00\n1\n2\n", "damaged", []int{1, 2}},
		{"zeros between lines", "1\n\x00\x00\x00\x00\n2\n", "damaged", []int{1, 2}},
		{"one zero after a value", "1\n5\x00\n2\n", "damaged", []int{1, 2}},
		{"zeros in a string", "1\n\"ab\x00\x00\x00\n2\n", "damaged", []int{1, 2}},
	} {
		t.Run(c.name, func(t *testing.T) {
			for _, workers := range []int{1, 2} {
				values, errs := collect(json.Lines[int](iotest.OneByteReader(strings.NewReader(c.input)), json.Workers(workers)))
				if !slices.Equal(values, c.values) || len(errs) != 1 || !strings.Contains(errs[0].Error(), c.cause) {
					t.Errorf("with %d workers: %v, %v", workers, values, errs)
				}
			}
		})
	}
}

func TestFileWithoutAValue(t *testing.T) {
	for _, c := range []struct {
		name, text string
		comments   bool
		accepted   bool
	}{
		{"line comment", "// Settings go here.\r\n", true, true},
		{"block comment after a mark", "\uFEFF/* é */", true, true},
		{"UTF-16", inUTF16(binary.LittleEndian, "\uFEFF// none"), true, true},
		{"unclosed comment", "/* cut", true, false},
		{"empty", "", true, false},
		{"only space", " \n", true, false},
		{"comments not allowed", "// none\n", false, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			port := 80
			if err := json.ReadFile(writeFile(t, c.text), &port, json.AllowComments(c.comments)); (err == nil) != c.accepted || port != 80 {
				t.Errorf("got %d, %v", port, err)
			}
		})
	}
}
