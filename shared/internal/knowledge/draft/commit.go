// Package draft is the one way in which anything is written to a knowledge
// base. It asks package ledger where each entry stands, and has the store
// carry that out, in one transaction.
package draft

import (
	"context"

	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Kind is what an operation does. Kinds are stored.
type Kind string

// The kinds.
const (
	Import   Kind = "import"
	Curate   Kind = "curate"
	Publish  Kind = "publish"
	Discard  Kind = "discard"
	Rollback Kind = "rollback"
	Delete   Kind = "delete" // the knowledge base
)

// Operation is one request to write.
type Operation struct {
	// ID, if set, makes the operation safe to repeat: once it is committed, it gives the same answer and does nothing.
	ID            string
	Request       string // with ID: a fingerprint that a repeat must have too
	Kind          Kind
	KnowledgeBase string
	Actor         string
	IfDraft       string // if set, the id that the draft must still have
	MayBeMissing  bool   // the knowledge base need not exist
}

// Draft is a knowledge base under its lock, for the length of one operation.
type Draft struct {
	tx        *store.Tx
	operation Operation
	base      store.KnowledgeBase
	entries   ledger.Draft

	recorded bool // the ledger has a new entry, perhaps a failed one
	moved    bool // the draft is no longer as it was
}

// Commit runs work under the knowledge base's lock, and commits what it wrote atomically. After a transient fault it
// runs work again, unless the commit succeeded and only its acknowledgement was lost. In that case it returns the
// answer from that attempt. If the operation has an ID, the answer must survive a round trip through JSON.
func Commit[T any](ctx context.Context, s *store.Store, operation Operation, work func(*Draft) (T, error)) (T, error) {
	var answer, none T
	if repeated, err := recall(ctx, s, operation, &answer); err != nil || repeated {
		return answer, err
	}
	record := operation.record()
	mayHaveLanded := operation.ID != "" // through another process, too
	err := s.Write(ctx, operation.KnowledgeBase, func(t *store.Tx) error {
		if mayHaveLanded {
			if landed, err := recallIn(ctx, t, record, &answer); err != nil || landed {
				return err
			}
		}
		d, err := begin(ctx, t, operation)
		if err != nil {
			return err
		}
		if answer, err = work(d); err != nil {
			return err
		}
		if record.Answer, err = encodeAnswer(operation, answer); err != nil {
			return err
		}
		mayHaveLanded = true
		return d.finish(ctx, record)
	})
	if err != nil {
		return none, err
	}
	return answer, nil
}

func begin(ctx context.Context, t *store.Tx, operation Operation) (*Draft, error) {
	base, err := t.FindKnowledgeBase(ctx, operation.KnowledgeBase)
	switch {
	case err != nil:
		return nil, err
	case base.ID == 0 && !operation.MayBeMissing:
		return nil, t.NoSuchKnowledgeBase(ctx, operation.KnowledgeBase)
	case operation.IfDraft != "" && operation.IfDraft != base.DraftID:
		return nil, problem.New(kb.Conflict, problem.DraftMoved,
			"the draft of %s is no longer %s, so nothing was done: review it again", text.Quote(base.Name),
			text.Quote(operation.IfDraft))
	}
	entries, err := t.WaitingEntries(ctx, base)
	return &Draft{tx: t, operation: operation, base: base, entries: entries}, err
}

// finish leaves the mark by which a retry knows that the operation landed.
func (d *Draft) finish(ctx context.Context, record store.Operation) error {
	if !d.recorded && !d.moved && d.operation.ID == "" {
		return nil
	}
	record.At = ledger.Now()
	if err := d.tx.AddOperation(ctx, record); err != nil || !d.moved {
		return err
	}
	d.base.DraftID = record.ID
	return d.tx.SaveKnowledgeBase(ctx, d.base)
}

// Tx returns the transaction, which callers should use only for reading.
func (d *Draft) Tx() *store.Tx { return d.tx }

// KnowledgeBase is the zero value if there is none yet.
func (d *Draft) KnowledgeBase() store.KnowledgeBase { return d.base }

// Entries returns the entries that are waiting to be published.
func (d *Draft) Entries() ledger.Draft { return d.entries }

// become makes next the draft, and stores the entries that differ.
func (d *Draft) become(ctx context.Context, next ledger.Draft) error {
	stored := make(map[int]ledger.Entry, len(d.entries))
	for _, e := range d.entries {
		stored[e.Number] = e
	}
	for _, e := range next {
		if e == stored[e.Number] {
			continue
		}
		if err := d.tx.SaveEntry(ctx, e); err != nil {
			return err
		}
	}
	d.entries = next
	d.moved = true
	return nil
}

// letGo stores entries that have left the draft.
func (d *Draft) letGo(ctx context.Context, entries []ledger.Entry) error {
	for _, e := range entries {
		if err := d.tx.SaveEntry(ctx, e); err != nil {
			return err
		}
	}
	return nil
}
