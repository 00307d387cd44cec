package main

import (
	"bufio"
	"compress/flate"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
)

// gzipExtension ends the name of a file that is read through gzip.
const gzipExtension = ".gz"

// A gzipReader decompresses a file. Its errors blame the compressed data, where
// those of package gzip would read as if the JSON were at fault.
type gzipReader struct{ src *gzip.Reader }

func newGzipReader(compressed io.Reader) (io.Reader, error) {
	src, err := gzip.NewReader(bufio.NewReaderSize(compressed, 64<<10))
	switch err {
	case nil:
		return gzipReader{src}, nil
	case io.EOF, io.ErrUnexpectedEOF:
		return nil, errGzipCutShort
	case gzip.ErrHeader:
		return nil, errors.New("the name ends in .gz, but the file is not compressed with gzip")
	}
	return nil, err
}

var errGzipCutShort = errors.New("the gzip data is cut short")

func (r gzipReader) Read(buf []byte) (int, error) {
	n, err := r.src.Read(buf)
	_, corrupt := err.(flate.CorruptInputError)
	switch {
	case err == io.ErrUnexpectedEOF:
		err = errGzipCutShort
	case err == gzip.ErrChecksum:
		err = errors.New("the gzip data is damaged: its checksum is wrong")
	case err == gzip.ErrHeader:
		err = errors.New("the gzip data is followed by something else")
	case corrupt:
		err = fmt.Errorf("the gzip data is damaged: %w", err)
	}
	return n, err
}
