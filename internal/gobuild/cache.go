package gobuild

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"
)

const (
	// maxIdle is how long an unused entry stays, as in the go command's own cache.
	maxIdle = 5 * 24 * time.Hour
	// maxShimIdle is the same for a Shim, which an open shell may still have in its PATH.
	// Should that shell outlast it, its builds fail: see toolchainName.
	maxShimIdle = 365 * 24 * time.Hour
)

// chooseCache sets c.cacheDir. The go command can do with a read-only GOCACHE, so
// saker then keeps its files in a folder of the user's own among the temporary files.
func (c *Command) chooseCache() error {
	if !filepath.IsAbs(c.goEnv.GOCACHE) {
		return errors.New("the go command has no build cache: set GOCACHE to an absolute path")
	}
	c.cacheDir = filepath.Join(c.goEnv.GOCACHE, "saker")
	if isWritable(c.cacheDir) {
		return nil
	}
	c.cacheDir = filepath.Join(os.TempDir(), fmt.Sprint("saker-cache-", os.Getuid()))
	if err := os.MkdirAll(c.cacheDir, 0o700); err != nil {
		return fmt.Errorf("GOCACHE is read-only, and saker cannot use the temporary folder either: %w", err)
	}
	if info, err := os.Lstat(c.cacheDir); err != nil || !isPrivate(info) { // programs in it will be run
		return fmt.Errorf("GOCACHE is read-only, and %s is not a folder that only you can use: remove it, or set TMPDIR", c.cacheDir)
	}
	return nil
}

func isWritable(dir string) bool {
	if os.MkdirAll(dir, 0o777) != nil {
		return false
	}
	probe, err := os.MkdirTemp(dir, "probe")
	return err == nil && os.Remove(probe) == nil
}

// buildSakerInAnyCache is buildSaker. The archives must outlive the go command that
// compiles them, so if a read-only GOCACHE lacks some, it makes another for them.
func (c *Command) buildSakerInAnyCache(p *program) (*sakerBuild, error) {
	built, err := c.buildSaker(p)
	if err == nil || filepath.Dir(c.cacheDir) == filepath.Clean(c.goEnv.GOCACHE) {
		return built, err
	}
	spare, err := cacheEntry(c.cacheDir, []byte("GOCACHE"), func(string) error { return nil })
	if err != nil {
		return nil, err
	}
	c.env = append(c.env, "GOCACHE="+spare)
	return c.buildSaker(p)
}

// copySelf returns a folder that holds this program under each of the names, and
// shimFile unless settings is nil.
func (c *Command) copySelf(names []string, settings []byte) (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	program, err := os.ReadFile(self)
	if err != nil {
		return "", err
	}
	return cacheEntry(c.cacheDir, fmt.Appendf(nil, "%s %q %s", shortHash(program), names, settings), func(dir string) error {
		for _, name := range names {
			if err := os.WriteFile(executable(dir, name), program, 0o777); err != nil {
				return err
			}
		}
		if settings == nil {
			return nil
		}
		return os.WriteFile(filepath.Join(dir, shimFile), settings, 0o666)
	})
}

// executable returns the path of a program in dir.
func executable(dir, name string) string {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return filepath.Join(dir, name)
}

// cacheEntry returns the folder in cacheDir that stands for key. If it is new, fill
// writes its files. Entries outlive saker's process, which the go command replaces.
func cacheEntry(cacheDir string, key []byte, fill func(dir string) error) (string, error) {
	entry := filepath.Join(cacheDir, shortHash(key))
	if markUsed(entry) == nil {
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

func markUsed(entry string) error { return os.Chtimes(entry, time.Now(), time.Now()) }

// trimCache removes idle entries. What it cannot remove only takes up space.
func trimCache(cacheDir string) {
	entries, _ := os.ReadDir(cacheDir)
	for _, entry := range entries {
		path := filepath.Join(cacheDir, entry.Name())
		limit := maxIdle
		if shimAt(executable(path, "go")) != nil {
			limit = maxShimIdle
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > limit {
			_ = os.RemoveAll(path)
		}
	}
}
