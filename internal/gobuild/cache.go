package gobuild

import (
	"os"
	"path/filepath"
	"time"
)

// maxIdle is how long an unused entry stays, as in the go command's own cache.
const maxIdle = 5 * 24 * time.Hour

// cacheEntry returns the folder in cacheDir that stands for key. If it is new, fill
// writes its files. Entries outlive saker's process, which the go command replaces.
func cacheEntry(cacheDir string, key []byte, fill func(dir string) error) (string, error) {
	entry, now := filepath.Join(cacheDir, shortHash(key)), time.Now()
	if os.Chtimes(entry, now, now) == nil {
		return entry, nil
	}
	if err := os.MkdirAll(cacheDir, 0o777); err != nil {
		return "", err
	}
	trimCache(cacheDir)
	draft, err := os.MkdirTemp(cacheDir, "new")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(draft)
	if err := os.Chmod(draft, 0o755); err != nil { // users may share a cache
		return "", err
	}
	if err := fill(draft); err != nil {
		return "", err
	}
	if err := os.Rename(draft, entry); err != nil {
		if _, missing := os.Stat(entry); missing != nil { // else another build has made it
			return "", err
		}
	}
	return entry, nil
}

// trimCache removes idle entries. What it cannot remove only takes up space.
func trimCache(cacheDir string) {
	entries, _ := os.ReadDir(cacheDir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > maxIdle {
			_ = os.RemoveAll(filepath.Join(cacheDir, entry.Name()))
		}
	}
}
