package entityset

import (
	"cmp"
	"context"
	"slices"

	"dqs/shared/internal/matching/entity"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Entity is one real thing.
type Entity struct {
	EntityID int64    `json:"entityId"`
	Columns  []string `json:"columns"` // that each record has as fields, in order
	Records  []Record `json:"records"` // the oldest first
}

// Record has the cells that are compared, as they came.
type Record struct {
	Key    string            `json:"key"`
	Fields map[string]string `json:"fields"`
}

func (h header) recordOf(m store.Member) Record {
	r := Record{Key: m.Key, Fields: make(map[string]string, len(h.Columns))}
	for i, c := range h.Columns {
		r.Fields[c.Column], _ = cellAt(m.Cells, i)
	}
	return r
}

func errNoSuchRecord(h header, key string) error {
	return problem.New(kb.NotFound, problem.NoSuchRecord,
		"%s has no record with the key %s; keys are compared exactly", text.Quote(h.Name), text.Quote(key))
}

// EntityOf returns the entity that a record belongs to.
func (s Set) EntityOf(ctx context.Context, written string) (e Entity, err error) {
	key, err := keyOf(written)
	if err != nil {
		return e, err
	}
	err = s.read(ctx, func(t *store.Tx, h header) error {
		found, err := t.MembersByKey(ctx, h.ID, []string{key})
		if err != nil || len(found) == 0 {
			return cmp.Or(err, errNoSuchRecord(h, key))
		}
		e, err = h.entity(ctx, t, found[0].Entity)
		return err
	})
	return e, err
}

// Entity returns the entity with that id, or the entity that it was merged into.
func (s Set) Entity(ctx context.Context, id int64) (e Entity, err error) {
	err = s.read(ctx, func(t *store.Tx, h header) error {
		successor, err := t.Successor(ctx, h.ID, entity.ID(id))
		if err == nil {
			e, err = h.entity(ctx, t, successor)
		}
		switch {
		case err != nil || len(e.Records) > 0:
			return err
		case id > 0 && id < h.NextEntity:
			return problem.New(kb.NotFound, problem.NoSuchEntity,
				"all the records of the entity %d have been removed from %s", id, text.Quote(h.Name))
		}
		return problem.New(kb.NotFound, problem.NoSuchEntity, "%s has no entity %d", text.Quote(h.Name), id)
	})
	return e, err
}

func (h header) entity(ctx context.Context, t *store.Tx, id entity.ID) (Entity, error) {
	members, err := t.MembersOf(ctx, h.ID, []entity.ID{id})
	slices.SortFunc(members, func(a, b store.Member) int { return cmp.Compare(a.Number, b.Number) })
	e := Entity{EntityID: int64(id), Columns: h.columnNames()}
	for _, m := range members {
		e.Records = append(e.Records, h.recordOf(m))
	}
	return e, err
}

// Changes returns the merges and splits after the one with that number, the oldest first.
func (s Set) Changes(ctx context.Context, after int64, most int) (changes []Change, err error) {
	err = s.read(ctx, func(t *store.Tx, h header) error {
		stored, err := t.EntityChanges(ctx, h.ID, after, most)
		changes = make([]Change, len(stored))
		for i, c := range stored {
			changes[i] = changeOf(c)
		}
		return err
	})
	return changes, err
}

// Decisions returns all the set's decisions, in the order in which they were stored.
func (s Set) Decisions(ctx context.Context) (decisions []Decision, err error) {
	err = s.read(ctx, func(t *store.Tx, h header) error {
		stored, err := t.Decisions(ctx, h.ID)
		decisions = []Decision{}
		for _, d := range stored {
			decisions = append(decisions, decisionOf(d))
		}
		return err
	})
	return decisions, err
}
