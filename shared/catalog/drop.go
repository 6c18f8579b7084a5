package catalog

import (
	"context"

	"dqs/shared/internal/knowledge/draft"
)

// DropKnowledgeBase deletes one that has no version and no draft, with its empty domains, its history
// and its recorded runs. It refuses any other. It returns the name as it was stored.
func (c *Catalog) DropKnowledgeBase(ctx context.Context, knowledgeBase, actor string) (string, error) {
	operation := draft.Operation{Kind: draft.Delete, KnowledgeBase: knowledgeBase, Actor: actor}
	return draft.Commit(ctx, c.store(), operation, func(d *draft.Draft) (string, error) {
		return d.KnowledgeBase().Name, d.DeleteKnowledgeBase(ctx)
	})
}
