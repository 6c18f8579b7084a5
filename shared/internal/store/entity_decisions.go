package store

import (
	"context"
	"slices"

	"dqs/shared/internal/matching/entity"
)

type numberedDecision struct {
	number int
	entity.Decision
}

const decisionColumns = `number, key_a, key_b, is_same, actor, decided_at`

func (t *Tx) numberedDecisions(ctx context.Context, set int) ([]numberedDecision, error) {
	fields := func(d *numberedDecision) []any { return []any{&d.number, &d.A, &d.B, &d.Same, &d.By, (*millis)(&d.At)} }
	return list(ctx, t, fields,
		`SELECT `+decisionColumns+` FROM dqs.entity_decisions WHERE set_id = ? ORDER BY number`, set)
}

// Decisions returns all of a set's decisions, in the order in which they were stored.
func (t *Tx) Decisions(ctx context.Context, set int) ([]entity.Decision, error) {
	stored, err := t.numberedDecisions(ctx, set)
	all := make([]entity.Decision, len(stored))
	for i, d := range stored {
		all[i] = d.Decision
	}
	return all, err
}

// ChangeDecisions deletes the withdrawn decisions, and appends the new ones after all existing decisions.
func (t *Tx) ChangeDecisions(ctx context.Context, set int, withdrawn, made []entity.Decision) error {
	if err := t.deleteDecisions(ctx, set, withdrawn); err != nil || len(made) == 0 {
		return err
	}
	last, err := t.number(ctx, `SELECT COALESCE(MAX(number), 0) FROM dqs.entity_decisions WHERE set_id = ?`, set)
	if err != nil {
		return err
	}
	var added []numberedDecision
	for i, d := range made {
		added = append(added, numberedDecision{last + 1 + i, d})
	}
	return insertInSet(ctx, t, "dqs.entity_decisions", set, decisionColumns, added,
		func(args []any, d numberedDecision) []any {
			return append(args, int64(d.number), d.A, d.B, d.Same, Storable(d.By), d.At.UnixMilli())
		})
}

func (t *Tx) deleteDecisions(ctx context.Context, set int, withdrawn []entity.Decision) error {
	if len(withdrawn) == 0 {
		return nil
	}
	stored, err := t.numberedDecisions(ctx, set)
	if err != nil {
		return err
	}
	numbers := map[entity.Pair]int{}
	for _, d := range stored {
		numbers[d.Pair] = d.number
	}
	var deleted []int
	for _, d := range withdrawn {
		deleted = append(deleted, numbers[d.Pair])
	}
	return deleteInSet(ctx, t, "dqs.entity_decisions", set, "number", deleted)
}

// Doubt is an entity's doubt, together with the entity's id.
type Doubt struct {
	Entity entity.ID
	entity.Doubt
}

const doubtColumns = `entity_id, key_a, key_b, column_bits`

const selectDoubts = `SELECT ` + doubtColumns + ` FROM dqs.entity_doubts`

func (d *Doubt) fields() []any { return []any{&d.Entity, &d.A, &d.B, &d.Columns} }

// Doubts returns the doubts of the entities after the given id, in id order.
func (t *Tx) Doubts(ctx context.Context, set int, after entity.ID, most int) ([]Doubt, error) {
	query := selectDoubts + ` WHERE set_id = ? AND entity_id > ? ORDER BY entity_id`
	return list(ctx, t, (*Doubt).fields, t.dialect.firstRows(query, most), set, after)
}

// CountDoubts counts the entities that have a doubt.
func (t *Tx) CountDoubts(ctx context.Context, set int) (int, error) {
	return t.number(ctx, `SELECT COUNT(*) FROM dqs.entity_doubts WHERE set_id = ?`, set)
}

// ChangeDoubts stores the current doubt of each given entity, which may be none. It writes only what differs.
func (t *Tx) ChangeDoubts(ctx context.Context, set int, now []Doubt) error {
	var entities, deleted []entity.ID
	for _, d := range now {
		entities = append(entities, d.Entity)
	}
	before := map[entity.ID]entity.Doubt{}
	err := inSet(set, "entity_id", entities, func(condition string, args []any) error {
		few, err := list(ctx, t, (*Doubt).fields, selectDoubts+condition, args...)
		for _, d := range few {
			before[d.Entity] = d.Doubt
		}
		return err
	})
	if err != nil {
		return err
	}
	for _, d := range now {
		if earlier, had := before[d.Entity]; had && earlier != d.Doubt {
			deleted = append(deleted, d.Entity)
		}
	}
	if err := deleteInSet(ctx, t, "dqs.entity_doubts", set, "entity_id", deleted); err != nil {
		return err
	}
	added := slices.DeleteFunc(slices.Clone(now), func(d Doubt) bool {
		return d.Columns == 0 || d.Doubt == before[d.Entity]
	})
	return insertInSet(ctx, t, "dqs.entity_doubts", set, doubtColumns, added, func(args []any, d Doubt) []any {
		return append(args, int64(d.Entity), d.A, d.B, int64(d.Columns))
	})
}
