package draft

import (
	"context"

	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/store"
)

// Publish makes the whole draft, which must not be empty, the next version. It
// returns the entries that it released.
func (d *Draft) Publish(ctx context.Context, actor, note string) ([]ledger.Entry, error) {
	version := store.Version{
		Number:      d.base.Version + 1,
		LastImport:  d.entries[len(d.entries)-1].Number,
		PublishedAt: ledger.Now(),
		PublishedBy: actor,
		Note:        note,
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
