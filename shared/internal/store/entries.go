package store

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

const entryColumns = `import_id, kb_name, domain_id, domain_name, source, actor, imported_at, event_at, sequencer,
	mode, policy, outcome, state, lifted_by, rows_applied, rows_unchanged, rows_rejected,
	values_added, values_changed, values_removed, rules_changed, definition_changed, domain_size,
	rejects, error_code, error_message, version, reason, reason_code, warnings, note, values_kept,
	error_reason, fixes, details, values_dismissed, values_undismissed, rows_passed_over`

// entryFields serves both to scan and to insert: a driver follows the pointers.
func entryFields(e *ledger.Entry) []any {
	return []any{
		&e.ImportID, &e.KnowledgeBase, &e.DomainID, &e.Domain, &e.Source, &e.Actor,
		(*millis)(&e.ImportedAt), (*millis)(&e.EventAt), &e.Sequencer,
		&e.Mode, &e.Policy, &e.Outcome, &e.State, &e.LiftedBy, &e.Rows.Applied, &e.Rows.Unchanged, &e.Rows.Rejected,
		&e.Values.Added, &e.Values.Changed, &e.Values.Removed, &e.RulesChanged, &e.DefinitionChanged, &e.DomainSize,
		&e.Rejects, &e.ErrorCode, &e.Error, &e.Publication.Version, &e.Publication.Reason, &e.Publication.ReasonCode,
		&e.Warnings, &e.Note, &e.Values.Kept, &e.ErrorReason, &e.Fixes, &e.Details,
		&e.Values.Dismissed, &e.Values.Undismissed, &e.Rows.PassedOver,
	}
}

// stateIn is the condition that an entry has one of the states.
func stateIn(states []kb.State) string {
	quoted := make([]string, len(states))
	for i, state := range states {
		quoted[i] = "'" + string(state) + "'"
	}
	return "state IN (" + strings.Join(quoted, ", ") + ")"
}

// ledgerKey is "" for a name that is too long, as only a failed import's can be.
func ledgerKey(knowledgeBase string) string {
	const mostUnits = 128
	if key := nameKey(knowledgeBase); text.Units(key) <= mostUnits {
		return key
	}
	return ""
}

// AddEntry returns the entry as it is stored, with its Number.
func (t *Tx) AddEntry(ctx context.Context, e ledger.Entry) (ledger.Entry, error) {
	for _, free := range []*string{
		&e.KnowledgeBase, &e.Domain, &e.Source, &e.Actor, &e.Sequencer, &e.Rejects, &e.Error, &e.Note,
		(*string)(&e.Warnings),
	} {
		*free = Storable(*free)
	}
	var err error
	e.Number, err = t.insert(ctx, "dqs.imports", "number", entryColumns+", kb_key",
		append(entryFields(&e), ledgerKey(e.KnowledgeBase))...)
	return e, err
}

// SaveEntry stores what can change about an entry: where it stands, and why.
func (t *Tx) SaveEntry(ctx context.Context, e ledger.Entry) error {
	updated, err := t.exec(ctx,
		`UPDATE dqs.imports SET state = ?, lifted_by = ?, version = ?, reason = ?, reason_code = ? WHERE number = ?`,
		e.State, e.LiftedBy, e.Publication.Version, Storable(e.Publication.Reason), e.Publication.ReasonCode, e.Number)
	return expect(1, updated, err)
}

// entries returns the latest limit entries that match, or all for 0, oldest first.
func (t *Tx) entries(ctx context.Context, limit int, where string, args ...any) ([]ledger.Entry, error) {
	query := `SELECT ` + entryColumns + `, number FROM dqs.imports WHERE ` + where
	if limit > 0 {
		query = t.dialect.firstRows(query+` ORDER BY number DESC`, limit)
	}
	all, err := list(ctx, t, func(e *ledger.Entry) []any { return append(entryFields(e), &e.Number) }, query, args...)
	for i := range all {
		e := &all[i]
		e.Rows.Read = e.Rows.Applied + e.Rows.Unchanged + e.Rows.Rejected + e.Rows.PassedOver
		e.Publication.Published = e.State == kb.StatePublished
		e.ErrorReason = cmp.Or(e.ErrorReason, string(e.ErrorCode)) // earlier releases stored only the code
	}
	slices.SortFunc(all, func(a, b ledger.Entry) int { return a.Number - b.Number })
	return all, err
}

// EntriesOf returns an import's entries: one for each run, or for each domain.
func (t *Tx) EntriesOf(ctx context.Context, importID string) ([]ledger.Entry, error) {
	return t.entries(ctx, 0, `import_id = ?`, Storable(importID))
}

// FindEntry returns the latest of EntriesOf, or the zero value.
func (t *Tx) FindEntry(ctx context.Context, importID string) (ledger.Entry, error) {
	runs, err := t.EntriesOf(ctx, importID)
	if len(runs) == 0 {
		return ledger.Entry{}, err
	}
	return runs[len(runs)-1], err
}

// Fixers returns the entries after that number which may have brought rejected rows back,
// and whose good rows are stored.
func (t *Tx) Fixers(ctx context.Context, knowledgeBase string, after int) ([]ledger.Entry, error) {
	return t.entries(ctx, 0, `kb_key = ? AND `+stateIn(ledger.Taken)+` AND number > ?
		AND (fixes <> '' OR details = '' AND source LIKE '%.rejected-%')`, nameKey(knowledgeBase), after)
}

// EntryFilter chooses among a knowledge base's entries. The zero value takes all.
type EntryFilter struct {
	Domain Domain
	Limit  int // only the latest so many
}

// Entries returns a knowledge base's ledger, oldest first.
func (t *Tx) Entries(ctx context.Context, k KnowledgeBase, filter EntryFilter) ([]ledger.Entry, error) {
	d := filter.Domain
	if d.ID == 0 {
		return t.entries(ctx, filter.Limit, `kb_key = ?`, nameKey(k.Name))
	}
	taken, err := t.entries(ctx, filter.Limit, `domain_id = ?`, d.ID)
	if err != nil {
		return nil, err
	}
	// A failed import has only the name as it was typed, which Go must compare.
	failed, err := t.entries(ctx, 0, `kb_key = ? AND state = ?`, nameKey(k.Name), kb.StateFailed)
	failed = slices.DeleteFunc(failed, func(e ledger.Entry) bool { return !kb.SameName(e.Domain, d.StoredName()) })
	all := slices.Concat(taken, failed)
	slices.SortFunc(all, func(a, b ledger.Entry) int { return a.Number - b.Number })
	if filter.Limit > 0 {
		all = all[max(0, len(all)-filter.Limit):]
	}
	return all, err
}

// WaitingEntries returns the draft.
func (t *Tx) WaitingEntries(ctx context.Context, k KnowledgeBase) (ledger.Draft, error) {
	return t.entries(ctx, 0, `kb_key = ? AND `+stateIn(ledger.Waiting), nameKey(k.Name))
}

// PublishedEntries returns what the versions from first to last released.
func (t *Tx) PublishedEntries(ctx context.Context, k KnowledgeBase, first, last int) ([]ledger.Entry, error) {
	return t.entries(ctx, 0, `kb_key = ? AND state = ? AND version BETWEEN ? AND ?`,
		nameKey(k.Name), kb.StatePublished, first, last)
}

// FailedEntries returns the imports that failed since the published version was made.
func (t *Tx) FailedEntries(ctx context.Context, k KnowledgeBase) ([]ledger.Entry, error) {
	return t.entries(ctx, 0, `kb_key = ? AND state = ? AND version = ?`, nameKey(k.Name), kb.StateFailed, k.Version)
}

// EntriesSince returns the imports that a domain took whose files arrived at
// that time or later, and those of the same source.
func (t *Tx) EntriesSince(ctx context.Context, d Domain, since time.Time, source string) ([]ledger.Entry, error) {
	return t.entries(ctx, 0, `domain_id = ? AND `+stateIn(ledger.Taken)+` AND (event_at >= ? OR source = ?)`,
		d.ID, millis(since), Storable(source))
}
