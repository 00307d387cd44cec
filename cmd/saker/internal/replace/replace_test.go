package replace

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// oldFile makes a file that is alone in its folder.
func oldFile(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "a.json")
	check(t, os.WriteFile(path, []byte("the old text"), 0o640))
	return path
}

func writing(text string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	}
}

// wantAlone checks a file's contents, and that nothing is left beside it.
func wantAlone(t *testing.T, path, want string) {
	t.Helper()
	got, _ := os.ReadFile(path)
	if left, _ := os.ReadDir(filepath.Dir(path)); string(got) != want || len(left) != 1 {
		t.Errorf("got %q among %v, want %q", got, left, want)
	}
}

func TestLinksSeeTheNewText(t *testing.T) {
	for name, link := range map[string]func(string, string) error{"hard": os.Link, "symbolic": os.Symlink} {
		t.Run(name, func(t *testing.T) {
			path, other := oldFile(t), filepath.Join(t.TempDir(), "link")
			if err := link(path, other); err != nil {
				t.Skip(err)
			}
			check(t, File(other, writing("new")))
			wantAlone(t, path, "new")
			wantAlone(t, other, "new")
		})
	}
}

func TestFileIsLeftAlone(t *testing.T) {
	path, failure := oldFile(t), errors.New("bad input")
	before, _ := os.Stat(path)
	check(t, File(path, writing("the old text")))
	if err := File(path, func(w io.Writer) error { return errors.Join(writing("half")(w), failure) }); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	wantAlone(t, path, "the old text")
	if after, _ := os.Stat(path); !os.SameFile(before, after) || !after.ModTime().Equal(before.ModTime()) {
		t.Error("the file was touched")
	}
}

// A failingFile stores half of each of its first few writes.
type failingFile struct {
	file
	failures int
}

func (f *failingFile) Write(p []byte) (int, error) {
	f.failures--
	if f.failures < 0 {
		return f.file.Write(p)
	}
	n, _ := f.file.Write(p[:len(p)/2])
	return n, errors.New("disk full")
}

func TestFailedWriteInPlaceLosesNothing(t *testing.T) {
	for failures := 1; failures <= 2; failures++ {
		path := oldFile(t)
		old, err := os.OpenFile(path, os.O_RDWR, 0)
		check(t, err)
		fresh, err := os.Create(filepath.Join(t.TempDir(), "fresh"))
		check(t, err)
		check(t, writing("a new text that is much longer")(fresh))
		err = overwrite(&failingFile{old, failures}, fresh, path)
		check(t, errors.Join(old.Close(), fresh.Close()))
		if err == nil {
			t.Fatal("no error")
		}
		if failures == 1 {
			wantAlone(t, path, "the old text")
			continue
		}
		_, backup, _ := strings.Cut(err.Error(), "the old contents are in ")
		if got, _ := os.ReadFile(backup); string(got) != "the old text" {
			t.Errorf("the backup of %q holds %q", err, got)
		}
	}
}
