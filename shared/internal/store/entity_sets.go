package store

import (
	"context"
	"slices"
	"strings"

	"dqs/shared/internal/problem"
)

// SetName names an entity set.
type SetName struct{ KnowledgeBase, Name string }

func (n SetName) lock() string { return "entities " + nameKey(n.KnowledgeBase) + "/" + nameKey(n.Name) }

// EntitySet is a stored entity set. The zero value means that no set has ever had the name.
type EntitySet struct {
	ID   int
	Name string

	Definition, Weights string // as JSON
	LearnedFrom         int    // how many records the weights are from

	Records, Entities                  int
	NextEntity, NextRecord, LastChange int64

	Revision      string // the last write
	CellsRevision string // the last write that has changed how records compare
}

// Exists is false for a set that was dropped, of which only the counters are kept.
func (s EntitySet) Exists() bool { return s.Definition != "" }

var setColumns = []string{
	"name", "definition", "weights", "learned_from", "records", "entities",
	"next_entity", "next_record", "last_change", "revision", "cells_revision",
}

var selectSets = `SELECT id, ` + strings.Join(setColumns, ", ") + ` FROM dqs.entity_sets WHERE kb_key = ?`

func (s *EntitySet) fields() []any {
	return []any{
		&s.ID, &s.Name, &s.Definition, &s.Weights, &s.LearnedFrom, &s.Records, &s.Entities,
		&s.NextEntity, &s.NextRecord, &s.LastChange, &s.Revision, &s.CellsRevision,
	}
}

func (t *Tx) findSet(ctx context.Context, n SetName) (EntitySet, error) {
	found, err := list(ctx, t, (*EntitySet).fields, selectSets+` AND name_key = ?`,
		nameKey(n.KnowledgeBase), nameKey(n.Name))
	return append(found, EntitySet{})[0], err
}

// ReadEntities runs work until it has seen one state of the set.
func (s *Store) ReadEntities(ctx context.Context, n SetName, work func(*Tx, EntitySet) error) error {
	find := func(t *Tx) (EntitySet, string, error) {
		set, err := t.findSet(ctx, n)
		return set, set.Revision, err
	}
	return readSteadily(ctx, s, n.lock(), find, work)
}

// WriteEntities is Write under the lock of one set, which no import holds.
func (s *Store) WriteEntities(ctx context.Context, n SetName, work func(*Tx, EntitySet) error) error {
	return s.writeData(ctx, n.lock(), func(t *Tx) error {
		set, err := t.findSet(ctx, n)
		if err == nil {
			err = t.dialect.eraseDeleted(ctx, t)
		}
		if err != nil {
			return err
		}
		return work(t, set)
	})
}

// EntitySets returns a knowledge base's existing entity sets, sorted by name.
func (t *Tx) EntitySets(ctx context.Context, knowledgeBase string) ([]EntitySet, error) {
	all, err := list(ctx, t, (*EntitySet).fields, selectSets+` ORDER BY name_key`, nameKey(knowledgeBase))
	return slices.DeleteFunc(all, func(s EntitySet) bool { return !s.Exists() }), err
}

// NoSuchSet returns a NotFound Problem that lists the names there are.
func (t *Tx) NoSuchSet(ctx context.Context, n SetName) error {
	if _, err := t.KnowledgeBase(ctx, n.KnowledgeBase); err != nil {
		return err
	}
	all, err := t.EntitySets(ctx, n.KnowledgeBase)
	if err != nil {
		return err
	}
	var names []string
	for _, set := range all {
		names = append(names, set.Name)
	}
	return noSuch(problem.NoSuchEntitySet, "entity set", n.Name, names)
}

// SaveSet updates a set, or adds it if it has no ID yet, and returns its ID.
func (t *Tx) SaveSet(ctx context.Context, knowledgeBase string, s EntitySet) (int, error) {
	values := []any{
		s.Name, s.Definition, s.Weights, s.LearnedFrom, s.Records, s.Entities,
		s.NextEntity, s.NextRecord, s.LastChange, s.Revision, s.CellsRevision,
	}
	if s.ID == 0 {
		return t.insert(ctx, "dqs.entity_sets", "id", strings.Join(setColumns, ", ")+", kb_key, name_key",
			append(values, nameKey(knowledgeBase), nameKey(s.Name))...)
	}
	updated, err := t.exec(ctx, `UPDATE dqs.entity_sets SET `+strings.Join(setColumns, " = ?, ")+` = ? WHERE id = ?`,
		append(values, s.ID)...)
	return s.ID, expect(1, updated, err)
}

// EmptySet deletes all that a set has, apart from its own row.
func (t *Tx) EmptySet(ctx context.Context, set int) error {
	err := emptyInSet[string](ctx, t, "dqs.entity_members", set, "record_key")
	for _, table := range []struct{ name, key string }{
		{"successors", "old_id"}, {"changes", "number"}, {"decisions", "number"}, {"doubts", "entity_id"},
	} {
		if err == nil {
			err = emptyInSet[int64](ctx, t, "dqs.entity_"+table.name, set, table.key)
		}
	}
	return err
}

// emptyInSet goes by ranges of the key, since SQL Server would lock the whole table for one large statement.
func emptyInSet[Key string | int64](ctx context.Context, t *Tx, table string, set int, key string) error {
	keys, err := list(ctx, t, func(k *Key) []any { return []any{k} },
		`SELECT `+key+` FROM `+table+` WHERE set_id = ? ORDER BY `+key, set)
	if err != nil {
		return err
	}
	for few := range slices.Chunk(keys, batchSize) {
		deleted, err := t.exec(ctx, `DELETE FROM `+table+` WHERE set_id = ? AND `+key+` >= ? AND `+key+` <= ?`,
			set, few[0], few[len(few)-1])
		if err := expect(len(few), deleted, err); err != nil {
			return err
		}
	}
	return nil
}

// EnsureKnowledgeBase creates an empty knowledge base if none has that name. Only then does it take
// the knowledge base's lock.
func (t *Tx) EnsureKnowledgeBase(ctx context.Context, name string) error {
	if k, err := t.FindKnowledgeBase(ctx, name); err != nil || k.ID != 0 {
		return err
	}
	if err := t.dialect.alsoLock(ctx, t, lockOf(name)); err != nil {
		return err
	}
	k, err := t.FindKnowledgeBase(ctx, name)
	if err == nil && k.ID == 0 {
		_, err = t.CreateKnowledgeBase(ctx, name)
	}
	return err
}

// inSet runs work for each batch of the values. It passes a condition and arguments that select the set's rows whose
// column has a value in the batch.
func inSet[T any](set int, column string, values []T, work func(condition string, args []any) error) error {
	for few := range slices.Chunk(values, keysInAStatement) {
		args := []any{set}
		for _, value := range few {
			args = append(args, value)
		}
		if err := work(` WHERE set_id = ? AND `+column+` IN (`+placeholders(len(few))+`)`, args); err != nil {
			return err
		}
	}
	return nil
}

// deleteInSet checks that each value had one row.
func deleteInSet[T any](ctx context.Context, t *Tx, table string, set int, column string, values []T) error {
	return inSet(set, column, values, func(condition string, args []any) error {
		deleted, err := t.exec(ctx, `DELETE FROM `+table+condition, args...)
		return expect(len(args)-1, deleted, err)
	})
}

// insertInSet takes the columns that follow set_id.
func insertInSet[T any](
	ctx context.Context, t *Tx, table string, set int, columns string, rows []T, appendRow func([]any, T) []any,
) error {
	for few := range slices.Chunk(rows, batchSize) {
		err := t.insertRows(ctx, bulk{
			table:     table,
			columns:   strings.Split("set_id, "+columns, ", "),
			count:     len(few),
			appendRow: func(args []any, i int) []any { return appendRow(append(args, int64(set)), few[i]) },
		})
		if err != nil {
			return err
		}
	}
	return nil
}
