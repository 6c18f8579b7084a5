package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"strings"
	"time"

	"dqs/functions/internal/database"
	"dqs/functions/internal/objects"
	"dqs/functions/internal/telemetry"
	"dqs/functions/internal/workflow"
	"dqs/shared/catalog"
	"dqs/shared/importer"
	"dqs/shared/kb"
)

// A dry run's report lists more than its answer, which must fit a state machine's 256 KiB.
const (
	previewInReport = 10_000
	previewInAnswer = 10
)

type handler struct {
	store    *database.Lazy
	files    *objects.Client
	workflow workflow.Machine
	defaults kb.Settings
}

// response is a direct call's result, or a notification's list of them.
type response struct {
	*kb.Result
	Results []kb.Result `json:"results,omitzero"`
}

func (h *handler) handle(ctx context.Context, log *slog.Logger, event json.RawMessage) (response, error) {
	drops, direct, err := parseEvent(log, event)
	if err != nil {
		return response{}, err
	}
	// One record's fault does not hold up the others, which the retry then finds recorded.
	results := make([]kb.Result, len(drops))
	for i, d := range drops {
		var dropErr error
		results[i], dropErr = h.importDrop(ctx, log, d)
		err = errors.Join(err, dropErr)
	}
	if direct {
		return response{Result: &results[0]}, err
	}
	return response{Results: results}, err
}

func (h *handler) importDrop(ctx context.Context, log *slog.Logger, d drop) (kb.Result, error) {
	started := time.Now()
	request, err := h.request(ctx, d)
	if err != nil {
		err = fmt.Errorf("import of %s: %w", d.object.URL(), err)
		emit(log, kb.Result{Error: err.Error()}, "fault", started)
		return kb.Result{}, err
	}
	request.Log = log.With("importId", request.ID)
	result, repeat, err := h.run(ctx, request)
	outcome := string(result.Outcome)
	switch {
	case err != nil:
		outcome, err = "fault", fmt.Errorf("import %s of %s: %w", request.ID, d.object.URL(), err)
		// Rows count in the delivery that committed them, since its retry is a repeat.
		if repeat {
			result.Rows = kb.RowCounts{}
		}
		result = kb.Result{Rows: result.Rows, Error: err.Error()}
	case repeat:
		request.Log.Info("a repeat: the recorded result stands", "result", result)
		return result, nil
	case result.State == kb.StateDryRun:
		outcome = string(kb.StateDryRun)
	}
	emit(request.Log, result, outcome, started)
	return result, err
}

func emit(log *slog.Logger, result kb.Result, outcome string, started time.Time) {
	telemetry.Emit(log.With("result", result), "import ended", outcome, telemetry.Count("Imports", 1),
		telemetry.Count("RowsRead", result.Rows.Read), telemetry.Count("RowsRejected", result.Rows.Rejected),
		telemetry.Since(started))
}

// run does everything that follows the commit again for a repeat, since the
// first delivery may have died at any point after it.
func (h *handler) run(ctx context.Context, request importer.Request) (result kb.Result, repeat bool, err error) {
	store, done, err := h.openStore(ctx, request)
	if err != nil {
		return result, false, err
	}
	defer done()
	if result, repeat, err = importer.Run(ctx, store, request); err != nil {
		return result, repeat, err
	}
	// A direct call can run again under one id, so the report that is there may be of a failed run.
	notified := request.Event != nil
	if err := h.files.WriteReport(ctx, result, notified); err != nil {
		return result, repeat, err
	}
	if notified && result.State != kb.StateDryRun {
		err = workflow.Start(ctx, h.workflow, result.ImportID, result)
	}
	if p := result.Preview; p != nil {
		p.Omitted += shorten(&p.Changes) + shorten(&p.Kept) + shorten(&p.Rejected)
	}
	return result, repeat, err
}

// shorten cuts a list to what an answer has of it.
func shorten[T any](list *[]T) (omitted int) {
	omitted = max(0, len(*list)-previewInAnswer)
	*list = (*list)[:len(*list)-omitted]
	return omitted
}

func (h *handler) openStore(
	ctx context.Context, request importer.Request,
) (store *catalog.Catalog, done func(), err error) {
	if kb.On(request.Settings.DryRun) {
		return h.store.OpenToRead(ctx)
	}
	store, err = h.store.Open(ctx, request.Log)
	return store, func() {}, err
}

func (h *handler) request(ctx context.Context, d drop) (importer.Request, error) {
	object, missing := h.files.Pin(ctx, d.object)
	if missing != nil && kb.AsProblem(missing) == nil {
		return importer.Request{}, missing
	}
	config, badConfig := h.files.Config(ctx, object.Bucket, d.knowledgeBase)
	if badConfig != nil && kb.AsProblem(badConfig) == nil {
		return importer.Request{}, badConfig
	}
	request := importer.Request{
		KnowledgeBase: cmp.Or(strings.TrimSpace(d.knowledgeBase), objects.Unnamed),
		Domain:        cmp.Or(strings.TrimSpace(d.domain), objects.Unnamed),
		Settings:      d.settings.Over(kb.Settings{Mode: d.folderMode}).Over(config.For(d.domain)).Over(h.defaults),
		Listed:        config.DomainNames(), Invalid: cmp.Or(d.invalid, missing, badConfig),
		Actor: d.actor, Event: d.event, Rerun: d.event == nil, PreviewLimit: previewInReport,
		Source: importer.File(object.URL(), func(ctx context.Context) (io.ReadCloser, error) {
			return h.files.Open(ctx, object)
		}),
		Rejects: func(ctx context.Context, file importer.RejectsFile, write func(io.Writer) error) (string, error) {
			return h.files.Upload(ctx, objects.Key("rejected", file.KnowledgeBase, file.Domain, file.Name), write)
		},
	}
	identity := []string{object.Bucket, object.Key, object.VersionID, object.Stamp, d.mistake}
	if kb.On(request.Settings.DryRun) {
		identity = append(identity, rand.Text()) // never a repeat, and never the real import's report
	}
	request.ID = importer.DeriveID(d.knowledgeBase, d.domain, d.settings, identity...)
	return request, nil
}
