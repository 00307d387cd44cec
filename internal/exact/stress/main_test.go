package suite

import (
	"testing"

	"github.com/saker-go/json/internal/jit/jittest"
)

func TestMain(m *testing.M) { jittest.Main(m) }
