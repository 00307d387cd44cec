//go:build linux || darwin

package main

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"time"
)

// A layout is the shape of a file of records.
type layout struct {
	start, separator, end string
	record                func(r *rand.Rand, id int) string
}

var (
	logLayout    = layout{"", "\n", "\n", logRecord}
	exportLayout = layout{`{"version":3,"items":[`, ",", "]}\n", exportRecord}
)

// writeFile writes records until the file has size bytes. They are the same each time.
func (l layout) writeFile(name string, size int64) error {
	file, err := os.Create(name)
	if err != nil {
		return err
	}
	w, r := bufio.NewWriter(file), rand.New(rand.NewPCG(1, 2))
	for id, before := 1, l.start; size > 0; id, before = id+1, l.separator {
		n, err := w.WriteString(before + l.record(r, id))
		if err != nil {
			break // Flush returns it
		}
		size -= int64(n)
	}
	_, _ = w.WriteString(l.end)
	return errors.Join(w.Flush(), file.Close())
}

// logRecord is a service's log line. One in ten is an error.
func logRecord(r *rand.Rand, id int) string {
	levels := [...]string{"error", "warn", "debug", "debug", "info", "info", "info", "info", "info", "info"}
	at := time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC).Add(time.Duration(id) * 37 * time.Millisecond)
	return fmt.Sprintf(`{"time":%q,"level":%q,"msg":%q,"trace":"%016x","http":{"method":"POST","path":"/api/%s","status":%d,"ms":%.1f},"order":{"id":%d,"items":%d,"paid":%t}}`,
		at.Format(time.RFC3339Nano), levels[r.IntN(len(levels))], phrase(r, 3+r.IntN(8)), r.Uint64(),
		phrase(r, 1), 200+100*r.IntN(4), 900*r.Float64(), 1_000_000+id, 1+r.IntN(9), r.IntN(2) == 0)
}

// exportRecord is a shop's product. One in ten costs less than 10.
func exportRecord(r *rand.Rand, id int) string {
	return fmt.Sprintf(`{"id":%d,"sku":"SKU-%08X","name":%q,"description":%q,"tags":[%q,%q],"price":%.2f,"stock":{"count":%d,"reserved":%d},"active":%t}`,
		id, r.Uint32(), phrase(r, 3), phrase(r, 5+r.IntN(15)), phrase(r, 1), phrase(r, 1), 100*r.Float64(), r.IntN(5000), r.IntN(20), r.IntN(5) > 0)
}

var words = strings.Fields("order stock café payment retry blue large cotton shipped queue timeout größe basket customer steel invoice")

func phrase(r *rand.Rand, length int) string {
	chosen := make([]string, length)
	for i := range chosen {
		chosen[i] = words[r.IntN(len(words))]
	}
	return strings.Join(chosen, " ")
}
