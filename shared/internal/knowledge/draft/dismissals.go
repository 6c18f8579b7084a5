package draft

import (
	"context"
	"slices"

	"dqs/shared/internal/knowledge/changes"
	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/store"
	"dqs/shared/internal/text"
)

func setOf(values ...[]string) *text.Set {
	set := text.NewSet()
	for _, value := range slices.Concat(values...) {
		set.Add(value)
	}
	return set
}

// AllDismissals returns the dismissals that the change states, and also ends the dismissal of each value that it adds.
func AllDismissals(ctx context.Context, tx *store.Tx, change Change) (changes.Dismissals, error) {
	all := change.Dismissals
	if change.Entry.Values.Added == 0 || change.Domain.ID == 0 {
		return all, nil
	}
	values, err := tx.Dismissed(ctx, change.Domain, store.Draft)
	if len(values) == 0 || err != nil {
		return all, err
	}
	dismissed, ended := setOf(values), setOf(all.Undismissed)
	all.Undismissed = slices.Clone(all.Undismissed)
	for _, after := range change.Values {
		if id := dismissed.Find(after.Text); id != 0 && ended.Find(after.Text) == 0 {
			all.Undismissed = append(all.Undismissed, dismissed.Text(id))
		}
	}
	return all, nil
}

// narrowByDismissals checks the held entry's dismissals, as is done for its values.
// A dismissal that ended only because the entry added its value need not be stated again.
func (x examiner) narrowByDismissals(ctx context.Context, f ledger.Finding, hold ledger.Entry) (ledger.Finding, error) {
	if !hold.ChangedDismissals() || ruledOut(f) {
		return f, nil
	}
	byDomain, err := x.tx.DiffDismissals(ctx, x.base, hold.Number-1, hold.Number)
	if err != nil {
		return f, err
	}
	held := byDomain[x.domain.ID]
	if byDomain, err = x.tx.DiffDismissals(ctx, x.base, x.base.LastImport, store.Draft); err != nil {
		return f, err
	}
	unpublished := setOf(byDomain[x.domain.ID].Dismissed, byDomain[x.domain.ID].Undismissed)
	lives, err := x.tx.Lives(ctx, x.domain, slices.Values(held.Undismissed), hold.Number)
	for _, dismissal := range held.Describe(x.domain.Name) {
		becameKnown := lives[text.Key(dismissal.Value)].At(hold.Number).Text != ""
		f.Restated = f.Restated && (becameKnown || x.source.StatesDismissal(dismissal))
		f.Erased = f.Erased && unpublished.Find(dismissal.Value) == 0
	}
	return f, err
}
