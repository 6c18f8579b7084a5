package draft

import (
	"context"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// OpenError is the Problem of a request that needs an empty draft.
func OpenError(knowledgeBase string) error {
	return problem.New(kb.Refused, problem.DraftOpen,
		"%s has an open draft: publish or discard it first", text.Quote(knowledgeBase))
}

// DeleteKnowledgeBase deletes the knowledge base, unless it has a version, a draft or an entity set.
func (d *Draft) DeleteKnowledgeBase(ctx context.Context) error {
	name := text.Quote(d.base.Name)
	switch sets, err := d.tx.EntitySets(ctx, d.base.Name); {
	case err != nil:
		return err
	case d.base.Version > 0:
		return problem.New(kb.Refused, problem.HasVersions,
			"%s has been published, and other systems may depend on it, so it cannot be deleted", name)
	case len(d.entries) > 0:
		return problem.New(kb.Refused, problem.DraftOpen, "%s has an open draft: discard it first", name)
	case len(sets) > 0:
		return problem.New(kb.Refused, problem.HasEntitySets,
			"%s has the entity set %s: drop that first", name, text.Quote(sets[0].Name))
	}
	d.recorded = true
	return d.tx.DeleteKnowledgeBase(ctx, d.base)
}
