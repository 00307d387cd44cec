//go:build sakervendor

package json

// No build sets this tag, but go mod vendor follows the imports of all files. So a
// vendor folder that has saker also has the packages that saker go needs.
import (
	_ "github.com/saker-go/json/internal/dropin"
	_ "github.com/saker-go/json/internal/dropin/kubernetes"
	_ "github.com/saker-go/json/internal/dropin/v2"
)
