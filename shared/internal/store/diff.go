package store

import (
	"context"

	"dqs/shared/internal/knowledge/changes"
	"dqs/shared/internal/knowledge/ledger"
)

// Diff returns what differs in a domain between two import numbers, in either
// direction; from 0, that is the whole domain. The result outlives the transaction.
func (t *Tx) Diff(ctx context.Context, d Domain, from, to int) (changes.Seq, error) {
	touched, err := t.Touched(ctx, d, min(from, to), max(from, to))
	if err != nil || touched == 0 {
		return changes.None, err
	}
	compare := t.compareByScan
	if d.WorthSeeking(touched) {
		compare = t.compareByKeys
	}
	c := changes.NewComparison()
	if err := compare(ctx, c, d, from, to); err != nil {
		return nil, err
	}
	return c.Changes(), nil
}

// Touched counts the changes of values that a domain's entries made after one
// import number, up to and including another.
func (t *Tx) Touched(ctx context.Context, d Domain, after, upTo int) (int, error) {
	return t.number(ctx,
		`SELECT COALESCE(SUM(CAST(values_added + values_changed + values_removed AS bigint)), 0) FROM dqs.imports
		WHERE domain_id = ? AND number > ? AND number <= ? AND `+stateIn(ledger.InForce), d.ID, after, upTo)
}

func (t *Tx) compareByKeys(ctx context.Context, c *changes.Comparison, d Domain, from, to int) error {
	earlier, later := min(from, to), max(from, to)
	keys, err := t.keysChangedBetween(ctx, d, earlier, later)
	if err != nil {
		return err
	}
	return t.seek(ctx, d, keys.Values(), earlier, func(span Span) {
		if span.validAt(from) {
			c.Before.Put(span.Value)
		}
		if span.validAt(to) {
			c.After.Put(span.Value)
		}
	})
}

func (t *Tx) compareByScan(ctx context.Context, c *changes.Comparison, d Domain, from, to int) error {
	onlyAt := func(at, other int, state *changes.State) error {
		if at == 0 {
			return nil
		}
		query := selectValues + ` WHERE domain_id = ? AND ` + validAt + ` AND NOT (` + validAt + `)`
		return t.visitValues(ctx, state.Put, query, d.ID, at, at, other, other)
	}
	if err := onlyAt(from, to, &c.Before); err != nil {
		return err
	}
	return onlyAt(to, from, &c.After)
}
