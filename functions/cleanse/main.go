// The cleanse function checks a file in S3, a query or some records, against a published version.
package main

import (
	"cmp"

	"github.com/aws/aws-sdk-go-v2/aws"

	"dqs/functions/internal/data"
	"dqs/functions/internal/database"
	"dqs/functions/internal/invocation"
	"dqs/functions/internal/objects"
	"dqs/functions/internal/recorder"
	"dqs/shared/catalog"
	"dqs/shared/cleanse"
)

func main() { invocation.Start(build) }

func build(settings aws.Config) (invocation.Handler[response], error) {
	store, storeErr := database.FromEnv(settings, catalog.Options{ReadOnly: true})
	files, filesErr := objects.FromEnv(settings)
	recording, recordingErr := recorder.FromEnv(settings)
	h := handler{store, recording, data.FromEnv(settings), files, &cleanse.Cache{}}
	return h.handle, cmp.Or(storeErr, filesErr, recordingErr)
}
