// The console function serves the pages. It reaches the database, and not the internet.
package main

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/aws"

	"dqs/functions/internal/access"
	"dqs/functions/internal/invocation"
	"dqs/functions/internal/stewardship"
	"dqs/functions/internal/web"
	"dqs/functions/internal/workflow"
	"dqs/shared/console"
)

func main() { invocation.Start(build) }

type jobInput struct {
	ID string `json:"consoleJob"`
}

func build(settings aws.Config) (invocation.Handler[web.Response], error) {
	options, err := stewardship.FromEnv(settings)
	if err != nil {
		return nil, err
	}
	machine := workflow.FromEnv(settings)
	options.Access = access.FromEnv(settings)
	options.Start = func(ctx context.Context, id string) error {
		return workflow.Start(ctx, machine, "console-"+id, jobInput{id})
	}
	options.Log, options.MostLoadedRecords = invocation.NewLog(), web.MostLoadedRecords
	handler, err := console.New(options)
	return web.Serve(handler), err
}
