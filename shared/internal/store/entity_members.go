package store

import (
	"context"
	"database/sql"

	"dqs/shared/internal/matching/entity"
)

// Member is a record of an entity set.
type Member struct {
	entity.Record
	Cells string // packed, and no text
}

const memberColumns = `record_key, entity_id, number, cells`

const selectMembers = `SELECT ` + memberColumns + ` FROM dqs.entity_members`

func (m *Member) fields() []any { return []any{&m.Key, (*int64)(&m.Entity), &m.Number, &m.Cells} }

// Members returns all of a set's members, in an order that depends only on their keys.
func (t *Tx) Members(ctx context.Context, set EntitySet) ([]Member, error) {
	rows, err := t.query(ctx, selectMembers+` WHERE set_id = ? ORDER BY record_key`, set.ID)
	if err != nil {
		return nil, err
	}
	var next Member
	all, fields := make([]Member, 0, set.Records), next.fields()
	err = each(rows, func(rows *sql.Rows) error {
		err := rows.Scan(fields...)
		all = append(all, next)
		return err
	})
	return all, err
}

// MembersByKey returns the members that have those keys, in no particular order. Unknown keys are skipped.
func (t *Tx) MembersByKey(ctx context.Context, set int, keys []string) ([]Member, error) {
	return membersWith(ctx, t, set, "record_key", keys)
}

// MembersOf returns the members of the entities, in no particular order.
func (t *Tx) MembersOf(ctx context.Context, set int, entities []entity.ID) ([]Member, error) {
	return membersWith(ctx, t, set, "entity_id", entities)
}

func membersWith[T any](ctx context.Context, t *Tx, set int, column string, values []T) (all []Member, err error) {
	err = inSet(set, column, values, func(condition string, args []any) error {
		few, err := list(ctx, t, (*Member).fields, selectMembers+condition, args...)
		all = append(all, few...)
		return err
	})
	return all, err
}

// ChangeMembers deletes some members, and then inserts others. A member that is in both lists is replaced.
func (t *Tx) ChangeMembers(ctx context.Context, set int, deleted []string, inserted []Member) error {
	if err := deleteInSet(ctx, t, "dqs.entity_members", set, "record_key", deleted); err != nil {
		return err
	}
	return insertInSet(ctx, t, "dqs.entity_members", set, memberColumns, inserted, func(args []any, m Member) []any {
		return append(args, m.Key, int64(m.Entity), m.Number, []byte(m.Cells))
	})
}
