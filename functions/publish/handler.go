package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"time"

	"dqs/functions/internal/database"
	"dqs/functions/internal/fault"
	"dqs/functions/internal/invocation"
	"dqs/functions/internal/objects"
	"dqs/functions/internal/telemetry"
	"dqs/shared/catalog"
	"dqs/shared/kb"
)

type handler struct {
	store *database.Lazy
	files *objects.Client
}

type publishTask struct {
	KnowledgeBase string          `json:"knowledgeBase"`
	Strict        bool            `json:"strict"`
	Note          string          `json:"note"`
	IfDraft       json.RawMessage `json:"ifDraft"`
}

// request refuses an ifDraft that is empty or null: a workflow that lost the id
// must not release whatever is there.
func (t publishTask) request() (request catalog.PublishRequest, valid bool) {
	request = catalog.PublishRequest{
		KnowledgeBase: t.KnowledgeBase, Actor: "the publish function", Strict: t.Strict, Note: t.Note,
	}
	if t.IfDraft != nil && (json.Unmarshal(t.IfDraft, &request.IfDraft) != nil || request.IfDraft == "") {
		return request, false
	}
	return request, t.KnowledgeBase != ""
}

// handle is strict about the task's shape: a result that lost its importId
// still has a knowledgeBase, and must not release the whole draft.
func (h handler) handle(ctx context.Context, log *slog.Logger, event json.RawMessage) (json.RawMessage, error) {
	var result struct {
		ImportID string `json:"importId"`
	}
	if json.Unmarshal(event, &result) == nil && result.ImportID != "" {
		return h.publishImport(ctx, log.With("importId", result.ImportID), result.ImportID)
	}
	task, err := invocation.DecodeStrictly[publishTask](event)
	if request, valid := task.request(); err == nil && valid {
		return h.runTask(ctx, log.With("knowledgeBase", task.KnowledgeBase), request)
	}
	return nil, fault.InvalidEvent.Errorf(`the event must be an import's result with its "importId", ` +
		`or exactly {"knowledgeBase"} and optionally "strict", "note" and a draft's id in "ifDraft"`)
}

func (h handler) publishImport(ctx context.Context, log *slog.Logger, id string) (json.RawMessage, error) {
	started := time.Now()
	store, err := h.store.Open(ctx, log)
	if err != nil {
		return nil, err
	}
	result, err := store.PublishImport(ctx, id)
	if err == nil {
		err = h.files.WriteReport(ctx, result, false)
	}
	if err != nil {
		return nil, fmt.Errorf("import %.40s: %w", id, err)
	}
	emit(log, result.Publication, started)
	return json.Marshal(result)
}

func (h handler) runTask(
	ctx context.Context, log *slog.Logger, request catalog.PublishRequest,
) (json.RawMessage, error) {
	started := time.Now()
	store, err := h.store.Open(ctx, log)
	if err != nil {
		return nil, err
	}
	receipt, err := store.PublishDraft(ctx, request)
	if err != nil {
		return nil, err
	}
	for _, failed := range receipt.Failed {
		log.Warn("an import failed, so nothing of it is published", "importId", failed.ImportID, "error", failed.Error)
	}
	if !receipt.Publication.Published {
		log.Warn(receipt.Publication.Reason)
	}
	emit(log, receipt.Publication, started)
	return json.Marshal(answerOf(receipt))
}

// taskAnswer must fit a state machine's 256 KiB, however long the draft was.
type taskAnswer struct {
	catalog.Receipt
	Omitted int `json:"omitted,omitempty"` // the oldest of released and failed
}

func answerOf(receipt catalog.Receipt) taskAnswer {
	const mostReleased, mostFailed = 5000, 10
	listed := len(receipt.Released) + len(receipt.Failed)
	receipt.Released = receipt.Released[max(0, len(receipt.Released)-mostReleased):]
	receipt.Failed = receipt.Failed[max(0, len(receipt.Failed)-mostFailed):]
	return taskAnswer{Receipt: receipt, Omitted: listed - len(receipt.Released) - len(receipt.Failed)}
}

func emit(log *slog.Logger, publication kb.Publication, started time.Time) {
	outcome := "skipped"
	if publication.Published {
		outcome = "published"
	}
	telemetry.Emit(log.With("publication", publication), "publish ended", outcome,
		telemetry.Count("Decisions", 1), telemetry.Since(started))
}
