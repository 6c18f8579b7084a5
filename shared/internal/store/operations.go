package store

import (
	"context"
	"time"
)

// Operation is one committed transaction that wrote something.
type Operation struct {
	ID            string
	KnowledgeBase string
	Kind          string
	Actor         string
	At            time.Time
}

// AddOperation also checks that this program may still write. It may have
// opened the store long before a newer one upgraded it.
func (t *Tx) AddOperation(ctx context.Context, o Operation) error {
	added, err := t.exec(ctx, `INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at)
		SELECT ?, ?, ?, ?, ? WHERE NOT EXISTS (SELECT 1 FROM dqs.schema_version WHERE COALESCE(oldest_program, version) > ?)`,
		o.ID, ledgerKey(o.KnowledgeBase), o.Kind, Storable(o.Actor), millis(o.At), SchemaVersion)
	if err == nil && added == 0 {
		return errTooOld
	}
	return err
}

// HasOperation reports whether the operation was committed.
func (t *Tx) HasOperation(ctx context.Context, id string) (bool, error) {
	found, err := t.number(ctx, `SELECT COUNT(*) FROM dqs.operations WHERE operation_id = ?`, id)
	return found > 0, err
}
