package draft

import (
	"context"

	"dqs/shared/internal/knowledge/changes"
	"dqs/shared/internal/store"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Shrink counts the values that are removed, and how many there were before.
type Shrink struct {
	Removed, Size int
	Published     bool // both count the published version's values, and not the draft's
}

// IsDrastic reports whether more than half of the values go.
func (s Shrink) IsDrastic() bool { return 2*s.Removed > s.Size }

// ShrinkBy measures a change that is not written yet. If the change looks harmless relative to the draft, it measures
// the total loss since the published version, because the draft may have shrunk or grown without review.
func ShrinkBy(ctx context.Context, t *store.Tx, base store.KnowledgeBase, change Change) (Shrink, error) {
	ofDraft := Shrink{Removed: change.Entry.Values.Removed, Size: change.Domain.Size}
	if ofDraft.Removed == 0 || ofDraft.IsDrastic() {
		return ofDraft, nil
	}
	total, published, err := shrinkSincePublished(ctx, t, base, change.Domain.ID)
	if atWorst := (Shrink{Removed: total.Removed + ofDraft.Removed, Size: total.Size}); err != nil ||
		!atWorst.IsDrastic() {
		return ofDraft, err
	}
	removed, added := text.NewSet(), text.NewSet()
	for before, after := range change.Values {
		switch {
		case after.Text == "":
			removed.Add(before.Text)
		case before.Text == "":
			added.Add(after.Text)
		}
	}
	if err := t.Lookup(ctx, published, base.LastImport, removed.Values(), func(kb.Value) {
		total.Removed++
	}); err != nil {
		return total, err
	}
	err = t.Lookup(ctx, published, base.LastImport, added.Values(), func(kb.Value) { total.Removed-- })
	return total, err
}

// shrinkSincePublished measures all that the draft has removed from a domain, and returns the domain
// as it is published.
func shrinkSincePublished(
	ctx context.Context,
	t *store.Tx,
	base store.KnowledgeBase,
	domainID int,
) (Shrink, store.Domain, error) {
	published, err := t.DomainAt(ctx, base, domainID, base.LastImport)
	if err != nil {
		return Shrink{}, published, err
	}
	differences, err := t.Diff(ctx, published, base.LastImport, store.Draft)
	if err != nil {
		return Shrink{}, published, err
	}
	var counts kb.ValueCounts
	changes.Count(&counts, differences)
	return Shrink{Removed: counts.Removed, Size: published.Size, Published: true}, published, nil
}
