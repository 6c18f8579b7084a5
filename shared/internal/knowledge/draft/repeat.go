package draft

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"

	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// storedID gives a caller's id the shape of ours. Two knowledge bases may be given the same one.
func storedID(knowledgeBase, id string) string {
	sum := sha256.Sum256([]byte(text.Key(text.Normalize(knowledgeBase)) + "/" + id))
	return hex.EncodeToString(sum[:])[:ledger.IDLength]
}

func (o Operation) record() store.Operation {
	record := store.Operation{ID: ledger.NewID(), KnowledgeBase: o.KnowledgeBase, Kind: string(o.Kind), Actor: o.Actor}
	if o.ID != "" {
		record.ID, record.Request = storedID(o.KnowledgeBase, o.ID), o.Request
	}
	return record
}

// HasLanded reports whether the operation to which its caller gave that id was committed.
func HasLanded(ctx context.Context, s *store.Store, knowledgeBase, id string) (landed bool, err error) {
	err = s.Read(ctx, func(t *store.Tx) error {
		found, err := t.FindOperation(ctx, storedID(knowledgeBase, id))
		landed = found.ID != ""
		return err
	})
	return landed, err
}

// recall answers a repeat without the lock, so that it never waits behind an import.
func recall[T any](ctx context.Context, s *store.Store, o Operation, answer *T) (landed bool, err error) {
	if o.ID == "" {
		return false, nil
	}
	err = s.Read(ctx, func(t *store.Tx) error {
		landed, err = recallIn(ctx, t, o.record(), answer)
		return err
	})
	return landed, err
}

// recallIn reports whether the operation was committed. If its answer was stored, it fills that in.
func recallIn[T any](ctx context.Context, t *store.Tx, wanted store.Operation, answer *T) (bool, error) {
	found, err := t.FindOperation(ctx, wanted.ID)
	switch {
	case err != nil || found.ID == "":
		return false, err
	case found.Kind != wanted.Kind || found.Request != wanted.Request:
		return false, problem.New(kb.Conflict, problem.IDReused,
			"this id has been used for another request, so nothing was done: give each request its own")
	case found.Answer == "":
		return true, nil
	}
	var first T
	err = json.Unmarshal([]byte(found.Answer), &first)
	*answer = first
	return true, err
}

func encodeAnswer[T any](o Operation, answer T) (string, error) {
	if o.ID == "" {
		return "", nil
	}
	encoded, err := json.Marshal(answer)
	return string(encoded), err
}
