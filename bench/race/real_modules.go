//go:build realtypes

// These modules take longer to compile than all the rest, hence the tag.

package race

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	cdx "github.com/CycloneDX/cyclonedx-go"
	"github.com/aws/aws-lambda-go/events"
	hooks "github.com/go-playground/webhooks/v6/github"
	tfjson "github.com/hashicorp/terraform-json"
	oci "github.com/opencontainers/runtime-spec/specs-go"
	"github.com/zmb3/spotify/v2"
	gitlab "gitlab.com/gitlab-org/api/client-go"
	corev1 "k8s.io/api/core/v1"
)

func init() {
	moduleDocuments = []document{
		inModule[events.APIGatewayProxyRequest]("apigw", "github.com/aws/aws-lambda-go", "events/testdata/apigw-request.json"),
		inModule[events.DynamoDBEvent]("dynamodb", "github.com/aws/aws-lambda-go", "events/testdata/dynamodb-event.json"),
		inModule[hooks.PullRequestPayload]("github", "github.com/go-playground/webhooks/v6", "testdata/github/pull-request.json"),
		inModule[[]*gitlab.BasicMergeRequest]("gitlab", "gitlab.com/gitlab-org/api/client-go", "testdata/get_merge_requests.json"),
		inModule[spotify.PlaylistTrackPage]("spotify", "github.com/zmb3/spotify/v2", "test_data/playlist_tracks.txt"),
		inModule[oci.Spec]("oci", "github.com/opencontainers/runtime-spec", "schema/test/config/good/spec-example.json"),
		inModule[corev1.Node]("node", "k8s.io/api", "testdata/HEAD/core.v1.Node.json"),
		inModule[providerSchemas]("terraform", "github.com/hashicorp/terraform-json", "testdata/basic/schemas.json"),
		inModule[cdx.BOM]("sbom", "github.com/CycloneDX/cyclonedx-go", "testdata/valid-bom.json"),
	}
}

// providerSchemas drops the method that would hand the whole document to encoding/json.
type providerSchemas tfjson.ProviderSchemas

// inModule returns a document that a module tests its type T with. The file stays
// its authors': it is read from the module cache.
func inModule[T any](name, module, file string) document {
	return document{name: name, target: fresh[T], text: func() []byte {
		list := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", module)
		list.Stderr = os.Stderr
		return must(os.ReadFile(filepath.Join(strings.TrimSpace(string(must(list.Output()))), file)))
	}}
}
