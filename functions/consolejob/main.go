// The console's job function does its long work, when the state machine calls it.
package main

import (
	"context"
	"encoding/json"
	"log/slog"
	"runtime/debug"

	"github.com/aws/aws-sdk-go-v2/aws"

	"dqs/functions/internal/fault"
	"dqs/functions/internal/invocation"
	"dqs/functions/internal/stewardship"
	"dqs/shared/console"
)

func main() {
	// An import's heap is mostly slabs without pointers, so collecting often is cheap.
	debug.SetGCPercent(30)
	invocation.Start(build)
}

type call struct {
	ID      string `json:"consoleJob"`
	Abandon bool   `json:"abandon"` // an earlier call has died
}

type response struct {
	Published bool `json:"published"`
}

func build(settings aws.Config) (invocation.Handler[response], error) {
	options, err := stewardship.FromEnv(settings)
	return func(ctx context.Context, _ *slog.Logger, event json.RawMessage) (response, error) {
		c, err := invocation.DecodeStrictly[call](event)
		switch {
		case err != nil || c.ID == "":
			return response{}, fault.InvalidEvent.Errorf(`the event must be {"consoleJob": "<id>"}`)
		case c.Abandon:
			return response{}, console.AbandonJob(ctx, options, c.ID)
		}
		published, err := console.RunJob(ctx, options, c.ID)
		return response{published}, err
	}, err
}
