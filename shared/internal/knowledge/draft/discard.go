package draft

import (
	"context"
	"slices"

	"dqs/shared/internal/knowledge/ledger"
)

// DiscardAll drops the draft, and returns the entries that were in it.
func (d *Draft) DiscardAll(ctx context.Context) ([]ledger.Entry, error) {
	if len(d.entries) == 0 {
		return nil, nil
	}
	return d.discard(ctx, d.entries.DiscardAll(d.operation.Actor))
}

// DiscardOne drops the import of that entry, and returns its entries.
func (d *Draft) DiscardOne(ctx context.Context, e ledger.Entry) ([]ledger.Entry, error) {
	discard, err := d.entries.DiscardOne(e, d.operation.Actor)
	if err != nil {
		return nil, err
	}
	if err := CheckDiscard(ctx, d.tx, d.base, discard.Dropped); err != nil {
		return nil, err
	}
	return d.discard(ctx, discard)
}

func (d *Draft) discard(ctx context.Context, discard ledger.Discard) ([]ledger.Entry, error) {
	for _, e := range slices.Backward(discard.Dropped) {
		if err := d.tx.UndoValues(ctx, e); err != nil {
			return nil, err
		}
		if err := d.tx.UndoDismissals(ctx, e); err != nil {
			return nil, err
		}
		if err := d.tx.UndoDefinition(ctx, e); err != nil {
			return nil, err
		}
	}
	if err := d.letGo(ctx, slices.Concat(discard.Dropped, discard.Unchanged)); err != nil {
		return nil, err
	}
	return discard.Dropped, d.become(ctx, discard.Rest)
}
