package draft

import (
	"context"

	"dqs/shared/internal/knowledge/changes"
	"dqs/shared/internal/store"
	"dqs/shared/kb"
)

// Shrink is how many values go, of how many there were.
type Shrink struct {
	Removed, Size int
	Published     bool // both count the published version's values, and not the draft's
}

// IsDrastic reports whether more than half of the values go.
func (s Shrink) IsDrastic() bool { return 2*s.Removed > s.Size }

// ShrinkBy measures a change that is not written yet. If that looks harmless beside the draft,
// it measures again beside the published version, since unreviewed values may have swollen the draft.
func ShrinkBy(ctx context.Context, t *store.Tx, base store.KnowledgeBase, change Change) (Shrink, error) {
	ofDraft := Shrink{Removed: change.Entry.Values.Removed, Size: change.Domain.Size}
	if ofDraft.Removed == 0 || ofDraft.IsDrastic() {
		return ofDraft, nil
	}
	published, err := t.DomainAt(ctx, base, change.Domain.ID, base.LastImport)
	if atWorst := (Shrink{Removed: ofDraft.Removed, Size: published.Size}); err != nil || !atWorst.IsDrastic() {
		return ofDraft, err
	}
	removed := func(yield func(string) bool) {
		for before, after := range change.Values {
			if after.Text == "" && !yield(before.Text) {
				return
			}
		}
	}
	ofPublished := Shrink{Size: published.Size, Published: true}
	err = t.Lookup(ctx, published, base.LastImport, removed, func(kb.Value) { ofPublished.Removed++ })
	return ofPublished, err
}

// shrinkSincePublished measures all that the draft has removed from a domain.
func (d *Draft) shrinkSincePublished(ctx context.Context, domainID int) (Shrink, error) {
	published, err := d.tx.DomainAt(ctx, d.base, domainID, d.base.LastImport)
	if err != nil {
		return Shrink{}, err
	}
	differences, err := d.tx.Diff(ctx, published, d.base.LastImport, store.Draft)
	if err != nil {
		return Shrink{}, err
	}
	var counts kb.ValueCounts
	changes.Count(&counts, differences)
	return Shrink{Removed: counts.Removed, Size: published.Size, Published: true}, nil
}
