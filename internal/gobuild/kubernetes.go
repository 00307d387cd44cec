package gobuild

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/saker-go/json"
)

// Kubernetes decodes with kubernetesJSON, a thin package over a fork of encoding/json.
// It is switched by giving it a stand-in for that fork.
const (
	kubernetesJSON    = "sigs.k8s.io/json"
	kubernetesFork    = kubernetesJSON + "/internal/golang/encoding/json"
	kubernetesStandIn = modulePath + "/internal/dropin/kubernetes"
)

// The source of the two packages that the stand-in is tested against, in bench/kubernetes.
// The hash counts, and not the version: a vendor folder or a replacement may be patched.
const (
	knownKubernetesVersion = "v0.0.0-20250730193827-2d320260d730"
	knownKubernetesHash    = "4c02066f7d24b6659879158e0bb3736c4627c26607ba340c279a999abb96d938"
)

// knowsKubernetesJSON reports whether the program has the known source of kubernetesJSON.
func (c *Command) knowsKubernetesJSON(p *program) bool {
	var files []string
	for _, path := range []string{kubernetesJSON, kubernetesFork} {
		i := slices.IndexFunc(p.packages, func(pkg *listedPackage) bool { return pkg.ImportPath == path })
		if i < 0 {
			return false
		}
		for _, name := range p.packages[i].GoFiles {
			files = append(files, filepath.Join(p.packages[i].Dir, name))
		}
	}
	hash, err := hashSources(c.overlaid(files))
	return err == nil && hash == knownKubernetesHash // the build reports a file that cannot be read
}

// hashSources returns a hash of the files' text. Git may have changed their line breaks.
func hashSources(files []string) (string, error) {
	hash := sha256.New()
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return "", err
		}
		fmt.Fprintf(hash, "%x\n", sha256.Sum256(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))))
	}
	return fmt.Sprintf("%x", hash.Sum(nil)), nil
}

// overlaid returns the files that the build reads for the given ones, under -overlay.
func (c *Command) overlaid(files []string) []string {
	if c.value("overlay") == "" {
		return files
	}
	absolute := func(path string) string {
		if !filepath.IsAbs(path) {
			path = filepath.Join(c.value("C"), path)
		}
		path, _ = filepath.Abs(path)
		return path
	}
	var overlay struct{ Replace map[string]string }
	_ = json.ReadFile(absolute(c.value("overlay")), &overlay, json.RejectInvalidUTF8(false)) // go list has accepted it
	replaced := map[string]string{}
	for from, to := range overlay.Replace {
		replaced[absolute(from)] = absolute(to)
	}
	var actual []string
	for _, file := range files {
		actual = append(actual, cmp.Or(replaced[file], file))
	}
	return actual
}
