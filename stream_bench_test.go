package json_test

import (
	"bufio"
	"bytes"
	stdjson "encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/saker-go/json"
)

type sighting struct {
	ID       int64             `json:"id"`
	Species  string            `json:"species"`
	Note     string            `json:"note"`
	Place    [2]float64        `json:"place"`
	Tags     []string          `json:"tags"`
	Ringed   bool              `json:"ringed"`
	Observer map[string]string `json:"observer,omitempty"`
}

func newSighting(i int) sighting {
	s := sighting{
		ID: int64(i) * 7919, Species: "Falco cherrug", Note: fmt.Sprintf("Seen %d times over the steppe near Өлгий", i%97),
		Place: [2]float64{48 + float64(i%1000)/128, 89.97}, Tags: []string{"raptor", "adult"}[:i%3], Ringed: i%2 == 0,
	}
	if i%8 == 0 {
		s.Observer = map[string]string{"station": "north"}
	}
	return s
}

func sightingLines(n int) (lines [][]byte) {
	for i := range n {
		line, _ := stdjson.Marshal(newSighting(i))
		lines = append(lines, line)
	}
	return lines
}

// BenchmarkRecords decodes the same records through each call.
func BenchmarkRecords(b *testing.B) {
	records := sightingLines(50_000)
	lines, array := bytes.Join(records, []byte("\n")), fmt.Appendf(nil, "[%s]", bytes.Join(records, []byte(",")))
	run := func(name string, job func() error) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(lines)))
			b.ReportAllocs()
			for b.Loop() {
				if err := job(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	each := func(decode func(record []byte, v any) error) (err error) {
		for i := 0; i < len(records) && err == nil; i++ {
			err = decode(records[i], new(sighting))
		}
		return err
	}
	run("Unmarshal", func() error { return each(json.Unmarshal) })
	run("UnmarshalArray", func() error { return json.Unmarshal(array, new([]sighting)) })
	for name, open := range map[string]func(io.Reader) streamDecoder{
		"saker": func(r io.Reader) streamDecoder { return json.NewDecoder(r) },
		"std":   func(r io.Reader) streamDecoder { return stdjson.NewDecoder(r) },
	} {
		run("DecoderPerRecord/"+name, func() error {
			return each(func(record []byte, v any) error { return open(bytes.NewReader(record)).Decode(v) })
		})
		run("Decoder/"+name, func() error {
			dec := open(bytes.NewReader(lines))
			return each(func(_ []byte, v any) error { return dec.Decode(v) })
		})
		run("Token/"+name, func() error {
			for dec := open(bytes.NewReader(lines)); ; {
				if _, err := dec.Token(); err == io.EOF {
					return nil
				} else if err != nil {
					return err
				}
			}
		})
	}
	for _, n := range []int{1, 2} {
		run(fmt.Sprint("Lines/workers=", n), func() error {
			return firstError(json.Lines[sighting](bytes.NewReader(lines), json.Workers(n)))
		})
		run(fmt.Sprint("Elements/workers=", n), func() error {
			return firstError(json.Elements[sighting](bytes.NewReader(array), "", json.Workers(n)))
		})
	}
}

// BenchmarkFile writes one record per operation, in the two usual ways.
func BenchmarkFile(b *testing.B) {
	type encoder interface{ Encode(any) error }
	record := newSighting(1)
	for name, open := range map[string]func(io.Writer) encoder{
		"saker": func(w io.Writer) encoder { return json.NewEncoder(w) },
		"std":   func(w io.Writer) encoder { return stdjson.NewEncoder(w) },
	} {
		check := func(b *testing.B, err error) {
			if err != nil {
				b.Fatal(err)
			}
		}
		b.Run("OpenPerRecord/"+name, func(b *testing.B) {
			path := filepath.Join(b.TempDir(), "records")
			for b.Loop() {
				file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
				check(b, err)
				check(b, open(file).Encode(&record))
				check(b, file.Close())
			}
		})
		b.Run("OneBufferedFile/"+name, func(b *testing.B) {
			file, err := os.Create(filepath.Join(b.TempDir(), "records"))
			check(b, err)
			defer file.Close()
			buffered := bufio.NewWriterSize(file, 64<<10)
			for enc := open(buffered); b.Loop(); {
				check(b, enc.Encode(&record))
			}
			check(b, buffered.Flush())
		})
	}
}
