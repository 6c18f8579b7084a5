package store

import (
	"context"
	"slices"
	"strings"

	"dqs/shared/internal/knowledge/changes"
	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/text"
)

// People dismiss values one at a time, so a domain has few, and they are read whole.

// Dismissed returns a domain's dismissed values as of an import number, in key order.
func (t *Tx) Dismissed(ctx context.Context, d Domain, at int) ([]string, error) {
	values, err := list(ctx, t, func(value *string) []any { return []any{value} },
		`SELECT value FROM dqs.dismissed_values WHERE domain_id = ? AND `+validAt, d.ID, at, at)
	slices.SortFunc(values, func(a, b string) int { return strings.Compare(text.Key(a), text.Key(b)) })
	return values, err
}

// DiffDismissals returns, by a domain's id, how a knowledge base's dismissals differ between two import numbers.
func (t *Tx) DiffDismissals(ctx context.Context, k KnowledgeBase, from, to int) (map[int]changes.Dismissals, error) {
	type row struct {
		domain int
		Span
	}
	earlier, later := min(from, to), max(from, to)
	rows, err := list(ctx, t, func(r *row) []any { return []any{&r.domain, &r.Text, &r.From, &r.To} },
		`SELECT v.domain_id, v.value, v.from_import, COALESCE(v.to_import, 0)
		FROM dqs.dismissed_values v JOIN dqs.domains d ON d.id = v.domain_id
		WHERE d.kb_id = ? AND (v.from_import > ? AND v.from_import <= ? OR v.to_import > ? AND v.to_import <= ?)`,
		k.ID, earlier, later, earlier, later)
	before, after := map[int][]string{}, map[int][]string{}
	for _, r := range rows {
		if r.validAt(from) {
			before[r.domain] = append(before[r.domain], r.Text)
		}
		if r.validAt(to) {
			after[r.domain] = append(after[r.domain], r.Text)
		}
	}
	diff := map[int]changes.Dismissals{}
	for _, r := range rows {
		if _, isDone := diff[r.domain]; !isDone {
			diff[r.domain] = changes.CompareDismissed(before[r.domain], after[r.domain])
		}
	}
	return diff, err
}

// WriteDismissals stores in the draft the dismissals that an entry adds and ends.
func (t *Tx) WriteDismissals(ctx context.Context, e ledger.Entry, dismissals changes.Dismissals) error {
	for values := range slices.Chunk(dismissals.Undismissed, keysInAStatement) {
		args := []any{e.Number, e.DomainID}
		for _, value := range values {
			args = append(args, text.Key(value))
		}
		closed, err := t.exec(ctx, `UPDATE dqs.dismissed_values SET to_import = ?
			WHERE domain_id = ? AND to_import IS NULL AND value_key IN (`+placeholders(len(values))+`)`, args...)
		if err := expect(len(values), closed, err); err != nil {
			return err
		}
	}
	for values := range slices.Chunk(dismissals.Dismissed, keysInAStatement) {
		err := t.insertRows(ctx, bulk{
			table:   "dqs.dismissed_values",
			columns: []string{"domain_id", "value_key", "from_import", "value"},
			count:   len(values),
			appendRow: func(args []any, i int) []any {
				return append(args, int64(e.DomainID), text.Key(values[i]), int64(e.Number), values[i])
			},
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// UndoDismissals reverts the dismissal changes of e, which must be its domain's latest entry in the draft.
func (t *Tx) UndoDismissals(ctx context.Context, e ledger.Entry) error {
	if !e.ChangedDismissals() {
		return nil
	}
	deleted, err := t.exec(ctx, `DELETE FROM dqs.dismissed_values WHERE domain_id = ? AND from_import = ?`,
		e.DomainID, e.Number)
	if err := expect(e.Values.Dismissed, deleted, err); err != nil {
		return err
	}
	reopened, err := t.exec(ctx,
		`UPDATE dqs.dismissed_values SET to_import = NULL WHERE domain_id = ? AND to_import = ?`,
		e.DomainID, e.Number)
	return expect(e.Values.Undismissed, reopened, err)
}
