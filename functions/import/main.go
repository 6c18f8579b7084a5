// The import function loads a file from S3 into a knowledge base's draft.
package main

import (
	"cmp"
	"os"
	"runtime/debug"

	"github.com/aws/aws-sdk-go-v2/aws"

	"dqs/functions/internal/database"
	"dqs/functions/internal/invocation"
	"dqs/functions/internal/objects"
	"dqs/functions/internal/workflow"
	"dqs/shared/catalog"
	"dqs/shared/kb"
)

func main() {
	// An import's heap is mostly slabs without pointers, so collecting often is cheap.
	debug.SetGCPercent(30)
	invocation.Start(build)
}

func build(settings aws.Config) (invocation.Handler[response], error) {
	store, storeErr := database.FromEnv(settings, catalog.Options{Create: true})
	files, filesErr := objects.FromEnv(settings)
	h := &handler{
		store: store, files: files, defaults: kb.Settings{Encoding: os.Getenv("DQS_ENCODING")},
		workflow: workflow.FromEnv(settings),
	}
	return h.handle, cmp.Or(storeErr, filesErr,
		h.defaults.OnError.UnmarshalText([]byte(os.Getenv("DQS_ON_ERROR"))),
		h.defaults.Publish.UnmarshalText([]byte(os.Getenv("DQS_PUBLISH"))))
}
