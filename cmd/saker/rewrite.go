package main

import (
	"errors"
	"hash/crc32"
	"io"
	"math"
	"os"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/saker-go/json/cmd/saker/internal/replace"
)

const byteOrderMark = "\uFEFF"

// errReported stands for errors that the user has been shown already.
var errReported = errors.New("the input has errors")

// rewrite replaces the text of in's file with what write produces, unless any of
// the input is bad. The file keeps its encoding. write gives UTF-8, and is told
// the file's line ending.
func rewrite(in *input, write func(dst io.Writer, lineEnding string) error) error {
	if in.isCompressed() {
		return errors.New("-w does not rewrite a gzip file (leave it out, and pipe the output to gzip)")
	}
	err := replace.File(in.name, func(dst io.Writer) error {
		charset, mark, err := encodingOf(in.file)
		if err != nil {
			return err
		}
		ending := lineEndingOf(charset.NewDecoder().Reader(fromStart(in.file)))
		encoded := transform.NewWriter(dst, charset.NewEncoder())
		if _, err := io.WriteString(encoded, mark); err != nil {
			return err
		}
		if err := write(encoded, ending); err != nil {
			return err
		}
		if in.failed {
			return errReported
		}
		return encoded.Close()
	})
	if err == errReported {
		return nil
	}
	return err
}

// fromStart reads a file without moving its position.
func fromStart(file *os.File) io.Reader { return io.NewSectionReader(file, 0, math.MaxInt64) }

// encodingOf returns the encoding that a file's byte order mark names, and that
// mark as UTF-8, or "" if there is none.
func encodingOf(file *os.File) (charset encoding.Encoding, mark string, err error) {
	var start [len(byteOrderMark)]byte
	_, _ = file.ReadAt(start[:], 0) // a shorter file has no mark, and a failure is met again
	switch {
	case string(start[:]) == byteOrderMark:
		return encoding.Nop, byteOrderMark, nil
	case string(start[:2]) == "\xFF\xFE":
		charset = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case string(start[:2]) == "\xFE\xFF":
		charset = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	default:
		return encoding.Nop, "", nil
	}
	// The decoder turns half a surrogate pair into U+FFFD, which must not be saved.
	before, after := crc32.NewIEEE(), crc32.NewIEEE()
	roundTrip := transform.Chain(charset.NewDecoder(), charset.NewEncoder())
	if _, err := io.Copy(after, transform.NewReader(io.TeeReader(fromStart(file), before), roundTrip)); err != nil {
		return nil, "", err
	}
	if before.Sum32() != after.Sum32() {
		return nil, "", errors.New("the text is not valid UTF-16, so it cannot be written back as it is")
	}
	return charset, byteOrderMark, nil
}
