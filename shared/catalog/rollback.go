package catalog

import (
	"context"
	"fmt"

	"dqs/shared/internal/extra"
	"dqs/shared/internal/knowledge/changes"
	"dqs/shared/internal/knowledge/draft"
	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/kb"
)

// RollbackRequest says which version to publish again.
type RollbackRequest struct {
	KnowledgeBase string
	Version       int
	Actor         string
	Note          string // for the history
	IfDraft       string // if set, any other draft is a Conflict
	operationSlot
}

// Rollback is RollbackTo, with no note.
func (c *Catalog) Rollback(ctx context.Context, knowledgeBase string, version int, actor string) (Release, error) {
	return c.RollbackTo(ctx, RollbackRequest{KnowledgeBase: knowledgeBase, Version: version, Actor: actor})
}

// RollbackTo publishes an earlier version's values, names and definitions as a new
// version. It refuses while a draft is open, and makes no version if nothing differs.
func (c *Catalog) RollbackTo(ctx context.Context, request RollbackRequest) (Release, error) {
	version, actor := request.Version, request.Actor
	note := fmt.Sprintf("rollback to version %d", version)
	if request.Note != "" {
		note += ": " + request.Note
	}
	operation := draft.Operation{
		ID:            extra.Of(&request).ID,
		Kind:          draft.Rollback,
		KnowledgeBase: request.KnowledgeBase,
		Actor:         actor,
		IfDraft:       request.IfDraft,
	}
	return draft.Commit(ctx, c.store(), operation, func(d *draft.Draft) (Release, error) {
		k := d.KnowledgeBase()
		if len(d.Entries()) > 0 {
			return Release{}, draft.OpenError(k.Name)
		}
		if version < 1 {
			return Release{}, problem.New(kb.NotFound, problem.NoSuchVersion,
				"there is no version %d: versions start at 1", version)
		}
		if err := restore(ctx, d, version, actor); err != nil {
			return Release{}, err
		}
		if len(d.Entries()) == 0 {
			same := noRelease(k)
			same.Publication.Reason = fmt.Sprintf("version %d already has the content of version %d",
				k.Version, version)
			return same, nil
		}
		released, err := d.Publish(ctx, actor, note, ledger.VersionDetails{Note: request.Note, Restores: version})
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
	domains, err := t.DomainPairs(ctx, k, k.LastImport, target)
	if err != nil {
		return err
	}
	dismissals, err := t.DiffDismissals(ctx, k, k.LastImport, target)
	if err != nil {
		return err
	}
	for _, domain := range domains {
		values, err := t.Diff(ctx, domain.Before, k.LastImport, target)
		if err != nil {
			return err
		}
		change := draft.Change{
			Entry:      rollbackEntry(k, domain.Name(), version, actor),
			Domain:     domain.Before,
			Defined:    domain.After.Named,
			Values:     values,
			Dismissals: dismissals[domain.Before.ID],
		}
		changes.Count(&change.Entry.Values, values)
		if !change.Described().Changed() {
			continue
		}
		if _, err := d.Add(ctx, change); err != nil {
			return err
		}
	}
	return nil
}

func rollbackEntry(k store.KnowledgeBase, domain string, version int, actor string) ledger.Entry {
	now := ledger.Now()
	return ledger.Entry{
		Result: kb.Result{
			ImportID:      ledger.NewID(),
			KnowledgeBase: k.Name,
			Domain:        domain,
			Source:        fmt.Sprintf("version %d", version),
			Mode:          kb.Rollback,
			Policy:        kb.Always,
			Outcome:       kb.Clean,
		},
		Actor:      actor,
		ImportedAt: now,
		EventAt:    now,
		Details:    ledger.Encode(ledger.Details{Version: version}),
	}
}
