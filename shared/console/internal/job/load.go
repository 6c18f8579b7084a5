package job

import (
	"context"
	"io"

	"dqs/shared/importer"
	"dqs/shared/kb"
)

// previewLimit is how many changes, and how many rejected rows, a preview lists.
const previewLimit = 100

// load previews or imports. Whatever the settings say, it publishes nothing, and keeps the rejected rows.
func (r run) load(ctx context.Context) (Outcome, error) {
	settings, badConfig := r.settings(ctx)
	if badConfig != nil && kb.AsProblem(badConfig) == nil {
		return Outcome{}, badConfig
	}
	fixed := kb.Settings{Publish: kb.Never, OnError: kb.Redirect, DryRun: new(r.job.Kind == Preview), LogWarnings: new(false)}
	request := importer.Request{
		ID:            r.job.ID,
		KnowledgeBase: r.job.KnowledgeBase,
		Domain:        r.job.Domain,
		Settings:      fixed.Over(settings),
		Invalid:       badConfig,
		Source:        importer.File(r.job.File.Name, r.openMended),
		Actor:         r.job.By,
		PreviewLimit:  previewLimit,
	}
	var outcome Outcome
	if r.job.Kind == Import {
		request.Rejects = r.storeRejects
		request.IfDraft = r.job.IfDraft
	} else if status, err := r.store.Status(ctx, r.job.KnowledgeBase); err == nil {
		outcome.DraftID = status[0].DraftID
	} else if kb.AsProblem(err) == nil {
		return outcome, err
	}
	result, _, err := importer.Run(ctx, r.store, request)
	outcome.Result = &result
	return outcome, err
}

func (r run) storeRejects(ctx context.Context, file importer.RejectsFile, write func(io.Writer) error) (string, error) {
	key := rejectsFolder + segment(file.KnowledgeBase) + "/" + segment(file.Domain) + "/" + segment(file.Name)
	return r.Root() + key, r.Put(ctx, key, write)
}
