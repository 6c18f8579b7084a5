package catalog

import (
	"context"

	"dqs/shared/internal/knowledge/draft"
)

// DropKnowledgeBase deletes a knowledge base that has no version and no draft, along with its empty domains, its
// history and its recorded runs. It refuses any other knowledge base. It returns the name as it was stored.
func (c *Catalog) DropKnowledgeBase(ctx context.Context, knowledgeBase, actor string) (string, error) {
	operation := draft.Operation{Kind: draft.Delete, KnowledgeBase: knowledgeBase, Actor: actor}
	return draft.Commit(ctx, c.store(), operation, func(d *draft.Draft) (string, error) {
		return d.KnowledgeBase().Name, d.DeleteKnowledgeBase(ctx)
	})
}
