package main

import (
	"bytes"
	"context"
	"encoding/json"
	"log/slog"
	"time"

	"dqs/functions/internal/fault"
	"dqs/functions/internal/telemetry"
	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/kb"
)

// records cleanses them as it would a JSON file. It neither stores nor logs them.
func (h handler) records(ctx context.Context, log *slog.Logger, store *catalog.Catalog, c call) (response, error) {
	const mostBytes = 6_000_000 // a little under what Lambda lets an answer have
	started := time.Now()
	if c.Records[0] != '[' || c.Key != "" || c.Discover || c.NewValues || c.Format != "" {
		return response{}, fault.InvalidEvent.Errorf(`"records" is a list of objects, and goes with none of "key", "format", "newValues" and "discover"`)
	}
	request := c.request("records", h.cache)
	request.Input.Format, request.Format = kb.JSON, kb.JSONL
	request.KeysMayLack = true // as when a form leaves an empty field out
	var lines bytes.Buffer
	result, err := cleanse.Run(ctx, store, request, bytes.NewReader(c.Records), &lines)
	if err != nil {
		return response{}, err
	}
	answer := response{Result: &result, Records: []json.RawMessage{}}
	for line := range bytes.Lines(lines.Bytes()) {
		answer.Records = append(answer.Records, line)
	}
	if lines.Len() > mostBytes {
		return response{}, kb.WithReason("too-large", kb.Problemf(kb.Refused,
			"the cleansed records are too large for an answer, which holds 6 MB: send fewer, or a file"))
	}
	telemetry.Emit(log.With("counts", result.Counts), "cleanse ended", "cleansed",
		telemetry.Count("RowsRead", result.Rows), telemetry.Count("RowsInvalid", result.Counts.Invalid), telemetry.Since(started))
	return answer, nil
}
