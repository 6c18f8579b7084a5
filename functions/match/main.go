// The match function finds the duplicates in a file in S3, or between two.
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
)

func main() { invocation.Start(build) }

func build(settings aws.Config) (invocation.Handler[response], error) {
	store, storeErr := database.FromEnv(settings, catalog.Options{ReadOnly: true})
	files, filesErr := objects.FromEnv(settings)
	recording, recordingErr := recorder.FromEnv(settings)
	return handler{store, recording, data.FromEnv(settings), files}.handle, cmp.Or(storeErr, filesErr, recordingErr)
}
