// Package stewardship gives the console's pages and its jobs the same store, files and settings.
package stewardship

import (
	"cmp"
	"context"
	"os"

	"github.com/aws/aws-sdk-go-v2/aws"

	"dqs/functions/internal/database"
	"dqs/functions/internal/invocation"
	"dqs/functions/internal/objects"
	"dqs/shared/catalog"
	"dqs/shared/console"
	"dqs/shared/kb"
)

// FromEnv finds config/ in DQS_DROP_BUCKET.
func FromEnv(settings aws.Config) (console.Options, error) {
	log := invocation.NewLog()
	store, storeErr := database.FromEnv(settings, catalog.Options{Create: true})
	files, filesErr := objects.FromEnv(settings)
	return console.Options{
		Store: func(ctx context.Context) (*catalog.Catalog, error) { return store.Open(ctx, log) },
		Files: objects.Console{Client: files},
		Links: objects.Console{Client: files},
		Config: func(ctx context.Context, knowledgeBase string) (kb.Config, error) {
			return files.Config(ctx, os.Getenv("DQS_DROP_BUCKET"), knowledgeBase)
		},
		Defaults: kb.Settings{Encoding: os.Getenv("DQS_ENCODING")},
		Log:      log,
	}, cmp.Or(storeErr, filesErr)
}
