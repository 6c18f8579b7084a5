package store

import (
	"context"
	"iter"

	"dqs/shared/internal/ledger"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Changes yields values before and after, in key order. The Text of a side on
// which the value does not exist is empty.
type Changes = iter.Seq2[kb.Value, kb.Value]

// Diff returns what differs in a domain between two import numbers, in either
// direction; from 0, that is the whole domain. Go sorts, because the stores
// order UTF-8 and UTF-16 differently. The result outlives the transaction.
func (t *Tx) Diff(ctx context.Context, d Domain, from, to int) (Changes, error) {
	earlier, later := min(from, to), max(from, to)
	touched, err := t.number(ctx, `SELECT COALESCE(SUM(CAST(values_added + values_changed + values_removed AS bigint)), 0) FROM dqs.imports
		WHERE domain_id = ? AND number > ? AND number <= ? AND `+stateIn(ledger.InForce), d.ID, earlier, later)
	c := &comparison{from: from, to: to, values: text.NewSet()}
	switch {
	case err != nil || touched == 0:
	case d.WorthSeeking(touched):
		err = c.seek(ctx, t, d)
	default:
		err = c.scan(ctx, t, d)
	}
	if err != nil {
		return nil, err
	}
	return c.changes(), nil
}

// comparison holds values compactly, as they are at two import numbers.
type comparison struct {
	from, to      int
	values        *text.Set
	before, after []side // by value
}

type side struct {
	spelling, leader text.ID
	kind             kb.Type
}

func (c *comparison) seek(ctx context.Context, t *Tx, d Domain) error {
	earlier, later := min(c.from, c.to), max(c.from, c.to)
	keys, err := t.keysChangedBetween(ctx, d, earlier, later)
	if err != nil {
		return err
	}
	return t.seek(ctx, d, keys.Values(), earlier, func(span Span) {
		if span.validAt(c.from) {
			c.put(&c.before, span.Value)
		}
		if span.validAt(c.to) {
			c.put(&c.after, span.Value)
		}
	})
}

func (c *comparison) scan(ctx context.Context, t *Tx, d Domain) error {
	onlyAt := func(at, other int, sides *[]side) error {
		if at == 0 {
			return nil
		}
		query := selectValues + ` WHERE domain_id = ? AND ` + validAt + ` AND NOT (` + validAt + `)`
		return t.visitValues(ctx, func(v kb.Value) { c.put(sides, v) }, query, d.ID, at, at, other, other)
	}
	if err := onlyAt(c.from, c.to, &c.before); err != nil {
		return err
	}
	return onlyAt(c.to, c.from, &c.after)
}

func (c *comparison) put(sides *[]side, v kb.Value) {
	s := side{spelling: c.values.Add(v.Text), kind: v.Type}
	if v.CorrectTo != "" {
		s.leader = c.values.Add(v.CorrectTo)
	}
	*sides = append(*sides, make([]side, int(c.values.End())-len(*sides))...)
	(*sides)[c.values.Value(s.spelling)] = s
}

func (c *comparison) get(sides []side, id text.ID) kb.Value {
	if int(id) >= len(sides) {
		return kb.Value{}
	}
	s := sides[id]
	return kb.Value{Text: c.values.Text(s.spelling), Type: s.kind, CorrectTo: c.values.Text(s.leader)}
}

func (c *comparison) changes() Changes {
	var changed []text.ID
	for id := range c.values.End() {
		if c.get(c.before, id) != c.get(c.after, id) {
			changed = append(changed, id)
		}
	}
	c.values.Sort(changed)
	return func(yield func(before, after kb.Value) bool) {
		for _, id := range changed {
			if !yield(c.get(c.before, id), c.get(c.after, id)) {
				return
			}
		}
	}
}

// Change converts one of Changes to its public form.
func Change(domain string, before, after kb.Value) kb.Change {
	change := kb.Change{Domain: domain}
	if before.Text != "" {
		change.Before = &before
	}
	if after.Text != "" {
		change.After = &after
	}
	return change
}

// Count adds changes to counts.
func Count(counts *kb.ValueCounts, changes Changes) {
	for before, after := range changes {
		switch {
		case before.Text == "":
			counts.Added++
		case after.Text == "":
			counts.Removed++
		default:
			counts.Changed++
		}
	}
}
