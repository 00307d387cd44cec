package token_test

import (
	"bytes"
	"encoding/json"
	"io"
	"testing"

	"github.com/saker-go/json/token"
)

func writeRecords(w *token.Writer, n int) {
	w.BeginArray()
	for i := range int64(n) {
		w.BeginObject()
		w.Key("id")
		w.Int64(i * 7919)
		w.Key("title")
		w.Text("A falcon of the open steppe, seen at dawn")
		w.Key("weight")
		w.Float64(float64(i) / 8)
		w.Key("tags")
		w.BeginArray()
		w.Text("raptor")
		w.Text("балобан")
		w.EndArray()
		w.Key("ringed")
		w.Bool(i%3 == 0)
		w.EndObject()
	}
	w.EndArray()
	w.Flush()
}

func sample(records int) []byte {
	var out bytes.Buffer
	writeRecords(token.NewWriter(&out), records)
	return bytes.TrimSpace(out.Bytes())
}

func BenchmarkNext(b *testing.B) {
	var indented bytes.Buffer
	_ = json.Indent(&indented, sample(1000), "", "  ")
	for name, data := range map[string][]byte{"compact": sample(1000), "indented": indented.Bytes()} {
		b.Run(name+"/saker", func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			b.ReportAllocs()
			for b.Loop() {
				if err := drain(token.NewReader(bytes.NewReader(data))); err != io.EOF {
					b.Fatal(err)
				}
			}
		})
		b.Run(name+"/std", func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			for b.Loop() {
				dec := json.NewDecoder(bytes.NewReader(data))
				for err := error(nil); err == nil; {
					_, err = dec.Token()
				}
			}
		})
	}
}

func BenchmarkSkip(b *testing.B) {
	data := sample(10_000)
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		if err := token.NewReader(bytes.NewReader(data)).Skip(); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkWriter(b *testing.B) {
	b.SetBytes(int64(len(sample(1000))))
	b.ReportAllocs()
	w := token.NewWriter(io.Discard)
	for b.Loop() {
		writeRecords(w, 1000)
	}
}
