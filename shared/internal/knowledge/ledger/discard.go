package ledger

import (
	"slices"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Discard is the result of taking entries out of a draft.
type Discard struct {
	Dropped   []Entry // to be undone from the last to the first
	Unchanged []Entry // changed nothing, and were waiting only because a draft was open
	Rest      Draft
}

// DiscardAll drops the whole draft.
func (d Draft) DiscardAll(actor string) Discard {
	dropped := slices.Clone(d)
	for i := range dropped {
		dropped[i].set(kb.StateDiscarded, discardedBy(actor))
	}
	return Discard{Dropped: dropped}
}

// DiscardOne drops an import, and puts the rest as it would be without it. Each
// of its entries must be the latest of its domain.
func (d Draft) DiscardOne(e Entry, actor string) (Discard, error) {
	if !e.InDraft() {
		return Discard{}, notInDraft(e)
	}
	if later := d.BuiltOn(e.ImportID); len(later) > 0 {
		latest := later[len(later)-1]
		return Discard{}, problem.New(kb.Refused, problem.NotLatest,
			"import %s is not the latest of %s: discard %s first, or the whole draft", e.ImportID,
			text.Quote(latest.Domain), latest.ImportID)
	}
	dropped := d.OfImport(e.ImportID)
	discard := dropped.DiscardAll(actor)
	rest := d.where(func(other Entry) bool { return other.ImportID != e.ImportID })
	if !slices.ContainsFunc(rest, Entry.Changed) {
		for _, idle := range rest {
			idle.set(kb.StateUnchanged, nothingNew())
			discard.Unchanged = append(discard.Unchanged, idle)
		}
		return discard, nil
	}
	for i := range rest {
		if slices.ContainsFunc(dropped, func(part Entry) bool { return part.Number == rest[i].LiftedBy }) {
			rest[i].hold()
		}
	}
	discard.Rest = rest.explained()
	return discard, nil
}

// BuiltOn returns the later entries of the domains that an import has changed. They keep it from being discarded.
func (d Draft) BuiltOn(importID string) Draft {
	parts := d.OfImport(importID)
	return d.where(func(e Entry) bool {
		return slices.ContainsFunc(parts, func(part Entry) bool {
			return part.DomainID == e.DomainID && part.Number < e.Number
		})
	})
}

func notInDraft(e Entry) error {
	if e.State == kb.StatePublished {
		return problem.New(kb.Refused, problem.NotInDraft,
			"import %s is published in version %d: roll back to undo it", e.ImportID, e.Publication.Version)
	}
	return problem.New(kb.Refused, problem.NotInDraft,
		"import %s is not in the draft: its state is %s", e.ImportID, e.State)
}
