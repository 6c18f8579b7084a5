// The API function serves the HTTP API. It reaches the database, and nothing else.
package main

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/aws"

	"dqs/functions/internal/database"
	"dqs/functions/internal/invocation"
	"dqs/functions/internal/web"
	"dqs/shared/api"
	"dqs/shared/catalog"
)

func main() { invocation.Start(build) }

func build(settings aws.Config) (invocation.Handler[web.Response], error) {
	log := invocation.NewLog()
	store, err := database.FromEnv(settings, catalog.Options{NoInstall: true})
	return web.Serve(api.New(api.Options{
		Store:             func(ctx context.Context) (*catalog.Catalog, error) { return store.Open(ctx, log) },
		Log:               log,
		MostLoadedRecords: web.MostLoadedRecords,
	})), err
}
