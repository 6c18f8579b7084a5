package store

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"dqs/shared/internal/text"
)

// Queued is a value that recorded runs did not know.
type Queued struct {
	Value  string
	Cells  int
	ByRun  string // as JSON
	SeenAt time.Time
	// Version is the latest one against which, or against whose draft, a run has found the value unknown.
	Version int

	Suggestion, Confidence, Original string
}

// QueueID names a domain's queue.
type QueueID struct{ KnowledgeBase, Domain int }

var queuedColumns = []string{"value", "cells", "by_run", "seen_at", "version", "suggestion", "confidence", "original"}

var selectQueued = `SELECT ` + strings.Join(queuedColumns, ", ") +
	` FROM dqs.queued_values q WHERE q.kb_id = ? AND q.domain_id = ?`

func (q *Queued) fields() []any {
	return []any{
		&q.Value, &q.Cells, &q.ByRun, (*millis)(&q.SeenAt), &q.Version, &q.Suggestion, &q.Confidence, &q.Original,
	}
}

// WholeQueue returns all that is stored, in no particular order.
func (t *Tx) WholeQueue(ctx context.Context, id QueueID) ([]Queued, error) {
	return list(ctx, t, (*Queued).fields, selectQueued, id.KnowledgeBase, id.Domain)
}

// QueuePlace is a value's position in its queue. The zero value comes before the first value.
type QueuePlace struct {
	Cells int
	Value string
}

// QueueAfter returns the next values that have been seen since then, the most frequent first.
// It leaves out those that the draft has or dismisses in that very spelling, apart from case.
func (t *Tx) QueueAfter(
	ctx context.Context, id QueueID, after QueuePlace, since time.Time, most int,
) ([]Queued, error) {
	query, args := selectQueued+` AND q.seen_at >= ?`, []any{id.KnowledgeBase, id.Domain, millis(since)}
	if after != (QueuePlace{}) {
		query += ` AND q.cells <= ? AND (q.cells < ? OR q.value_key > ?)`
		args = append(args, after.Cells, after.Cells, Storable(text.Key(after.Value)))
	}
	for _, known := range []string{"dqs.domain_values", "dqs.dismissed_values"} {
		query += ` AND NOT EXISTS (SELECT 1 FROM ` + known + ` v
			WHERE v.domain_id = q.domain_id AND v.value_key = q.value_key AND v.to_import IS NULL)`
	}
	return list(ctx, t, (*Queued).fields,
		t.dialect.firstRows(query+` ORDER BY q.cells DESC, q.value_key`, most), args...)
}

// ExpireQueues deletes the values that have not been seen since then.
func (t *Tx) ExpireQueues(ctx context.Context, knowledgeBase int, since time.Time) error {
	_, err := t.exec(ctx, `DELETE FROM dqs.queued_values WHERE kb_id = ? AND seen_at < ?`, knowledgeBase, millis(since))
	return err
}

// ChangeQueue takes a queue as it was read, and as it is to be. If most of it stays, only the difference is written.
func (t *Tx) ChangeQueue(ctx context.Context, id QueueID, before, after []Queued) error {
	gone := make(map[Queued]bool, len(before))
	for _, q := range before {
		gone[q] = true
	}
	var added []Queued
	for _, q := range after {
		if !gone[q] {
			added = append(added, q)
		}
		delete(gone, q)
	}
	if 2*len(gone) <= len(before) {
		if err := t.deleteQueued(ctx, id, slices.Collect(maps.Keys(gone))); err != nil {
			return err
		}
		return t.insertQueued(ctx, id, added)
	}
	_, err := t.exec(ctx, `DELETE FROM dqs.queued_values WHERE kb_id = ? AND domain_id = ?`,
		id.KnowledgeBase, id.Domain)
	if err != nil {
		return err
	}
	return t.insertQueued(ctx, id, after)
}

func (t *Tx) deleteQueued(ctx context.Context, id QueueID, values []Queued) error {
	for few := range slices.Chunk(values, keysInAStatement) {
		args := []any{id.KnowledgeBase, id.Domain}
		for _, q := range few {
			args = append(args, text.Key(q.Value))
		}
		deleted, err := t.exec(ctx, `DELETE FROM dqs.queued_values
			WHERE kb_id = ? AND domain_id = ? AND value_key IN (`+placeholders(len(few))+`)`, args...)
		if err := expect(len(few), deleted, err); err != nil {
			return err
		}
	}
	return nil
}

func (t *Tx) insertQueued(ctx context.Context, id QueueID, values []Queued) error {
	for few := range slices.Chunk(values, batchSize) {
		err := t.insertRows(ctx, bulk{
			table:   "dqs.queued_values",
			columns: append([]string{"kb_id", "domain_id", "value_key"}, queuedColumns...),
			count:   len(few),
			appendRow: func(args []any, i int) []any {
				q := few[i]
				return append(args, int64(id.KnowledgeBase), int64(id.Domain), text.Key(q.Value),
					q.Value, int64(q.Cells), q.ByRun, q.SeenAt.UnixMilli(), int64(q.Version),
					q.Suggestion, q.Confidence, q.Original)
			},
		})
		if err != nil {
			return err
		}
	}
	return nil
}
