package draft

import (
	"cmp"
	"context"
	"fmt"

	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/store"
	"dqs/shared/kb"
)

// Publish makes the whole draft, which must not be empty, the next version. It
// returns the entries that it released.
func (d *Draft) Publish(
	ctx context.Context, actor, note string, details ledger.VersionDetails,
) ([]ledger.Entry, error) {
	version := store.Version{
		Number:      d.base.Version + 1,
		LastImport:  d.entries[len(d.entries)-1].Number,
		PublishedAt: ledger.Now(),
		PublishedBy: actor,
		Note:        note,
		Details:     ledger.Encode(details),
	}
	released := d.entries.Publish(version.Number)
	if err := d.letGo(ctx, released); err != nil {
		return nil, err
	}
	for _, e := range released {
		if !e.DefinitionChanged {
			continue
		}
		if err := d.tx.ShowDraftName(ctx, e.DomainID); err != nil {
			return nil, err
		}
	}
	if err := d.tx.AddVersion(ctx, d.base, version); err != nil {
		return nil, err
	}
	d.base.Version = version.Number
	d.base.LastImport = version.LastImport
	return released, d.become(ctx, nil)
}

// PublishStep releases the draft if the import's policy says so, and returns the import's result.
func (d *Draft) PublishStep(ctx context.Context, importID string) (kb.Result, error) {
	entry, waiting := d.entries.Find(importID)
	if !waiting {
		entry, err := d.tx.FindEntry(ctx, importID)
		return entry.Settled(), err
	}
	if !d.entries.ReleasedBy(entry) {
		return entry.Result, nil
	}
	note := cmp.Or(entry.Note, fmt.Sprintf("policy %s of import %s", entry.Policy, importID))
	released, err := d.Publish(ctx, entry.Actor, note, ledger.VersionDetails{Note: entry.Note, IsAutomatic: true})
	entry, _ = ledger.Draft(released).Find(importID)
	return entry.Result, err
}
