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
	Request       string // a fingerprint, or ""
	Answer        string // as JSON, if its caller may ask again
}

// AddOperation also checks that this program may still write. It may have
// opened the store long before a newer one upgraded it.
func (t *Tx) AddOperation(ctx context.Context, o Operation) error {
	added, err := t.exec(ctx, `INSERT INTO dqs.operations (operation_id, kb_key, kind, actor, done_at, answer, request)
		SELECT ?, ?, ?, ?, ?, ?, ?
		WHERE NOT EXISTS (SELECT 1 FROM dqs.schema_version WHERE COALESCE(oldest_program, version) > ?)`,
		o.ID, ledgerKey(o.KnowledgeBase), o.Kind, Storable(o.Actor), millis(o.At), o.Answer, o.Request, SchemaVersion)
	if err == nil && added == 0 {
		return errTooOld
	}
	return err
}

// FindOperation returns the zero value unless the operation was committed. KnowledgeBase is then only its key.
func (t *Tx) FindOperation(ctx context.Context, id string) (Operation, error) {
	fields := func(o *Operation) []any { return []any{&o.ID, &o.KnowledgeBase, &o.Kind, &o.Answer, &o.Request} }
	found, err := list(ctx, t, fields,
		`SELECT operation_id, kb_key, kind, answer, request FROM dqs.operations WHERE operation_id = ?`, id)
	if len(found) == 0 {
		return Operation{}, err
	}
	return found[0], err
}
