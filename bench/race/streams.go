package race

// The contests on an io.Reader.

import (
	"bytes"
	std "encoding/json"
	"fmt"
	"io"
	"iter"

	"github.com/saker-go/json"
	"github.com/saker-go/json/bench/model"
)

// plainReader hides the concrete reader, as a socket or a file would.
func plainReader(text []byte) io.Reader { return struct{ io.Reader }{bytes.NewReader(text)} }

// request decodes one body with a new Decoder, as an HTTP handler does.
func request(d document) *Heat { return decoderLoop(d.text(), 1, d.target) }

// stream decodes 1 MB of JSON Lines, each line the document.
func stream(d document) *Heat {
	line := append(compact(d.text()), '\n')
	count := 1 << 20 / len(line)
	return decoderLoop(bytes.Repeat(line, count), count, d.target)
}

// decoderLoop has one Decoder read count values. The last is the result.
func decoderLoop(text []byte, count int, target func() any) *Heat {
	h := &Heat{Size: len(text)}
	for _, l := range libraries {
		if l.newDecoder != nil {
			h.add(l.name, func() (v any, err error) {
				dec := l.newDecoder(plainReader(text))
				for i := 0; i < count && err == nil; i++ {
					v = target()
					err = dec.Decode(v)
				}
				return v, err
			})
		}
	}
	return h
}

// A recordSet is a list of records as JSON Lines and as an array.
type recordSet struct {
	each                [][]byte
	lines, array        []byte
	target              func() any
	byLines, byElements func(workers int) Job
}

// recordsOf returns about 4 MB of records: the tweets of twitter, or else invented books.
func recordsOf(d document) recordSet {
	if tweets, ok := d.value().(*model.Twitter); ok {
		return newRecordSet(tweets.Statuses)
	}
	return newRecordSet(invent[list[model.Book]](lengths{"Items": 1000}).Items)
}

func newRecordSet[T any](items []T) recordSet {
	s := recordSet{target: fresh[T]}
	for size := 0; size < 4<<20; {
		record := must(std.Marshal(items[len(s.each)%len(items)]))
		s.each, size = append(s.each, record), size+len(record)+1
	}
	s.lines = append(bytes.Join(s.each, []byte("\n")), '\n')
	s.array = fmt.Appendf(nil, "[%s]", bytes.Join(s.each, []byte(",")))
	s.byLines = func(workers int) Job {
		return func() (any, error) {
			return last(json.Lines[T](plainReader(s.lines), json.Workers(workers)), len(s.each))
		}
	}
	s.byElements = func(workers int) Job {
		return func() (any, error) {
			return last(json.Elements[T](plainReader(s.array), "", json.Workers(workers)), len(s.each))
		}
	}
	return s
}

// last returns the last of the records, which must be count in number.
func last[T any](records iter.Seq2[T, error], count int) (*T, error) {
	var latest T
	seen := 0
	for record, err := range records {
		if err != nil {
			return nil, err
		}
		latest = record
		seen++
	}
	if seen != count {
		return nil, fmt.Errorf("got %d records, want %d", seen, count)
	}
	return &latest, nil
}

// records sets Lines, which is the subject, and Elements beside Decoder loops
// over the JSON Lines, and beside Unmarshal on records that are already apart.
func records(d document) *Heat {
	s := recordsOf(d)
	h := decoderLoop(s.lines, len(s.each), s.target)
	for i, e := range h.Entries {
		if e.Name == Subject {
			h.Entries[i].Name = "saker-Decoder"
		}
	}
	h.add(Subject, s.byLines(1))
	h.add("saker-Elements", s.byElements(1))
	h.add("saker-Unmarshal", func() (v any, err error) {
		for i := 0; i < len(s.each) && err == nil; i++ {
			v = s.target()
			err = json.Unmarshal(s.each[i], v)
		}
		return v, err
	})
	return h
}

func workers(d document) *Heat {
	s := recordsOf(d)
	h := &Heat{Size: len(s.lines), want: s.target()}
	check(std.Unmarshal(s.each[len(s.each)-1], h.want))
	for _, n := range []int{1, 2} {
		h.add(fmt.Sprint("saker-Lines-", n), s.byLines(n))
		h.add(fmt.Sprint("saker-Elements-", n), s.byElements(n))
	}
	return h.onTwoCores()
}
