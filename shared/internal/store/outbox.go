package store

import (
	"context"
	"errors"
)

// KnowledgeBasesInOutbox returns the knowledge bases that have a version to announce.
func (t *Tx) KnowledgeBasesInOutbox(ctx context.Context) ([]KnowledgeBase, error) {
	return list(ctx, t, (*KnowledgeBase).fields,
		selectKnowledgeBases+` WHERE id IN (SELECT kb_id FROM dqs.outbox) ORDER BY id`)
}

// Unannounced returns a knowledge base's versions that are still in the outbox, oldest first.
func (t *Tx) Unannounced(ctx context.Context, k KnowledgeBase) ([]Version, error) {
	return list(ctx, t, (*Version).fields, selectVersions+` WHERE kb_id = ? `+
		`AND version IN (SELECT o.version FROM dqs.outbox o WHERE o.kb_id = ?) ORDER BY version`,
		k.ID, k.ID)
}

// MarkAnnounced takes a version out of the outbox. It changes no knowledge, and is safe to repeat.
func (s *Store) MarkAnnounced(ctx context.Context, knowledgeBase string, version int) error {
	return s.transact(ctx, "", true, func(t *Tx) error {
		k, err := t.KnowledgeBase(ctx, knowledgeBase)
		if err == nil {
			_, err = t.exec(ctx, `DELETE FROM dqs.outbox WHERE kb_id = ? AND version = ?`, k.ID, version)
		}
		return err
	})
}

// ErrOutboxBusy means that another worker has held the outbox for minutes. The next run handles
// whatever that worker leaves.
var ErrOutboxBusy = errors.New("another worker has the outbox")

// ReadOutbox is Read, for one worker at a time. SQLite serves local runs, and
// has no lock that would not stop its writers too.
func (s *Store) ReadOutbox(ctx context.Context, work func(*Tx) error) error {
	_, isServer := s.dialect.(sqlServer)
	err := s.transact(ctx, "outbox", isServer, work)
	if errors.Is(err, errBusy) {
		return ErrOutboxBusy
	}
	return err
}
