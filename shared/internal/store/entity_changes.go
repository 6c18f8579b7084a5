package store

import (
	"context"
	"slices"
	"time"

	"dqs/shared/internal/matching/entity"
)

// EntityChange is a merge or a split, as a set's log has it.
type EntityChange struct {
	entity.Change
	Number int64
	At     time.Time
	By     string
}

const changeColumns = `number, changed_at, actor, kind, old_id, entity_id, records, cause, key_a, key_b`

// EntityChanges returns a set's next changes after the given number, oldest first.
func (t *Tx) EntityChanges(ctx context.Context, set int, after int64, most int) ([]EntityChange, error) {
	fields := func(c *EntityChange) []any {
		c.Keys = make([]string, 2)
		return []any{
			&c.Number, (*millis)(&c.At), &c.By, &c.Kind, &c.Old, &c.New, &c.Records, &c.Event, &c.Keys[0], &c.Keys[1],
		}
	}
	query := `SELECT ` + changeColumns + ` FROM dqs.entity_changes WHERE set_id = ? AND number > ? ORDER BY number`
	all, err := list(ctx, t, fields, t.dialect.firstRows(query, most), set, after)
	for i := range all {
		all[i].Keys = slices.DeleteFunc(all[i].Keys, func(key string) bool { return key == "" })
	}
	return all, err
}

// AddEntityChanges logs the changes. It also redirects each id that a merge retires, and each id
// that led to that id, to its successor.
func (t *Tx) AddEntityChanges(ctx context.Context, set int, changes []EntityChange) error {
	err := insertInSet(ctx, t, "dqs.entity_changes", set, changeColumns, changes,
		func(args []any, c EntityChange) []any {
			var keys [2]string
			copy(keys[:], c.Keys)
			return append(args, c.Number, c.At.UnixMilli(), Storable(c.By), string(c.Kind), int64(c.Old), int64(c.New),
				int64(c.Records), string(c.Event), keys[0], keys[1])
		})
	if err != nil {
		return err
	}
	var merges []succession
	for _, c := range changes {
		if c.Kind == entity.Merge {
			merges = append(merges, succession{c.Old, c.New})
		}
	}
	return t.addSuccessors(ctx, set, merges)
}

type succession struct{ old, next entity.ID }

func (t *Tx) addSuccessors(ctx context.Context, set int, merges []succession) error {
	successors := map[entity.ID]entity.ID{}
	var givenUp, redirected []entity.ID
	for _, m := range merges {
		successors[m.old], givenUp = m.next, append(givenUp, m.old)
	}
	err := inSet(set, "entity_id", givenUp, func(condition string, args []any) error {
		earlier, err := list(ctx, t, func(s *succession) []any { return []any{&s.old, &s.next} },
			`SELECT old_id, entity_id FROM dqs.entity_successors`+condition, args...)
		for _, s := range earlier {
			redirected, merges = append(redirected, s.old), append(merges, succession{s.old, successors[s.next]})
		}
		return err
	})
	if err == nil {
		err = deleteInSet(ctx, t, "dqs.entity_successors", set, "old_id", redirected)
	}
	if err != nil {
		return err
	}
	return insertInSet(ctx, t, "dqs.entity_successors", set, "old_id, entity_id", merges,
		func(args []any, s succession) []any {
			return append(args, int64(s.old), int64(s.next))
		})
}

// Successor returns the id itself unless it was given up in a merge.
func (t *Tx) Successor(ctx context.Context, set int, id entity.ID) (entity.ID, error) {
	found, err := list(ctx, t, func(id *entity.ID) []any { return []any{id} },
		`SELECT entity_id FROM dqs.entity_successors WHERE set_id = ? AND old_id = ?`, set, id)
	return append(found, id)[0], err
}
