package json_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// TestRecipesAreTheExamples checks that the page's code, joined up, is all that follows the imports of the Examples.
func TestRecipesAreTheExamples(t *testing.T) {
	read := func(name string) string {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		return strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	_, rest, _ := strings.Cut(read("recipes_example_test.go"), "\n)\n")
	for _, snippet := range regexp.MustCompile("(?s)```go(\n.*?)```").FindAllStringSubmatch(read("docs/recipes.md"), -1) {
		var found bool
		rest, found = strings.CutPrefix(rest, snippet[1])
		if !found {
			t.Fatalf("this snippet is not what comes next in the Examples:\n%s", snippet[1])
		}
	}
	if rest != "" {
		t.Errorf("the page lacks:\n%s", rest)
	}
}
