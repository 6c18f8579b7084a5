package catalog

import (
	"context"

	"dqs/shared/internal/extra"
	"dqs/shared/internal/knowledge/draft"
	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// DiscardRequest says what to take out of a draft.
type DiscardRequest struct {
	KnowledgeBase string
	Actor         string
	ImportID      string // only this one, which must be its domain's latest
	IfDraft       string // if set, any other draft is a Conflict
	operationSlot
}

// Discarded lists the imports that were taken out of a draft.
type Discarded struct {
	KnowledgeBase string   `json:"knowledgeBase"`
	Imports       []Import `json:"discarded"`
}

// Discard calls DiscardDraft without checking that the draft is the one that the caller last saw.
func (c *Catalog) Discard(ctx context.Context, knowledgeBase, importID, actor string) (Discarded, error) {
	return c.DiscardDraft(ctx, DiscardRequest{KnowledgeBase: knowledgeBase, Actor: actor, ImportID: importID})
}

// DiscardDraft drops the draft, or one import of it. A hold that the import had
// lifted comes back.
func (c *Catalog) DiscardDraft(ctx context.Context, request DiscardRequest) (Discarded, error) {
	operation := draft.Operation{
		ID:            extra.Of(&request).ID,
		Kind:          draft.Discard,
		KnowledgeBase: request.KnowledgeBase,
		Actor:         request.Actor,
		IfDraft:       request.IfDraft,
	}
	return draft.Commit(ctx, c.store(), operation, func(d *draft.Draft) (Discarded, error) {
		dropped, err := discard(ctx, d, request.ImportID)
		return Discarded{KnowledgeBase: d.KnowledgeBase().Name, Imports: describeAll(dropped)}, err
	})
}

func discard(ctx context.Context, d *draft.Draft, importID string) ([]ledger.Entry, error) {
	if importID == "" {
		return d.DiscardAll(ctx)
	}
	if entry, waiting := d.Entries().Find(importID); waiting {
		return d.DiscardOne(ctx, entry)
	}
	entry, err := d.Tx().FindEntry(ctx, importID)
	if err != nil {
		return nil, err
	}
	if name := d.KnowledgeBase().Name; !kb.SameName(entry.KnowledgeBase, name) {
		return nil, problem.New(kb.NotFound, problem.NoSuchImport,
			"%s has no import %s%s", text.Quote(name), text.Quote(importID), problem.StatusListsDraft)
	}
	return d.DiscardOne(ctx, entry)
}
