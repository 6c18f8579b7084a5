package main

import (
	"context"
	"log/slog"
	"time"

	"dqs/functions/internal/fault"
	"dqs/functions/internal/telemetry"
	"dqs/shared/catalog"
	"dqs/shared/cleanse"
)

// records cleanses them as it would a JSON file. It neither stores nor logs them.
func (h handler) records(ctx context.Context, log *slog.Logger, store *catalog.Catalog, c call) (response, error) {
	started := time.Now()
	if c.Records[0] != '[' || c.Key != "" || c.Discover || c.NewValues || c.Format != "" {
		return response{}, fault.InvalidEvent.Errorf(
			`"records" is a list of objects, and goes with none of "key", "format", "newValues" and "discover"`)
	}
	records, result, err := cleanse.Records(ctx, store, c.request("", h.cache), c.Records)
	if err != nil {
		return response{}, err
	}
	telemetry.Emit(log.With("counts", result.Counts), "cleanse ended", "cleansed",
		telemetry.Count("RowsRead", result.Rows), telemetry.Count("RowsInvalid", result.Counts.Invalid),
		telemetry.Since(started))
	return response{Result: &result, Records: records}, nil
}
