package gobuild

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"
)

func TestIdleCacheEntriesAreRemoved(t *testing.T) {
	cache := t.TempDir()
	save := func(failure string) string {
		path, err := (&plan{Failure: failure}).save(cache)
		if err != nil {
			t.Fatal(err)
		}
		return path
	}
	idle, reused, old := save("idle"), save("reused"), time.Now().Add(-2*maxIdle)
	for _, path := range []string{idle, reused} {
		if err := os.Chtimes(filepath.Dir(path), old, old); err != nil {
			t.Fatal(err)
		}
	}
	save("reused")
	save("new")
	if _, err := loadPlan(idle); err == nil {
		t.Error("an idle entry is still there")
	}
	if p, err := loadPlan(reused); err != nil || p.Failure != "reused" {
		t.Errorf("got %v, %v", p, err)
	}
}

func TestAShimOutlastsOtherEntries(t *testing.T) {
	for idle, stays := range map[time.Duration]bool{10 * maxIdle: true, 2 * maxShimIdle: false} {
		entry, old := t.TempDir(), time.Now().Add(-idle)
		writeFile(t, entry, shimFile, "{}")
		if err := os.Chtimes(entry, old, old); err != nil {
			t.Fatal(err)
		}
		trimCache(filepath.Dir(entry))
		if _, err := os.Stat(entry); (err == nil) != stays {
			t.Errorf("after %v: got %v", idle, err)
		}
	}
}

func TestUnwritableGOCACHE(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs TMPDIR and modes")
	}
	c, temp := &Command{goEnv: goEnv{GOCACHE: t.TempDir()}}, t.TempDir()
	t.Setenv("TMPDIR", temp)
	// A file is in the way, since a mode would not stop root.
	if err := os.WriteFile(filepath.Join(c.goEnv.GOCACHE, "saker"), nil, 0o666); err != nil {
		t.Fatal(err)
	}
	if err := c.chooseCache(); err != nil || filepath.Dir(c.cacheDir) != temp {
		t.Fatalf("got %s, %v", c.cacheDir, err)
	}
	if err := os.Chmod(c.cacheDir, 0o777); err != nil {
		t.Fatal(err)
	}
	if c.chooseCache() == nil {
		t.Error("a folder that others can write to is accepted")
	}
}
