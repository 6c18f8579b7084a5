package draft

import (
	"context"

	"dqs/shared/internal/knowledge/changes"
	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/store"
)

// Change is what one entry does to one domain.
type Change struct {
	Entry   ledger.Entry     // with its outcome, its policy and the counts of Values
	Domain  store.Domain     // as the draft has it; it is created if its ID is 0
	Defined definition.Named // afterwards
	Values  changes.Seq
	// Dismissals may omit the dismissals that end because Values adds the value.
	Dismissals changes.Dismissals
	Source     Source // nil if the change mends no hold
	// Guarded means that the change may not remove most of the domain. A guarded change also resolves no hold while the
	// draft lacks most of the published values, whoever removed them.
	Guarded bool
}

// Described returns the entry, with what follows from the rest of the change.
func (c Change) Described() ledger.Entry {
	e := c.Entry
	e.DomainID = c.Domain.ID
	c.Dismissals.Count(&e.Values)
	e.DomainSize = c.Domain.Size + e.Values.Added - e.Values.Removed
	e.DefinitionChanged = !definition.Equal(c.Domain.Named, c.Defined)
	e.RulesChanged = c.Domain.Definition.Rules != c.Defined.Definition.Rules
	return e
}

// Add writes a change to the draft, and returns its entry as it then stands.
func (d *Draft) Add(ctx context.Context, change Change) (ledger.Entry, error) {
	var err error
	if change.Domain.ID == 0 {
		change.Domain, err = d.createDomain(ctx, change.Domain)
	} else {
		change.Dismissals, err = AllDismissals(ctx, d.tx, change)
	}
	if err != nil {
		return ledger.Entry{}, err
	}
	entry, err := d.Record(ctx, d.entries.Place(change.Described()))
	if err != nil || !entry.InDraft() {
		return entry, err
	}
	if entry.DefinitionChanged {
		defined := change.Domain
		defined.Named = change.Defined
		if err := d.tx.WriteDefinition(ctx, entry, defined); err != nil {
			return entry, err
		}
	}
	if err := d.tx.WriteValues(ctx, entry, change.Values); err != nil {
		return entry, err
	}
	if err := d.tx.WriteDismissals(ctx, entry, change.Dismissals); err != nil {
		return entry, err
	}
	findings, err := d.examineHolds(ctx, change, entry)
	if err != nil {
		return entry, err
	}
	next := d.entries.With(entry, findings)
	d.entries = append(d.entries, entry) // as it is stored, for become to compare with
	return next[len(next)-1], d.become(ctx, next)
}

// Record adds an entry to the ledger. Call it directly only for an entry that changes nothing, such as a failed import.
func (d *Draft) Record(ctx context.Context, e ledger.Entry) (ledger.Entry, error) {
	d.recorded = true
	e.Publication.Version = d.base.Version
	return d.tx.AddEntry(ctx, e)
}

func (d *Draft) createDomain(ctx context.Context, wanted store.Domain) (store.Domain, error) {
	if d.base.ID == 0 {
		var err error
		if d.base, err = d.tx.CreateKnowledgeBase(ctx, d.operation.KnowledgeBase); err != nil {
			return store.Domain{}, err
		}
	}
	d.moved = true
	return d.tx.CreateDomain(ctx, d.base, wanted.Named)
}
