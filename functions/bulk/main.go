// The bulk function does each step of the state machine that cleanses many files.
package main

import (
	"cmp"
	"os"
	"strconv"

	"github.com/aws/aws-sdk-go-v2/aws"

	"dqs/functions/internal/invocation"
	"dqs/functions/internal/objects"
	"dqs/shared/bulk"
)

func main() { invocation.Start(build) }

func build(settings aws.Config) (invocation.Handler[response], error) {
	files, filesErr := objects.FromEnv(settings)
	concurrency, concurrencyErr := strconv.Atoi(cmp.Or(os.Getenv("DQS_BULK_CONCURRENCY"), "1"))
	runner := &bulk.Runner{Storage: objects.Lake{Published: objects.Published{Client: files}}}
	return handler{runner, files, concurrency}.handle, cmp.Or(filesErr, concurrencyErr)
}
