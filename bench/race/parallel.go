package race

// The contests on two cores.

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
)

// twoCores shares about 2 MB of a contest's work between two goroutines.
func twoCores(d document, contest func([]library, document) *Heat) *Heat {
	left, right := contest(libraries, d), contest(libraries, d)
	calls := 1 + 1<<20/left.Size
	h := &Heat{Size: 2 * calls * left.Size}
	var subject Job
	for i, e := range left.Entries {
		h.add(e.Name, func() (any, error) {
			var other sync.WaitGroup
			var otherErr error
			other.Go(func() { _, otherErr = repeat(right.Entries[i].Job, calls) })
			result, err := repeat(e.Job, calls)
			other.Wait()
			return result, errors.Join(err, otherErr)
		})
		if e.Name == Subject {
			subject = e.Job
		}
	}
	h.onTwoCores().add("saker-1-core", func() (any, error) { return repeat(subject, 2*calls) })
	return h
}

// serve posts the document to a handler that decodes it and encodes it again.
// The client is in the same process, so its time and allocations count too.
func serve(d document) *Heat {
	text := d.text()
	h := &Heat{Size: len(text)}
	for _, l := range libraries {
		if l.newEncoder == nil {
			continue
		}
		server := httptest.NewServer(echo(l, d.target))
		h.cleanups = append(h.cleanups, server.Close)
		var reply bytes.Buffer
		h.add(l.name, producing(func() ([]byte, error) {
			response, err := server.Client().Post(server.URL, "application/json", bytes.NewReader(text))
			if err != nil {
				return nil, err
			}
			defer response.Body.Close()
			reply.Reset()
			_, err = io.Copy(&reply, response.Body)
			if err == nil && response.StatusCode != http.StatusOK {
				err = fmt.Errorf("%s: %s", response.Status, &reply)
			}
			return reply.Bytes(), err
		}))
	}
	return h.onTwoCores()
}

func echo(l library, target func() any) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		v := target()
		if err := l.newDecoder(r.Body).Decode(v); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		if err := l.newEncoder(w).Encode(v); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
		}
	}
}
