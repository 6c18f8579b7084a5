package job

import (
	"context"
	"io"

	"dqs/shared/catalog"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

func (r run) publish(ctx context.Context) (Outcome, error) {
	receipt, err := r.store.PublishDraft(ctx, catalog.PublishRequest{
		KnowledgeBase: r.job.KnowledgeBase,
		Actor:         r.job.By,
		Note:          r.job.Note,
		Strict:        true,
		IfDraft:       r.job.IfDraft,
	})
	return Outcome{Publication: receipt.Publication}, err
}

func (r run) discard(ctx context.Context) (Outcome, error) {
	_, err := r.store.DiscardDraft(ctx, catalog.DiscardRequest{
		KnowledgeBase: r.job.KnowledgeBase,
		Actor:         r.job.By,
		ImportID:      r.job.ImportID,
		IfDraft:       r.job.IfDraft,
	})
	return Outcome{}, err
}

func (r run) rollback(ctx context.Context) (Outcome, error) {
	release, err := r.store.RollbackTo(ctx, catalog.RollbackRequest{
		KnowledgeBase: r.job.KnowledgeBase,
		Version:       int(r.job.Revision),
		Actor:         r.job.By,
		Note:          r.job.Note,
		IfDraft:       r.job.IfDraft,
	})
	return Outcome{Publication: release.Publication}, err
}

func (r run) drop(ctx context.Context) (Outcome, error) {
	write := catalog.Write{KnowledgeBase: r.job.KnowledgeBase, Actor: r.job.By, Publish: kb.Never, IfDraft: r.job.IfDraft}
	_, err := r.store.DropDomain(ctx, write, r.job.Domain)
	return Outcome{}, err
}

func (r run) export(ctx context.Context) (outcome Outcome, err error) {
	request := catalog.ExportRequest{
		KnowledgeBase: r.job.KnowledgeBase,
		Domain:        r.job.Domain,
		Revision:      r.job.Revision,
		Format:        r.job.Format,
		Wide:          r.job.Wide,
	}
	err = r.offer(ctx, &outcome, r.job.Domain+"."+string(r.job.Format), func(w io.Writer) error {
		exported, err := r.store.Export(ctx, w, request)
		if exported.Unpublished {
			return kb.Problemf(kb.NotFound, "nothing is published yet: download the draft instead")
		}
		if exported.LeftOut > 0 {
			leftOut := text.Count(exported.LeftOut, "Error or Invalid value is", "Error and Invalid values are")
			outcome.Notes = append(outcome.Notes, leftOut+" left out, since this layout has no place for them")
		}
		return err
	})
	return outcome, err
}
