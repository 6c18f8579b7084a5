package catalog

import (
	"context"
	"fmt"

	"dqs/shared/internal/draft"
	"dqs/shared/internal/ledger"
	"dqs/shared/internal/store"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Rollback publishes an earlier version's values and definitions as a new version.
// It refuses while a draft is open, and makes no version if nothing differs.
func (c *Catalog) Rollback(ctx context.Context, knowledgeBase string, version int, actor string) (Release, error) {
	operation := draft.Operation{Kind: draft.Rollback, KnowledgeBase: knowledgeBase, Actor: actor}
	return draft.Commit(ctx, c.store(), operation, func(d *draft.Draft) (Release, error) {
		k := d.KnowledgeBase()
		if len(d.Entries()) > 0 {
			return Release{}, kb.Problemf(kb.Refused, "%s has an open draft: publish or discard it first", text.Quote(k.Name))
		}
		if version < 1 {
			return Release{}, kb.Problemf(kb.NotFound, "there is no version %d: versions start at 1", version)
		}
		if err := restore(ctx, d, version, actor); err != nil {
			return Release{}, err
		}
		if len(d.Entries()) == 0 {
			return noRelease(k, fmt.Sprintf("version %d already has the content of version %d", k.Version, version)), nil
		}
		released, err := d.Publish(ctx, actor, fmt.Sprintf("rollback to version %d", version))
		if err != nil {
			return Release{}, err
		}
		return Release{KnowledgeBase: k.Name, Publication: released[0].Publication}, nil
	})
}

// restore adds to the draft what turns each domain back into what it was in that version.
func restore(ctx context.Context, d *draft.Draft, version int, actor string) error {
	t, k := d.Tx(), d.KnowledgeBase()
	target, err := t.LastImportOf(ctx, k, version)
	if err != nil {
		return err
	}
	domains, err := domainPairs(ctx, t, k, k.LastImport, target)
	if err != nil {
		return err
	}
	for _, domain := range domains {
		values, err := t.Diff(ctx, domain.before, k.LastImport, target)
		if err != nil {
			return err
		}
		change := draft.Change{
			Entry:      rollbackEntry(k, domain.before, version, actor),
			Domain:     domain.before,
			Definition: domain.after.Definition,
			Values:     values,
		}
		store.Count(&change.Entry.Values, values)
		if !change.Described().Changed() {
			continue
		}
		if _, err := d.Add(ctx, change); err != nil {
			return err
		}
	}
	return nil
}

func rollbackEntry(k store.KnowledgeBase, domain store.Domain, version int, actor string) ledger.Entry {
	now := ledger.Now()
	return ledger.Entry{
		Result: kb.Result{
			ImportID:      ledger.NewID(),
			KnowledgeBase: k.Name,
			Domain:        domain.Name,
			Source:        fmt.Sprintf("version %d", version),
			Mode:          kb.Rollback,
			Policy:        kb.Always,
			Outcome:       kb.Clean,
		},
		Actor:      actor,
		ImportedAt: now,
		EventAt:    now,
	}
}
