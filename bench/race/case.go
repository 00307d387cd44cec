// Package race sets JSON libraries the same work, checks their results and times them.
package race

import (
	"bytes"
	std "encoding/json"
	"fmt"
	"log"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"time"
)

// Subject is the name of the entry that a row's lead is about. Other entries
// whose names begin with it are other ways to do the same work with saker.
const Subject = "saker"

// IsPeer reports whether the named entry is another library's.
func IsPeer(entry string) bool { return !strings.HasPrefix(entry, Subject) }

// A Case is one contest on one document.
type Case struct {
	Contest, Document string
	// Prepare builds the inputs. The caller closes the Heat. It is nil if this
	// build lacks the case's types or entrants.
	Prepare func() *Heat
}

// Name returns "contest/document".
func (c Case) Name() string { return c.Contest + "/" + c.Document }

// A Job does one unit of work. To keep boxing and conversion out of its time,
// it may return its result as a *[]byte, a *string or a deferred.
type Job func() (any, error)

// A deferred makes a job's result comparable. It is called only for checking.
type deferred func() (any, error)

// An Entry is one library's way to do the work of a case.
type Entry struct {
	Name string
	Job  Job

	cores int    // 0 means 1
	probe *probe // replaces Job where only a process's first call counts
}

// A Heat is a case that is ready to run.
type Heat struct {
	Size    int // bytes of JSON that one job handles
	Entries []Entry

	want       any  // the right result; by default that of the first entry
	byMeaning  bool // results are JSON texts, and spelling and key order are free
	byEncoding bool // results are of several types, and count as encoding/json writes them
	warmCalls  int  // calls needed before every type in the job is hot
	cleanups   []func()

	subjectWarmCalls int           // further calls for saker alone; no peer changes engines
	minSlice         time.Duration // overrides a shorter Timing.Slice
}

func (h *Heat) add(name string, job Job) {
	h.Entries = append(h.Entries, Entry{Name: name, Job: job})
}

// Subject returns saker's entry.
func (h *Heat) Subject() Entry {
	return h.Entries[slices.IndexFunc(h.Entries, func(e Entry) bool { return e.Name == Subject })]
}

func (h *Heat) onTwoCores() *Heat {
	for i := range h.Entries {
		h.Entries[i].cores = 2
	}
	return h
}

func (h *Heat) byValue() *Heat {
	h.byMeaning = true
	return h
}

// Close stops the heat's servers.
func (h *Heat) Close() {
	for _, cleanup := range h.cleanups {
		cleanup()
	}
}

// A Verdict says how an entry's result compares with the right one.
type Verdict string

// The verdicts. An entry that fails is not timed.
const (
	Same    Verdict = ""
	Differs Verdict = "differs"
	Fails   Verdict = "fails"
)

// Check runs e once and judges its result. The error is the reason for Fails.
func (h *Heat) Check(e Entry) (Verdict, error) {
	if h.want == nil {
		h.want = must(h.outcome(h.Entries[0].Job))
	}
	got, err := h.outcome(e.Job)
	switch {
	case err != nil:
		return Fails, err
	case !reflect.DeepEqual(got, h.want):
		return Differs, nil
	}
	return Same, nil
}

// outcome runs job and returns its result in a form that can be compared.
func (h *Heat) outcome(job Job) (result any, err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v", p)
		}
	}()
	result, err = job()
	if finish, ok := result.(deferred); ok && err == nil {
		result, err = finish()
	}
	if err != nil {
		return nil, err
	}
	switch v := result.(type) {
	case *[]byte:
		if h.byMeaning {
			return meaning(*v)
		}
		return string(*v), nil
	case *string:
		return strings.Clone(*v), nil
	}
	if h.byEncoding {
		text, err := std.Marshal(result)
		return string(text), err
	}
	return result, nil
}

func meaning(text []byte) (v any, err error) {
	err = std.Unmarshal(text, &v)
	return v, err
}

// UseCores limits the process, garbage collector included, to e's cores.
func (e Entry) UseCores() { runtime.GOMAXPROCS(max(1, e.cores)) }

// A contest is one kind of work, and the documents that it is done on.
type contest struct {
	name      string
	documents string
	prepare   func(document) *Heat
}

const (
	smallDocuments  = "tiny book course example"
	typedDocuments  = smallDocuments + " twitter twitter-part citm canada code"
	largeDocuments  = "example twitter citm canada code sample"
	everyText       = "tiny book course " + largeDocuments
	pathDocuments   = "book course example twitter citm code"
	selectDocuments = "course example twitter citm code"
	fieldDocuments  = "time raw bytes string-map strings pointers embedded omitted struct-map any methods"
)

var contests = []contest{
	{"real-decode", realDocuments, func(d document) *Heat { return decode(libraries, d) }},
	{"real-encode", realDocuments, func(d document) *Heat { return encode(libraries, d) }},
	{"decode", typedDocuments, func(d document) *Heat { return decode(libraries, d) }},
	{"encode", typedDocuments, func(d document) *Heat { return encode(libraries, d) }},
	{"decode-any", everyText, func(d document) *Heat { return decode(libraries, d.untyped()) }},
	{"encode-any", everyText, func(d document) *Heat { return encode(libraries, d.untyped()) }},
	{"reuse", smallDocuments + " twitter twitter-part", reuse},
	{"indent", "book course example", indent},
	{"valid", everyText, valid},
	{"reject", "course example", reject},
	{"request", smallDocuments, request},
	{"stream", smallDocuments, stream},
	{"tokens", largeDocuments, readTokens},
	{"query", pathDocuments, get},

	{"shuffled", "example twitter citm", func(d document) *Heat { return decode(libraries, d.shuffled()) }},
	{"rotation", "decode encode", rotation},
	{"fields-decode", fieldDocuments, func(d document) *Heat { return decode(libraries, d) }},
	{"fields-encode", fieldDocuments, func(d document) *Heat { return encode(libraries, d) }},
	{"optional-decode", "full sparse", decodeOptionals},
	{"optional-encode", "full sparse", encodeOptionals},
	{"union-decode", "text mixed", decodeUnions},
	{"union-encode", "text mixed", encodeUnions},
	{"strict", typedDocuments, strict},
	{"v2-decode", typedDocuments, func(d document) *Heat { return decode(v2Libraries, d) }},
	{"v2-encode", typedDocuments, func(d document) *Heat { return encode(v2Libraries, d).byValue() }},
	{"fastest-decode", typedDocuments, func(d document) *Heat { return decode(fastestSettings, d) }},
	{"fastest-encode", typedDocuments, func(d document) *Heat { return encode(fastestSettings, d).byValue() }},
	{"writer", "example twitter citm canada", writeTokens},
	{"records", "book twitter", records},
	{"workers", "book twitter", workers},
	{"paths", "course twitter citm", tenPaths},
	{"parse", largeDocuments, parse},
	{"set", "book course twitter citm", set},
	{"delete", "book course twitter citm", remove},
	{"select-one", selectDocuments, selecting(selectOne)},
	{"select-each", selectDocuments + " canada", selecting(selectEach)},
	{"select-filter", selectDocuments, selecting(selectFilter)},
	{"select-descend", selectDocuments + " canada sample", selecting(selectDescend)},
	{"patch", selectDocuments, patch},
	{"merge-patch", selectDocuments, mergePatch},
	{"edits", "twitter citm canada code", thousandEdits},
	{"cores-decode", "book twitter", func(d document) *Heat { return twoCores(d, decode) }},
	{"cores-encode", "book twitter", func(d document) *Heat { return twoCores(d, encode) }},
	{"http", "book example twitter", serve},
	{"first-decode", "book example twitter", func(d document) *Heat { return firstCall(firstDecode, d) }},
	{"first-encode", "book example twitter", func(d document) *Heat { return firstCall(firstEncode, d) }},
	{"compile", "twitter 3000-types", compile},
}

// isBuiltIn reports whether this build has the contest's types and entrants.
func (c contest) isBuiltIn() bool {
	switch family, _, _ := strings.Cut(c.name, "-"); family {
	case "real":
		return len(moduleDocuments) > 0
	case "v2":
		return len(v2Libraries) > 0
	}
	return true
}

// Cases returns every case. The public documents are read from the folder
// corpus, or if that is empty, replaced by generated ones of the same types.
func Cases(corpus string) ([]Case, error) {
	documents, err := loadDocuments(corpus)
	if err != nil {
		return nil, err
	}
	var cases []Case
	for _, c := range contests {
		for name := range strings.FieldsSeq(c.documents) {
			d := document{name: name} // for contests that make their own input
			if i := slices.IndexFunc(documents, func(d document) bool { return d.name == name }); i >= 0 {
				d = documents[i]
			}
			made := Case{Contest: c.name, Document: name}
			if c.isBuiltIn() {
				made.Prepare = func() *Heat { return c.prepare(d) }
			}
			cases = append(cases, made)
		}
	}
	return cases, nil
}

func compact(text []byte) []byte {
	var b bytes.Buffer
	check(std.Compact(&b, text))
	return b.Bytes()
}

// check ends the process if the work itself cannot be set up.
func check(err error) {
	if err != nil {
		log.Fatal("preparing a case: ", err)
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}
