package catalog

import (
	"cmp"
	"context"
	"slices"

	"dqs/shared/internal/extra"
	"dqs/shared/internal/knowledge/draft"
	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Release is the result of the publish task or of a rollback.
type Release struct {
	KnowledgeBase string         `json:"knowledgeBase"`
	Publication   kb.Publication `json:"publication"`
}

// PublishRequest is the publish task.
type PublishRequest struct {
	KnowledgeBase string
	Actor         string
	Note          string // for the history
	Strict        bool   // having nothing to publish is a Problem
	IfDraft       string // if set, any other draft is a Conflict
	operationSlot
}

// Receipt is a Release, with what went into it and what did not.
type Receipt struct {
	Release
	Released []string `json:"released"` // the ids of Imports
	Imports  []Import `json:"-"`
	Failed   []Import `json:"failed"` // since the version before
}

// Publish calls PublishDraft without checking that the draft is the one that the caller last saw.
func (c *Catalog) Publish(ctx context.Context, knowledgeBase, actor string, strict bool) (Release, error) {
	receipt, err := c.PublishDraft(ctx, PublishRequest{KnowledgeBase: knowledgeBase, Actor: actor, Strict: strict})
	return receipt.Release, err
}

// PublishDraft is the publish task: it releases the whole draft, held imports too.
func (c *Catalog) PublishDraft(ctx context.Context, request PublishRequest) (Receipt, error) {
	operation := draft.Operation{
		ID:            extra.Of(&request).ID,
		Kind:          draft.Publish,
		KnowledgeBase: request.KnowledgeBase,
		Actor:         request.Actor,
		IfDraft:       request.IfDraft,
	}
	// Receipt leaves its Imports out of its JSON, and a repeat must have them too.
	type whole struct {
		Receipt
		AllImports []Import
	}
	answer, err := draft.Commit(ctx, c.store(), operation, func(d *draft.Draft) (whole, error) {
		receipt, err := request.publish(ctx, d)
		return whole{receipt, receipt.Imports}, err
	})
	answer.Imports = answer.AllImports
	return answer.Receipt, err
}

func (request PublishRequest) publish(ctx context.Context, d *draft.Draft) (Receipt, error) {
	k := d.KnowledgeBase()
	failed, err := d.Tx().FailedEntries(ctx, k)
	if err != nil {
		return Receipt{}, err
	}
	receipt := Receipt{Release: noRelease(k), Released: []string{}, Failed: describeAll(failed)}
	if len(d.Entries()) == 0 {
		if request.Strict {
			return Receipt{}, problem.New(kb.Refused, problem.NoDraft,
				"%s has no draft, so there is nothing to publish", text.Quote(k.Name))
		}
		return receipt, nil
	}
	released, err := d.Publish(ctx, request.Actor, cmp.Or(request.Note, "publish task"),
		ledger.VersionDetails{Note: request.Note})
	if err != nil {
		return Receipt{}, err
	}
	receipt.Publication = released[0].Publication
	receipt.Imports = describeAll(released)
	for _, e := range released {
		receipt.Released = append(receipt.Released, e.ImportID)
	}
	receipt.Released = slices.Compact(receipt.Released)
	return receipt, nil
}

func noRelease(k store.KnowledgeBase) Release {
	return Release{KnowledgeBase: k.Name, Publication: ledger.NothingToPublish(k.Version)}
}

// PublishImport is the publish step: it decides from the ledger whether the
// import's policy releases the draft, and returns the import's result. It is
// safe to repeat.
func (c *Catalog) PublishImport(ctx context.Context, importID string) (kb.Result, error) {
	var entry ledger.Entry
	err := c.store().Read(ctx, func(t *store.Tx) (err error) {
		entry, err = t.FindEntry(ctx, importID)
		return err
	})
	switch {
	case err != nil:
		return kb.Result{}, err
	case entry.Number == 0:
		return kb.Result{}, problem.New(kb.NotFound, problem.NoSuchImport,
			"there is no import %s", text.Quote(importID))
	case !entry.InDraft():
		return entry.Settled(), nil
	}
	operation := draft.Operation{Kind: draft.Publish, KnowledgeBase: entry.KnowledgeBase, Actor: entry.Actor}
	return draft.Commit(ctx, c.store(), operation, func(d *draft.Draft) (kb.Result, error) {
		return d.PublishStep(ctx, importID)
	})
}
