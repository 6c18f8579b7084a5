// The snapshot function writes each published version to S3, and has it announced.
package main

import (
	"cmp"

	"github.com/aws/aws-sdk-go-v2/aws"

	"dqs/functions/internal/database"
	"dqs/functions/internal/invocation"
	"dqs/functions/internal/objects"
	"dqs/functions/internal/workflow"
	"dqs/shared/catalog"
)

func main() { invocation.Start(build) }

func build(settings aws.Config) (invocation.Handler[response], error) {
	store, storeErr := database.FromEnv(settings, catalog.Options{})
	files, filesErr := objects.FromEnv(settings)
	h := handler{store: store, files: files, workflow: workflow.FromEnv(settings)}
	return h.handle, cmp.Or(storeErr, filesErr)
}
