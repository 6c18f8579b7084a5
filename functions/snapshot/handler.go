package main

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"log/slog"
	"time"

	"dqs/functions/internal/database"
	"dqs/functions/internal/fault"
	"dqs/functions/internal/invocation"
	"dqs/functions/internal/objects"
	"dqs/functions/internal/telemetry"
	"dqs/functions/internal/workflow"
	"dqs/shared/catalog"
)

type handler struct {
	store    *database.Lazy
	files    *objects.Client
	workflow workflow.Machine
}

// call is {} to work off the outbox, or the state machine's word that a version is announced.
type call struct {
	Announced *announcement `json:"announced"`
}

// announcement is the message. The state machine sends it, so that a stack needs no endpoint for SNS.
type announcement struct {
	catalog.Snapshot
	Bucket string `json:"bucket"`
}

type response struct {
	Snapshots int `json:"snapshots"` // that are complete, and not yet known to be announced
}

func (h handler) handle(ctx context.Context, log *slog.Logger, event json.RawMessage) (answer response, err error) {
	c, err := invocation.DecodeStrictly[call](event)
	if err != nil {
		return answer, fault.InvalidEvent.Errorf("the event must be {}: %w", err)
	}
	store, err := h.store.Open(ctx, log)
	if err != nil {
		return answer, err
	}
	if done := c.Announced; done != nil {
		return answer, store.MarkAnnounced(ctx, done.KnowledgeBase, done.Version)
	}
	started := time.Now()
	err = store.WriteSnapshots(ctx, objects.Published{Client: h.files}, func(snapshot catalog.Snapshot) error {
		answer.Snapshots++
		log.Info("a snapshot is complete", "snapshot", snapshot)
		input := struct {
			Snapshot announcement `json:"snapshot"`
		}{announcement{Snapshot: snapshot, Bucket: h.files.Results}}
		return workflow.Start(ctx, h.workflow, executionName(snapshot, started), input)
	})
	if err == nil && answer.Snapshots > 0 {
		telemetry.Emit(log, "snapshots ended", "written",
			telemetry.Count("Snapshots", answer.Snapshots), telemetry.Since(started))
	}
	return answer, err
}

// executionName is the same for an hour. So runs that overlap announce a version
// once, and one whose announcement failed gets another.
func executionName(s catalog.Snapshot, now time.Time) string {
	version := sha256.Sum256(fmt.Append(nil, s.KnowledgeBase, s.PublishedAt.UnixMilli()))
	return fmt.Sprintf("snapshot-%.8x-%d-%d", version, s.Version, max(now.Sub(s.PublishedAt), 0)/time.Hour)
}
