package steward

import (
	"context"
	"slices"

	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/knowledge/draft"
	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Entry is an import or an edit, with what has become of it.
type Entry struct {
	ledger.Entry
	About    ledger.Details
	Kind     definition.Kind // of what it has changed
	Subject  string          // the name that this had then
	Rejected ledger.Settlement
}

// Describe reads the store only if one of the entries has rejected rows.
func (s Steward) Describe(ctx context.Context, base Base, entries []ledger.Entry) (described []Entry, err error) {
	var fixers []ledger.Entry
	if rejecters := slices.DeleteFunc(slices.Clone(entries), hasNothingToFix); len(rejecters) > 0 {
		first := slices.MinFunc(rejecters, func(a, b ledger.Entry) int { return a.Number - b.Number })
		err = s.readStore(ctx, func(t *store.Tx) (err error) {
			fixers, err = t.Fixers(ctx, base.Name, first.Number)
			return err
		})
	}
	for _, e := range entries {
		entry := Entry{Entry: e, About: e.Detailed()}
		if entry.Kind, entry.Subject = definition.OfStoredName(e.Domain); !hasNothingToFix(e) {
			entry.Rejected = ledger.Settle(e, fixers)
		}
		described = append(described, entry)
	}
	return described, err
}

func hasNothingToFix(e ledger.Entry) bool { return e.Rows.Rejected == 0 || e.LeftNothing() }

// readStore is for work that does not depend on the draft holding still.
func (s Steward) readStore(ctx context.Context, work func(*store.Tx) error) error {
	return store.Behind(s.Catalog).Read(ctx, work)
}

// Entry returns an import's latest run. Of a change to several domains, it returns the first one's part.
func (s Steward) Entry(ctx context.Context, base Base, importID string) (Entry, error) {
	var runs []ledger.Entry
	err := s.readStore(ctx, func(t *store.Tx) (err error) {
		runs, err = t.EntriesOf(ctx, importID)
		return err
	})
	if err != nil {
		return Entry{}, err
	}
	if len(runs) == 0 || !kb.SameName(runs[0].KnowledgeBase, base.Name) {
		return Entry{}, problem.New(kb.NotFound, problem.NoSuchImport,
			"%s has no import %s", base.Name, text.Quote(importID))
	}
	latest := runs[len(runs)-1]
	at := slices.IndexFunc(runs, func(e ledger.Entry) bool {
		return e.ImportedAt.Equal(latest.ImportedAt) || !e.LeftNothing()
	})
	described, err := s.Describe(ctx, base, runs[at:at+1])
	return described[0], err
}

// History returns the latest so many entries of a domain, oldest first.
func (s Steward) History(ctx context.Context, base Base, domain Domain, limit int) (entries []ledger.Entry, err error) {
	err = s.readStore(ctx, func(t *store.Tx) error {
		stored := store.Domain{ID: domain.ID, Named: definition.Named{Name: domain.Name}}
		entries, err = t.Entries(ctx, base.stored, store.EntryFilter{Domain: stored, Limit: limit})
		return err
	})
	return entries, err
}

// Discarding is what would happen if an import, or the whole draft, were discarded.
type Discarding struct {
	Lost ledger.Draft
	// BuiltOn has the later entries that must be discarded first.
	BuiltOn ledger.Draft
	// Refusal says what else stands in the way, or is nil.
	Refusal error
}

// IsPossible reports whether there is something to discard, and nothing in the way.
func (d Discarding) IsPossible() bool {
	return len(d.Lost) > 0 && len(d.BuiltOn) == 0 && d.Refusal == nil
}

// PlanDiscard says what discarding an import would do. An empty importID means the whole draft.
func (s Steward) PlanDiscard(ctx context.Context, base Base, importID string) (Discarding, error) {
	if importID == "" {
		return Discarding{Lost: base.Draft}, nil
	}
	plan := Discarding{Lost: base.Draft.OfImport(importID), BuiltOn: base.Draft.BuiltOn(importID)}
	if !plan.IsPossible() {
		return plan, nil
	}
	err := s.readStore(ctx, func(t *store.Tx) error { return draft.CheckDiscard(ctx, t, base.stored, plan.Lost) })
	if problem.Of(err) != nil {
		plan.Refusal, err = err, nil
	}
	return plan, err
}
