package store

import (
	"context"
	"fmt"
	"slices"
	"time"
)

// Run is one cleansing that was recorded.
type Run struct {
	ID        int // a later run has a higher one
	Name      string
	RequestID string
	At        time.Time
	Version   int
	IsDraft   bool
	Passed    bool
	Failures  string // as JSON
	Counts    Counts // of the rows
	Columns   []RunColumn
}

// Counts has a number for each status.
type Counts struct{ Correct, Corrected, New, Suggested, Invalid int }

// RunColumn is a column that a run has checked.
type RunColumn struct {
	Name, Domain string
	Counts       Counts
	Blanks       int
}

// Sum counts the rows or cells of all statuses.
func (c Counts) Sum() int { return c.Correct + c.Corrected + c.New + c.Suggested + c.Invalid }

const countColumns = `correct, corrected, unknown, suggested, invalid`

func (c *Counts) fields() []any {
	return []any{&c.Correct, &c.Corrected, &c.New, &c.Suggested, &c.Invalid}
}

func (c Counts) values() []any { return []any{c.Correct, c.Corrected, c.New, c.Suggested, c.Invalid} }

const selectRuns = `SELECT id, name, request_id, recorded_at, version, is_draft, passed, failures, ` + countColumns +
	` FROM dqs.runs WHERE kb_id = ?`

func (r *Run) fields() []any {
	own := []any{&r.ID, &r.Name, &r.RequestID, (*millis)(&r.At), &r.Version, &r.IsDraft, &r.Passed, &r.Failures}
	return append(own, r.Counts.fields()...)
}

// WriteRuns is Write under the lock of a knowledge base's runs and queues, which no import holds.
func (s *Store) WriteRuns(ctx context.Context, knowledgeBase int, work func(*Tx) error) error {
	return s.writeData(ctx, runsLock(knowledgeBase), work)
}

func runsLock(knowledgeBase int) string { return fmt.Sprint("runs ", knowledgeBase) }

// FindRun returns the run of that name and request, without its columns, or the zero value.
func (t *Tx) FindRun(ctx context.Context, knowledgeBase int, name, requestID string) (Run, error) {
	found, err := list(ctx, t, (*Run).fields, selectRuns+` AND name_key = ? AND request_id = ?`,
		knowledgeBase, nameKey(name), requestID)
	return append(found, Run{})[0], err
}

// AddRun stores a run as the latest with its name.
func (t *Tx) AddRun(ctx context.Context, knowledgeBase int, r Run) error {
	_, err := t.exec(ctx, `UPDATE dqs.runs SET is_latest = 0 WHERE kb_id = ? AND is_latest = 1 AND name_key = ?`,
		knowledgeBase, nameKey(r.Name))
	if err != nil {
		return err
	}
	own := []any{
		knowledgeBase, nameKey(r.Name), r.Name, r.RequestID, true, millis(r.At), r.Version, r.IsDraft, r.Passed,
	}
	id, err := t.insert(ctx, "dqs.runs", "id",
		"kb_id, name_key, name, request_id, is_latest, recorded_at, version, is_draft, passed, failures, "+countColumns,
		append(append(own, r.Failures), r.Counts.values()...)...)
	for position, c := range r.Columns {
		if err != nil {
			break
		}
		args := append([]any{id, position, Storable(c.Name), c.Domain, c.Blanks}, c.Counts.values()...)
		_, err = t.exec(ctx,
			`INSERT INTO dqs.run_counts (run_id, position, column_name, domain, blank, `+countColumns+`)
			VALUES (`+placeholders(len(args))+`)`, args...)
	}
	return err
}

// DeleteRun deletes a run that AddRun is about to replace.
func (t *Tx) DeleteRun(ctx context.Context, r Run) error {
	if _, err := t.exec(ctx, `DELETE FROM dqs.run_counts WHERE run_id = ?`, r.ID); err != nil {
		return err
	}
	deleted, err := t.exec(ctx, `DELETE FROM dqs.runs WHERE id = ?`, r.ID)
	return expect(1, deleted, err)
}

// RunFilter chooses among a knowledge base's runs.
type RunFilter struct {
	Name       string // "" for every name
	OnlyLatest bool   // of each name
	Before     int    // an ID; 0 for none
	Limit      int
}

// Runs returns the runs that match the filter, newest first, without their columns.
func (t *Tx) Runs(ctx context.Context, k KnowledgeBase, f RunFilter) ([]Run, error) {
	query, args := selectRuns, []any{k.ID}
	if f.Name != "" {
		query, args = query+` AND name_key = ?`, append(args, nameKey(f.Name))
	}
	if f.OnlyLatest {
		query += ` AND is_latest = 1`
	}
	if f.Before > 0 {
		query, args = query+` AND id < ?`, append(args, f.Before)
	}
	return list(ctx, t, (*Run).fields, t.dialect.firstRows(query+` ORDER BY id DESC`, f.Limit), args...)
}

// AddColumns reads the columns of each of the runs.
func (t *Tx) AddColumns(ctx context.Context, runs []Run) error {
	type row struct {
		run int
		RunColumn
	}
	fields := func(r *row) []any { return append([]any{&r.run, &r.Name, &r.Domain, &r.Blanks}, r.Counts.fields()...) }
	for few := range slices.Chunk(runs, keysInAStatement) {
		var ids []any
		byID := map[int]*Run{}
		for i, r := range few {
			ids, byID[r.ID] = append(ids, r.ID), &few[i]
		}
		rows, err := list(ctx, t, fields, `SELECT run_id, column_name, domain, blank, `+countColumns+`
			FROM dqs.run_counts WHERE run_id IN (`+placeholders(len(ids))+`) ORDER BY run_id, position`, ids...)
		if err != nil {
			return err
		}
		for _, r := range rows {
			byID[r.run].Columns = append(byID[r.run].Columns, r.RunColumn)
		}
	}
	return nil
}
